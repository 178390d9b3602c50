/* The libraries that are already on this machine: in the local Maven repository, in Gradle's cache
 * and in the system's Maven repository. Nothing is fetched. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Repository Repository;

Repository *repository_new(void);
void repository_free(Repository *repository);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Repository, repository_free)

/* Where pom.c keeps the POMs that it has read. */
GHashTable **repository_poms(Repository *repository);

/* The file named ARTIFACT-VERSION and then `ending`, such as ".pom" or "-tests.jar"; or NULL. */
char *repository_find(Repository *repository, const char *group, const char *artifact,
                      const char *version, const char *ending);

/* `wanted` itself if it is one version. For a range ("[1,2)", "1.+", "LATEST", or NULL for any),
 * the newest here that is in it and has such a file, or NULL. */
char *repository_choose_version(Repository *repository, const char *group, const char *artifact,
                                const char *wanted, const char *ending);

/* This machine's copy of a file that another machine had in its Maven repository, or NULL. */
char *repository_find_moved(Repository *repository, const char *path);

/* Negative if `a` is older. */
int version_compare(const char *a, const char *b);
