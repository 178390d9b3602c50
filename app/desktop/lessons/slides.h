/* Exporting the lesson as PDF slides, with progress and a way to cancel. */
#pragma once

#include "app/desktop/context/context.h"

void slides_init(WindowContext *context);
