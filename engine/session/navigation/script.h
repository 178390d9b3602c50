/*
 * A script is what someone did to a run: what they typed, which threads they chose and which
 * classes they had loaded. It names moments, threads and loaders as users do, not by steps and ids,
 * so that another run can follow it, even on another JDK. docs/protocol.md has the records.
 *
 * This layer stands between the session and the navigator. Input is typed when the program asks
 * for it. Before the first move, the program runs ahead to each entry that has a moment, and comes
 * back; so those entries are history, which replays them like any other user action.
 */
#pragma once

#include "engine/session/navigation/navigator.h"

typedef struct {
    Navigator *navigator;
    ScriptEntryList entries; /* the launch's */
    gsize next; /* those before this one are done, or are typed when the program asks */
} Script;

void script_start(Script *script, Navigator *navigator);

/* Serves any request (request.h). */
Message *script_serve(Script *script, const Request *request, GError **error);
