/*
 * The navigator serves a session's requests (request.h), one at a time, by travelling through its
 * recording. It keeps what outlasts one request: the breakpoints, and how the overview is to be
 * shown.
 */
#pragma once

#include "engine/session/recording/recording.h"

typedef struct {
    const RecordingHost *host;
    Recording *recording;
    GArray *breakpoints;
    OverviewParams *overview_params;
    gboolean library; /* the last move could stop in library code */
    Moment beginning; /* just before the program's first bytecode */
} Navigator;

Navigator *navigator_new(const RecordingHost *host, GError **error);
void navigator_free(Navigator *navigator);

Message *navigator_serve(Navigator *navigator, const Request *request, GError **error);
