/* The navigator's handlers, one for each kind of request, and what they share. */
#pragma once

#include "engine/session/navigation/navigator.h"
#include "engine/session/navigation/travel.h"

/* Why a move ended. */
typedef struct {
    StopReason reason;
    int breakpoint; /* or -1 */
} StopCause;

StopCause stop_cause_of(const Search *search);

/* The reply to a move: the overview of the moment on screen, and how it was reached. */
Message *navigator_arrive(Navigator *navigator, StopCause cause, GError **error);

/* Asks the process on screen. If that has just died, its replacement gets the query. */
Message *navigator_ask(Navigator *navigator, const Request *request, GError **error);

/* Goes to what a search backwards found. */
gboolean navigator_go_to_found(Navigator *navigator, Search *search, GError **error);

static inline Message *refuse(GError **error, SessionError code, const char *message)
{
    g_set_error_literal(error, SESSION_ERROR, code, message);
    return NULL;
}

/* moves.c */
Message *serve_move(Navigator *navigator, const Request *request, GError **error);

/* jumps.c */
Message *serve_begin(Navigator *navigator, const Request *request, GError **error);
Message *serve_go(Navigator *navigator, const Request *request, GError **error);
Message *serve_scrub(Navigator *navigator, const Request *request, GError **error);
Message *serve_creation(Navigator *navigator, const Request *request, GError **error);
Message *serve_last_write(Navigator *navigator, const Request *request, GError **error);
Message *serve_trace(Navigator *navigator, const Request *request, GError **error);
Message *serve_name(Navigator *navigator, const Request *request, GError **error);

/* evaluating.c */
Message *serve_evaluate(Navigator *navigator, const Request *request, GError **error);

/* user_actions.c */
Message *serve_action(Navigator *navigator, const Request *request, GError **error);
Message *serve_again(Navigator *navigator, const Request *request, GError **error);
