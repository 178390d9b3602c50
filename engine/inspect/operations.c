#include "engine/inspect/operations.h"

#include "engine/protocol/arena.h"

static GPtrArray *operations_by_method; /* by id, and then by pc */
static Arena arena;

typedef struct {
    const Method *method;
    const Operation **stack;
    GHashTable *stacks_ahead; /* a pc to the stack that earlier jumps bring there */
} Analysis;

static void keep_common(const Operation **stack, const Operation *const *other, int depth)
{
    for (int i = 0; i < depth; i++)
        if (stack[i] != other[i])
            stack[i] = NULL;
}

static void jump_ahead(Analysis *analysis, uint32_t target, int depth)
{
    const Operation **known = g_hash_table_lookup(analysis->stacks_ahead, GUINT_TO_POINTER(target));
    if (known)
        keep_common(known, analysis->stack, depth);
    else if (depth > 0)
        g_hash_table_insert(analysis->stacks_ahead, GUINT_TO_POINTER(target),
                            g_memdup2(analysis->stack, depth * sizeof(Operation *)));
}

static void arrive(Analysis *analysis, const Operation *operation)
{
    const Operation *previous = operation->previous;
    const Operation **brought =
        g_hash_table_lookup(analysis->stacks_ahead, GUINT_TO_POINTER(operation->instruction.pc));
    bool falls_in = previous && opcode_info[previous->instruction.opcode].flags & OPCODE_CONTINUES;
    if (brought && falls_in)
        keep_common(analysis->stack, brought, operation->stack_depth);
    for (int i = 0; !falls_in && i < operation->stack_depth; i++)
        analysis->stack[i] = brought ? brought[i] : NULL;
}

static bool is_shuffle(const Instruction *instruction)
{
    return instruction->opcode >= OP_POP && instruction->opcode <= OP_SWAP;
}

static void shuffle_stack(const Operation **top, Shuffle shuffle)
{
    const Operation *taken[4], **inputs = top - shuffle.taken;
    for (int i = 0; i < shuffle.taken; i++)
        taken[i] = inputs[i];
    for (int i = 0; shuffle.result[i]; i++)
        inputs[i] = taken[shuffle.result[i] - '0'];
}

static void run(Analysis *analysis, Operation *operation, const uint16_t *depths)
{
    const Instruction *instruction = &operation->instruction;
    const Operation **inputs = analysis->stack + operation->stack_depth - operation->input_count;
    if (is_shuffle(instruction)) {
        shuffle_stack(inputs, opcode_shuffle(instruction->opcode));
        return;
    }
    for (int i = 0; i < operation->input_count; i++)
        operation->inputs[i] = inputs[i];
    if (instruction->opcode == OP_INVOKESPECIAL && inputs[0] &&
        inputs[0]->instruction.opcode == OP_NEW && !inputs[0]->constructor)
        ((Operation *)inputs[0])->constructor = operation;
    for (int i = flow_stack_effect(analysis->method->owner->file, instruction).pushes; i-- > 0;)
        inputs[i] = operation;
    for (int i = 0; i < instruction_target_count(instruction); i++) {
        uint32_t target = instruction_target(analysis->method->info->code, instruction, i);
        if (target > instruction->pc)
            jump_ahead(analysis, target, depths[target]);
    }
}

static Operation **analyse(const Method *method)
{
    const MethodInfo *info = method->info;
    Operation **by_pc = arena_allocate(&arena, info->code_length * sizeof(Operation *));
    g_autofree uint16_t *depths = flow_stack_depths(method->owner->file, info);
    g_autofree const Operation **stack = g_new0(const Operation *, info->max_stack + 1);
    g_autoptr(GHashTable) stacks_ahead = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Analysis analysis = {method, stack, stacks_ahead};
    const Operation *previous = NULL;
    for (uint32_t pc = 0; pc < info->code_length;) {
        Instruction instruction = instruction_decode(info->code, pc);
        if (depths[pc] != FLOW_UNREACHABLE) {
            int pops = is_shuffle(&instruction)
                           ? 0
                           : flow_stack_effect(method->owner->file, &instruction).pops;
            by_pc[pc] = arena_allocate(&arena, sizeof(Operation) + pops * sizeof(Operation *));
            *by_pc[pc] =
                (Operation){instruction, previous, .stack_depth = depths[pc], .input_count = pops};
            arrive(&analysis, by_pc[pc]);
            run(&analysis, by_pc[pc], depths);
        }
        previous = by_pc[pc];
        pc = instruction.next;
    }
    for (int i = 0; i < info->handler_count; i++)
        if (by_pc[info->handlers[i].handler])
            by_pc[info->handlers[i].handler]->is_handler = true;
    return by_pc;
}

const Operation *operation_at(const Method *method, uint32_t pc)
{
    if (!method->info->code || pc >= method->info->code_length)
        return NULL;
    operations_by_method = operations_by_method ?: g_ptr_array_new();
    if (method->id >= operations_by_method->len)
        g_ptr_array_set_size(operations_by_method, (int)method->id + 1);
    if (!operations_by_method->pdata[method->id])
        operations_by_method->pdata[method->id] = (void *)analyse(method);
    return ((Operation **)operations_by_method->pdata[method->id])[pc];
}

const Operation *operation_after(const Method *method, const Operation *operation)
{
    for (uint32_t pc = operation ? operation->instruction.next : 0; pc < method->info->code_length;
         pc++)
        if (operation_at(method, pc))
            return operation_at(method, pc);
    return NULL;
}
