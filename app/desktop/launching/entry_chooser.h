/* The dialog that asks what to run: a list to search, made for thousands of rows. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    char *title;  /* the class or method */
    char *detail; /* its kind and its file */
    char *value;  /* for --main */
    char *path;   /* of its source, or NULL */
} Choice;

void choice_free(Choice *choice);

typedef void (*ChoiceMade)(const Choice *choice, gpointer data);

/* Holds on to `choices`, and starts at the one numbered `current`. `chosen` is not called if the
 * user cancels or the parent closes first. */
void entry_chooser_open(GtkWindow *parent, GPtrArray *choices, guint current, ChoiceMade chosen,
                        gpointer data);
