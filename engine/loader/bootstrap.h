/* The bootstrap loader is the one that is not written in Java. It searches the JDK's image, and
 * then the folders and jars of -Xbootclasspath/a. */
#pragma once

#include "engine/model/loader.h"

/* Those folders and jars, ending with NULL. */
const char *const *bootstrap_path(void);

/* A file in a folder or a jar, or NULL. Reading it is not logged. `entry` must stay valid. */
GBytes *path_entry_read(const char *entry, const char *file_name);

/* A class of one of the loader's modules, from the JDK's image; or NULL. Free it and `source`. */
uint8_t *image_read_class(Loader *loader, Symbol name, size_t *length, char **source);
