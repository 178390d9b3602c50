/* Judges the answer to a stop's question. Answering goes on to the next stop; once the window's own
 * run is there, the subject is read from it. So a question runs nothing by itself. */
#pragma once

#include "app/desktop/context/context.h"

void verdicts_init(WindowContext *context); /* adds win.answer */

/* Call before the player is sent to the context's stop. */
void verdicts_expect(WindowContext *context);

/* Drops a verdict that is still to come. */
void verdicts_forget(WindowContext *context);
