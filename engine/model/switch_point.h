/* Switch points: the actions of a thread that another thread could notice. Between two of them a
 * thread works on its own data, so switching threads only there reaches every interleaving.
 *
 * They are reported once interpreter_observe_accesses() has been called, and are the same whether
 * the machine runs or steps. */
#pragma once

#include "engine/model/machine.h"

typedef enum {
    /* A field that is not final, or an element, in the program's own code; or inside a collection,
     * builder or formatter that is not thread-safe, when the program has called it. */
    POINT_READ,
    POINT_WRITE,
    /* Anywhere. A compare-and-set is a read and then, if it succeeds, a write. */
    POINT_VOLATILE_READ,
    POINT_VOLATILE_WRITE,
    POINT_LOCK,
    POINT_UNLOCK,
    POINT_THREAD_START,
} SwitchPointKind;

typedef struct {
    SwitchPointKind kind;
    const Object *holder; /* for a static field, the class's mirror */
    uint32_t place;       /* tells the holder's fields or elements apart; 0 for a monitor */
} SwitchPoint;

/* NULL, or called just after each such action, but not while the thread loads or links a class for
 * the VM. machine.steps and the thread's frames are exact. It must not allocate, block or raise
 * events. To switch threads before the next bytecode, it lowers scheduler_slice_end to
 * machine.steps, as scheduler_prefer() does. */
extern void (*switch_point_hook)(const SwitchPoint *point);
