/* Reading and filling the fields of a dialog, by their ids in its template. */
#pragma once

#include <adwaita.h>

/* Shows the dialog at once. It owns the returned builder. */
GtkBuilder *form_present(GtkWindow *parent, const char *template);

gpointer form_field(GtkBuilder *form, const char *id);

/* For an entry or a text view. NULL stands for empty, both ways; the result is stripped. */
void form_set(GtkBuilder *form, const char *id, const char *text);
char *form_get(GtkBuilder *form, const char *id);

/* Calls `accept` with the form when its button is pressed; form_data() gives `data` back. */
void form_on_accept(GtkBuilder *form, void (*accept)(GtkBuilder *form), gpointer data);
gpointer form_data(GtkBuilder *form);

void form_complain(GtkBuilder *form, const char *message);
void form_close(GtkBuilder *form);
