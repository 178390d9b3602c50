/* The navigator's verbs, one for each kind of request, and what they share. */
#pragma once

#include "engine/session/navigation/navigator.h"
#include "engine/session/navigation/travel.h"

/* Why a move ended. */
typedef struct {
    const char *reason;
    int breakpoint; /* or -1 */
} Arrival;

Arrival arrival_of(const Search *search);

/* The reply to a move: the overview of the moment on screen, and how it was reached. */
GVariant *navigator_arrive(Navigator *navigator, Arrival arrival, GError **error);

/* Asks the process on screen. If that has just died, its replacement gets the question. */
GVariant *navigator_ask(Navigator *navigator, GVariant *query, GError **error);

/* Goes to what a search backwards found. */
gboolean navigator_go_to_found(Navigator *navigator, Search *search, GError **error);

static inline GVariant *refuse(GError **error, SessionError code, const char *message)
{
    g_set_error_literal(error, SESSION_ERROR, code, message);
    return NULL;
}

/* moves.c */
GVariant *serve_move(Navigator *navigator, GVariant *request, GError **error);

/* jumps.c */
GVariant *serve_begin(Navigator *navigator, GVariant *request, GError **error);
GVariant *serve_go(Navigator *navigator, GVariant *request, GError **error);
GVariant *serve_scrub(Navigator *navigator, GVariant *request, GError **error);
GVariant *serve_creation(Navigator *navigator, GVariant *request, GError **error);
GVariant *serve_last_write(Navigator *navigator, GVariant *request, GError **error);
GVariant *serve_trace(Navigator *navigator, GVariant *request, GError **error);
GVariant *serve_name(Navigator *navigator, GVariant *request, GError **error);

/* deeds.c */
GVariant *serve_action(Navigator *navigator, GVariant *request, GError **error);
GVariant *serve_again(Navigator *navigator, GVariant *request, GError **error);
