/* Queries. A topic reads the machine and answers with a record. It runs no Java code, allocates
 * nothing in the Java heap and resolves nothing, so asking never changes the run. */
#pragma once

#include "engine/model/event.h"
#include "engine/protocol/moment.h"

/* Where the machine stands. The timeline keeps it up to date for the topics. */
typedef struct {
    Moment moment;
    const Event *event; /* that it is stopped at, or NULL */
    bool ended;
    int exit_status;
} StopContext;

extern StopContext stop_context;

/* The topics of this folder that have no header of their own. */
GVariant *inspect_code(GVariant *params);
GVariant *inspect_place(GVariant *params);

/* Whether a line of source starts at this bytecode. */
bool inspect_starts_line(const Method *method, uint32_t pc);
