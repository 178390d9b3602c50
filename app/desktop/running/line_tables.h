/* Which source lines have code, as the compiled classes' line tables tell. */
#pragma once

#include "app/desktop/context/context.h"

/* The window's CodeFinder. */
int line_tables_find_code(const char *source, int line, gpointer context);
