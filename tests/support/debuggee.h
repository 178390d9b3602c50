/* Drives a session from a test. A request that fails, fails the test. */
#pragma once

#include "engine/protocol/moment.h"
#include "tests/support/named.h"
#include "tests/support/support.h"

typedef struct {
    Session *session;
    Message *reply;  /* to the latest debuggee_do() */
    GVariant *state; /* the same, by names */
} Debuggee;

/* `words` is a command line as java takes it, after the class path, which may be NULL. */
Debuggee *debuggee_start(const char *classes, const char *const *words);
/* For a class in tests/engine/session/programs, which `words` names. */
Debuggee *debuggee_start_program(const char *const *words);
void debuggee_free(Debuggee *debuggee);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Debuggee, debuggee_free)

/* These give the new `state`. */
GVariant *debuggee_do(Debuggee *debuggee, Request *request);
GVariant *debuggee_go(Debuggee *debuggee, const char *moment);
GVariant *debuggee_run(Debuggee *debuggee, MoveFlags flags);

/* The request must fail with this code. */
void debuggee_refuse(Debuggee *debuggee, Request *request, SessionError code);

/* `list` is in GVariant's text format: "[<{'source': <'A.java'>, 'line': <3>}>]". */
void debuggee_set_breakpoints(Debuggee *debuggee, const char *list);

/* A part of a record, by keys and list indices: "threads.0.frames.0.line". NULL if absent. */
GVariant *debuggee_find(GVariant *record, const char *path);
/* The same as text: strings bare, references by their labels, other values as Java writes them. */
char *debuggee_text(GVariant *reply, const char *path);
gint64 debuggee_int(GVariant *record, const char *path);

/* Everything that the program has printed on one stream. */
char *debuggee_console(Debuggee *debuggee, const char *stream);

/* The value of a local in the innermost frame of the first thread. Free the result. */
GVariant *debuggee_local(Debuggee *debuggee, const char *name);

#define DEBUGGEE_ASSERT(debuggee, path, expected)                        \
    do {                                                                 \
        g_autofree char *text_ = debuggee_text((debuggee)->state, path); \
        g_assert_cmpstr(text_, ==, expected);                            \
    } while (0)

/* Builds tests/engine/session/programs/nested.c, and gives the option that lets Java find it. */
const char *debuggee_library_option(void);
