/* Why a thread is parked. The machine knows only that it is; the library's frames tell the rest. */
#pragma once

#include "engine/model/machine.h"

typedef struct {
    const char *reason; /* as in the event thread.state; NULL if it is none of those */
    Object *object;     /* the queue, pool, lock or condition */
} Parking;

Parking inspect_parking(const Thread *thread);

/* `this` in a frame; NULL in a static method. */
Object *inspect_receiver(const Thread *thread, const Frame *frame);
