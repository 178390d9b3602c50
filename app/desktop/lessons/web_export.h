/* Exporting the lesson as a web page, or else the run as far as the moment on screen. */
#pragma once

#include "app/desktop/context/context.h"

void web_export_init(WindowContext *context);
