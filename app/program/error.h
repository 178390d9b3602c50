/* Why something that the user opened cannot run. Every message is one translated line. */
#pragma once

#include <glib.h>

#define PROGRAM_ERROR g_quark_from_static_string("jvmscope-program")

typedef enum {
    PROGRAM_ERROR_USAGE,
    PROGRAM_ERROR_JDK,
    PROGRAM_ERROR_FILE,
    PROGRAM_ERROR_ENCODING,
    PROGRAM_ERROR_COMPILE,  /* the diagnostics say more */
    PROGRAM_ERROR_COMPILER, /* the compiler itself failed */
    PROGRAM_ERROR_NO_MAIN,
    PROGRAM_ERROR_SEVERAL_MAINS, /* choose one of the build's main classes */
    PROGRAM_ERROR_LESSON,
    PROGRAM_ERROR_TRUST, /* it needs annotation processors, which run only with --trust */
} ProgramError;
