/* Choosing a file's encoding from a list, in which each shows how it reads the line at fault. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

typedef struct {
    const char *path;
    const char *project; /* the folder that the choice may be remembered for; or NULL */
    const char *named;   /* the value of --encoding, which the caller will drop; or NULL */
} EncodingSubject;

/* `chosen` is called once the choice is remembered. Fails if the file leaves nothing to choose. */
bool encoding_dialog_present(GtkWindow *parent, EncodingSubject subject,
                             void (*chosen)(gpointer data), gpointer data, GError **error);
