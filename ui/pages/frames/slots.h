/* What the Overview and the Threads page both draw of a thread: a frame's local variables and
 * operand stack, and the PC register. */
#pragma once

#include "ui/scene/parts.h"
#include "ui/view/changes.h"

typedef struct {
    const FrameRecord *frame;
    const Changes *changes;
    bool brief;     /* leave out the empty parts */
    bool quiet;     /* name objects instead of pointing at them */
    bool only_used; /* leave out the unused locals, even if it is not brief */
} Slots;

/* The height of a card that holds just these. */
double slots_card_height(Slots slots);
/* Cuts them off the top of the card's inside. */
void add_slots(Scene *scene, Rect *inside, const char *frame_id, Slots slots);

/* "line 7", for the corner of a frame's card. */
const char *frame_place_text(Scene *scene, const FrameRecord *frame);

/* `top` is the thread's innermost frame, or NULL. */
const char *pc_text(Scene *scene, const FrameRecord *top);
void add_pc_register(Scene *scene, const char *id, Rect rect, const FrameRecord *top);
