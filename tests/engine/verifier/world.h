/* Just enough of a class loader to verify classes without a machine: it knows the JDK's java.base
 * and one folder of classes. */
#pragma once

#include "engine/classfile/jar.h"
#include "engine/verifier/verifier.h"

/* `folder` may be NULL. */
void world_open(const char *java_home, const char *folder);
Jar *world_java_base(void);
Class *world_find(const Class *asker, Symbol name);

typedef enum {
    VERDICT_ACCEPTED,
    VERDICT_MALFORMED,  /* by the parser */
    VERDICT_UNLOADABLE, /* a supertype is missing or of the wrong sort */
    VERDICT_REJECTED,   /* by the verifier */
} Verdict;

/* Parses and verifies. Whatever parses is also outlined, and whatever verifies is also followed as
 * the collector would, so that those meet the same files. `why` may be NULL; free what it gets. */
Verdict world_judge(const uint8_t *bytes, size_t length, bool thorough, char **why);
