/* The options in a comment such as "VM Args: -Xms20m -Xmx20m", which is how textbooks say what
 * to run an example with. They are only ever offered to the user, and only the safe ones. */
#pragma once

#include <glib.h>

typedef struct {
    GStrv safe;    /* words of a command line; may be empty */
    GStrv refused; /* the other options */
} VmArgs;

/* From the last such comment above `line` or, if there is none or `line` is 0, from the first in
 * the text. NULL if no comment gives any option. */
VmArgs *vm_args_find(const char *text, int line);
void vm_args_free(VmArgs *args);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VmArgs, vm_args_free)
