/* Queries. A topic reads the machine and answers with a record. It runs no Java code, allocates
 * nothing in the Java heap and resolves nothing, so asking never changes the run. */
#pragma once

#include "engine/model/event.h"
#include "engine/protocol/moment.h"
#include "engine/protocol/schema/code.h"

/* Where the machine is stopped. The debug agent keeps it up to date for the topics. */
typedef struct {
    Moment moment;
    const Event *event; /* that it is stopped at, or NULL */
    bool ended;
    int exit_status;
    bool is_hurried; /* the query being answered may leave out slow parts */
} StopContext;

extern StopContext stop_context;

/* The topics of this folder that have no header of their own. */
CodeReply inspect_code(const CodeParams *params);
PlaceReply inspect_place(const Nothing *params);

/* The first rows of a method's exception table. */
HandlerRecordList inspect_handlers(const Method *method, int most);

/* Whether a line of source starts at this bytecode. */
bool inspect_starts_line(const Method *method, uint32_t pc);
