#include "engine/memory_model/synchronization.h"

#include "engine/memory_model/accesses.h"
#include "engine/memory_model/journal.h"
#include "engine/memory_model/stale_reads.h"

static Clock *ended_threads, *fences;

static void release(Clock **clock)
{
    clock_release(clock, current_clock());
    if (memory_model.keeps_journal)
        (*clock)->latest = journal_place();
}

static void acquire(const Clock *clock, SyncKind kind)
{
    if (clock && clock_acquire(current_clock(), clock) && memory_model.keeps_journal)
        journal_note_edge(kind, clock->latest, journal_place(), current_clock());
}

void sync_lock(Object *object)
{
    if (object_is_local(object))
        return;
    if (memory_model.is_tracking && !lock_is_bookkeeping(object))
        acquire(shadow_of(object, true)->monitor, SYNC_MONITOR);
    switch_point_reach(POINT_LOCK, object, 0);
}

void sync_unlock(Object *object)
{
    if (object_is_local(object))
        return;
    if (memory_model.is_tracking)
        release(&shadow_of(object, true)->monitor);
    switch_point_reach(POINT_UNLOCK, object, 0);
}

void sync_read(const Variable *variable, bool is_volatile)
{
    if (object_is_local(variable->holder))
        return;
    if (memory_model.is_tracking) {
        Shadow *shadow = variable_is_static(variable) ? variable_shadow(variable, true)
                                                      : shadow_find(variable->holder);
        const CellDetail *detail = shadow ? shadow->cells[variable->index].detail : NULL;
        if (detail)
            acquire(detail->released, SYNC_VOLATILE);
    }
    if (is_volatile)
        switch_point_reach(POINT_VOLATILE_READ, variable->holder, variable->index);
}

void sync_write(const Variable *variable, bool is_volatile)
{
    if (object_is_local(variable->holder))
        return;
    if (memory_model.is_tracking) {
        Shadow *shadow = variable_shadow(variable, true);
        ShadowCell *cell = &shadow->cells[variable->index];
        CellDetail *detail = cell_detail(shadow, cell);
        release(&detail->released);
        /* A VarHandle may do this to a variable that is otherwise plain. */
        cell->write = (Access){0};
        stale_reads_forget(detail);
    }
    if (is_volatile)
        switch_point_reach(POINT_VOLATILE_WRITE, variable->holder, variable->index);
}

void sync_read_at(Object *holder, const void *address)
{
    Variable variable;
    if (memory_model.is_tracking && variable_at(holder, address, &variable))
        sync_read(&variable, false);
}

void sync_write_at(Object *holder, const void *address)
{
    Variable variable;
    if (memory_model.is_tracking && variable_at(holder, address, &variable))
        sync_write(&variable, false);
}

void sync_thread_start(Thread *started)
{
    if (memory_model.is_tracking) {
        g_autoptr(Clock) clock = NULL;
        release(&clock);
        clock_acquire(thread_clock(started), clock);
        if (memory_model.keeps_journal)
            journal_note_edge(SYNC_START, clock->latest,
                              (Access){.step = machine.steps, .thread = started->id},
                              thread_clock(started));
    }
    switch_point_reach(POINT_THREAD_START, started->object, 0);
}

void sync_thread_end(void)
{
    if (!memory_model.is_tracking)
        return;
    release(&ended_threads);
    thread_clock_end();
}

void sync_threads_listed(void)
{
    acquire(ended_threads, SYNC_END);
}

/* Which of the library's classes are initialised, and by whom, is nothing that a program can rely
 * on. */
bool sync_class_matters(const Class *class)
{
    return memory_model.is_tracking && class->is_user &&
           (class->state != CLASS_INITIALIZED || class_shadow(class)->initialized);
}

void sync_class_initialized(const Class *class)
{
    if (memory_model.is_tracking && class->is_user)
        release(&class_shadow(class)->initialized);
}

void sync_class_used(const Class *class)
{
    if (!memory_model.is_tracking || !class->is_user)
        return;
    const Clock *clock = class_shadow(class)->initialized;
    if (clock && !happens_before(clock->latest, current_clock()))
        acquire(clock, SYNC_INITIALIZATION);
}

/* Every fence counts as a full one, and as ordered with all those before it. */
void sync_fence(void)
{
    if (!memory_model.is_tracking || !fence_is_programs())
        return;
    acquire(fences, SYNC_FENCE);
    release(&fences);
}

void sync_references_taken(void)
{
    if (!memory_model.is_tracking)
        return;
    g_autoptr(Clock) everybody = NULL;
    FOR_EACH_THREAD(thread)
        clock_release(&everybody, thread_clock(thread));
    acquire(ended_threads, SYNC_END);
    acquire(everybody, SYNC_COLLECTION);
}
