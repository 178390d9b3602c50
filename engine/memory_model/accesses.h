/* Reads and writes of fields and elements, as the interpreter and the natives report them. Call
 * these only if memory_model.is_observed, with machine.steps and the thread's frames exact. None
 * allocates in the heap or runs Java. */
#pragma once

#include "engine/heap/heap.h"
#include "engine/memory_model/library_rules.h"
#include "engine/memory_model/memory_model.h"
#include "engine/memory_model/shadow.h"
#include "engine/model/switch_point.h"
#include "engine/model/upcalls_memory_model.h"

/* Before the read. Returns true if it is to see `*stale` instead of what is in the heap. */
bool access_read(const Variable *variable, AccessRole role, Slot *stale);
/* Before the write. */
void access_write(const Variable *variable, AccessRole role, Slot value);

/* Unsafe, on behalf of reflection, a VarHandle or an atomic class. After the access. */
void access_unsafe_read(Object *holder, const void *address, size_t size, bool is_volatile);
void access_unsafe_write(Object *holder, const void *address, size_t size, bool is_volatile,
                         Slot value);

/* A native method has read these bytes. memory_model_note_write() is for those that it wrote. */
void access_native_read(Object *holder, const void *start, size_t size);

/* Most accesses of ROLE_PROGRAM only have to be noted in their cell. This does that if it is so,
 * and needs nothing to be exact. `shadow` may be NULL. */
static inline __attribute__((always_inline)) bool access_quickly(Shadow *shadow, uint32_t index,
                                                                 Access now, bool writes)
{
    const ThreadClock *clock = running_clock;
    if (!shadow || !shadow->is_programs || clock->thread != now.thread || switch_point_hook ||
        memory_model.keeps_journal)
        return false;
    ShadowCell *cell = &shadow->cells[index];
    if (!writes) {
        /* A loop that polls has had its race reported. */
        if (!happens_before(cell->read, clock) ||
            !(happens_before(cell->write, clock) ||
              (access_same_site(cell->read, now) && !memory_model.is_weak)))
            return false;
        cell->read = now;
        return true;
    }
    if (cell->detail || memory_model.is_weak || !happens_before(cell->write, clock) ||
        !happens_before(cell->read, clock))
        return false;
    cell->write = now;
    cell->read = (Access){0};
    return true;
}

static inline void switch_point_reach(SwitchPointKind kind, const Object *holder, uint32_t place)
{
    if (switch_point_hook && machine.thread->window != &heap.system)
        switch_point_hook(&(SwitchPoint){kind, holder, place});
}
