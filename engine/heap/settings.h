/* The heap's options: which collector, how large, and the rules that several collectors share. */
#pragma once

#include "engine/heap/collector.h"

/* `name` is the value of --gc, or NULL. */
const Collector *settings_collector(const char *name);
HeapSizes settings_sizes(void);
/* -XX:Name=N, which must lie within the bounds. */
uint64_t settings_number(const char *name, uint64_t fallback, uint64_t least, uint64_t most);
/* Once the collector has read its own: says which of the given options it has no use for. */
void settings_note_unused(void);
