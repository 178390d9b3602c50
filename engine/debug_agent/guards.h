/* A guard is the Java expression of a conditional breakpoint or moment: `i == 70`. At each place
 * the session compiles it once, and from then on it is tested here, at no more cost than reading
 * the frame. Only if it does more than read is the session asked again, and runs it in a fork. */
#pragma once

#include "engine/classfile/symbol.h"
#include "engine/protocol/schema/agent.h"

/* Sends the question, and serves the session until its verdict comes. */
typedef AgentCommand *(*AskSession)(const GuardQuestion *question);
void guards_init(AskSession ask);

/* It sees the innermost frame, or with `own_frame`, the innermost of the program's own. One that
 * throws does not hold. */
bool guard_holds(Symbol expression, bool own_frame);

/* Evaluates a watch likewise, in the innermost frame. False if it means nothing there. `text` gets
 * its value, to be freed, or NULL if it has none, as when it throws. */
bool watch_evaluate(Symbol expression, char **text);
