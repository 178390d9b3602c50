/* The JDK's class library, in its run-time image lib/modules. The image never changes, so reads of
 * it need not go in the input log. */
#pragma once

#include "engine/loader/loading.h"

void image_open(void);
/* The whole file, at the same address in every fork. */
const uint8_t *image_bytes(void);

/* Finds the named class in one of the loader's modules, and fills in its bytes and source. */
bool image_find_class(Definition *definition);

/* The JDK's own reader, libjimage, takes a twentieth of the start-up to load. So it is given the
 * image only when a class is compressed, or when the library's Java code is about to ask it. */
void image_open_in_libjimage(void);
bool image_is_open_in_libjimage(void);
