/* Saving open files. Whatever stands in the way becomes a question: a file that has changed on disk
 * or is gone, a character that its encoding lacks, a disk that refuses. */
#pragma once

#include "app/desktop/dialogs/question.h"
#include "app/desktop/editing/open_files.h"

typedef struct {
    void (*saved_all)(gpointer data); /* never called if the user cancels or saves elsewhere */
    void (*saved_as)(const char *path, gpointer data);
    gpointer data;
    GDestroyNotify free_data; /* or NULL */
} SaveListener;

/* Saves each edited file in its place. */
void saving_save_all(OpenFiles *files, SaveListener listener);

/* Asks where to write this one. It stays open under its old name. */
void saving_save_as(OpenFile *file, SaveListener listener);

/* The question before a file that holds unseen work is replaced. Its answers are "close", "save-as"
 * and "replace". */
void saving_ask_to_replace(GtkWindow *parent, const char *path, FileVersion base,
                           QuestionAnswered answered, gpointer data, GDestroyNotify free_data);
