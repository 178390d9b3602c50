/* The bytecode of the frame on screen, with its bytes and source lines. It is built like a page,
 * but has a pane of its own beside every page. A click on an instruction sets a breakpoint. */
#pragma once

#include "ui/pages/page.h"

extern const Page listing_page;

/* The source line of the highlighted instruction: the one that just ran or is running; or 0. */
int listing_marked_line(const View *view);

/* "Method java/io/PrintStream.println:(I)V" is shown as "PrintStream.println". */
const char *brief_comment(Scene *scene, const char *comment);
