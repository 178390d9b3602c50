/* Calls. Which method runs is decided by what the parser knows of the receiver, by the class
 * hierarchy, or by the profile; a method that is known may be inlined. */
#include "engine/interpreter/compile_commands.h"
#include "engine/interpreter/invoke.h"
#include "engine/interpreter/step.h"
#include "engine/jit/compiler.h"
#include "engine/jit/parser/parser.h"
#include "engine/loader/members.h"

/* Sizes of methods are in bytes of bytecode. */
enum {
    TRIVIAL_METHOD = 12,
    MAX_HANDLE_DEPTH = 40,
    NODES_FOR_HOT_METHODS = 700,
    NODES_FOR_SMALL_METHODS = 2000,
    NODES_FOR_RECURSION = 500, /* so that what each level calls still fits */
    /* Of those two: a large program's time goes into making code, and fetching it. */
    OUTSIDE_LOOP_DIVISOR = 4,
    /* Fractions of the threshold: from the first a method is hot, below the second it is rare. */
    HOT_DIVISOR = 8,
    RARE_DIVISOR = 50,
};

void need_stack(BytecodeParser *p, uint32_t base, const Method *method, uint32_t depth)
{
    uint32_t bytes = (base + method->frame_slots) * sizeof(Slot) + depth * sizeof(Frame);
    p->graph->stack_bytes = MAX(p->graph->stack_bytes, bytes);
}

static bool has_reached(const Method *method, int divisor)
{
    const Profile *profile = method->profile;
    return profile->compilations ||
           profile->invocations + profile->back_edges >= tiers.threshold / divisor;
}

static int times_on_stack(const Scope *scope, const Method *method)
{
    return scope ? (scope->method == method) + times_on_stack(scope->caller, method) : 0;
}

static bool is_in_recursion(const Scope *scope)
{
    return scope && (times_on_stack(scope, scope->method) > 1 || is_in_recursion(scope->caller));
}

/* The links of a method handle's chain do not count. */
static int plain_depth(const Scope *scope)
{
    return scope ? !class_is_of_handles(scope->method->owner) + plain_depth(scope->caller) : 0;
}

static bool has_known_argument(const BytecodeParser *p, uint32_t base)
{
    for (uint32_t slot = base; slot < p->path.top; slot++)
        if (p->path.slots[slot].object)
            return true;
    return false;
}

/* NULL if there is no reason not to inline. */
static const char *refusal(const BytecodeParser *p, const Method *method, uint32_t base)
{
    const Scope *caller = p->frame->scope;
    uint32_t size = method->info->code_length, nodes = p->graph->node_count;
    uint32_t small = jit_options.small_method, largest = MAX(jit_options.largest_hot_method, small);
    if (!method->info->code)
        return "native method";
    if (!p->job->inlines)
        return "inlining is off";
    if (compile_commands_forbid_inlining(method))
        return "disallowed by CompileCommand";
    if (!method->profile || !method->profile->was_entered)
        return "never executed";
    if (method->hooks || method->allocates_for_system || method->profile->is_refused)
        return "not compilable";
    /* Inlining stops a method's counters, so it takes a compilation. */
    if (p->job->purpose != FOR_COMPILATION && !method_is_compiled(method))
        return "not compiled";
    bool is_of_handles = class_is_of_handles(method->owner);
    if (caller->depth == MAX_HANDLE_DEPTH || base + method->frame_slots > MAX_SLOTS ||
        (!is_of_handles && plain_depth(caller) > (int)jit_options.inlining_depth))
        return "inlining too deep";
    if (size > TRIVIAL_METHOD && !has_reached(method, RARE_DIVISOR))
        return "rarely executed";
    bool is_looping = is_in_loop(p->frame) || is_in_recursion(caller);
    if (p->path.is_cold && !is_of_handles && size > (is_looping ? small : TRIVIAL_METHOD))
        return "call site is cold";
    /* Only inlined do these know their handle. */
    if (is_of_handles && size <= largest && nodes <= NODES_FOR_SMALL_METHODS &&
        has_known_argument(p, base))
        return NULL;
    if (times_on_stack(caller, method) >
        (size <= 2 * small && nodes <= NODES_FOR_RECURSION ? 2 : 0))
        return "recursive inlining too deep";
    if (size > largest || (size > small && !has_reached(method, HOT_DIVISOR)))
        return has_reached(method, HOT_DIVISOR) ? "hot method too big" : "too big";
    uint32_t most_nodes = size > small ? NODES_FOR_HOT_METHODS : NODES_FOR_SMALL_METHODS;
    if (size > TRIVIAL_METHOD &&
        nodes > (is_looping ? most_nodes : most_nodes / OUTSIDE_LOOP_DIVISOR))
        return "caller too big";
    return NULL;
}

static Scope *add_scope(BytecodeParser *p, Method *method, uint32_t base, const char *refused)
{
    Scope *caller = p->frame->scope;
    const char *reason =
        method->info->code_length > jit_options.small_method ? "inline (hot)" : "inline";
    return job_add_scope(p->job, (Scope){caller, method, .call_pc = p->frame->now.pc, .base = base,
                                         .depth = caller->depth + 1, .is_inlined = !refused,
                                         .verdict = refused ? refused : reason});
}

static void inline_call(BytecodeParser *p, Scope *scope)
{
    const Method *method = scope->method;
    StackValue lock = {.kind = 'L', .is_non_null = true};
    if (method->access & ACC_SYNCHRONIZED) {
        lock.node = method->access & ACC_STATIC
                        ? constant_new(p->graph, 'L', ref_slot(method->owner->mirror))
                        : slot_read(p, scope->base);
        emit_lock(p, IR_LOCK, lock.node, scope, method->locks_start);
    }
    p->path.steps++;
    p->path.top = scope->base + method->operands_start;
    for (uint32_t slot = scope->base + method->argument_slots; slot < p->path.top; slot++)
        p->path.slots[slot] = (StackValue){0};
    if (lock.node)
        p->path.slots[p->path.top - 1] = lock;
    paths_merge(p, parse_scope(p, scope, 0), NULL);
}

/* `target` is the method, as a value. */
static void emit_call(BytecodeParser *p, Node *target, uint32_t base)
{
    p->path.steps++;
    Node *call = emit(p, IR_CALL, 0, target, NULL);
    call->number = base;
    call->aliases = UINT32_MAX;
    call->state = capture_state(p, p->frame->now.pc, p->path.top);

    for (uint32_t slot = 0; slot < base; slot++) {
        StackValue *value = &p->path.slots[slot];
        if (value->node && !node_is_constant(value->node))
            value->node = NULL;
    }
    p->path.top = base;
    const ClassFile *file = p->frame->method->owner->file;
    char kind = *descriptor_result(constant_member_descriptor(file, p->frame->now.index));
    if (kind != 'V')
        push_value(p, (StackValue){.kind = kind_on_stack(kind)});
    emit_safepoint(p, p->frame->now.next);
}

static void call_known(BytecodeParser *p, Method *method, uint32_t base)
{
    Method *behind_handle = method->intrinsic ? parse_handle_target(p, method, base) : NULL;
    if (behind_handle)
        method = behind_handle;
    if ((method->access & ACC_NATIVE) && parse_native(p, method, base)) {
        need_stack(p, base, method, p->frame->scope->depth + 1);
        add_scope(p, method, base, "intrinsic");
        return;
    }
    const Compilation *earlier = p->job->repeats;
    Scope *scope =
        add_scope(p, method, base,
                  earlier && p->job->inlines
                      ? compilation_refusal(earlier, p->frame->scope, p->frame->now.pc, method)
                      : refusal(p, method, base));
    if (scope->is_inlined) {
        inline_call(p, scope);
        return;
    }
    need_stack(p, base, method, scope->depth);
    Node *target = constant_new(p->graph, 'P', (Slot){.bits = (uintptr_t)method});
    target->label = method->name;
    emit_call(p, target, base);
}

static void call_unknown(BytecodeParser *p, const Callee *callee, Node *class_id, uint32_t base)
{
    bool is_virtual = callee->dispatch == DISPATCH_VIRTUAL;
    Node *target = emit(p, is_virtual ? IR_VIRTUAL : IR_INTERFACE, 'P', class_id, NULL);
    target->number = is_virtual ? (uint64_t)callee->method->vtable_index
                                : selection_key(callee->named, callee->method);
    target->label = callee->method->name;
    if (!is_virtual)
        emit_guard(p, IF_NOT_EQUAL, target, integer_new(p->graph, 'P', 0), LEAVE_SLOW_PATH);
    emit_check(p, IR_CHECK_CALL, target, NULL)->number = base;
    add_scope(p, callee->method, base, "virtual call");
    emit_call(p, target, base);
}

/* NULL if the call would throw, or the class is gone. */
static Method *select_for(const Callee *callee, Class *receiver)
{
    if (!receiver || !class_is_subtype(receiver, callee->named))
        return NULL;
    return class_try_select_method(receiver, callee->method);
}

static void call_on_class(BytecodeParser *p, const Callee *callee, Class *receiver, uint32_t base)
{
    p->path.slots[base].class = receiver;
    p->path.slots[base].is_exact = true;
    slot_share_facts(p, base);
    call_known(p, select_for(callee, receiver), base);
}

/* Tests for each class that the profile has met. If the profile is `complete`, any other leaves. */
static void call_by_profile(BytecodeParser *p, const Callee *callee, const Site *site,
                            bool complete, uint32_t base)
{
    Node *class_id = emit(p, IR_CLASS_ID, 'I', slot_read(p, base), NULL);
    uint32_t count = site->receiver_count > MAX_RECEIVERS ? 0 : site->receiver_count;
    Path *done = NULL;
    for (uint32_t i = 0; i <= count; i++) {
        Class *receiver = i < count ? class_table[site->receivers[i]] : NULL;
        if (i < count && !select_for(callee, receiver))
            continue;
        Path *other = NULL;
        if (receiver) {
            Node *expected = integer_new(p->graph, 'I', receiver->id);
            expected->label = receiver->name;
            if (complete && i == count - 1)
                emit_guard(p, IF_EQUAL, class_id, expected, LEAVE_UNCOMMON_TRAP);
            else
                other = path_split(p, IF_EQUAL, class_id, expected);
            call_on_class(p, callee, receiver, base);
        } else if (complete) {
            emit_leave(p, LEAVE_UNCOMMON_TRAP);
        } else {
            call_unknown(p, callee, class_id, base);
        }
        path_suspend(p, &done);
        if (!other || p->has_failed)
            break;
        path_resume(p, other);
    }
    paths_merge(p, done, NULL);
}

static void call_open(BytecodeParser *p, const Callee *callee, uint32_t base)
{
    Method *caller = p->frame->method;
    const Site *site = method_site(caller, p->frame->now.pc);
    bool complete = caller->profile->speculates && site->receiver_count <= MAX_RECEIVERS;
    const StackValue *receiver = &p->path.slots[base];
    if (!receiver->is_exact)
        call_by_profile(p, callee, site, complete, base);
    else if (complete && !site_expects(site, receiver->class->id))
        emit_leave(p, LEAVE_UNCOMMON_TRAP);
    else if (select_for(callee, receiver->class))
        call_on_class(p, callee, receiver->class, base);
    else
        emit_leave(p, LEAVE_SLOW_PATH);
}

static void guard_no_finalizer(BytecodeParser *p, uint32_t slot)
{
    const StackValue *object = &p->path.slots[slot];
    if (object->is_exact && !object->class->has_finalizer)
        return;
    Node *class_id = emit(p, IR_CLASS_ID, 'I', slot_read(p, slot), NULL);
    Node *class = emit_load(p, 'J', address_of(p, class_table, "classes"), class_id, 0, 0);
    Node *answer = emit_load(p, 'B', class, NULL, offsetof(Class, has_finalizer), 0);
    answer->label = "has_finalizer";
    emit_guard(p, IF_EQUAL, answer, integer_new(p->graph, 'I', 0), LEAVE_SLOW_PATH);
}

void parse_invoke(BytecodeParser *p)
{
    Method *caller = p->frame->method;
    const Instruction *invoke = &p->frame->now;
    Callee callee;
    bool is_linked = callee_find(caller, invoke, &callee) &&
                     (callee.dispatch != DISPATCH_STATIC || may_use(callee.method->owner, caller));
    if (!takes_as_linked(p, is_linked)) {
        emit_leave(p, LEAVE_UNLINKED);
        return;
    }
    if (callee.check == RECEIVER_MUST_IMPLEMENT_CALLER) {
        emit_leave(p, LEAVE_SLOW_PATH);
        return;
    }
    uint32_t base = p->path.top - call_argument_slots(caller, invoke->pc);
    if (invoke->opcode != OP_INVOKESTATIC && invoke->opcode != OP_INVOKEDYNAMIC)
        slot_read_non_null(p, base);
    if (callee.check == RECEIVER_MAY_BE_FINALIZABLE)
        guard_no_finalizer(p, base);
    if (callee.site && callee.site->appendix)
        push_fixed_reference(p, callee.site->appendix, "appendix");

    if (callee_is_open(&callee)) {
        call_open(p, &callee, base);
        return;
    }
    if (callee.dispatch == DISPATCH_VIRTUAL)
        job_assume_not_overridden(p->job, callee.method);
    call_known(p, callee.method, base);
}
