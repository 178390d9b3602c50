/* What a window keeps against a crash, and restores after one: each edited source, under its path,
 * and a draft of the unsaved bookmarks. */
#pragma once

#include "app/desktop/context/context.h"

void recovery_init(WindowContext *context);
void recovery_update(WindowContext *context); /* now; otherwise it follows each change shortly */
void recovery_forget(WindowContext *context);
void recovery_transfer(WindowContext *context, WindowContext *old);

void recovery_restore_edits(WindowContext *context);
Lesson *recovery_adopt_stops(WindowContext *context, FileVersion *base); /* or NULL */
char *recovery_find_program(void);                                       /* or NULL */

/* A program that was named without options gets those that its unsaved stops were made with. */
void recovery_restore_options(Program **program);
