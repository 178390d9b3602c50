/* Which objects the roots reach by strong references, found without touching the heap: the marks
 * are kept aside. It takes time in proportion to what is alive. */
#pragma once

#include "engine/model/class.h"

typedef struct Reach Reach;

Reach *reach_new(void);
void reach_free(Reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, reach_free)

bool reach_includes(Reach *reach, const Object *object);
