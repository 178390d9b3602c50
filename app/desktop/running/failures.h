/* Saying why a program cannot run, with a button for the remedy. */
#pragma once

#include "app/desktop/context/context.h"

void failures_show(WindowContext *context, const GError *error);
void failures_show_unchosen_tests(WindowContext *context);
void failures_show_diagnostics(WindowContext *context, const GPtrArray *diagnostics);
bool path_holds_classes(const char *path);
