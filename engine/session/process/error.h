/* Why a request to a session failed. */
#pragma once

#include <glib.h>

#define SESSION_ERROR (session_error_quark())
GQuark session_error_quark(void);

/* The messages are translated, and fit to show. */
typedef enum {
    SESSION_ERROR_REQUEST,     /* an ill-formed moment, an unknown topic, an action in the past */
    SESSION_ERROR_NOT_REACHED, /* the run never reaches that moment */
    SESSION_ERROR_DROPPED,     /* it may, but history does not go back far enough to tell */
    SESSION_ERROR_LAUNCH,      /* the machine did not start; the message has its complaint */
    SESSION_ERROR_ENGINE,      /* an engine process died, or a replay diverged */
} SessionError;
