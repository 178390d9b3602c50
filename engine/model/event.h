/* Events are the work inside one bytecode: a delegation hop, a linking phase, an object moved. They
 * are numbered whether or not anybody listens, so "the third event of step 1200" names the same
 * moment in every replay. The machine may be paused at any event, so its data must be consistent
 * wherever it raises one. */
#pragma once

#include "engine/model/loader.h"
#include "engine/model/machine.h"
#include "engine/protocol/event_kinds.h"

/* A field of EventRecord (engine/protocol/schema/events.schema), with its number or its text:
 * {FACT(size), .number = 24}. */
#define FACT(name) offsetof(EventRecord, name)
typedef struct {
    size_t field;
    int64_t number;
    const char *text;
} EventFact;

/* Members that say nothing about an event are left zero. */
typedef struct {
    EventKind kind;
    const char
        *name; /* of a class that is not loaded yet, with slashes; of a library, a function */
    Class *class;
    Loader *loader;
    Method *method;
    Object *object;
    Thread *thread;
    const char *cause; /* a fixed word or phrase, which ui turns into a sentence */
    EventFact facts[5];
} Event;

typedef struct {
    uint64_t wanted; /* a bit for each kind that the observer is to hear of */
    uint64_t step;   /* the value of machine.steps at the latest event */
    uint64_t count;  /* events raised at that value, so the latest one's number */
} Events;

extern Events events;

void event_deliver(const Event *event);

static inline bool event_is_wanted(EventKind kind)
{
    return events.wanted >> kind & 1;
}

/* For ops and machine code, where machine.steps is not exact: numbers an event that nobody wants,
 * the first of the bytecode that makes machine.steps `step`. */
static inline void event_count_first_of(uint64_t step)
{
    events.step = step;
    events.count = 1;
}

/* Numbers `count` events, and says whether the observer wants their kind. */
static inline bool event_count(EventKind kind, uint64_t count)
{
    if (events.step != machine.steps) {
        events.step = machine.steps;
        events.count = 0;
    }
    events.count += count;
    return event_is_wanted(kind);
}

/* RAISE(EVENT_CLASS_DEFINE, .class = class); the members are evaluated only if it is wanted. */
#define RAISE(event_kind, ...)                                          \
    do {                                                                \
        if (G_UNLIKELY(event_count(event_kind, 1)))                     \
            event_deliver(&(Event){.kind = (event_kind), __VA_ARGS__}); \
    } while (0)
