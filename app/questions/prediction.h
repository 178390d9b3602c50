/* A stop's question asks the student to predict a subject (app/lesson/subject.h). The lesson holds
 * no answer: that is read from the machine at the next stop. A prediction is all the words for one
 * such question, in the current language, and whoever shows it needs to know nothing of the JVM. */
#pragma once

#include "app/lesson/lesson.h"
#include "app/questions/answer.h"

typedef struct {
    char *text;    /* empty if the stop asks nothing */
    char *hint;    /* for the field in which the answer is typed; NULL if it names no subject */
    GStrv choices; /* NULL if the answer is typed */

    /* These need a reading. */
    char *pattern;              /* for answer_matches(); NULL if the machine cannot decide */
    char *fact;                 /* "the value of i is 2", likewise */
    char *right, *wrong, *told; /* what to say afterwards; the last if no answer was given */
} Prediction;

/* `reading` is of the stop's `predict` at the next stop, or NULL. */
Prediction *prediction_new(const LessonStop *stop, const Reading *reading);
void prediction_free(Prediction *prediction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prediction, prediction_free)

/* What the stop at this index answers: the `predict` of the one before, or NULL. */
const char *prediction_answered_at(const Lesson *lesson, guint index);
