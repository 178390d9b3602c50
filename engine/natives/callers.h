/* The JDK's @Hidden and @CallerSensitive, which code that walks the stack must honour. */
#pragma once

#include "engine/natives/natives.h"

/* Machinery that stack traces leave out: lambda forms, and the classes behind lambdas. */
bool method_is_hidden(const Method *method);
/* It acts on behalf of whoever called it, as Class.forName does. */
bool method_is_caller_sensitive(const Method *method);
