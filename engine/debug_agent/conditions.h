/* The conditions that a resumed process can stop for, and the tests for each. */
#pragma once

#include "engine/debug_agent/writes.h"
#include "engine/model/event.h"
#include "engine/protocol/moment.h"
#include "engine/protocol/wire.h"

typedef struct {
    ConditionKind kind;
    Symbol guard; /* an expression that must hold too, or NULL */
    union {
        struct {
            bool lines, library;
            int64_t thread; /* 0 for any */
            int64_t max_depth, from_depth;
            GHashTable *methods; /* ids; NULL for any */
        } step;
        struct {
            const char *source; /* a file's name, with its package's folders or without */
            int line;
        } line;
        struct {
            Symbol class, method, descriptor; /* the descriptor may be NULL */
            uint32_t pc;
        } bytecode;
        WriteTarget write;
        Symbol exception; /* "" for any that reaches the program */
        struct {
            uint64_t kinds;
            const char *about;
            bool own;
        } event;
    };
} Condition;

/* Borrows the record's strings. */
Condition condition_parse(const ConditionRecord *record, bool library);
void condition_clear(Condition *condition);

uint64_t condition_events(const Condition *condition);
bool condition_watches(const Condition *condition, const ConditionState *condition_state,
                       const Method *method, uint32_t pc);
/* Whether it may watch a library method that is loaded already. */
bool condition_watches_library(const Condition *condition);

/* Whether a step takes notice of the next bytecode. */
bool step_sees(const Condition *step, const ConditionState *condition_state);

bool condition_test_bytecode(const Condition *condition, ConditionState *condition_state);
bool condition_test_event(const Condition *condition, const Event *event);

/* These two let a condition see what is about to happen. They say whether it now watches more. */
bool condition_depart(const Condition *condition, ConditionState *condition_state);
bool condition_on_event(const Condition *condition, ConditionState *condition_state,
                        const Event *event);
