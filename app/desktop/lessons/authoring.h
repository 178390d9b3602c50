/* Making a lesson: each bookmark is a stop, and saving packs the program in with them. */
#pragma once

#include "app/desktop/context/context.h"

void authoring_init(WindowContext *context);
void authoring_save_lesson(WindowContext *context);
void authoring_recover(WindowContext *context); /* the bookmarks that a crash left unsaved */
