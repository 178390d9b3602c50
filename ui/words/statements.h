/* What a line did, in Java's terms rather than the bytecodes'. Free the results. */
#pragma once

#include "engine/protocol/schema/tracers.h"

/* The sentence for the line that has just run; NULL if nothing is known. */
char *explain_statement(const StatementReply *statement);

/* A few values to stand at the end of the line in the source: "i = 1, 1 < 99: true". Ever shorter
 * forms follow, a line each. It may be "". */
char *line_note(const LineRun *line);
