/* How the machine throws. The functions that do so are declared in upcalls_exceptions.h. */
#pragma once

#include <stdbool.h>

/* Readies the errors that must be thrown without running Java. Until then a throw is fatal. */
bool throwing_init(void);

/* The newest Java release for which a class file has been refused as too new, or 0. */
int throwing_wanted_release(void);
