/* JUnit is the one library that IDEs bring along, so projects use it without saying where it is.
 * Any release of the right generation that is on the machine serves. */
#pragma once

#include "app/project/module.h"

typedef enum {
    JUNIT_4, /* which also runs JUnit 3's tests */
    JUNIT_5,
} JunitGeneration;

/* Adds what the libraries still lack to compile and run such tests, or notes it as missing. */
void junit_add(SearchPaths *paths, JunitGeneration generation);

/* Whether junit_add stands in for a library or jar of that name. */
bool junit_comes_with(const char *name);
