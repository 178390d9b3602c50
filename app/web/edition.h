/* An edition is everything in a web page that is in one language: the pictures at each width, the
 * bytecode, the sentences and the captions. */
#pragma once

#include "app/questions/prediction.h"
#include "app/web/elements.h"
#include "app/web/itinerary.h"
#include "ui/pages/page.h"

/* A moment to record, while the session is at it. */
typedef struct {
    const Waypoint *waypoint;
    Moment before; /* the one recorded last */
    const Page *page;
    const char *select; /* as for view_apply_selector(); NULL leaves the views as they are */
    Session *session;
    GPtrArray *answers; /* requests and their replies in turn, so that each is asked once */
} Shot;

typedef struct Edition Edition;

/* Call the others only while the edition's language is in use. */
Edition *edition_new(ElementTable *table, Redaction *redaction, SourceReader sources);
void edition_free(Edition *edition);

bool edition_add_step(Edition *edition, const Shot *shot, GError **error);
/* `answer` is what the next stop says to the question; or NULL. */
void edition_add_caption(Edition *edition, const LessonStop *stop, const Reading *answer);

/* As it was at the latest step. */
View *edition_view(const Edition *edition);

/* Adds its members to an object. */
void edition_write(const Edition *edition, GString *json);
