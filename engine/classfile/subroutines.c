#include "engine/classfile/subroutines.h"

#include "engine/classfile/instruction.h"

bool method_has_subroutines(const MethodInfo *method)
{
    for (uint32_t pc = 0; pc < method->code_length;) {
        Instruction instruction = instruction_decode(method->code, pc);
        if (instruction.general == OP_JSR)
            return true;
        pc = instruction.next;
    }
    return false;
}

/* Fills in each instruction's predecessors, and returns the pcs of the ret instructions. */
static GSList *find_predecessors(const MethodInfo *method, GSList **predecessors)
{
    GSList *rets = NULL;
    for (uint32_t pc = 0; pc < method->code_length;) {
        Instruction instruction = instruction_decode(method->code, pc);
        void *self = GUINT_TO_POINTER(pc);
        for (int i = 0; instruction.general != OP_JSR && i < instruction_target_count(&instruction);
             i++) {
            GSList **list = &predecessors[instruction_target(method->code, &instruction, i)];
            *list = g_slist_prepend(*list, self);
        }
        pc = instruction.next;
        if (opcode_info[instruction.opcode].flags & OPCODE_CONTINUES)
            predecessors[pc] = g_slist_prepend(predecessors[pc], self);
        if (instruction.opcode == OP_RET)
            rets = g_slist_prepend(rets, self);
    }
    return rets;
}

static void mark(bool *is_interior, GSList **pending, uint32_t pc)
{
    if (!is_interior[pc])
        *pending = g_slist_prepend(*pending, GUINT_TO_POINTER(pc));
    is_interior[pc] = true;
}

bool *subroutine_interiors(const MethodInfo *method)
{
    if (!method_has_subroutines(method))
        return NULL;
    g_autofree GSList **predecessors = g_new0(GSList *, method->code_length + 1);
    bool *is_interior = g_new0(bool, method->code_length + 1);
    GSList *pending = find_predecessors(method, predecessors);
    for (const GSList *ret = pending; ret; ret = ret->next)
        is_interior[GPOINTER_TO_UINT(ret->data)] = true;

    while (pending) {
        uint32_t pc = GPOINTER_TO_UINT(pending->data);
        pending = g_slist_delete_link(pending, pending);
        for (const GSList *link = predecessors[pc]; link; link = link->next)
            mark(is_interior, &pending, GPOINTER_TO_UINT(link->data));
        for (int i = 0; i < method->handler_count; i++) {
            const Handler *handler = &method->handlers[i];
            for (uint32_t at = handler->start; handler->handler == pc && at < handler->end; at++)
                mark(is_interior, &pending, at);
        }
    }
    for (uint32_t pc = 0; pc <= method->code_length; pc++)
        g_slist_free(predecessors[pc]);
    return is_interior;
}
