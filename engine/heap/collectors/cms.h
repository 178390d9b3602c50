/* What the views ask of the cms collector. */
#pragma once

#include <stddef.h>

/* The use of the old space at which a cycle starts at the latest. */
size_t cms_initiating_bytes(void);
/* The size of the object that the old space has refused since the last young collection began, or
 * 0. */
size_t cms_refused_bytes(void);
