/* Asking the user for a file. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    GtkFileChooserAction action;
    const char *title;
    const char *name;     /* suggested for saving */
    const char *patterns; /* separated by spaces; NULL shows every file */
} FileChoice;

typedef void (*FileChosen)(const char *path, gpointer data);

/* `chosen` is not called if the user cancels or the parent closes first. */
void choose_file(GtkWindow *parent, FileChoice choice, FileChosen chosen, gpointer data);
