/* When a young object is old enough. Each collection that it survives adds one to its age, and at
 * the threshold it is promoted. The threshold drops to the first age at which the survivors of that
 * age and below, together, fill more than half of the survivor space. */
#pragma once

#include <stddef.h>

void tenuring_init(void);
/* After a young collection: sets collection.tenuring_threshold for the next. */
void tenuring_adjust(size_t survivor_capacity);
