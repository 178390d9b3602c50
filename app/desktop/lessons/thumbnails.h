/* Filling the gallery. A lesson's picture is drawn from a real run of it, one lesson at a time and
 * only while the gallery is on screen, and is then kept in the cache. */
#pragma once

#include "app/desktop/context/context.h"

void thumbnails_init(WindowContext *context);
