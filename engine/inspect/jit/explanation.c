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
} PassLog;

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
    PassLog *log = job->data;
    Record record = RECORD_INIT;
    record_put_string(&record, "name", pass);
    record_put_int(&record, "changes", changes);
    record_list_add(&log->passes, record_end(&record));
    if (log->is_found)
        return;
    g_clear_pointer(&log->before, g_variant_unref);
    log->before = log->after;
    log->after = graph_record(graph);
    log->is_found = g_strcmp0(pass, log->wanted) == 0;
}

static void note_parsing(Job *job, const Graph *graph, const char *pass, int changes)
{
    if (g_str_equal(pass, "parsing"))
        note_pass(job, graph, pass, changes);
}

static void put_machine_code(Record *reply, const MachineCode *code)
{
    RecordList list = RECORD_LIST_INIT;
    const CodeOrigin *origin = (const CodeOrigin *)code->origins->data;
    uint32_t offset = 0;
    for (uint32_t length, rows = 0; offset < code->bytes->len && rows < MAX_ROWS;
         offset += length, rows++) {
        while (origin->scope && origin[1].offset <= offset)
            origin++;
        if (!origin->scope)
            break;
        Record record = RECORD_INIT;
        record_put_int(&record, "offset", offset);
        record_take_string(&record, "text", disassemble(code->bytes, offset, &length));
        record_put_bool(&record, "bookkeeping", origin->is_bookkeeping);
        put_origin(&record, origin->scope, origin->pc);
        record_list_add(&list, record_end(&record));
    }
    record_put_list(reply, "machine_code", &list);
    record_put_int(reply, "bytes_omitted", code->bytes->len - offset);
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
                        g_ptr_array_find(dependencies->not_overridden, scope->method, NULL));
        if (scope->caller)
            record_put_int(&record, "line", method_line(scope->caller->method, scope->call_pc));
        if (scope->method->owner->is_user && (scope->is_inlined || !scope->caller))
            put_lines(&record, scope->method);
        record_list_add(&list, record_end(&record));
    }
    record_put_list(reply, "calls", &list);
}

typedef struct {
    Method *method;
    uint32_t pc;
    bool at_loop;
} Entry;

static void add_loop_entries(GArray *entries, Method *method)
{
    const MethodInfo *info = method->info;
    g_autofree bool *is_loop = g_new0(bool, info->code_length);
    for (uint32_t pc = 0; pc < info->code_length;) {
        Instruction each = instruction_decode(info->code, pc);
        for (int i = 0; i < instruction_target_count(&each); i++)
            is_loop[instruction_target(info->code, &each, i)] |=
                instruction_target(info->code, &each, i) <= pc;
        pc = each.next;
    }
    for (uint32_t pc = 0; pc < info->code_length; pc++) {
        const Site *site = method_find_site(method, pc);
        bool is_reached =
            !method->profile->speculates || method->profile->blocks[pc] == BLOCK_REACHED;
        if (is_loop[pc] && is_reached && !(site && site->loop.compilation))
            g_array_append_val(entries, ((Entry){method, pc, true}));
    }
}

/* The compilation's own entry point, and then the secondary ones of the methods in it. */
static GArray *list_entries(const Compilation *compilation, bool library)
{
    GArray *entries = g_array_new(false, false, sizeof(Entry));
    g_array_append_val(entries,
                       ((Entry){compilation->code->method, compilation->pc, compilation->is_osr}));
    const GPtrArray *methods = compilation->dependencies->methods;
    for (guint i = 0; i < methods->len; i++) {
        Method *method = methods->pdata[i];
        if (i > 0 && !library && !method->owner->is_user)
            continue;
        if (!method->profile->start.compilation)
            g_array_append_val(entries, ((Entry){method, 0, false}));
        add_loop_entries(entries, method);
    }
    return entries;
}

static GVariant *entry_record(Entry entry, guint index, guint count)
{
    Record record = RECORD_INIT;
    inspect_put_method(&record, entry.method);
    record_put_bool(&record, "loop", entry.at_loop);
    record_put_int(&record, "line", method_line(entry.method, entry.pc));
    record_put_int(&record, "index", index);
    record_put_int(&record, "count", count);
    return record_end(&record);
}

GVariant *explain_compilation(const Compilation *compilation, GVariant *params)
{
    g_autoptr(GArray) entries = list_entries(compilation, record_bool(params, "library"));
    int64_t wanted = record_int(params, "entry", 0);
    guint index = wanted > 0 && wanted < entries->len ? (guint)wanted : 0;
    Entry entry = g_array_index(entries, Entry, index);

    PassLog log = {.wanted = record_string(params, "pass", NULL), .passes = RECORD_LIST_INIT};
    g_auto(Job) job = {FOR_EXPLANATION,
                       entry.method,
                       entry.pc,
                       entry.at_loop,
                       .repeats = index == 0 ? compilation : NULL,
                       .after_pass = note_parsing,
                       .data = &log};
    if (jit_options.inlines)
        job_run(&job);
    job_clear(&job);
    job.inlines = jit_options.inlines;
    job.after_pass = note_pass;
    job_run(&job);

    Record reply = RECORD_INIT;
    const MachineCode *code = index == 0 ? compilation->code : job.code;
    if (code) {
        put_machine_code(&reply, code);
        put_calls(&reply, code->dependencies);
    }
    record_put(&reply, "entry", entry_record(entry, index, entries->len));
    record_put_list(&reply, "passes", &log.passes);
    record_put(&reply, "before", log.before);
    record_put(&reply, "after", log.after);
    g_clear_pointer(&log.before, g_variant_unref);
    g_clear_pointer(&log.after, g_variant_unref);

    g_autoptr(GVariant) method =
        g_variant_ref_sink(g_variant_new_parsed("{'method_id': <%x>}", (gint64)job.method->id));
    record_put(&reply, "code", inspect_code(method));
    return record_end(&reply);
}
