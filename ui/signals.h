/* The one shape of signal that the window's classes use. */
#pragma once

#include <glib-object.h>

/* Adds a signal with one argument, or with none for G_TYPE_NONE, to a class. */
static inline guint declare_signal(gpointer class, const char *name, GType argument)
{
    return g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                        G_TYPE_NONE, argument != G_TYPE_NONE, argument);
}
