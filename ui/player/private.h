/* What the player's files share. */
#pragma once

#include "ui/pages/filling.h"
#include "ui/player/player.h"

struct _Player {
    GObject parent;
    View *view;
    const Page *page;
    Session *session;
    guint epoch; /* replies from an earlier epoch are out of date */

    GQueue moves;
    bool is_busy, is_moving, is_sampling, is_slow, wants_input;
    bool is_beginning, needs_refresh, has_moved;
    bool is_stalled;
    guint silence_timer;
    gint64 next_sample;
    char *selection_to_come;
    enum {
        VISIT_NONE,
        VISIT_QUEUED, /* it is the first of the moves */
        VISIT_UNDER_WAY,
    } visit;
    Request *sent_breakpoints, *sent_parameters;

    GHashTable *latest_questions; /* an Answered to the number of its latest request */
    Filling filling;
    Message *whole_answer; /* the page's latest that was no sketch */
    guint refine_timer;

    Request *played;
    guint play_interval, play_timer;
};

enum {
    SHOWN,
    VISITED,
    ACTIVITY,
    FAILED,
    PAGE,
    SIGNAL_COUNT
};
extern guint player_signals[SIGNAL_COUNT];

/* player.c */
void player_play_on(Player *player); /* schedules the next move, if it is playing */
void player_stop_playing(Player *player);

/* jobs.c */

/* `reply` is NULL if the request failed. */
typedef void (*Continuation)(Player *player, Message *reply);

/* `then` is not called if the epoch has changed meanwhile. */
void jobs_send(Player *player, Request *request, Continuation then);
void jobs_pump(Player *player); /* starts the next job, if none is under way */
void jobs_finish(Player *player, Message *unused);
void jobs_sample(Player *player);
void jobs_end_sample(Player *player);
void jobs_on_progress(Player *player, const Progress *status);
/* While progress reports are due, a long silence means that the machine has stalled. */
void jobs_expect_progress(Player *player, bool expects);

/* details.c */

/* Fetches what the overview lacks, shows the moment, and ends the job or the sample. */
void details_fetch(Player *player);
/* Call when no job is left: a sketch is replaced unless another comes soon. */
void details_refine_soon(Player *player);
void details_forget(Player *player);
