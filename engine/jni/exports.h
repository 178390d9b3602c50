/* To the JDK's libraries, the engine is libjvm.so. They bind every name as they load, so each must
 * exist. Most are only reached through natives that engine/natives replaces, and fail by name. */
#pragma once

#include <stdbool.h>

/* Any update of the JDK may import a new JVM_* name. If that is what dlerror() complains of, this
 * defines the name as a function that fails, and returns true. */
bool exports_add_missing(const char *complaint);
