#include "engine/debug_agent/marks.h"

#include "engine/debug_agent/conditions.h"
#include "engine/heap/heap.h"
#include "engine/inspect/events.h"
#include "engine/inspect/reply.h"
#include "engine/inspect/topics.h"

/* For each report, of which there are about twenty a second. */
enum {
    MAX_MARKS_OF_A_KIND = 64,
    MAX_SAMPLES = 256,
};

static const EventKind marked_kinds[] = {
    EVENT_CLASS_DEFINE, EVENT_CLASS_UNLOAD, EVENT_GC_START,
    EVENT_THREAD_START, EVENT_THREAD_END,   EVENT_THREAD_DEADLOCK,
    EVENT_JIT_COMPILE,  EVENT_JIT_DEOPT,    EVENT_EXCEPTION_THROW,
};

static struct {
    TimelineMark marks[G_N_ELEMENTS(marked_kinds) * MAX_MARKS_OF_A_KIND];
    int mark_count;
    int of_kind[EVENT_KIND_COUNT];
    TimelineMark *latest[EVENT_KIND_COUNT];
    HeapSample samples[MAX_SAMPLES];
    int sample_count;
} unsent;

uint64_t marks_events(void)
{
    uint64_t kinds = event_bit(EVENT_GC_END);
    for (size_t i = 0; i < G_N_ELEMENTS(marked_kinds); i++)
        kinds |= event_bit(marked_kinds[i]);
    return kinds;
}

void marks_sample_heap(void)
{
    int index = unsent.sample_count < MAX_SAMPLES ? unsent.sample_count++ : MAX_SAMPLES - 1;
    unsent.samples[index].step = stop_context.moment.step;
    unsent.samples[index].used = (int64_t)heap_used();
    unsent.samples[index].capacity = (int64_t)heap_capacity();
}

void marks_on_event(const Event *event)
{
    EventKind kind = event->kind;
    if (kind == EVENT_GC_START || kind == EVENT_GC_END)
        marks_sample_heap();
    if (kind == EVENT_GC_END || !(marks_events() & event_bit(kind)) || !inspect_event_is_own(event))
        return;
    if (unsent.of_kind[kind]++ < MAX_MARKS_OF_A_KIND) {
        unsent.latest[kind] = &unsent.marks[unsent.mark_count++];
        *unsent.latest[kind] = (TimelineMark){
            .at = stop_context.moment, .kind = kind, .label = inspect_event_subject(event)};
    }
    unsent.latest[kind]->count++;
}

void marks_take(AgentReport *report)
{
    report->marks = (TimelineMarkList){unsent.marks, unsent.mark_count};
    report->heap = (HeapSampleList){unsent.samples, unsent.sample_count};
    FOR_EACH_ITEM(mark, report->marks)
        reply_keep((char *)mark->label);
    unsent.mark_count = unsent.sample_count = 0;
    memset(unsent.of_kind, 0, sizeof unsent.of_kind);
}
