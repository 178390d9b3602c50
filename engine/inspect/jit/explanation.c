#include "engine/inspect/jit/explanation.h"

#include "engine/inspect/topics.h"
#include "engine/inspect/values.h"

enum {
    MAX_ROWS = 600
};

typedef struct {
    const char *wanted;
    bool is_found;
    RecordList passes;
    GVariant *before, *after;
} Notes;

/* Puts the bytecode of the compiled method itself that something came from. */
static void put_origin(Record *record, const Scope *scope, uint32_t pc)
{
    if (scope->caller)
        record_put_string(record, "inlined", scope->method->name);
    for (; scope->caller; scope = scope->caller)
        pc = scope->call_pc;
    record_put_int(record, "pc", pc);
    record_put_int(record, "line", method_line(scope->method, pc));
}

static GVariant *block_record(const Block *block, int *rows)
{
    RecordList nodes = RECORD_LIST_INIT, successors = RECORD_LIST_INIT;
    FOR_EACH_NODE(node, block) {
        Record record = RECORD_INIT;
        record_take_string(&record, "text", node_to_text(node));
        record_put_string(&record, "place", location_name(node->location));
        put_origin(&record, node->scope, node->pc);
        record_list_add(&nodes, record_end(&record));
        ++*rows;
    }
    for (int i = 0; i < 2 && block->successors[i]; i++)
        record_list_add(&successors, g_variant_new_int64(block->successors[i]->id));
    Record record = RECORD_INIT;
    record_put_int(&record, "id", block->id);
    record_put_int(&record, "loop_depth", block->loop ? block->loop->depth : 0);
    record_put_list(&record, "successors", &successors);
    record_put_list(&record, "nodes", &nodes);
    return record_end(&record);
}

static GVariant *graph_record(const Graph *graph)
{
    RecordList blocks = RECORD_LIST_INIT;
    int rows = 0, omitted = 0;
    FOR_EACH_BLOCK(block, graph) {
        if (rows < MAX_ROWS)
            record_list_add(&blocks, block_record(block, &rows));
        else
            omitted++;
    }
    Record record = RECORD_INIT;
    record_put_list(&record, "blocks", &blocks);
    record_put_int(&record, "omitted", omitted);
    return g_variant_ref_sink(record_end(&record));
}

static void note_pass(Job *job, const Graph *graph, const char *pass, int changes)
{
    Notes *notes = job->data;
    Record record = RECORD_INIT;
    record_put_string(&record, "name", pass);
    record_put_int(&record, "changes", changes);
    record_list_add(&notes->passes, record_end(&record));
    if (notes->is_found)
        return;
    g_clear_pointer(&notes->before, g_variant_unref);
    notes->before = notes->after;
    notes->after = graph_record(graph);
    notes->is_found = g_strcmp0(pass, notes->wanted) == 0;
}

static void note_parsing(Job *job, const Graph *graph, const char *pass, int changes)
{
    if (g_str_equal(pass, "parsing"))
        note_pass(job, graph, pass, changes);
}

/* Counting steps and leaving the frame are the machine's work, not the program's. */
static bool is_bookkeeping(const Node *node)
{
    return node->operation == IR_SAFEPOINT || node->operation == IR_RETURN ||
           node->operation == IR_LEAVE;
}

static void put_machine_code(Record *reply, const Job *job)
{
    RecordList list = RECORD_LIST_INIT;
    const CodeOrigin *origin = (const CodeOrigin *)job->origins->data;
    uint32_t offset = 0;
    for (uint32_t length, rows = 0; offset < job->bytes->len && rows < MAX_ROWS;
         offset += length, rows++) {
        while (origin->node && origin[1].offset <= offset)
            origin++;
        if (!origin->node)
            break;
        Record record = RECORD_INIT;
        record_put_int(&record, "offset", offset);
        record_take_string(&record, "text", disassemble(job->bytes, offset, &length));
        record_put_bool(&record, "bookkeeping", is_bookkeeping(origin->node));
        put_origin(&record, origin->node->scope, origin->node->pc);
        record_list_add(&list, record_end(&record));
    }
    record_put_list(reply, "machine_code", &list);
    record_put_int(reply, "bytes_omitted", job->bytes->len - offset);
}

static void put_lines(Record *record, const Method *method)
{
    int first = INT_MAX, last = 0;
    for (uint32_t pc = 0; pc < method->info->code_length; pc++) {
        first = MIN(first, method_line(method, pc));
        last = MAX(last, method_line(method, pc));
    }
    record_put_int(record, "first_line", first);
    record_put_int(record, "last_line", last);
}

static void put_calls(Record *reply, const Dependencies *dependencies)
{
    const GPtrArray *scopes = dependencies->scopes;
    RecordList list = RECORD_LIST_INIT;
    for (guint i = 0; i < MIN(scopes->len, MAX_ROWS); i++) {
        const Scope *scope = scopes->pdata[i];
        Record record = RECORD_INIT;
        inspect_put_method(&record, scope->method);
        record_put_int(&record, "depth", scope->depth);
        record_put_int(&record, "size", scope->method->info->code_length);
        record_put_bool(&record, "is_inlined", scope->is_inlined);
        record_put_string(&record, "verdict", scope->verdict);
        record_put_bool(&record, "assumed",
                        g_ptr_array_find(dependencies->unreplaced, scope->method, NULL));
        if (scope->caller)
            record_put_int(&record, "line", method_line(scope->caller->method, scope->call_pc));
        if (scope->method->owner->is_user && (scope->is_inlined || !scope->caller))
            put_lines(&record, scope->method);
        record_list_add(&list, record_end(&record));
    }
    record_put_list(reply, "calls", &list);
}

GVariant *explain_compilation(const Compilation *compilation, const char *pass)
{
    Notes notes = {.wanted = pass, .passes = RECORD_LIST_INIT};
    g_auto(Job) job = {FOR_EXPLANATION,         method_table[compilation->method_id],
                       compilation->pc,         compilation->is_osr,
                       .explains = compilation, .after_pass = note_parsing,
                       .data = &notes};
    if (jit_options.inlines)
        job_run(&job);
    job_clear(&job);
    job.inlines = jit_options.inlines;
    job.after_pass = note_pass;
    job.origins = g_array_new(false, false, sizeof(CodeOrigin));

    Record reply = RECORD_INIT;
    if (job_run(&job))
        put_machine_code(&reply, &job);
    record_put_list(&reply, "passes", &notes.passes);
    record_put(&reply, "before", notes.before);
    record_put(&reply, "after", notes.after);
    g_clear_pointer(&notes.before, g_variant_unref);
    g_clear_pointer(&notes.after, g_variant_unref);
    put_calls(&reply, compilation->dependencies);

    g_autoptr(GVariant) params =
        g_variant_ref_sink(g_variant_new_parsed("{'method_id': <%x>}", (gint64)job.method->id));
    record_put(&reply, "code", inspect_code(params));
    return record_end(&reply);
}
