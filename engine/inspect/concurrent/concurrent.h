/* The locks, queues, pools and atomic variables of java.util.concurrent, read from their own
 * fields. A thread may have been stopped halfway through changing them, or before its constructor
 * has ended, so any field may be null and no chain is trusted to end. */
#pragma once

#include "engine/protocol/schema/concurrent.h"

/* The object with the id `first` is among them if it is of such a class. */
ConcurrentObjects inspect_concurrent_objects(int64_t first);

/* What the program calls the objects near its statics and the variables of main, such as
 * "accounts[1].lock". A lock of java.util.concurrent goes by its synchronizer. The names last as
 * long as the reply. */
GHashTable *find_lock_names(void);
