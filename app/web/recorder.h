/* Records a run as one web page that needs nothing else. The page is a player of scenes
 * (player/), which knows nothing about the JVM, and the scenes themselves, compressed. */
#pragma once

#include "app/builder/build.h"
#include "engine/session/session.h"

typedef struct {
    /* With either of these, that stretch of the run is recorded; otherwise the lesson's stops. */
    const char *from, *to;
    const char *page, *select; /* for a stretch */

    guint most_between; /* steps and events between two stops; 0 for the usual number */
    bool has_index;     /* it links to an index.html beside it */

    void (*progress)(double fraction, gpointer data);
    gpointer data;
} WebOptions;

/* Blocks, and changes the language of the process meanwhile: see languages.h. */
GBytes *web_record(Session *session, Build *build, const WebOptions *options, GError **error);
