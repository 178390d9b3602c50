/* Main memory, and each thread's working memory: the value that it last saw of each variable. */
#include "engine/inspect/memory/memory.h"

#include "engine/loader/calls.h"
#include "engine/thread/scheduler.h"

enum {
    MAX_SHOWN_THREADS = 4,
    FEWEST_PRIVATE_VARIABLES = 2, /* they may be about to be shared */
    MAX_OTHERS = 3,
};

Value inspect_journal_value(const JournalEntry *entry, JournalValue value)
{
    if (entry->kind != 'L' || !value.class_id)
        return inspect_value(value.slot, entry->kind);
    /* Finding an object may take a walk of the heap, and only these are labelled by their contents.
     */
    const Class *class = class_table[value.class_id];
    bool has_contents = class && (class->name == SYMBOL("java/lang/String") || box_kind(class));
    Object *object = has_contents ? inspect_find_object(value.slot.j) : NULL;
    return object ? inspect_reference(object) : inspect_past_reference(value.slot.j, class);
}

/* Variables */

static void take_entries(ShownVariables *shown, bool shared, size_t until)
{
    for (const GList *link = journal_entries(shared); link && shown->count < until;
         link = link->next)
        if (class_table[((const JournalEntry *)link->data)->variable.class_id])
            shown->entries[shown->count++] = link->data;
}

/* An order that does not change as they are used: statics first, and each as declared. */
static int compare_entries(const void *a, const void *b)
{
    const JournalEntry *x = *(const JournalEntry *const *)a, *y = *(const JournalEntry *const *)b;
    int64_t first[] = {ABS(x->shadow->id), x->variable.class_id, x->variable.index};
    int64_t second[] = {ABS(y->shadow->id), y->variable.class_id, y->variable.index};
    for (size_t i = 0; i < G_N_ELEMENTS(first); i++)
        if (first[i] != second[i])
            return first[i] < second[i] ? -1 : 1;
    return 0;
}

static ShownVariables choose_variables(void)
{
    ShownVariables shown = {0};
    take_entries(&shown, false, FEWEST_PRIVATE_VARIABLES);
    take_entries(&shown, true, MAX_SHOWN_VARIABLES);
    qsort(shown.entries, shown.count, sizeof(void *), compare_entries);
    return shown;
}

static SharedVariable variable_record(const JournalEntry *entry)
{
    VariableName variable = entry->variable;
    const Field *field = variable.field;
    return (SharedVariable){
        .name = reply_keep(variable_name_text(variable)),
        .field = field ? field->name : NULL,
        .index = variable.index,
        .object = entry->shadow->id,
        .is_volatile = field && (field->access & ACC_VOLATILE),
        .value = inspect_journal_value(entry, entry->newest),
    };
}

/* Working memory */

static const WorkingCopy *copy_in(const JournalEntry *entry, uint32_t thread)
{
    for (int i = 0; i < JOURNAL_COPIES; i++)
        if (entry->copies[i].thread == thread)
            return &entry->copies[i];
    return NULL;
}

/* NULL if it has ended. */
static const ThreadClock *clock_of(uint32_t id)
{
    return thread_by_id(id) ? thread_clock_find(id) : NULL;
}

static bool is_sure_to_see(const JournalEntry *entry, const ThreadClock *clock)
{
    const Field *field = entry->variable.field;
    return happens_before(entry->write, clock) || (field && (field->access & ACC_VOLATILE));
}

static void put_others(CopyRecord *record, const JournalEntry *entry, const MemoryReply *reply)
{
    FOR_EACH_ITEM(other, reply->threads) {
        const ThreadClock *clock = clock_of(other->id);
        const WorkingCopy *copy = copy_in(entry, other->id);
        bool has_seen = copy && copy->write.step == entry->write.step;
        if (!has_seen &&
            (clock ? !is_sure_to_see(entry, clock) : copy && copy->step > entry->write.step) &&
            record->others.count < MAX_OTHERS)
            REPLY_ADD(record->others, other->name);
    }
}

static void put_allowed(CopyRecord *record, const JournalEntry *entry, Value newest, uint32_t id)
{
    const History *history = entry->cell->detail ? entry->cell->detail->history : NULL;
    SeenWrite writes[HISTORY_LENGTH];
    uint32_t count =
        history && clock_of(id) ? history_allowed(history, thread_by_id(id), writes) : 0;
    if (count < 2)
        return;
    int next = history_next_seen(history, thread_by_id(id));
    for (uint32_t age = 0; age < count; age++) {
        Value value = age ? inspect_value(writes[age].value, entry->kind) : newest;
        AllowedValue *same = NULL;
        FOR_EACH_ITEM(earlier, record->allowed)
            same = value_equal(earlier->value, value) ? (AllowedValue *)earlier : same;
        if (same)
            same->is_next |= (int)age == next;
        else
            REPLY_ADD(record->allowed, (AllowedValue){value, age, (int)age == next});
    }
    if (record->allowed.count < 2)
        record->allowed.count = 0;
    else
        record->history = reply_keep(history_name(history));
}

static void put_copies(WorkingMemory *memory, const ShownVariables *shown, const MemoryReply *reply)
{
    const ThreadClock *clock = clock_of(memory->id);
    for (size_t i = 0; i < shown->count; i++) {
        const JournalEntry *entry = shown->entries[i];
        const WorkingCopy *copy = copy_in(entry, memory->id);
        CopyRecord record = {.variable = (int64_t)i, .state = COPY_UNREAD};
        put_allowed(&record, entry, reply->variables.items[i].value, memory->id);
        if (!copy && record.allowed.count == 0)
            continue;
        if (copy)
            record.value = inspect_journal_value(entry, copy->value);
        if (copy && copy->write.step == entry->write.step) {
            if (entry->write.thread == memory->id)
                put_others(&record, entry, reply);
            record.state = record.others.count > 0 ? COPY_UNPUBLISHED : COPY_CURRENT;
        } else if (copy) {
            bool must_see = clock && (is_sure_to_see(entry, clock) ||
                                      (memory_model.is_weak && record.allowed.count == 0));
            record.state = value_equal(record.value, reply->variables.items[i].value) ? COPY_CURRENT
                           : must_see ? COPY_SUPERSEDED
                                      : COPY_STALE;
        }
        REPLY_ADD(memory->copies, record);
    }
}

typedef struct {
    uint32_t id;
    uint64_t weight;
    bool has_copies;
} Candidate;

static void consider(GArray *candidates, uint32_t id, uint64_t weight)
{
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *known = &g_array_index(candidates, Candidate, i);
        if (known->id == id) {
            known->weight = MAX(known->weight, weight);
            return;
        }
    }
    g_array_append_vals(candidates, &(Candidate){id, .weight = weight}, 1);
}

static int compare_weights(const void *a, const void *b)
{
    const Candidate *x = a, *y = b;
    return x->weight != y->weight ? (x->weight < y->weight ? 1 : -1) : (int)y->id - (int)x->id;
}

static int compare_ids(const void *a, const void *b)
{
    return (int)(((const WorkingMemory *)a)->id - ((const WorkingMemory *)b)->id);
}

/* After the chosen thread and the running one come those that have used the variables last, and
 * then those that could. */
static GArray *rank_threads(const ShownVariables *shown, const char *chosen)
{
    GArray *candidates = g_array_new(false, false, sizeof(Candidate));
    for (size_t i = 0; i < shown->count; i++)
        for (const WorkingCopy *copy = shown->entries[i]->copies;
             copy < shown->entries[i]->copies + JOURNAL_COPIES; copy++)
            if (copy->thread)
                consider(candidates, copy->thread, copy->step);
    for (guint i = 0; i < candidates->len; i++)
        g_array_index(candidates, Candidate, i).has_copies = true;
    FOR_EACH_THREAD(thread) {
        if (thread->is_system || !thread->object || !clock_of(thread->id))
            continue;
        bool is_active = thread->state == THREAD_RUNNABLE || thread->state == THREAD_SLEEPING;
        if (chosen && g_str_equal(inspect_thread_name_of(thread->id), chosen))
            consider(candidates, thread->id, UINT64_MAX);
        else if (thread == machine.thread && thread->state == THREAD_RUNNABLE)
            consider(candidates, thread->id, UINT64_MAX - 1);
        else if (candidates->len < MAX_SHOWN_THREADS && (is_active || thread->id > 1))
            consider(candidates, thread->id, is_active);
    }
    g_array_sort(candidates, compare_weights);
    return candidates;
}

static void put_threads(MemoryReply *reply, const ShownVariables *shown, const char *chosen)
{
    g_autoptr(GArray) ranked = rank_threads(shown, chosen);
    for (guint rank = MAX_SHOWN_THREADS; rank < ranked->len; rank++)
        reply->threads_omitted += g_array_index(ranked, Candidate, rank).has_copies;
    for (guint rank = 0; rank < MIN(ranked->len, MAX_SHOWN_THREADS); rank++) {
        uint32_t id = g_array_index(ranked, Candidate, rank).id;
        const Thread *thread = clock_of(id) ? thread_by_id(id) : NULL;
        REPLY_ADD(reply->threads, (WorkingMemory){
                                      .id = id,
                                      .name = inspect_thread_name_of(id),
                                      .rank = rank,
                                      .ended = !thread,
                                      .can_run = thread && thread->state == THREAD_RUNNABLE,
                                      .held = thread && thread->will_be_held,
                                  });
    }
    WorkingMemory *threads = (WorkingMemory *)reply->threads.items;
    if (threads)
        qsort(threads, reply->threads.count, sizeof *threads, compare_ids);
    for (size_t i = 0; i < reply->threads.count; i++)
        put_copies(&threads[i], shown, reply);
}

/* The latest access */

static int line_of(Access access)
{
    const Method *method = method_table[access.method];
    return method && method->info->code ? method_line(method, access.pc) : -1;
}

typedef struct {
    const JournalAccess *access;
    size_t variable;
} Found;

/* The latest before `step`. */
static Found access_before(const ShownVariables *shown, uint64_t step, uint32_t thread)
{
    Found found = {0};
    const JournalAccess *each;
    for (size_t i = 0; i < shown->count; i++)
        for (uint32_t age = 0; (each = journal_access(shown->entries[i], age)); age++)
            if (each->last_step < step && (!thread || each->at.thread == thread) &&
                (!found.access || each->last_step > found.access->last_step))
                found = (Found){each, i};
    return found;
}

/* In `b = x` the read has more to tell than the write after it. */
static Found most_telling_access(const ShownVariables *shown)
{
    Found latest = access_before(shown, UINT64_MAX, 0), best = latest;
    for (Found each = latest; each.access && best.access->order == ORDER_ALONE;) {
        Access later = each.access->at;
        each = access_before(shown, each.access->last_step, later.thread);
        if (!each.access || each.access->at.method != later.method ||
            each.access->at.pc >= later.pc || line_of(each.access->at) != line_of(later))
            break;
        if (each.access->order != ORDER_ALONE)
            best = each;
    }
    return best;
}

static void put_latest(MemoryReply *reply, const ShownVariables *shown)
{
    static const AccessOrder orders[] = {
        [ORDER_ALONE] = ACCESS_ORDER_ALONE,
        [ORDER_EDGE] = ACCESS_ORDER_ORDERED,
        [ORDER_FROZEN] = ACCESS_ORDER_FROZEN,
        [ORDER_RACE] = ACCESS_ORDER_RACE,
    };
    Found found = most_telling_access(shown);
    const JournalAccess *access = found.access;
    if (!access)
        return;
    LatestAccess latest = {
        .at = inspect_access(access->at, access->writes),
        .variable = (int64_t)found.variable,
        .value = inspect_journal_value(shown->entries[found.variable], access->value),
        .is_stale = access->is_stale,
        .order = orders[access->order],
    };
    latest.step = (int64_t)access->last_step;
    if (access->order != ORDER_ALONE)
        latest.other = REPLY_COPY(inspect_access(access->other, !access->other_reads));
    if (access->has_edge)
        latest.edge =
            REPLY_COPY(inspect_edge(access->edge_kind, access->edge_from, access->edge_to));
    reply->latest = REPLY_COPY(latest);
}

MemoryReply inspect_memory(const MemoryParams *params)
{
    MemoryReply reply = {.found = inspect_races(&(RacesParams){.step = G_MAXINT64})};
    reply.is_tracked = memory_model.keeps_journal && memory_model.is_tracking;
    reply.is_running = !memory_model.keeps_journal && memory_model.first_start;
    if (!reply.is_tracked)
        return reply;
    ShownVariables shown = choose_variables();
    for (size_t i = 0; i < shown.count; i++)
        REPLY_ADD(reply.variables, variable_record(shown.entries[i]));
    put_threads(&reply, &shown, params->name);
    memory_put_lanes(&reply, &shown, CLAMP(params->max_nodes, 2, 64));
    put_latest(&reply, &shown);
    return reply;
}
