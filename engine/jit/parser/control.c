/* Branches, switches and returns, and the walk over a method's blocks. */
#include "engine/interpreter/code.h"
#include "engine/jit/parser/parser.h"

enum {
    LARGEST_METHOD = 8000, /* in bytes; HotSpot too leaves larger ones to the interpreter */
    COLD_DELAY = 64,       /* in calls and back edges */
    MAX_NODES = 20000,
};

static bool is_unreached(const Activation *frame, uint32_t pc)
{
    const Profile *profile = frame->method->profile;
    return profile->speculates && profile->blocks[pc] == COVERAGE_UNREACHED;
}

static void leave_at(BytecodeParser *p, uint32_t pc, LeaveReason reason)
{
    Node *leave = emit(p, IR_LEAVE, 0, NULL, NULL);
    leave->state = capture_state(p, pc, p->path.top);
    leave->reason = reason;
    p->path.block = NULL;
}

/* Whether the current block had been in use for long before this one was first reached. Leaving a
 * loop is always late, and says nothing. Nor does the code of method handles, which many share. */
static bool was_reached_late(const Activation *frame, uint32_t pc)
{
    const uint8_t *blocks = frame->method->profile->blocks;
    return blocks[pc] - blocks[frame->region->pc] >= COLD_DELAY / COVERAGE_UNIT &&
           !frame->region->is_header && !class_is_of_handles(frame->method->owner);
}

static void go_to(BytecodeParser *p, uint32_t pc)
{
    Activation *frame = p->frame;
    Region *region = frame->regions[pc];
    p->path.is_cold |= was_reached_late(frame, pc);
    if (is_unreached(frame, pc))
        leave_at(p, pc, LEAVE_UNCOMMON_TRAP);
    else if (pc <= frame->now.pc && pc < frame->first_loop)
        leave_at(p, pc, LEAVE_OUTER_LOOP);
    else if (region->order > frame->region->order)
        path_suspend(p, &region->paths);
    else if (region->header)
        path_close_loop(p, region);
    else
        p->has_failed = true;
}

static void go_one_way(BytecodeParser *p, bool is_taken)
{
    p->path.steps++;
    go_to(p, is_taken ? p->frame->now.target : p->frame->now.next);
}

static void go_both_ways(BytecodeParser *p, ConditionCode condition, Node *a, Node *b)
{
    const Activation *frame = p->frame;
    uint32_t taken = frame->now.target, not_taken = frame->now.next;
    /* The test at the top of a loop stays a branch, so that the loop passes find it. */
    if (is_unreached(frame, taken) != is_unreached(frame, not_taken) && !frame->region->is_header) {
        bool is_taken = is_unreached(frame, not_taken);
        emit_guard(p, is_taken ? condition : condition ^ 1, a, b, LEAVE_UNCOMMON_TRAP);
        go_one_way(p, is_taken);
        return;
    }
    p->path.steps++;
    Path *other = path_split(p, condition, a, b);
    go_to(p, taken);
    path_resume(p, other);
    go_to(p, not_taken);
}

static void parse_if(BytecodeParser *p)
{
    uint8_t opcode = p->frame->now.opcode;
    const char *pops = opcode_info[opcode].pops;
    if (opcode >= OP_IFNULL && p->path.slots[p->path.top - 1].is_non_null) {
        p->path.top--;
        go_one_way(p, opcode == OP_IFNONNULL);
        return;
    }
    ConditionCode condition = opcode >= OP_IFNULL ? opcode - OP_IFNULL : (opcode - OP_IFEQ) % 6;
    Node *b = pops[1] ? pop(p, pops[1]) : integer_new(p->graph, pops[0], 0);
    Node *a = pop(p, pops[0]);
    /* The library's general code has many ways that this caller never takes, and inlining along
     * them would use up the graph. The program's own are left for the passes to show. */
    if (node_is_constant(a) && node_is_constant(b) && !p->frame->method->owner->is_user)
        go_one_way(p, condition_holds(condition, constant_integer(a), constant_integer(b)));
    else if (node_is_constant(a) && !node_is_constant(b))
        go_both_ways(p, condition_mirrored(condition), b, a);
    else
        go_both_ways(p, condition, a, b);
}

/* Searches the cases from `low` up to `high` by halves. The key lies from `least` to `most`. */
static void search_cases(BytecodeParser *p, Node *key, int32_t low, int32_t high, int64_t least,
                         int64_t most)
{
    const Instruction *now = &p->frame->now;
    if (low == high) {
        go_to(p, now->target);
        return;
    }
    int32_t middle = (low + high) / 2, value;
    uint32_t target = instruction_switch_case(p->frame->method->info->code, now, middle, &value);
    if (least == most) {
        go_to(p, target);
        return;
    }
    bool is_last = high - low == 1;
    Path *other =
        path_split(p, is_last ? IF_EQUAL : IF_LESS, key, integer_new(p->graph, 'I', value));
    if (is_last)
        go_to(p, target);
    else
        search_cases(p, key, low, middle, least, (int64_t)value - 1);
    path_resume(p, other);
    search_cases(p, key, is_last ? high : middle, high, value, most);
}

static Node *narrow_result(BytecodeParser *p, Node *value, char kind)
{
    if (kind == 'Z')
        return emit(p, IR_AND, 'I', value, integer_new(p->graph, 'I', 1));
    Node *narrow = emit(p, IR_CONVERT, 'I', value, NULL);
    narrow->number = narrowing_opcode(kind);
    return narrow;
}

static void parse_return(BytecodeParser *p)
{
    Activation *frame = p->frame;
    const Method *method = frame->method;
    if (method->hooks || method->allocates_for_system) {
        emit_leave(p, LEAVE_SLOW_PATH);
        return;
    }
    if (method->access & ACC_SYNCHRONIZED)
        emit_lock(p, IR_UNLOCK, slot_read(p, frame->scope->base + method->operands_start - 1),
                  frame->scope, method->locks_start);

    char kind = method->result_kind;
    StackValue result = {0};
    if (kind != 'V') {
        pop(p, kind);
        result = p->path.slots[p->path.top];
        if (kind != kind_on_stack(kind))
            result.node = narrow_result(p, result.node, kind);
    }
    p->path.steps++;
    if (!frame->scope->caller) {
        emit(p, IR_RETURN, 0, result.node, NULL);
        p->path.block = NULL;
        return;
    }
    p->path.top = frame->scope->base;
    if (kind != 'V')
        push_value(p, result);
    path_suspend(p, &frame->returns);
}

static void parse_branch(BytecodeParser *p)
{
    const Instruction *now = &p->frame->now;
    switch (now->general) {
    case OP_GOTO:
        p->path.steps++;
        go_to(p, now->target);
        break;
    case OP_TABLESWITCH:
    case OP_LOOKUPSWITCH: {
        Node *key = pop(p, 'I');
        p->path.steps++;
        search_cases(p, key, 0, now->value, INT32_MIN, INT32_MAX);
        break;
    }
    default:
        parse_if(p);
    }
}

static void parse_instruction(BytecodeParser *p)
{
    const Activation *frame = p->frame;
    bytecodes_add(p->job->dependencies->parsed, frame->method, frame->now.pc, frame->now.next);
    if (p->job->purpose == FOR_ENTRY_POINT && is_watched(frame->method, frame->now.pc)) {
        emit_leave(p, LEAVE_BUDGET);
        return;
    }
    switch (opcode_info[frame->now.opcode].family) {
    case FAMILY_BRANCH:
        parse_branch(p);
        break;
    case FAMILY_RETURN:
        parse_return(p);
        break;
    case FAMILY_INVOKE:
        parse_invoke(p);
        break;
    default:
        parse_operation(p);
        p->path.steps++;
    }
}

static void parse_region(BytecodeParser *p, Region *region)
{
    Activation *frame = p->frame;
    Method *method = frame->method;
    frame->region = region;
    frame->now.pc = region->pc;
    bool is_join = region->is_header || region->paths->next;
    paths_merge(p, region->paths,
                is_join ? flow_slot_kinds(method_flow(method), region->pc, NULL, NULL) : NULL);
    if (region->is_header)
        path_enter_loop(p, region);

    for (uint32_t pc = region->pc; p->path.block && !p->has_failed; pc = frame->now.next) {
        if (pc != region->pc && method->profile->blocks[pc] != COVERAGE_NO_BLOCK) {
            go_to(p, pc);
            return;
        }
        frame->now = instruction_decode(method->info->code, pc);
        frame->top_before = p->path.top;
        frame->state = NULL;
        parse_instruction(p);
        p->has_failed |= p->graph->node_count > MAX_NODES;
    }
}

Path *parse_scope(BytecodeParser *p, Scope *scope, uint32_t start)
{
    Activation *caller = p->frame;
    Activation frame = {.scope = scope,
                        .method = scope->method,
                        .first_loop = start,
                        .is_cold = p->path.is_cold,
                        .is_called_in_loop = caller && is_in_loop(caller)};
    job_include(p->job, scope->method);
    need_stack(p, scope->base, scope->method, scope->depth);
    find_regions(p->graph, &frame, start);
    p->frame = &frame;
    if (!caller)
        emit_safepoint(p, start);
    path_suspend(p, &frame.regions[start]->paths);
    for (uint32_t i = 0; i < frame.region_count && !p->has_failed; i++)
        if (frame.order[i]->paths)
            parse_region(p, frame.order[i]);
    p->frame = caller;
    return frame.returns;
}

static void describe_slots(BytecodeParser *p, Method *method, uint32_t pc)
{
    const char *kinds = flow_slot_kinds(method_flow(method), pc, NULL, NULL);
    uint32_t local_count = method->info->max_locals;
    StackValue *slots = p->path.slots;
    for (uint32_t i = 0; kinds[i]; i++) {
        uint32_t slot = i < local_count ? i : i - local_count + method->operands_start;
        slots[slot].kind = strchr("IJFDL", kinds[i]) ? kinds[i] : 0;
        p->path.top = slot + 1;
    }
    p->path.top = MAX(p->path.top, method->operands_start);
    if (method->access & ACC_SYNCHRONIZED)
        slots[method->operands_start - 1] = (StackValue){.kind = 'L', .is_non_null = true};
    if (!p->job->at_loop && !(method->access & ACC_STATIC))
        slots[0] = (StackValue){.class = method->owner, .kind = 'L', .is_non_null = true};
}

Graph *parse_method(Job *job)
{
    Method *method = job->method;
    if (method->frame_slots > MAX_SLOTS / 2 || method->info->code_length > LARGEST_METHOD ||
        method->profile->is_refused)
        return NULL;
    static StackValue slots[MAX_SLOTS];
    memset(slots, 0, method->frame_slots * sizeof(StackValue));
    g_autoptr(Graph) graph = graph_new();
    BytecodeParser p = {
        .job = job, .graph = graph, .path = {.block = graph->entry, .slots = slots}};
    describe_slots(&p, method, job->pc);
    parse_scope(&p, job_add_scope(job, (Scope){.method = method, .is_inlined = true}), job->pc);
    if (p.has_failed || !graph_analyze(graph))
        return NULL;
    graph_apply_replacements(graph);
    return g_steal_pointer(&graph);
}
