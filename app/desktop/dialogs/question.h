/* A modal question with a few buttons. */
#pragma once

#include <adwaita.h>

typedef struct {
    const char *id;    /* "close" is also what Escape answers */
    const char *label; /* NULL leaves the button out */
    AdwResponseAppearance appearance;
} QuestionButton;

typedef struct {
    const char *heading, *body;
    QuestionButton buttons[4]; /* Enter picks the suggested one */
} Question;

typedef void (*QuestionAnswered)(const char *id, gpointer data);

/* `answered` is not called if the parent is destroyed first. Both functions may be NULL. */
void question_ask(GtkWindow *parent, const Question *question, QuestionAnswered answered,
                  gpointer data, GDestroyNotify free_data);
