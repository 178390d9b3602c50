/* A track is one picture at every step of a web page: the page at one width and in one language,
 * say. A scene is written as its difference from the one before. */
#pragma once

#include "app/web/elements.h"

typedef struct Track Track;

Track *track_new(ElementTable *table);
void track_free(Track *track);

/* Takes the scene, of which `frame` is shown. If that is too tall for its place on the screen, the
 * shape `focus` (or NULL) is scrolled into view. */
void track_add(Track *track, Scene *scene, Rect frame, const char *focus);

void track_write(const Track *track, GString *json, const char *key);
