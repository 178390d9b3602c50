/* Upcalls of a collection: the roots and weak tables that higher layers keep. */
#pragma once

#include "engine/model/roots.h"

/* Defined in engine/heap. */
void strings_sweep(Survivor survivor, void *data, bool with_system);

/* Defined in engine/thread. */
void monitors_visit(RootVisitor visit, void *data);
/* Every pause calls it before it frees or moves anything. `cause` is that of lock.deflate. */
void monitors_deflate_idle(const char *cause);

/* Defined in engine/loader. */
size_t metaspace_used(void);
/* Forgets the classes and loaders that a full collection found dead, by their mirrors and weak
 * handles. Call it after roots_sweep_weak(), once no dead object's size is needed any more. */
void classes_unload(bool (*is_alive)(Object *mirror, void *data), void *data);

/* Defined in engine/jni. */
void jni_roots_visit(RootVisitor visit, void *data);
void jni_roots_sweep(Survivor survivor, void *data);
