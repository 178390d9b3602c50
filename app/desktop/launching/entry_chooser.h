/* The dialog that asks what to run, or which file to show: a list to search, made for thousands of
 * rows. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    char *title;  /* the class or method */
    char *detail; /* its kind and its file */
    char *value;  /* for --main */
    char *path;   /* of its source, or NULL */
} Choice;

void choice_free(Choice *choice);

typedef struct {
    const char *title, *accept, *placeholder, *nothing_found;
} ChooserLabels;

typedef void (*ChoiceMade)(const Choice *choice, gpointer data);

/* Holds on to `choices`, and starts at the one numbered `current`. `chosen` is not called if the
 * user cancels or the parent closes first. Without `labels` it asks what to run. */
void entry_chooser_open(GtkWindow *parent, const ChooserLabels *labels, GPtrArray *choices,
                        guint current, ChoiceMade chosen, gpointer data);
