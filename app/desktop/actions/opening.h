/* Opening by dialog, by drop and from the list of recent files; and closing. */
#pragma once

#include "app/desktop/context/context.h"

void opening_init(WindowContext *context);
