#include "app/program/cancellation.h"

#include <errno.h>

GPollFD cancellation_poll_fd(const Cancellation *cancellation)
{
    return (GPollFD){cancellation ? cancellation->fd : -1, G_IO_IN, 0};
}

bool cancellation_is_requested(const Cancellation *cancellation, GError **error)
{
    GPollFD request = cancellation_poll_fd(cancellation);
    if (g_poll(&request, 1, 0) <= 0)
        return false;
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INTR, g_strerror(ECANCELED));
    return true;
}
