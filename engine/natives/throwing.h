/* How the machine throws. The functions that do so are declared in upcalls.h. */
#pragma once

#include <stdbool.h>

/* Readies the errors that must be thrown without running Java. Until then a throw is fatal. */
bool throwing_init(void);
