/* The interpreter. C code runs Java with java_call(), in upcalls_calls.h; this is what an observer
 * needs besides. */
#pragma once

#include "engine/model/thread.h"

/* Call when observer.watches would now answer differently for this method; with NULL, for any of
 * the user's methods, and with `library` for the JDK's too. The cost is that of translating those
 * methods again when they next run. */
void interpreter_forget_watches(Method *only, bool library);

/* From now on accesses and synchronisation are reported, to the memory model and as switch points,
 * and no machine code runs. The run stays the same. Call it wherever an event could be raised, and
 * after setting switch_point_hook. */
void interpreter_observe_accesses(void);

/* The frame that will catch this exception if it is thrown now, or NULL. It changes nothing.
 * Handlers that catch everything only to throw it again (finally, synchronized) do not count. */
Frame *interpreter_find_catcher(const Thread *thread, const Object *exception);
