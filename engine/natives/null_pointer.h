/* The helpful message of a NullPointerException. Making it runs no Java code. */
#pragma once

#include "engine/model/object.h"

/* NULL if the exception did not come from a bytecode. Free the result. */
char *null_pointer_message(const Object *exception);
