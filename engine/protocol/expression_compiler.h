/* What a session calls to turn a Java expression into bytecode. Whoever builds a launch supplies
 * it, since the engine has no compiler. It is a GLib atomic rc box, which may be a larger struct
 * that starts with this one. */
#pragma once

#include "engine/protocol/schema/expressions.h"

typedef struct ExpressionCompiler ExpressionCompiler;

struct ExpressionCompiler {
    /* Blocks, on a session's thread. A condition must be a boolean. An expression that is wrong
     * gives a message with `error`; NULL means that the compiler itself failed. */
    CompiledExpression *(*compile)(ExpressionCompiler *self, const FrameScope *scope,
                                   const char *expression, bool is_condition, GError **error);
    GDestroyNotify clear;
};
