/* Why something that the user opened cannot run. Every message is one translated line. */
#pragma once

#include <glib.h>

#define PROGRAM_ERROR program_error_quark()

typedef enum {
    PROGRAM_ERROR_USAGE,
    PROGRAM_ERROR_JDK,
    PROGRAM_ERROR_FILE,
    PROGRAM_ERROR_CHANGED, /* on disk, by another program */
    PROGRAM_ERROR_ENCODING,
    PROGRAM_ERROR_COMPILE,  /* the diagnostics say more */
    PROGRAM_ERROR_COMPILER, /* the compiler itself failed */
    PROGRAM_ERROR_NO_MAIN,
    PROGRAM_ERROR_SEVERAL_MAINS, /* choose one of the build's main classes */
    PROGRAM_ERROR_LESSON,
    PROGRAM_ERROR_TRUST, /* it needs annotation processors, which run only with --trust */
} ProgramError;

GQuark program_error_quark(void);

/* The file whose encoding has to be chosen. NULL for any other error, or for none. */
const char *program_error_get_path(const GError *error);
void program_error_set_path(GError *error, const char *path);
