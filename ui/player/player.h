/* The player takes the machine where the user asks, and keeps the view filled with what is there.
 * It never waits: after each move it fetches the bytecode and the open page's answer, and only
 * then announces the new moment, so that all panes change together.
 *
 * Signals:
 *   "shown"    (gboolean moved)   the view is ready to draw; `moved` if it is a new moment
 *   "visited"  (const Overview *) player_visit() has reached its moment
 *   "activity" ()                 player_get_activity() or the console may have changed
 *   "failed"   (GError *error)
 *   "page"     (const char *name) a link asks for this page */
#pragma once

#include "engine/session/session.h"
#include "ui/pages/page.h"

typedef enum {
    ACTIVITY_NONE, /* there is no run */
    ACTIVITY_PAUSED,
    ACTIVITY_STEPPING, /* a move that has not taken long yet */
    ACTIVITY_PLAYING,
    ACTIVITY_RUNNING,
    ACTIVITY_READING, /* running, but the program waits for console input */
    ACTIVITY_STALLED, /* running, but one step goes on and on, as in a native method */
} Activity;

#define PLAYER_TYPE (player_get_type())
G_DECLARE_FINAL_TYPE(Player, player, JVMSCOPE, PLAYER, GObject)

Player *player_new(void);
View *player_get_view(Player *player);
Session *player_get_session(Player *player); /* or NULL */
Activity player_get_activity(Player *player);
/* Whether there is anything to pause, such as a run that began only a moment ago. */
bool player_is_under_way(Player *player);

/* Ends the run, and adopts another unless `session` is NULL. It waits for a first move. */
void player_set_session(Player *player, Session *session);

/* Pauses the run and hands it over alive. The view stays as it is. */
Session *player_release_session(Player *player);

void player_set_page(Player *player, const Page *page);
const Page *player_get_page(Player *player);

/* Queues a move. This and the next three consume the request. */
void player_move(Player *player, Request *request);

/* Drops whatever is under way, moves, and then selects a link, which may be NULL. */
void player_visit(Player *player, Request *request, const char *select);

/* Sends a request that moves nothing. `answered` is called only if it succeeds during this run. */
typedef void (*Answered)(const Message *reply, gpointer data);
void player_ask(Player *player, Request *request, Answered answered, gpointer data);
/* The same, but only the latest request with this `answered` is answered. */
void player_ask_latest(Player *player, Request *request, Answered answered, gpointer data);

/* Repeats a move, until the run stops for some other reason or the user pauses. */
void player_play(Player *player, Request *request, double moves_per_second);
void player_pause(Player *player);
