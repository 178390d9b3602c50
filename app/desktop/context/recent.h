/* The list of files that were opened lately, and its menu. */
#pragma once

#include "app/desktop/context/context.h"

void recent_init(WindowContext *context);
void recent_add(WindowContext *context, const char *path);
