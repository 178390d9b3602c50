/* What to run, and with what: the chooser, the ▶ in the margin, the options that a comment
 * suggests, and trust. Each changes the program and then asks the window to restart. */
#pragma once

#include "app/desktop/context/context.h"

void run_target_init(WindowContext *context);
void run_target_reset(WindowContext *context); /* for another program */
bool run_target_has_choices(WindowContext *context);
void run_target_offer_options(WindowContext *context); /* those in a comment of what was built */
void run_target_recall_trust(WindowContext *context);
void run_target_remember_trust(WindowContext *context, bool trusts);
void run_target_take_shell_input(WindowContext *context);
