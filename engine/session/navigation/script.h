/*
 * A script is what someone did to a run: what they typed, which threads they chose and which
 * classes they had loaded. It names moments, threads and loaders as users do, not by steps and ids,
 * so that another run can follow it, even on another JDK. docs/protocol.md has the records.
 *
 * This floor stands between the session and the navigator. Input is typed when the program asks
 * for it. Before the first journey, the run goes ahead to each deed that has a moment, and comes
 * back; so those deeds are history, which replays them like any others.
 */
#pragma once

#include "engine/session/navigation/navigator.h"

typedef struct {
    Navigator *navigator;
    GVariant *user_actions; /* the launch's list, or NULL */
    gsize next;             /* those before this one are done, or are typed when the program asks */
} Script;

void script_start(Script *script, Navigator *navigator);

/* Serves any request (request.h). */
GVariant *script_serve(Script *script, GVariant *request, GError **error);
