/* Save, Save As and Encoding, and the question before unsaved work is lost. */
#pragma once

#include "app/desktop/context/context.h"

void files_init(WindowContext *context);

typedef void (*ConfirmedAction)(WindowContext *context, gpointer data);

/* Calls `then` once unsaved work is saved or discarded; never if the user cancels. */
void files_confirm_discard(WindowContext *context, ConfirmedAction then, gpointer data,
                           GDestroyNotify free_data);
