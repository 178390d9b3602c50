/* The Run Options dialog. Its fields are turned into a command line, so that they are judged
 * exactly as the command line's options are. */
#pragma once

#include "app/desktop/context/context.h"

void run_options_init(WindowContext *context);
