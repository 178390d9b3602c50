/* Preferences (language, style and JDK) and About. */
#pragma once

#include "app/desktop/context/context.h"

void preferences_init(WindowContext *context);
void preferences_apply_language(GSettings *settings);
void preferences_apply_style(GSettings *settings);
