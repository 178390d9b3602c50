/* The heap's options: which collector, how large, and the rules that several collectors share. */
#pragma once

#include "engine/heap/collector.h"

/* `name` is the value of --gc, or NULL. */
const Collector *settings_collector(const char *name);
HeapSizes settings_sizes(void);
