/* Pictures of an object's header, for the Heap page's Details and the Threads page. Each cuts what
 * it takes off the top of `rest`. */
#pragma once

#include "engine/protocol/schema/headers.h"
#include "ui/pages/page.h"

enum {
    WIDE_HEADER_WIDTH = 500,  /* from which the fields lie side by side */
    WIDE_HEADER_HEIGHT = 228, /* the most that it then takes */
};

/* The mark word, with an arrow to the lock record, the monitor or the copy that it leads to. */
void add_header_picture(Scene *scene, Rect *rest, const HeaderRecord *header);

/* How the bits of a reference become the object's address. */
void add_reference_picture(Scene *scene, Rect *rest, const ReferenceBits *reference);
