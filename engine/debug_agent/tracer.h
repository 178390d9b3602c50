/* A tracer turns a replay into a log: of a variable's values, of calls, of lines. It watches the
 * bytecodes that concern it, while all others run at full speed, and a topic reads its log.
 * Each kind has a file in tracers/.
 *
 * A process has at most one, for the rest of its life. The leader and the viewers have none, so a
 * run pays nothing for them, and they answer these topics with empty logs. */
#pragma once

#include "engine/model/event.h"
#include "engine/protocol/schema/requests.h"
#include "engine/protocol/schema/tracers.h"

/* Any of these may be NULL. The machine is stopped, with the frame in question innermost. */
typedef struct {
    /* Says whether it watches library code. The spec lasts. */
    bool (*start)(const TracerSpec *spec);

    /* Asked once for each bytecode. One that gets a tag other than 0 is watched. */
    uint32_t (*tag)(const Method *method, uint32_t pc);
    void (*before)(uint32_t tag);

    /* The calls of the methods that it follows. `enter` also gets those that were under way at the
     * start, and gives a number for the call. `leave` comes before the return, or as an exception
     * unwinds the frame. */
    bool (*follows)(const Method *method);
    int64_t (*enter)(const Thread *thread, const Frame *frame, bool is_new);
    void (*leave)(int64_t call, Object *exception);

    void (*wrote)(Object *holder, const void *start, size_t size); /* see Observer */
    void (*resume)(void); /* before the bytecode that tracer_wake() asked for */
} Tracer;

extern const Tracer values_tracer, calls_tracer, lines_tracer, statements_tracer, races_tracer;

/* For the agent */

void tracer_install(const TracerSpec *spec);
bool tracer_is_installed(void);
bool tracer_is_full(void);
bool tracer_watches(const Method *method, uint32_t pc);
uint64_t tracer_events(void);
uint64_t tracer_next_step(void); /* before which it must be called, watched or not */
void tracer_before_bytecode(void);
void tracer_on_event(const Event *event);
void tracer_on_native_write(Object *holder, const void *start, size_t size);
bool tracer_answer(const Query *query, Bytes *answer); /* as inspect_answer() */

/* For tracers */

/* Ends the replay before the next bytecode, for want of room. */
void tracer_set_full(void);
/* Asks for `resume` before the next bytecode. */
void tracer_wake(void);
/* The number of a thread's innermost followed call, or -1. */
int64_t tracer_current_call(const Thread *thread);

ValuesReply inspect_values(const ValuesParams *params);
CallsReply inspect_calls(const CallsParams *params);
LineCountsReply inspect_line_counts(const LineCountsParams *params);
StatementReply inspect_statement(const StatementParams *params);

/* Whether a class of the program comes from this file, rather than from another of its name. */
bool class_comes_from_file(const Class *class, const char *path);
