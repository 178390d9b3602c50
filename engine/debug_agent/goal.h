/* A goal says how far to run: to a moment, or until one of its conditions has matched often
 * enough. A scan is a goal that only remembers its latest matches. */
#pragma once

#include "engine/debug_agent/conditions.h"

typedef struct {
    AgentCommand *command; /* owns the strings of the conditions */
    Moment until;
    Condition *conditions;
    ConditionState *states;
    size_t count;
    bool explain;         /* record each visible bytecode, for "what just ran" */
    bool library;         /* library code is visible */
    bool uninterruptible; /* not to be paused */
    bool scan;
    Moment scan_end;
    uint64_t traced; /* the kinds of event to report */

    GArray *recent_matches; /* of Match: a scan's latest */
    int matched;            /* the condition, or -1 */
    Moment found;
    Moment first_seen; /* where a scan saw its first visible bytecode */
} Goal;

extern Goal goal;

/* Takes a command to resume; NULL leaves no goal. */
void goal_set(const AgentCommand *command);
/* From here on, also records what the program's own bytecodes do. */
void goal_explain(void);

bool goal_watches(const Method *method, uint32_t pc);
uint64_t goal_events(void);
/* The next step before which the goal must be tested, watched or not. */
uint64_t goal_next_step(void);

/* Whether to stop before the next bytecode, or at this event. */
bool goal_test_bytecode(void);
bool goal_test_event(const Event *event);
/* Says whether a native method's write is one that is sought. It then matches at step `due`. */
bool goal_on_native_write(Object *holder, const void *start, size_t size, uint64_t due);
/* The next bytecode is about to run. */
void goal_depart(void);

/* Whether the machine knows what just ran, or that nothing has. */
bool goal_is_explained(void);

void goal_put_result(AgentReport *report);
