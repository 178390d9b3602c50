/* How the window ends a build that runs on another thread. A GCancellable is passed down as its
 * descriptor, so that `jvmscope run`, which builds too, need not load GIO. NULL never cancels. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct {
    GCancellable *source;
    int fd; /* becomes readable, and stays so */
} Cancellation;

static inline Cancellation cancellation_of(GCancellable *source)
{
    return (Cancellation){source, g_cancellable_get_fd(source)};
}

static inline void cancellation_clear(Cancellation *cancellation)
{
    g_cancellable_release_fd(cancellation->source);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cancellation, cancellation_clear)

/* What to poll for. */
GPollFD cancellation_poll_fd(const Cancellation *cancellation);
/* If so, sets the error. */
bool cancellation_is_requested(const Cancellation *cancellation, GError **error);
