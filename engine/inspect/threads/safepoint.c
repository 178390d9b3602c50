/* Where each thread stands for a safepoint, and the roots in its frames. Those are asked of the
 * collector's own walk, so what is shown is what a collection would find. */
#include "engine/thread/safepoint.h"

#include "engine/classfile/instruction.h"
#include "engine/heap/gc_threads.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/threads/threads.h"
#include "engine/inspect/topics.h"
#include "engine/model/roots.h"
#include "engine/model/upcalls_calls.h"

enum {
    MOST_THREADS = 8,
    MOST_FRAMES = 8,
    MOST_SLOTS = 24,
};

typedef struct {
    const Thread *thread;
    GArray *roots; /* of Root, innermost frame first */
    guint next;
} FrameRoots;

static void gather(AnySlot cell, const Root *root, void *data)
{
    FrameRoots *found = data;
    if (root->thread == found->thread && root->frame)
        g_array_append_vals(found->roots, root, 1);
}

static bool is_root(const FrameRoots *found, const Frame *frame, RootKind kind, uint32_t slot)
{
    for (guint i = found->next; i < found->roots->len; i++) {
        const Root *root = &g_array_index(found->roots, Root, i);
        if (root->frame != frame)
            break;
        if (root->kind == kind && root->slot == slot)
            return true;
    }
    return false;
}

static void put_slots(RootFrame *record, const FrameRoots *found, const Frame *frame)
{
    FrameKinds kinds = frame_kinds(found->thread, frame);
    for (uint32_t i = 0; i < kinds.local_count + kinds.operand_count; i++) {
        bool is_local = i < kinds.local_count;
        uint32_t slot = is_local ? i : i - kinds.local_count;
        char kind = is_local ? kinds.locals[slot] : kinds.operands[slot];
        if (kind == SLOT_UNUSABLE || kind == SLOT_SECOND_HALF || record->slots.count == MOST_SLOTS)
            continue;
        const char *type = is_local ? inspect_local_type(frame, slot, kind) : NULL;
        FrameSlot each = {
            .value = inspect_value((is_local ? frame->slots : frame_operands(frame))[slot],
                                   type ? type[0] : kind),
            .root = is_root(found, frame, is_local ? ROOT_LOCAL : ROOT_OPERAND, slot)};
        if (is_local)
            each.name = reply_keep(inspect_local_name(frame->method, frame_pc(frame), slot));
        REPLY_ADD(record->slots, each);
    }
}

static void put_frames(SafepointThread *record, const Thread *thread)
{
    g_autoptr(GArray) roots = g_array_new(false, false, sizeof(Root));
    FrameRoots found = {thread, roots, 0};
    roots_visit(gather, &found, false);
    RootFrame *last = NULL;
    FOR_EACH_FRAME(frame, thread) {
        bool is_own = frame->method->owner->is_user;
        bool joins_last = last && last->library && !is_own;
        if (record->frames_omitted || (!joins_last && record->frames.count == MOST_FRAMES)) {
            record->frames_omitted++;
            continue;
        }
        if (!joins_last) {
            REPLY_ADD(record->frames, (RootFrame){.running = inspect_method(frame->method)});
            last = &record->frames.items[record->frames.count - 1];
        }
        if (is_own)
            put_slots(last, &found, frame);
        last->count++;
        for (; found.next < roots->len && g_array_index(roots, Root, found.next).frame == frame;
             found.next++)
            last->roots++;
    }
}

static void put_standing(SafepointThread *record, const Thread *thread)
{
    bool is_between_bytecodes = thread->preemption != NOT_PREEMPTED ||
                                (thread == machine.thread && !stop_context.event &&
                                 thread->frame < thread->stack_end && thread->frame->method);
    if (thread->is_held || thread->state != THREAD_RUNNABLE || !is_between_bytecodes) {
        record->standing = thread->is_held                    ? STANDING_HELD
                           : thread->state != THREAD_RUNNABLE ? STANDING_BLOCKED
                                                              : STANDING_INSIDE;
        return;
    }
    const Frame *frame = thread->frame;
    const OpcodeInfo *next =
        &opcode_info[instruction_decode(frame->method->info->code, frame->pc).opcode];
    record->next = next->name;
    record->standing = !frame_is_at_poll(frame)        ? STANDING_BETWEEN
                       : next->family == FAMILY_BRANCH ? STANDING_LOOP
                       : next->family == FAMILY_INVOKE ? STANDING_CALL
                       : next->family == FAMILY_RETURN ? STANDING_RETURN
                                                       : STANDING_RUNTIME;
}

SafepointRecord threads_safepoint(const Thread *focus, bool with_system)
{
    SafepointRecord record = {.cause = safepoint_cause()};
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    FOR_EACH_THREAD(thread) {
        record.awaited += !thread_is_at_safepoint(thread);
        if (with_system || !thread->is_system)
            g_ptr_array_add(shown, thread);
    }
    guint at = 0;
    g_ptr_array_find(shown, focus, &at);
    for (guint i = at - at % MOST_THREADS; i < shown->len && record.threads.count < MOST_THREADS;
         i++) {
        const Thread *thread = shown->pdata[i];
        SafepointThread each = {.ran_on = record.cause ? thread->steps_run_on : 0};
        inspect_put_thread(&each.identity, thread);
        put_standing(&each, thread);
        put_frames(&each, thread);
        REPLY_ADD(record.threads, each);
    }
    record.threads_omitted = shown->len - (gint64)record.threads.count;
    return record;
}
