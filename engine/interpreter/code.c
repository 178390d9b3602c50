#include "engine/interpreter/code.h"

#include "engine/interpreter/interpreter.h"
#include "engine/interpreter/profile.h"
#include "engine/interpreter/upcalls_jit.h"
#include "engine/memory_model/memory_model.h"
#include "engine/model/upcalls_calls.h"

uint64_t step_limit;

/* Nearly every step changes what is watched in the program's own few methods, so they are kept
 * apart from the library's thousands. */
static GQueue translated_own, translated_library;
static GQueue abandoned_code;

static GQueue *translated_like(const Method *method)
{
    return method->owner->is_user ? &translated_own : &translated_library;
}

void interpreter_adopt(Method *method)
{
    method->entry = method->intrinsic    ? &entry_intrinsic
                    : method->info->code ? &entry_checked
                                         : &entry_native;
    method->call_address = (const void *)jit_call_interpreter;
    method->entry_steps = 0;
}

static void discard_code(Method *method)
{
    Code *code = g_steal_pointer(&method->code);
    if (!code)
        return;
    g_queue_unlink(translated_like(method), &code->link);
    g_free(code->places);
    g_free(code_entry_op(code));
    g_free(code->pendings);
    g_free(code->probes);
    g_free(code);
    interpreter_adopt(method);
}

void interpreter_release(Method *method)
{
    jit_release(method);
    discard_code(method);
    profile_free(method);
}

void method_choose_entry(Method *method)
{
    const Code *code = method->code;
    if (!code || method_is_guarded(method)) {
        interpreter_adopt(method);
    } else if (tiers.is_on) {
        Profile *profile = method->profile;
        *code_entry_op(code) = (Op){op_enter_interpreted, .steps = code->places[0].steps_ahead};
        const Op *compiled = profile->start.code;
        method->entry = compiled ? compiled : code_entry_op(code);
        method->call_address = compiled ? compiled->pointer : (const void *)jit_call_interpreter;
    } else {
        method->entry = code->ops;
        method->entry_steps = code->places[0].steps_ahead;
    }
}

const Code *method_code(Method *method)
{
    if (G_LIKELY(method->code))
        return method->code;
    Code *code = method->code = g_new0(Code, 1);
    translate_method(method, code);
    code->link = (GList){.data = method};
    g_queue_push_tail_link(translated_like(method), &code->link);
    method_choose_entry(method);
    return code;
}

static int compare_probe(const void *pc, const void *probe)
{
    return (int)*(const uint32_t *)pc - (int)((const Probe *)probe)->pc;
}

void code_remove_probe(const Code *code, uint32_t pc)
{
    Probe *probe = code->probe_count
                       ? bsearch(&pc, code->probes, code->probe_count, sizeof(Probe), compare_probe)
                       : NULL;
    if (probe && probe->original.handler) {
        code->ops[probe->op] = probe->original;
        probe->original.handler = NULL;
    }
}

/* Freeing the library's code would write to each of its pages, which a replay must first copy from
 * its checkpoint. So once in a process it may be left lying instead. */
static void abandon_library_code(void)
{
    if (abandoned_code.head)
        return;
    abandoned_code = translated_library;
    g_queue_init(&translated_library);
    for (const GList *link = abandoned_code.head; link; link = link->next) {
        Method *method = link->data;
        method->code = NULL;
        interpreter_adopt(method);
    }
}

void interpreter_forget_watches(Method *only, bool library)
{
    jit_forget_code(only, library);

    /* Calls in progress point into the old ops, so they go by their pc meanwhile. */
    g_autoptr(GPtrArray) calling = g_ptr_array_new();
    FOR_EACH_THREAD(thread) {
        FOR_EACH_FRAME(frame, thread) {
            if (frame->op && method_is_affected(frame->method, only, library)) {
                frame->pc = frame->op->pc;
                g_ptr_array_add(calling, frame);
            }
        }
    }

    if (only)
        discard_code(only);
    while (!only && translated_own.head)
        discard_code(translated_own.head->data);
    if (!only && library)
        abandon_library_code();
    while (!only && library && translated_library.head)
        discard_code(translated_library.head->data);

    for (guint i = 0; i < calling->len; i++) {
        Frame *frame = calling->pdata[i];
        frame->op = method_call_op(frame->method, frame->pc);
    }
}

void interpreter_observe_accesses(void)
{
    memory_model.is_observed = true;
    interpreter_forget_watches(NULL, true);
}

void interpreter_retranslate(Method *method)
{
    interpreter_forget_watches(method, false);
}

Exit op_leave_at(uint32_t pc, Slot *slots, int64_t budget, Frame *frame)
{
    frame->op = NULL;
    frame->pc = pc;
    budget_close(budget + frame->method->code->places[pc].steps_ahead, frame);
    return EXIT_BETWEEN;
}

OP(op_leave)
{
    return op_leave_at(op->pc, slots, budget, frame);
}

/* Puts on the operand stack what the bytecode would have there before this op. */
static void push_pending_values(const Code *code, uint32_t op, Slot *slots)
{
    uint32_t low = 0, high = code->pending_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (code->pendings[middle].op < op)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < code->pending_count && code->pendings[low].op == op; low++) {
        const Pending *pending = &code->pendings[low];
        slots[pending->slot] = pending->is_constant ? pending->constant : slots[pending->source];
    }
}

OP(op_slow_path)
{
    const Code *code = frame->method->code;
    push_pending_values(code, op - code->ops, slots);
    op_leave_at(op->pc, slots, budget, frame);
    return EXIT_SLOW_PATH;
}
