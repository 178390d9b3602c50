#include "engine/memory_model/journal.h"

#include "engine/heap/heap.h"
#include "engine/memory_model/final_fields.h"
#include "engine/memory_model/library_rules.h"

enum {
    MAX_ENTRIES = 64,     /* shared, and as many others */
    MAX_SMALL_ARRAY = 16, /* of a longer one, only elements that are shared get an entry */
};

static GQueue queues[2]; /* by is_shared */
static GHashTable *by_cell;
static Edge edges[JOURNAL_EDGES]; /* a ring */
static uint64_t edge_count;
static uint64_t latest_access; /* a step */

Access journal_place(void)
{
    const Frame *frame =
        program_frame() ?: frame_at_or_below(machine.thread, machine.thread->frame);
    return frame ? access_at(frame) : (Access){.step = machine.steps, .thread = machine.thread->id};
}

/* Edges */

const Edge *journal_edge(uint32_t age)
{
    return age < MIN(edge_count, JOURNAL_EDGES) ? &edges[(edge_count - 1 - age) % JOURNAL_EDGES]
                                                : NULL;
}

void journal_note_edge(SyncKind kind, Access from, Access to, const ThreadClock *clock)
{
    /* A thread without frames is ending. */
    if (!from.method && kind != SYNC_COLLECTION && kind != SYNC_START)
        kind = SYNC_END;
    /* One call of the library, such as lock(), may acquire several times. */
    Edge *edge = (Edge *)journal_edge(0);
    if (!edge || !access_same_site(edge->from, from) || !access_same_site(edge->to, to) ||
        latest_access >= edge->to.step) {
        edge = &edges[edge_count++ % JOURNAL_EDGES];
        edge->kind = kind;
        edge->to = to;
        edge->is_for_vm = machine.thread->window == &heap.system && kind != SYNC_INITIALIZATION;
    }
    edge->from = from;
    memcpy(edge->steps, clock->steps, sizeof edge->steps);
}

/* The first that put the earlier access before the running thread. */
static const Edge *edge_covering(Access earlier)
{
    const Edge *found = NULL, *edge;
    for (uint32_t age = 0; (edge = journal_edge(age)); age++) {
        if (edge->to.thread != machine.thread->id)
            continue;
        if (edge->steps[thread_components[earlier.thread]] < earlier.step)
            break;
        found = edge;
    }
    return found;
}

/* Entries */

const GList *journal_entries(bool shared)
{
    return queues[shared].head;
}

const JournalAccess *journal_access(const JournalEntry *entry, uint32_t age)
{
    return age < MIN(entry->access_count, JOURNAL_ACCESSES)
               ? &entry->accesses[(entry->access_count - 1 - age) % JOURNAL_ACCESSES]
               : NULL;
}

static void entry_remove(JournalEntry *entry)
{
    g_queue_unlink(&queues[entry->is_shared], &entry->link);
    g_hash_table_remove(by_cell, entry->cell);
}

static bool is_by_another(Access access)
{
    return access.thread && access.thread != machine.thread->id;
}

/* Brings it to the front. NULL if the variable is not worth one. */
static JournalEntry *entry_for(const Variable *variable, Shadow *shadow)
{
    const ShadowCell *cell = &shadow->cells[variable->index];
    JournalEntry *entry = queues[true].head ? queues[true].head->data : NULL;
    if (entry && entry->cell == cell)
        return entry;
    bool is_shared =
        variable_is_static(variable) || is_by_another(cell->write) || is_by_another(cell->read);
    if (!is_shared && !variable->field && shadow->cell_count > MAX_SMALL_ARRAY)
        return NULL;
    if (!by_cell)
        by_cell = g_hash_table_new_full(NULL, NULL, NULL, g_free);

    if ((entry = g_hash_table_lookup(by_cell, cell))) {
        g_queue_unlink(&queues[entry->is_shared], &entry->link);
        entry->is_shared |= is_shared || is_by_another(journal_access(entry, 0)->at);
    } else {
        entry = g_new(JournalEntry, 1);
        *entry = (JournalEntry){
            .link.data = entry,
            .cell = cell,
            .shadow = shadow,
            .variable = variable_name(variable),
            .kind = variable_kind(variable),
            .is_shared = is_shared,
            .write = cell->write,
        };
        shadow->is_journalled = true;
        g_hash_table_insert(by_cell, (void *)cell, entry);
    }
    GQueue *queue = &queues[entry->is_shared];
    g_queue_push_head_link(queue, &entry->link);
    if (queue->length > MAX_ENTRIES)
        entry_remove(queue->tail->data);
    return entry;
}

static JournalValue value_of(const JournalEntry *entry, Slot slot)
{
    if (entry->kind == 'L')
        return slot.ref ? (JournalValue){long_slot(object_id(slot.ref)), slot.ref->class_id}
                        : (JournalValue){0};
    /* As it is once it has been stored: a slot's other bits may hold anything. */
    Slot stored = NO_VALUE;
    value_store_primitive(&stored, entry->kind, slot);
    return (JournalValue){.slot = value_load_primitive(&stored, entry->kind)};
}

static void update_copy(JournalEntry *entry, Access write, JournalValue value)
{
    WorkingCopy *copy = entry->copies;
    for (WorkingCopy *each = copy; each < entry->copies + JOURNAL_COPIES; each++) {
        if (each->thread == machine.thread->id) {
            copy = each;
            break;
        }
        if (each->step < copy->step)
            copy = each;
    }
    *copy = (WorkingCopy){machine.thread->id, machine.steps, write, value};
}

static void explain_order(const JournalEntry *entry, JournalAccess *access, bool is_volatile)
{
    if (!is_by_another(access->other))
        return;
    if (happens_before(access->other, current_clock())) {
        const Edge *edge = edge_covering(access->other);
        access->order = ORDER_EDGE;
        access->has_edge = edge != NULL;
        if (edge) {
            access->edge_kind = edge->kind;
            access->edge_from = edge->from;
            access->edge_to = edge->to;
        }
    } else if (!is_volatile) {
        bool is_frozen = !access->writes && write_is_frozen(entry->shadow, access->other);
        access->order = is_frozen ? ORDER_FROZEN : ORDER_RACE;
    }
}

static void add_access(JournalEntry *entry, JournalAccess access, bool is_volatile)
{
    latest_access = machine.steps;
    /* A loop that polls is one access, also when other threads poll in between. */
    for (uint32_t age = 0; !access.writes; age++) {
        JournalAccess *earlier = (JournalAccess *)journal_access(entry, age);
        if (!earlier || earlier->writes)
            break;
        if (earlier->at.thread != access.at.thread)
            continue;
        const Edge *edge = journal_edge(0);
        if (!access_same_site(earlier->at, access.at) ||
            earlier->value.slot.bits != access.value.slot.bits ||
            (edge && edge->to.thread == access.at.thread && edge->to.step > earlier->last_step))
            break;
        earlier->last_step = machine.steps;
        return;
    }
    access.last_step = machine.steps;
    explain_order(entry, &access, is_volatile);
    entry->accesses[entry->access_count++ % JOURNAL_ACCESSES] = access;
}

static void note_read(const Variable *variable, JournalEntry *entry, Access read, SeenWrite seen,
                      bool is_volatile)
{
    entry->newest = value_of(entry, value_get(variable_address(variable), entry->kind));
    JournalValue value = seen.is_stale ? value_of(entry, seen.value) : entry->newest;
    add_access(
        entry,
        (JournalAccess){read, .is_stale = seen.is_stale, .value = value, .other = entry->write},
        is_volatile);
    update_copy(entry, seen.write, value);
}

static void note_write(JournalEntry *entry, Access write, Slot slot, bool is_volatile)
{
    JournalValue value = value_of(entry, slot);
    Access read = entry->cell->read;
    bool other_reads = is_by_another(read) && !happens_before(read, current_clock());
    add_access(entry,
               (JournalAccess){write, .writes = true, .value = value,
                               .other = other_reads ? read : entry->write,
                               .other_reads = other_reads},
               is_volatile);
    update_copy(entry, write, value);
    entry->write = write;
    entry->newest = value;
}

void journal_note_read(const Variable *variable, Shadow *shadow, Access read, SeenWrite seen)
{
    JournalEntry *entry = entry_for(variable, shadow);
    if (!entry)
        return;
    entry->write = entry->cell->write;
    note_read(variable, entry, read, seen, false);
}

void journal_note_write(const Variable *variable, Shadow *shadow, Access write, Slot value)
{
    JournalEntry *entry = entry_for(variable, shadow);
    if (!entry)
        return;
    entry->write = entry->cell->write;
    note_write(entry, write, value, false);
}

void journal_note_volatile(const Variable *variable, const Slot *written)
{
    if (!memory_model.is_tracking)
        return;
    JournalEntry *entry = entry_for(variable, variable_shadow(variable, true));
    if (written)
        note_write(entry, journal_place(), *written, true);
    else
        note_read(variable, entry, journal_place(), (SeenWrite){.write = entry->write}, true);
}

void journal_forget(const Shadow *shadow)
{
    for (uint32_t i = 0; i < shadow->cell_count; i++) {
        JournalEntry *entry = g_hash_table_lookup(by_cell, &shadow->cells[i]);
        if (entry)
            entry_remove(entry);
    }
}
