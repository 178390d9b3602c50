#include "engine/debug_agent/position.h"

#include "engine/debug_agent/actions.h"
#include "engine/debug_agent/goal.h"
#include "engine/debug_agent/implicit_breakpoints.h"
#include "engine/debug_agent/tracer.h"
#include "engine/heap/heap.h"
#include "engine/inspect/accesses.h"
#include "engine/inspect/events.h"
#include "engine/inspect/reply.h"
#include "engine/inspect/topics.h"
#include "engine/jit/jit.h"
#include "engine/memory_model/memory_model.h"
#include "engine/record_replay/inputs.h"

#include <time.h>

int64_t position_run_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

static uint64_t mix(uint64_t digest, uint64_t value)
{
    return (digest ^ value) * 0x100000001b3 + (digest >> 29);
}

static uint64_t mix_slots(uint64_t digest, const Slot *slots, const char *kinds, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (kinds[i] == 'I' || kinds[i] == 'F')
            digest = mix(digest, (uint32_t)slots[i].i);
        else if (kinds[i] == 'J' || kinds[i] == 'D')
            digest = mix(digest, slots[i].bits);
    }
    return digest;
}

/* Cheap, yet nearly any divergence soon changes one of these. */
static uint64_t digest(void)
{
    enum {
        FRAMES = 8
    };
    const uint64_t counters[] = {
        mark_serial(heap.program.next_mark),
        mark_serial(heap.system.next_mark),
        class_table_length,
        heap_collection_count(),
        machine.thread->id,
        inputs_log_position(),
        jit_compilations()->len,
    };
    uint64_t sum = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        sum = mix(sum, counters[i]);
    int count = 0;
    FOR_EACH_FRAME(frame, machine.thread) {
        FrameKinds kinds = frame_kinds(machine.thread, frame);
        sum = mix_slots(mix(sum, frame->method->id), frame->slots, kinds.locals, kinds.local_count);
        if (++count == FRAMES)
            break;
    }
    return sum;
}

/* Where a step would start from: the innermost frame that the user can see, and its callers. */
static const StepOrigin *origin_in(const Thread *thread, bool library)
{
    g_autofree bool *is_listed = g_new0(bool, method_table_length);
    StepOrigin place = {0};
    const Frame *top = NULL;
    int visible = 0;
    FOR_EACH_FRAME(frame, thread) {
        if (!frame->method->info->code || !(library || frame->method->owner->is_user))
            continue;
        top = visible++ ? top : frame;
        if (!is_listed[frame->method->id])
            REPLY_ADD(place.methods, frame->method->id);
        is_listed[frame->method->id] = true;
    }
    if (!top)
        return NULL;
    place.thread = thread->id;
    place.depth = thread->stack_end - top;
    place.pc = frame_pc(top);
    place.line = method_line(top->method, frame_pc(top));
    place.outermost = visible == 1;
    return REPLY_COPY(place);
}

void position_put(AgentReport *record)
{
    record->at = stop_context.moment;
    record->ended = stop_context.ended;
    record->actions = actions_given();
    if (!machine.booted)
        return;
    record->digest = (int64_t)digest();
    record->log = (int64_t)inputs_log_position();
    record->run_time = position_run_time();
    record->next_id = (int64_t)mark_serial(heap.program.next_mark);
    record->next_system_id = (int64_t)mark_serial(heap.system.next_mark);
    record->first_start = (int64_t)memory_model.first_start;
    record->tracer_is_full = tracer_is_full();
    record->explained = goal_is_explained();
    record->knows_accesses = accesses_are_known();
    if (stop_context.event)
        record->implicit_reason = implicit_breakpoint_reason(stop_context.event);
    record->origin = origin_in(inspect_shown_thread(true), true);
    record->own_origin = origin_in(inspect_shown_thread(false), false);
}
