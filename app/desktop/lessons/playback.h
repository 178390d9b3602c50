/* Going from stop to stop of a lesson. */
#pragma once

#include "app/desktop/context/context.h"

void playback_init(WindowContext *context);
void playback_show_lesson(WindowContext *context);
void playback_go_to_stop(WindowContext *context);

/* The user has asked for a run, so a lesson that has only been opened may now start. */
void playback_restart(WindowContext *context);
