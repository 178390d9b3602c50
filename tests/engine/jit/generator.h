/* Writes random Java programs that lean on what a compiler can get wrong: counted loops over
 * arrays that are sometimes too short, division, conversions, switches, inlined and virtual calls,
 * short-lived objects, locks, and paths and classes that turn up late. */
#pragma once

#include <glib.h>

/* The source of a class Main, which prints a line for each of its methods. */
char *random_program(guint32 seed, int method_count);
