/* Events are the work inside one bytecode: a delegation hop, a linking phase, an object moved.
 * They are numbered whether or not anybody listens, so "the third event of step 1200" names the
 * same moment in every replay. The machine must be fit to be inspected wherever it raises one. */
#pragma once

#include "engine/model/loader.h"
#include "engine/model/machine.h"

#define EVENT_KINDS(X)                      \
    X(LOADER_ASK, "loader.ask")             \
    X(LOADER_CHECK, "loader.check")         \
    X(LOADER_SEARCH, "loader.search")       \
    X(LOADER_MISS, "loader.miss")           \
    X(LOADER_ANSWER, "loader.answer")       \
    X(CLASS_DEFINE, "class.define")         \
    X(CLASS_VERIFY, "class.verify")         \
    X(CLASS_PREPARE, "class.prepare")       \
    X(CLASS_RESOLVE, "class.resolve")       \
    X(CLASS_INIT, "class.init")             \
    X(CLASS_READY, "class.ready")           \
    X(CLASS_REJECT, "class.reject")         \
    X(CLASS_UNLOAD, "class.unload")         \
    X(STRING_INTERN, "string.intern")       \
    X(GC_PLACE, "gc.place")                 \
    X(GC_START, "gc.start")                 \
    X(GC_PHASE, "gc.phase")                 \
    X(GC_MARK, "gc.mark")                   \
    X(GC_SCAN, "gc.scan")                   \
    X(GC_MOVE, "gc.move")                   \
    X(GC_FREE, "gc.free")                   \
    X(GC_REFERENCE, "gc.reference")         \
    X(GC_BARRIER, "gc.barrier")             \
    X(GC_END, "gc.end")                     \
    X(GC_EXHAUSTED, "gc.exhausted")         \
    X(THREAD_START, "thread.start")         \
    X(THREAD_STATE, "thread.state")         \
    X(THREAD_SWITCH, "thread.switch")       \
    X(THREAD_IDLE, "thread.idle")           \
    X(THREAD_END, "thread.end")             \
    X(THREAD_DEADLOCK, "thread.deadlock")   \
    X(NATIVE_LIBRARY, "native.library")     \
    X(NATIVE_CALL, "native.call")           \
    X(NATIVE_JNI, "native.jni")             \
    X(JIT_COMPILE, "jit.compile")           \
    X(JIT_DEOPT, "jit.deopt")               \
    X(EXCEPTION_THROW, "exception.throw")   \
    X(EXCEPTION_UNWIND, "exception.unwind") \
    X(EXCEPTION_CATCH, "exception.catch")

typedef enum {
#define X(id, name) EVENT_##id,
    EVENT_KINDS(X)
#undef X
    EVENT_KIND_COUNT
} EventKind;

/* A fact, by the key that traces show. `text` wins over `number` if it is set. */
typedef struct {
    const char *key;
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

const char *event_kind_name(EventKind kind);
/* The part of its name before the dot. Free it. */
char *event_kind_family(EventKind kind);
void event_deliver(const Event *event);

/* Numbers `count` events, and says whether the observer wants their kind. */
static inline bool event_count(EventKind kind, uint64_t count)
{
    if (events.step != machine.steps) {
        events.step = machine.steps;
        events.count = 0;
    }
    events.count += count;
    return events.wanted >> kind & 1;
}

/* RAISE(EVENT_CLASS_DEFINE, .class = class); the members are evaluated only if it is wanted. */
#define RAISE(event_kind, ...)                                          \
    do {                                                                \
        if (G_UNLIKELY(event_count(event_kind, 1)))                     \
            event_deliver(&(Event){.kind = (event_kind), __VA_ARGS__}); \
    } while (0)
