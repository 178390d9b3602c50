/* Exploring runs a program under many schedules, and groups the outcomes. All runs have the same
 * input and the same seed, so they differ only in how their threads interleave. It can show that a
 * program is wrong, never that it is right.
 *
 * The functions block. Any thread may call them, but only one at a time. */
#pragma once

#include "engine/protocol/launch.h"
#include "engine/protocol/schema/explore.h"

#include <gio/gio.h>

#define EXPLORE_ERROR (explore_error_quark())
GQuark explore_error_quark(void);

/* After either, the caller may do as it says and run again, which starts over. */
typedef enum {
    EXPLORE_ERROR_SIDE_EFFECT, /* the message says which: exploration_allow_effects() */
    EXPLORE_ERROR_INPUT,       /* the program reads its input: exploration_set_input() */
} ExploreError;

enum {
    EXPLORE_DEFAULT_RUNS = 1000,
    EXPLORE_DEFAULT_SEED = 1,
    EXPLORE_MAX_INPUT = 64 << 20,
};

typedef struct Exploration Exploration;

/* The launch's --input, or what its script types, is the input. */
Exploration *exploration_new(const char *engine_path, const Launch *launch);
void exploration_free(Exploration *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exploration, exploration_free)

/* All that a script types, which is empty for NULL. Free it. */
char *script_typed_text(const UserScript *script);

void exploration_allow_effects(Exploration *self);
void exploration_set_input(Exploration *self, GBytes *input);
/* Takes the input from a stream, to its end. */
bool exploration_read_input(Exploration *self, GInputStream *stream, GCancellable *cancellable,
                            GError **error);
/* A run that takes more steps after the first Thread.start counts as endless. With 0, the limit
 * follows from the runs that do end. */
void exploration_limit_steps(Exploration *self, gint64 steps);

/* Is called several times a second, and may ask for the summary. */
typedef void (*ExploreProgress)(Exploration *self, gpointer data);

/* Goes on until it has made `runs` in all. What it has found stays if it is cancelled. */
bool exploration_run(Exploration *self, gint64 runs, ExploreProgress progress, gpointer data,
                     GCancellable *cancellable, GError **error);

/* Looks for a run with the same outcome and fewer thread switches. `id` is an Outcome's, or 0 for
 * all of them, as far as `budget` runs go. */
bool exploration_reduce(Exploration *self, gint64 id, gint64 budget, GCancellable *cancellable,
                        GError **error);

/* With at most so many outcomes. */
ExploreSummary *exploration_summary(const Exploration *self, guint most);
