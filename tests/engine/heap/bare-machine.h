/* A machine with a heap and nothing above it: a few hand-made classes, and no Java. */
#pragma once

#include "engine/heap/heap.h"
#include "engine/model/roots.h"

typedef struct {
    Class *node; /* two references */
    Class *objects, *bytes, *string;
    Class *references[REFERENCE_PHANTOM + 1];
} BareClasses;

extern BareClasses bare;

/* `options` are separated by spaces. A process can start only one. */
void bare_machine_start(const char *collector, const char *options);
