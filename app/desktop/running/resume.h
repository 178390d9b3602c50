/* After an edit, a restart offers to go on where the old run was: to type its input again, and to
 * run to the same arrival at the same line, wherever the edit has moved that. */
#pragma once

#include "app/desktop/context/context.h"

void resume_init(WindowContext *context);
void resume_forget(WindowContext *context); /* for another program */

/* A restart calls these in order: while the old run is still there, before the new one is launched,
 * and once that has been sent to its beginning. */
void resume_note_run(WindowContext *context);
void resume_prepare_launch(WindowContext *context, Launch *launch);
void resume_offer_or_go(WindowContext *context);

/* Fills `lines` with copies of what has been typed into the run. */
void resume_list_input(Session *session, GPtrArray *lines);
