/* CMS's mod-union table. One card table serves two purposes there: a young collection looks for
 * references to young objects on the dirty cards, and remark for the references that changed while
 * marking ran. A young collection cleans the cards that it has no more use for, so they are first
 * saved here. */
#pragma once

#include "engine/heap/space.h"

void mod_union_init(void);
void mod_union_save(const Space *space);
/* Makes the saved cards dirty again, and forgets them. */
void mod_union_restore(const Space *space);
/* False under other collectors. */
bool mod_union_has(const void *address);
