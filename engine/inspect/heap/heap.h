/* The topic "heap", for the Heap page. docs/heap.md gives its shape. */
#pragma once

#include <glib.h>

GVariant *inspect_heap(GVariant *params);
