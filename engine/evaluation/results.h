/* The value of an expression as a record, with a line of text that shows what is inside it. */
#pragma once

#include "engine/evaluation/scope.h"

/* Objects that are made from now on are no part of the run, so their ids mean nothing. */
void results_note_end_of_run(void);

ExpressionValue result_describe(TypedValue value);

/* Whether it is a library object that only its own toString() can describe: a BigInteger. */
bool result_needs_to_string(TypedValue value);
void result_set_text(ExpressionValue *result, const Object *string);
