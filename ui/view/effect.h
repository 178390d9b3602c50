/* Where the bytecode that just ran took its values from and put them, as the ids of shapes
 * (changes.h). */
#pragma once

#include "ui/view/view.h"

typedef struct {
    const Executed *ran;
    char *frame;    /* the frame that ran it */
    char *top;      /* the innermost frame now */
    char *place;    /* the local, field or element that it read or wrote, or NULL */
    bool stores;    /* into that place */
    gsize operands; /* how many the frame that received its outputs has now */
    bool entered, returned;
} Effect;

/* False inside a bytecode, and after one that threw: then no value has arrived anywhere. */
bool find_effect(const View *view, Effect *effect);
void effect_clear(Effect *effect);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Effect, effect_clear)

char *operand_id(const char *frame, gsize index);
