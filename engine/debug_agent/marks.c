#include "engine/debug_agent/marks.h"

#include "engine/debug_agent/conditions.h"
#include "engine/heap/heap.h"
#include "engine/inspect/events.h"
#include "engine/inspect/topics.h"

/* For each report, of which there are about twenty a second. */
enum {
    MAX_MARKS_OF_A_KIND = 64,
    MAX_SAMPLES = 256,
};

typedef struct {
    Moment at;
    EventKind kind;
    char *label;
    int64_t count;
} Mark;

static const EventKind marked_kinds[] = {
    EVENT_CLASS_DEFINE, EVENT_CLASS_UNLOAD, EVENT_GC_START,
    EVENT_THREAD_START, EVENT_THREAD_END,   EVENT_THREAD_DEADLOCK,
    EVENT_JIT_COMPILE,  EVENT_JIT_DEOPT,    EVENT_EXCEPTION_THROW,
};

static struct {
    Mark marks[G_N_ELEMENTS(marked_kinds) * MAX_MARKS_OF_A_KIND];
    int mark_count;
    int of_kind[EVENT_KIND_COUNT];
    Mark *latest[EVENT_KIND_COUNT];
    struct {
        int64_t step, used, capacity;
    } samples[MAX_SAMPLES];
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

void marks_hear(const Event *event)
{
    EventKind kind = event->kind;
    if (kind == EVENT_GC_START || kind == EVENT_GC_END)
        marks_sample_heap();
    if (kind == EVENT_GC_END || !(marks_events() & event_bit(kind)) || !inspect_event_is_own(event))
        return;
    if (unsent.of_kind[kind]++ < MAX_MARKS_OF_A_KIND) {
        unsent.latest[kind] = &unsent.marks[unsent.mark_count++];
        *unsent.latest[kind] = (Mark){stop_context.moment, kind, inspect_event_subject(event), 0};
    }
    unsent.latest[kind]->count++;
}

void marks_take(Record *record)
{
    RecordList marks = RECORD_LIST_INIT;
    for (int i = 0; i < unsent.mark_count; i++) {
        const Mark *mark = &unsent.marks[i];
        Record item = RECORD_INIT;
        record_put_moment(&item, mark->at);
        record_put_string(&item, "kind", event_kind_name(mark->kind));
        record_take_string(&item, "label", mark->label);
        record_put_int(&item, "count", mark->count);
        record_list_add(&marks, record_end(&item));
    }
    RecordList samples = RECORD_LIST_INIT;
    for (int i = 0; i < unsent.sample_count; i++) {
        Record item = RECORD_INIT;
        record_put_int(&item, "step", unsent.samples[i].step);
        record_put_int(&item, "used", unsent.samples[i].used);
        record_put_int(&item, "capacity", unsent.samples[i].capacity);
        record_list_add(&samples, record_end(&item));
    }
    record_put_list(record, "marks", &marks);
    record_put_list(record, "heap", &samples);
    unsent.mark_count = unsent.sample_count = 0;
    memset(unsent.of_kind, 0, sizeof unsent.of_kind);
}
