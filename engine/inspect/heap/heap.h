/* The topics "heap", for the Heap page, and "costs". */
#pragma once

#include "engine/protocol/schema/heap.h"

HeapReply inspect_heap(const HeapParams *params);
CostsReply inspect_costs(const Nothing *params);
