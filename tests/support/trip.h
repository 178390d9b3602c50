/* Drives a session from a test. A request that fails, fails the test. */
#pragma once

#include "engine/protocol/moment.h"
#include "tests/support/named.h"
#include "tests/support/support.h"

typedef struct {
    Session *session;
    Message *reply;  /* to the latest trip_do() */
    GVariant *state; /* the same, by names */
} Trip;

/* `words` is a command line as java takes it, after the class path, which may be NULL. */
Trip *trip_start(const char *classes, const char *const *words);
/* For a class in tests/engine/session/programs, which `words` names. */
Trip *trip_start_program(const char *const *words);
void trip_free(Trip *trip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trip, trip_free)

/* These give the new `state`. */
GVariant *trip_do(Trip *trip, Request *request);
GVariant *trip_go(Trip *trip, const char *moment);
GVariant *trip_run(Trip *trip, MoveFlags flags);

/* The request must fail with this code. */
void trip_refuse(Trip *trip, Request *request, SessionError code);

/* `list` is in GVariant's text format: "[<{'source': <'A.java'>, 'line': <3>}>]". */
void trip_set_breakpoints(Trip *trip, const char *list);

/* A part of a record, by keys and list indices: "threads.0.frames.0.line". NULL if absent. */
GVariant *trip_find(GVariant *record, const char *path);
/* The same as text: strings bare, references by their labels, other values as Java writes them. */
char *trip_text(GVariant *reply, const char *path);
gint64 trip_int(GVariant *record, const char *path);

/* Everything that the program has printed on one stream. */
char *trip_console(Trip *trip, const char *stream);

/* The value of a local in the innermost frame of the first thread. Free the result. */
GVariant *trip_local(Trip *trip, const char *name);

#define TRIP_ASSERT(trip, path, expected)                        \
    do {                                                         \
        g_autofree char *text_ = trip_text((trip)->state, path); \
        g_assert_cmpstr(text_, ==, expected);                    \
    } while (0)

/* Builds tests/engine/session/programs/nested.c, and gives the option that lets Java find it. */
const char *trip_library_option(void);
