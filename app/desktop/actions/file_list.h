/* Go to File: a list of all the project's sources, whether or not the program uses them. */
#pragma once

#include "app/desktop/context/context.h"

void file_list_init(WindowContext *context);
