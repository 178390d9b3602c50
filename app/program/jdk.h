/* Finding a JDK. Its `release` file says what it is, so no JVM has to start. */
#pragma once

#include <glib.h>

typedef struct {
    char *home;
    char *version; /* "17.0.15" */
    int release;   /* 17 */
} Jdk;

/* The JDK at `chosen`; without one, JAVA_HOME, then the one on PATH, then the newest installed. */
Jdk *jdk_find(const char *chosen, GError **error);

/* The supported JDKs in the usual places, one for each home, oldest first. */
GPtrArray *jdk_list_installed(void);

Jdk *jdk_copy(const Jdk *jdk);
void jdk_free(Jdk *jdk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Jdk, jdk_free)
