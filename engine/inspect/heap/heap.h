/* The topic "heap", for the Heap page. */
#pragma once

#include "engine/protocol/schema/heap.h"

HeapReply inspect_heap(const HeapParams *params);
