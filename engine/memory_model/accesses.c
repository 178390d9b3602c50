/* The test for a race is FastTrack's (Flanagan and Freund, PLDI 2009): writes that do not race are
 * in one line, so the latest stands for all. So does the latest read, until two are unordered. */
#include "engine/memory_model/accesses.h"

#include "engine/memory_model/final_fields.h"
#include "engine/memory_model/journal.h"
#include "engine/memory_model/races.h"
#include "engine/memory_model/stale_reads.h"
#include "engine/memory_model/synchronization.h"

/* A plain access that is tracked. */
typedef struct {
    const Variable *variable;
    const Frame *frame; /* where the program made it, or had it made */
    bool is_programs;   /* the variable is; otherwise it is inside a collection */
} Plain;

static bool is_programs_array(const Object *array)
{
    if (mark_is_own_array(array->mark))
        return true;
    const Shadow *shadow = shadow_find(array);
    return shadow && shadow->is_programs;
}

static Plain on_behalf_of_program(const Variable *variable)
{
    const Frame *frame =
        program_frame() ?: frame_at_or_below(machine.thread, machine.thread->frame);
    return (Plain){variable, frame, true};
}

/* Its `frame` is NULL if the access is not a tracked plain one. */
static inline Plain classify(const Variable *variable, AccessRole role)
{
    if (role == ROLE_VOLATILE || object_is_local(variable->holder))
        return (Plain){0};
    if (role == ROLE_PROGRAM)
        return (Plain){variable, machine.thread->frame, true};
    if (!variable->field && is_programs_array(variable->holder))
        return on_behalf_of_program(variable);
    /* A builder's count tells of every race that its characters would. */
    bool is_text = !variable->field && object_class(variable->holder)->element_shift < 2;
    return (Plain){variable, role == ROLE_COLLECTION && !is_text ? collection_caller() : NULL,
                   false};
}

static bool is_synchronizing(const Variable *variable, AccessRole role)
{
    return role == ROLE_VOLATILE ||
           (role == ROLE_CONCURRENT && (variable->field || variable_kind(variable) == 'L'));
}

static bool is_programs_volatile(const Variable *variable, AccessRole role)
{
    return role == ROLE_VOLATILE && variable->field && variable->field->owner->is_user &&
           !object_is_local(variable->holder);
}

static void report(const Plain *plain, Access earlier, bool wrote, Access now, bool writes)
{
    if (memory_model.finds_races)
        races_note(plain->variable, plain->is_programs ? NULL : plain->frame - 1,
                   (RacingAccess){earlier, wrote}, (RacingAccess){now, writes});
}

/* Keeps a read that the cell's next one does not stand for. */
static void keep_reader(Shadow *shadow, ShadowCell *cell, const ThreadClock *clock)
{
    CellDetail *detail = cell_detail(shadow, cell);
    if (!detail->other_readers)
        detail->other_readers = g_new0(Access, MAX_OTHER_READERS);
    Access *victim = detail->other_readers;
    for (Access *each = victim; each < detail->other_readers + MAX_OTHER_READERS; each++) {
        if (each->thread == cell->read.thread || happens_before(*each, clock)) {
            victim = each;
            break;
        }
        if (each->step < victim->step)
            victim = each;
    }
    *victim = cell->read;
}

/* A read that the latest write does not happen before. Returns the write that it sees. */
static SeenWrite read_unordered(const Plain *plain, Shadow *shadow, const ShadowCell *cell,
                                Access now, bool may_be_stale)
{
    const Variable *variable = plain->variable;
    SeenWrite seen = {.write = cell->write};
    bool is_frozen = write_is_frozen(shadow, cell->write);
    bool is_repeated = access_same_site(cell->read, now);
    if (!is_frozen && !is_repeated)
        report(plain, cell->write, true, now, false);
    if (!is_frozen && may_be_stale && cell->detail && cell->detail->history)
        seen = stale_reads_choose(cell->detail->history, now);
    if (variable_kind(variable) == 'L')
        final_fields_freeze_from(seen.is_stale ? seen.value.ref
                                               : heap_peek(variable_address(variable)),
                                 shadow, seen.write);
    return seen;
}

static inline bool read_plain(const Plain *plain, bool may_be_stale, Slot *stale)
{
    const Variable *variable = plain->variable;
    Shadow *shadow = variable_shadow(variable, false);
    if (!shadow)
        return false;
    ShadowCell *cell = &shadow->cells[variable->index];
    const ThreadClock *clock = current_clock();
    Access now = access_at(plain->frame);
    shadow->is_programs |= plain->is_programs;

    SeenWrite seen = {.write = cell->write};
    if (G_UNLIKELY(!happens_before(cell->write, clock)))
        seen = read_unordered(plain, shadow, cell, now, may_be_stale);
    if (G_UNLIKELY(memory_model.keeps_journal) && plain->is_programs)
        journal_note_read(variable, shadow, now, seen);
    if (G_UNLIKELY(!happens_before(cell->read, clock)) && memory_model.finds_races)
        keep_reader(shadow, cell, clock);
    cell->read = now;
    if (seen.is_stale)
        *stale = seen.value;
    return seen.is_stale;
}

static void check_other_readers(const Plain *plain, CellDetail *detail, Access now)
{
    for (int i = 0; i < MAX_OTHER_READERS; i++)
        if (!happens_before(detail->other_readers[i], current_clock()))
            report(plain, detail->other_readers[i], false, now, true);
    g_clear_pointer(&detail->other_readers, g_free);
}

/* `value` is NULL if the write has been done already, so that the old value is lost. */
static inline void write_plain(const Plain *plain, const Slot *value)
{
    const Variable *variable = plain->variable;
    Shadow *shadow = variable_shadow(variable, false);
    if (!shadow)
        return;
    ShadowCell *cell = &shadow->cells[variable->index];
    const ThreadClock *clock = current_clock();
    Access now = access_at(plain->frame);
    shadow->is_programs |= plain->is_programs;

    if (G_UNLIKELY(!happens_before(cell->write, clock)))
        report(plain, cell->write, true, now, true);
    if (G_UNLIKELY(!happens_before(cell->read, clock)))
        report(plain, cell->read, false, now, true);
    if (G_UNLIKELY(cell->detail && cell->detail->other_readers))
        check_other_readers(plain, cell->detail, now);
    if (G_UNLIKELY(memory_model.keeps_journal) && plain->is_programs)
        journal_note_write(variable, shadow, now,
                           value ? *value
                                 : value_get(variable_address(variable), variable_kind(variable)));
    if (memory_model.is_weak && plain->is_programs && value)
        stale_reads_note_write(variable, shadow, now);
    else if (cell->detail)
        stale_reads_forget(cell->detail);
    cell->write = now;
    cell->read = (Access){0};
}

static bool read_as(const Variable *variable, AccessRole role, bool may_be_stale, Slot *stale)
{
    Plain plain = classify(variable, role);
    if (plain.frame) {
        switch_point_reach(POINT_READ, variable->holder, variable->index);
        return memory_model.is_tracking && read_plain(&plain, may_be_stale, stale);
    }
    if (is_synchronizing(variable, role))
        sync_read(variable, role == ROLE_VOLATILE);
    if (G_UNLIKELY(memory_model.keeps_journal) && is_programs_volatile(variable, role))
        journal_note_volatile(variable, NULL);
    return false;
}

bool access_read(const Variable *variable, AccessRole role, Slot *stale)
{
    return read_as(variable, role, role == ROLE_PROGRAM, stale);
}

void access_write(const Variable *variable, AccessRole role, Slot value)
{
    /* Even a collection that is tracked may move its references with System.arraycopy. */
    if ((role == ROLE_LIBRARY || role == ROLE_COLLECTION) && memory_model.is_tracking &&
        variable_kind(variable) == 'L')
        final_fields_note_store(value.ref);
    Plain plain = classify(variable, role);
    if (plain.frame) {
        switch_point_reach(POINT_WRITE, variable->holder, variable->index);
        if (memory_model.is_tracking)
            write_plain(&plain, &value);
        return;
    }
    if (is_synchronizing(variable, role))
        sync_write(variable, role == ROLE_VOLATILE);
    if (G_UNLIKELY(memory_model.keeps_journal) && is_programs_volatile(variable, role))
        journal_note_volatile(variable, &value);
}

/* Natives */

/* Gives a plain access, on the program's behalf, for each of its variables among these bytes. */
static void for_each_variable(Object *holder, const void *start, size_t size,
                              void (*visit)(const Plain *plain))
{
    Variable variable;
    if (!memory_model.is_tracking || size == 0 || object_is_local(holder) ||
        (object_class(holder)->element_kind && !is_programs_array(holder)) ||
        !variable_at(holder, start, &variable))
        return;
    const Field *field = variable.field;
    if (field && (!field->owner->is_user || (field->access & (ACC_FINAL | ACC_VOLATILE))))
        return;
    Plain plain = on_behalf_of_program(&variable);
    if (!plain.frame)
        return;
    const char *end = (const char *)start + size;
    do {
        visit(&plain);
    } while (!field && ++variable.index < (uint32_t)holder->length &&
             (const char *)variable_address(&variable) < end);
}

static void read_natively(const Plain *plain)
{
    Slot unused;
    read_plain(plain, false, &unused);
}

static void write_natively(const Plain *plain)
{
    write_plain(plain, NULL);
}

void access_native_read(Object *holder, const void *start, size_t size)
{
    for_each_variable(holder, start, size, read_natively);
}

void memory_model_note_write(Object *holder, const void *start, size_t size)
{
    for_each_variable(holder, start, size, write_natively);
}

/* ROLE_NONE stands for a plain access to something of the program's. Plain accesses to the
 * library's own fields are those of its lock-free code. */
static AccessRole unsafe_role(const Variable *variable, bool is_volatile)
{
    const Field *field = variable->field;
    if (is_volatile || (field && (field->access & ACC_VOLATILE)))
        return ROLE_VOLATILE;
    bool is_programs = field ? field->owner->is_user : is_programs_array(variable->holder);
    return is_programs ? ROLE_NONE : ROLE_CONCURRENT;
}

void access_unsafe_read(Object *holder, const void *address, size_t size, bool is_volatile)
{
    Variable variable;
    Slot unused;
    if (!variable_at(holder, address, &variable))
        return;
    AccessRole role = unsafe_role(&variable, is_volatile);
    if (role != ROLE_NONE) {
        read_as(&variable, role, false, &unused);
    } else {
        switch_point_reach(POINT_READ, holder, variable.index);
        access_native_read(holder, address, size);
    }
}

void access_unsafe_write(Object *holder, const void *address, size_t size, bool is_volatile,
                         Slot value)
{
    Variable variable;
    if (!variable_at(holder, address, &variable))
        return;
    AccessRole role = unsafe_role(&variable, is_volatile);
    if (role != ROLE_NONE) {
        access_write(&variable, role, value);
    } else {
        switch_point_reach(POINT_WRITE, holder, variable.index);
        memory_model_note_write(holder, address, size);
    }
}
