#include "engine/inspect/jit/explanation.h"

#include "engine/inspect/topics.h"
#include "engine/inspect/values.h"

enum {
    MAX_ROWS = 600
};

typedef struct {
    const char *wanted;
    bool is_found;
    PassRecordList passes;
    const IrGraph *before, *after;
} PassLog;

/* Puts the bytecode of the compiled method itself that something came from. */
static void put_origin(CodeSource *record, const Scope *scope, uint32_t pc)
{
    if (scope->caller)
        record->inlined = scope->method->name;
    for (; scope->caller; scope = scope->caller)
        pc = scope->call_pc;
    record->pc = pc;
    record->line = method_line(scope->method, pc);
}

static IrBlock block_record(const BasicBlock *block, int *rows)
{
    IrBlock record = {.id = block->id, .loop_depth = block->loop ? block->loop->depth : 0};
    FOR_EACH_NODE(node, block) {
        IrNode row = {.text = reply_keep(node_to_text(node)),
                      .place = location_name(node->location)};
        put_origin(&row.origin, node->scope, node->pc);
        REPLY_ADD(record.nodes, row);
        ++*rows;
    }
    for (int i = 0; i < 2 && block->successors[i]; i++)
        REPLY_ADD(record.successors, block->successors[i]->id);
    return record;
}

static void put_block(IrGraph *record, const BasicBlock *block, int *rows)
{
    if (*rows < MAX_ROWS)
        REPLY_ADD(record->blocks, block_record(block, rows));
    else
        record->omitted++;
}

static IrGraph graph_record(const Graph *graph)
{
    IrGraph record = {0};
    int rows = 0;
    FOR_EACH_BASIC_BLOCK(block, graph)
        put_block(&record, block, &rows);
    return record;
}

/* In the order of the code. A block that has none stays behind the one that it followed. */
static IrGraph layout_record(const Graph *graph)
{
    IrGraph record = {0};
    int rows = 0;
    for (BasicBlock **placed = graph->layout; *placed; placed++) {
        put_block(&record, *placed, &rows);
        for (const BasicBlock *next = placed[0]->next; next && next->has_no_code; next = next->next)
            put_block(&record, next, &rows);
    }
    return record;
}

static void note_pass(Job *job, const Graph *graph, const char *pass, int changes)
{
    PassLog *log = job->data;
    REPLY_ADD(log->passes, (PassRecord){pass, changes});
    if (log->is_found)
        return;
    log->before = log->after;
    log->is_found = g_strcmp0(pass, log->wanted) == 0;
    log->after =
        REPLY_COPY(log->is_found && graph->layout ? layout_record(graph) : graph_record(graph));
}

static void note_parsing(Job *job, const Graph *graph, const char *pass, int changes)
{
    if (g_str_equal(pass, "parsing"))
        note_pass(job, graph, pass, changes);
}

static void put_machine_code(Explanation *reply, const MachineCode *code)
{
    const CodeOrigin *origin = (const CodeOrigin *)code->origins->data;
    uint32_t offset = 0;
    for (uint32_t length, rows = 0; offset < code->bytes->len && rows < MAX_ROWS;
         offset += length, rows++) {
        while (origin->scope && origin[1].offset <= offset)
            origin++;
        if (!origin->scope)
            break;
        MachineInstruction record = {0};
        record.offset = offset;
        record.text = reply_keep(disassemble(code->bytes, offset, &length));
        record.bookkeeping = origin->is_bookkeeping;
        put_origin(&record.origin, origin->scope, origin->pc);
        REPLY_ADD(reply->machine_code, record);
    }
    reply->bytes_omitted = code->bytes->len - offset;
}

static void put_lines(CallRecord *record, const Method *method)
{
    int first = INT_MAX, last = 0;
    for (uint32_t pc = 0; pc < method->info->code_length; pc++) {
        first = MIN(first, method_line(method, pc));
        last = MAX(last, method_line(method, pc));
    }
    SET_FIELD(record, first_line, first);
    record->last_line = last;
}

static void put_calls(Explanation *reply, const Dependencies *dependencies)
{
    const GPtrArray *scopes = dependencies->scopes;
    for (guint i = 0; i < MIN(scopes->len, MAX_ROWS); i++) {
        const Scope *scope = scopes->pdata[i];
        CallRecord record = {0};
        record.callee = inspect_method(scope->method);
        record.depth = scope->depth;
        record.size = scope->method->info->code_length;
        record.is_inlined = scope->is_inlined;
        record.verdict = reply_keep(g_strdup(scope->verdict));
        record.assumed = g_ptr_array_find(dependencies->not_overridden, scope->method, NULL);
        if (scope->caller)
            SET_FIELD(&record, line, method_line(scope->caller->method, scope->call_pc));
        if (scope->method->owner->is_user && (scope->is_inlined || !scope->caller))
            put_lines(&record, scope->method);
        REPLY_ADD(reply->calls, record);
    }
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
            !method->profile->speculates || method->profile->blocks[pc] >= COVERAGE_REACHED;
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

static CodeEntry entry_record(Entry entry, guint index, guint count)
{
    CodeEntry record = {0};
    record.entered = inspect_method(entry.method);
    record.loop = entry.at_loop;
    record.line = method_line(entry.method, entry.pc);
    record.index = index;
    record.count = count;
    return record;
}

static void run(Job *job)
{
    if (job_parse(job))
        job_generate(job);
}

Explanation explain_compilation(const Compilation *compilation, const JitParams *params)
{
    g_autoptr(GArray) entries = list_entries(compilation, params->library);
    int64_t wanted = params->entry;
    guint index = wanted > 0 && wanted < entries->len ? (guint)wanted : 0;
    Entry entry = g_array_index(entries, Entry, index);

    PassLog log = {.wanted = params->pass};
    g_auto(Job) job = {FOR_EXPLANATION,
                       entry.method,
                       entry.pc,
                       entry.at_loop,
                       .repeats = index == 0 ? compilation : NULL,
                       .after_pass = note_parsing,
                       .data = &log};
    if (jit_options.inlines)
        run(&job);
    job_clear(&job);
    job.inlines = jit_options.inlines;
    job.after_pass = note_pass;
    run(&job);

    Explanation reply = {0};
    const MachineCode *code = index == 0 ? compilation_code(compilation) : job.code;
    if (code) {
        put_machine_code(&reply, code);
        put_calls(&reply, code->dependencies);
    }
    reply.entry = entry_record(entry, index, entries->len);
    reply.passes = log.passes;
    reply.before = log.before;
    reply.after = log.after;
    reply.code = inspect_code(&(CodeParams){job.method->id});
    return reply;
}
