/* Upcalls that throw. */
#pragma once

#include <glib.h>

/* Defined in engine/natives. */
/* Leave a new exception pending. The class name has slashes; a NULL format gives no message. */
void throw_new(const char *class_name, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same, with the pending exception as its cause. */
void throw_caused(const char *class_name, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* These two run no Java code and need no room in the program heap. */
void throw_stack_overflow(void);
void throw_out_of_memory(const char *message);
