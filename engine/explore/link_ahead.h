/* The first use of a lambda or of + on strings takes the library up to a million steps, many times
 * the whole of a small program. So a run under a schedule does that work before it starts its first
 * thread, where the runs that are forked from it share the result. */
#pragma once

/* Loads the program's classes that those already loaded name, and links their lambdas and string
 * concatenations. It initialises none of them, and leaves any error for the program to meet. Then
 * it initialises the parts of the library that such a program soon needs. */
void link_ahead(void);
