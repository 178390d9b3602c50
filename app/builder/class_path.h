/* A launch's class path: folders and jars between colons. */
#pragma once

#include "engine/protocol/launch.h"

/* As in java's launcher, an entry that ends in a star stands for the jars in that folder. */
void class_path_expand(Launch *launch);

/* The absolute path of a file in one of its folders, or NULL. */
char *class_path_find(const Launch *launch, const char *relative);

/* For reading. It keeps open the jars that it has searched, since listing a large one is slow. */
typedef struct ClassPath ClassPath;

/* NULL is the current folder. */
ClassPath *class_path_open(const char *entries);
void class_path_close(ClassPath *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassPath, class_path_close)

/* The contents of a file in the first folder or jar that has it, or NULL. `jar`, unless it is NULL,
 * is set to the path of that jar. */
GBytes *class_path_read(ClassPath *path, const char *relative, char **jar);

void class_path_put_first(Launch *launch, const char *entry);

/* NULL if there are no entries. */
char *class_path_join(const GPtrArray *entries);
