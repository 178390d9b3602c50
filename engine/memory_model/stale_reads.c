#include "engine/memory_model/stale_reads.h"

#include "engine/heap/heap.h"
#include "engine/memory_model/final_fields.h"
#include "engine/memory_model/memory_model.h"
#include "engine/model/roots.h"
#include "engine/model/upcalls_memory_model.h"

enum {
    MAX_HISTORIES = 1024, /* of each kind: see `queues` */
    MAX_DECISIONS = 2,    /* the second lets a thread see a new value and then an old one */
};

typedef struct {
    Access at;
    union { /* unset for the newest */
        Slot value;
        Object **handle;
    };
} Write;

/* What one thread sees. Writes are numbered from 0, the first that the history ever held. */
typedef struct {
    Access read; /* at which it was decided */
    uint64_t number;
    uint64_t newest; /* when it was decided */
    uint32_t decisions;
    bool is_pinned;
} View;

struct History {
    GList link;
    GQueue *queue;
    CellDetail *detail; /* NULL once the variable has gone, and `shadow` with it */
    const Shadow *shadow;
    VariableName variable;
    char kind;
    uint64_t oldest, newest;
    Write writes[HISTORY_LENGTH]; /* a ring, by number */
    GArray *views;
};

uint32_t (*stale_read_chooser)(uint32_t count);

/* The latest written first. Variables that are static or have been shared have a queue of their
 * own, so that a thread's private work does not push them out. */
static GQueue queues[2];

static Write *write_numbered(const History *history, uint64_t number)
{
    return (Write *)&history->writes[number % HISTORY_LENGTH];
}

static void drop_oldest(History *history)
{
    if (history->kind == 'L')
        handle_free(write_numbered(history, history->oldest)->handle);
    history->oldest++;
}

static void history_free(History *history)
{
    if (history->detail)
        history->detail->history = NULL;
    while (history->oldest < history->newest)
        drop_oldest(history);
    g_queue_unlink(history->queue, &history->link);
    g_clear_pointer(&history->views, g_array_unref);
    g_free(history);
}

void stale_reads_forget(CellDetail *detail)
{
    if (detail->history)
        history_free(detail->history);
}

void stale_reads_detach(CellDetail *detail)
{
    if (detail->history) {
        detail->history->detail = NULL;
        detail->history->shadow = NULL;
    }
}

void memory_model_drop_old_references(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(queues); i++) {
        for (GList *link = queues[i].head, *next; link; link = next) {
            next = link->next;
            History *history = link->data;
            if (history->kind == 'L')
                history_free(history);
        }
    }
}

static History *history_new(const Variable *variable, Shadow *shadow, ShadowCell *cell)
{
    History *history = g_new(History, 1);
    history->link = (GList){.data = history};
    history->queue = NULL;
    history->detail = cell_detail(shadow, cell);
    history->shadow = shadow;
    history->variable = variable_name(variable);
    history->kind = variable_kind(variable);
    history->oldest = history->newest = 0;
    history->writes[0].at = cell->write;
    history->views = NULL;
    return history->detail->history = history;
}

static bool is_by_another(Access earlier, Access now)
{
    return earlier.thread && earlier.thread != now.thread;
}

static void move_to_front(History *history, bool is_shared)
{
    if (history->queue)
        g_queue_unlink(history->queue, &history->link);
    history->queue = &queues[is_shared || history->queue == &queues[true]];
    g_queue_push_head_link(history->queue, &history->link);
    if (history->queue->length > MAX_HISTORIES)
        history_free(history->queue->tail->data);
}

void stale_reads_note_write(const Variable *variable, Shadow *shadow, Access write)
{
    ShadowCell *cell = &shadow->cells[variable->index];
    History *history = cell->detail ? cell->detail->history : NULL;
    if (!history)
        history = history_new(variable, shadow, cell);
    if (history->newest - history->oldest == HISTORY_LENGTH - 1)
        drop_oldest(history);
    Write *previous = write_numbered(history, history->newest);
    previous->value = value_load(variable_address(variable), history->kind);
    if (history->kind == 'L')
        previous->handle = handle_new(previous->value.ref, HANDLE_STRONG);
    write_numbered(history, ++history->newest)->at = write;
    move_to_front(history, variable_is_static(variable) || is_by_another(cell->write, write) ||
                               is_by_another(cell->read, write));
}

/* Choosing */

/* The latest write that hides all those before it from this thread. */
static uint64_t oldest_allowed(const History *history, const ThreadClock *clock)
{
    uint64_t number = history->newest;
    for (; number > history->oldest; number--) {
        Access write = write_numbered(history, number)->at;
        if (happens_before(write, clock) || write.step <= clock->caught_up_at ||
            (history->shadow && write_is_frozen(history->shadow, write)))
            break;
    }
    return number;
}

static SeenWrite seen_write(const History *history, uint64_t number)
{
    const Write *write = write_numbered(history, number);
    if (number == history->newest)
        return (SeenWrite){.write = write->at};
    return (SeenWrite){write->at, true,
                       history->kind == 'L' ? ref_slot(*write->handle) : write->value};
}

static View *find_view(const History *history, uint32_t thread)
{
    for (guint i = 0; history->views && i < history->views->len; i++)
        if (g_array_index(history->views, View, i).read.thread == thread)
            return &g_array_index(history->views, View, i);
    return NULL;
}

static View *view_of(History *history, uint32_t thread)
{
    if (!history->views)
        history->views = g_array_new(false, false, sizeof(View));
    if (!find_view(history, thread))
        g_array_append_vals(history->views, &(View){.read.thread = thread}, 1);
    return find_view(history, thread);
}

static bool is_chosen_by_chance(void)
{
    return stale_read_chooser || machine.is_seeded;
}

/* Half of the time the newest. It depends on no other choice, so that a change in the schedule
 * leaves the other reads as they were. */
static uint32_t choose_age(const History *history, Access read, uint32_t count)
{
    if (stale_read_chooser)
        return MIN(stale_read_chooser(count), count - 1);
    const uint64_t parts[] = {read.thread, read.pc, history->variable.index, history->newest};
    uint64_t hash = machine.seed;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        hash = (hash + parts[i] + 1) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 29;
    }
    return hash >> 40 & 1 ? 0 : 1 + (uint32_t)(hash >> 41) % (count - 1);
}

SeenWrite stale_reads_choose(History *history, Access read)
{
    uint64_t oldest = oldest_allowed(history, current_clock());
    if (oldest == history->newest)
        return seen_write(history, oldest);
    if (history->queue != &queues[true])
        move_to_front(history, true);
    View *view = view_of(history, read.thread);
    view->is_pinned &= view->number >= oldest;
    if (view->is_pinned)
        return seen_write(history, view->number);
    if (!is_chosen_by_chance())
        return seen_write(history, oldest);

    if (view->newest != history->newest || view->number < oldest)
        view->decisions = 0;
    if (view->decisions == 0 ||
        (view->decisions < MAX_DECISIONS && !access_same_site(view->read, read))) {
        uint32_t age = choose_age(history, read, history->newest - oldest + 1);
        *view = (View){read, history->newest - age, history->newest, view->decisions + 1, false};
    }
    return seen_write(history, view->number);
}

/* For the user */

void stale_reads_catch_up(const Thread *thread)
{
    thread_clock(thread)->caught_up_at = machine.steps;
    memory_model.spun_at = 0;
}

uint32_t history_allowed(const History *history, const Thread *thread,
                         SeenWrite writes[HISTORY_LENGTH])
{
    uint32_t count = history->newest - oldest_allowed(history, thread_clock(thread)) + 1;
    for (uint32_t age = 0; age < count; age++)
        writes[age] = seen_write(history, history->newest - age);
    return count;
}

int history_next_seen(const History *history, const Thread *thread)
{
    uint64_t oldest = oldest_allowed(history, thread_clock(thread));
    const View *view = find_view(history, thread->id);
    if (view && view->is_pinned && view->number >= oldest)
        return (int)(history->newest - view->number);
    return is_chosen_by_chance() && oldest < history->newest ? -1 : (int)(history->newest - oldest);
}

void history_pin(History *history, const Thread *thread, uint32_t age)
{
    View *view = view_of(history, thread->id);
    *view = (View){.read = view->read, .number = history->newest - age, .is_pinned = true};
    memory_model.spun_at = 0;
}

static int compare_latest_first(const void *a, const void *b)
{
    const History *x = *(const History *const *)a, *y = *(const History *const *)b;
    uint64_t first = write_numbered(x, x->newest)->at.step;
    uint64_t second = write_numbered(y, y->newest)->at.step;
    return (first < second) - (first > second);
}

static GPtrArray *histories_of(const char *name)
{
    GPtrArray *found = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(queues); i++) {
        for (GList *link = queues[i].head; link; link = link->next) {
            g_autofree char *each = variable_name_text(((History *)link->data)->variable);
            if (each && g_str_equal(each, name))
                g_ptr_array_add(found, link->data);
        }
    }
    g_ptr_array_sort(found, compare_latest_first);
    return found;
}

char *history_name(const History *history)
{
    g_autofree char *name = variable_name_text(history->variable) ?: g_strdup("");
    g_autoptr(GPtrArray) namesakes = histories_of(name);
    guint index = 0;
    g_ptr_array_find(namesakes, history, &index);
    return index ? g_strdup_printf("%s#%u", name, index + 1) : g_steal_pointer(&name);
}

History *history_named(const char *name)
{
    const char *sign = strrchr(name, '#');
    g_autofree char *variable = g_strndup(name, sign ? (size_t)(sign - name) : strlen(name));
    uint64_t index = sign ? g_ascii_strtoull(sign + 1, NULL, 10) - 1 : 0;
    g_autoptr(GPtrArray) namesakes = histories_of(variable);
    return index < namesakes->len ? namesakes->pdata[index] : NULL;
}
