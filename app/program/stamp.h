/* A stamp stands for something that a cached result was made from: it goes into a checksum, and
 * changes when the thing does. A file's stamp is its status, as in a build tool, so no jar has to
 * be read. */
#pragma once

#include <glib.h>

void stamp_word(GChecksum *sum, const char *word);
void stamp_words(GChecksum *sum, const char *const *words);

/* An absent file has a stamp too. */
void stamp_file(GChecksum *sum, const char *path);

/* A jar, or the class files directly in a folder. */
void stamp_classes(GChecksum *sum, const char *path);

/* A file, or all that is below a folder. */
void stamp_tree(GChecksum *sum, const char *path);
