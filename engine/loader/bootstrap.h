/* The bootstrap loader is the one that is not written in Java. It searches the JDK's image, and
 * then the folders and jars of -Xbootclasspath/a. */
#pragma once

#include "engine/model/loader.h"

/* Those folders and jars, ending with NULL. */
const char *const *bootstrap_path(void);

/* A file in a folder or a jar, or NULL. Reading it is not logged. `entry` must stay valid. */
GBytes *path_entry_read(const char *entry, const char *file_name);
