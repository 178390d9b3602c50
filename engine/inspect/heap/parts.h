/* The parts of the topic "heap". */
#pragma once

#include "engine/inspect/reachability.h"

/* Puts `areas` or `regions`: memory by address, as objects where they are few, otherwise in bins.
 * Without reachability the bins only say what is in use. */
void put_memory_map(HeapReply *reply, const Reachability *reachability, const HeapParams *params);

/* These put `card_table`, `cms` and `collection_set`. The last two need their collector. */
void put_card_table(HeapReply *reply, const HeapParams *params);
void put_cms(HeapReply *reply, const Reachability *reachability);
void put_collection_set(HeapReply *reply);
/* Puts `zgc`. Without reachability it lists only the static fields. */
void put_zgc(HeapReply *reply, const Reachability *reachability);

/* Puts `log`. */
void put_log(HeapReply *reply, const HeapParams *params);

/* An object's colour while it is traced, else its liveness. */
BlockState object_state(const Reachability *reachability, const Object *object);

/* One object's layout, its path from a root, its retained size and its referrers. */
ObjectDetails object_details(const Reachability *reachability, Object *object);

/* What would be garbage without the live object at this index. Between these two calls, show every
 * object of the heap to retained_consider(). The second puts `retained` and `retained_objects`. */
void retained_begin(const Reachability *reachability, size_t index);
void retained_consider(const Reachability *reachability, Object *holder);
void retained_end(ObjectDetails *record);

/* Puts `states` for the objects that the reply has mentioned, with their reference counts if asked.
 */
void put_object_states(HeapReply *reply, const Reachability *reachability, bool with_counts);

/* Puts `classes`, a histogram, and `holders`, the roots that lead to the most memory. */
void put_census(HeapReply *reply, const Reachability *reachability);

/* Puts `workers`, `sizes` or `tlabs`, if that is the open tab. */
void put_thread_state(HeapReply *reply, const char *tab);
