/* Side effects: what a program does to the world outside its process, and would do again in every
 * run. Each is announced just before it happens, so that a run can be stopped short of it. */
#pragma once

#include "engine/protocol/schema/explore.h"

/* NULL, or told of each. `subject` is a path or a name, or NULL. It need not return. */
extern void (*side_effect_hook)(SideEffect effect, const char *subject);

static inline void side_effect_announce(SideEffect effect, const char *subject)
{
    if (G_UNLIKELY(side_effect_hook))
        side_effect_hook(effect, subject);
}
