/* A lesson as a PDF: a slide for each stop, or a worksheet with a slide for each question and the
 * answers in a second file. They are the same from the command and from the window. */
#pragma once

#include "app/lesson/lesson.h"
#include "app/lesson/subject.h"
#include "ui/export.h"
#include "ui/slide.h"

typedef struct {
    const Lesson *lesson;
    Point size;
    char *path;
    char *answers_path; /* NULL unless it is a worksheet */
    GPtrArray *slides, *answers;
    GString *cropped;   /* the numbers of the slides on which part of the page is out of view */
    GString *unreached; /* those of the stops that the run never reaches */
} Deck;

bool worksheet_has_questions(const Lesson *lesson, GError **error);

/* Refuses a worksheet that has no question, or whose answers would replace it. */
Deck *deck_new(const Lesson *lesson, Point size, const char *path, const char *answers_path,
               GError **error);
void deck_free(Deck *deck);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Deck, deck_free)

/* Call it for each stop in turn. `reading` is of prediction_answered_at() there, or NULL.
 * `view` is NULL if the run never gets there. */
void deck_add_stop(Deck *deck, guint index, const Page *page, View *view, const Reading *reading);

/* What the user should know of stops without a picture, or NULL. */
char *deck_warning(const Deck *deck);

bool deck_save(const Deck *deck, GError **error);
