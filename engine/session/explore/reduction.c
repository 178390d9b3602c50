#include "engine/session/explore/reduction.h"

#include "engine/protocol/schedule.h"

enum {
    MAX_CHOICES_TO_COMBINE = 12
};

typedef struct {
    OutcomeGroup *group;
    Workers *workers;
    RunOrder order;
    gint64 *budget;
    GCancellable *cancellable;
    GError *error;
    GHashTable *tried; /* a set of schedules */
} Reduction;

static bool can_go_on(const Reduction *self)
{
    return *self->budget > 0 && !self->error;
}

static bool has_same_outcome(const Reduction *self, const RunReport *report)
{
    return report && g_str_equal(report->signature, self->group->example->signature);
}

/* Runs as many schedules from `first` on as there are workers, and gives their reports in order. */
static GPtrArray *run_batch(Reduction *self, const GPtrArray *schedules, guint first)
{
    GPtrArray *reports = g_ptr_array_new_with_free_func(message_unref);
    for (guint i = first; i < schedules->len && workers_have_room(self->workers); i++) {
        self->order.number = reports->len;
        self->order.schedule = schedules->pdata[i];
        workers_order(self->workers, &self->order);
        g_ptr_array_add(reports, NULL);
    }
    while (workers_unanswered(self->workers) > 0 && !self->error) {
        RunReport *report = workers_receive(self->workers, self->cancellable, &self->error);
        if (report && (guint64)report->number < reports->len && !reports->pdata[report->number])
            reports->pdata[report->number] = report;
        else
            message_unref(report);
    }
    return reports;
}

/* Adopts the first that is. Those after it count as untried, so that the result is the same on any
 * number of cores. */
static bool find_simpler(Reduction *self, const GPtrArray *schedules)
{
    for (guint next = 0; next < schedules->len && can_go_on(self);) {
        g_autoptr(GPtrArray) reports = run_batch(self, schedules, next);
        for (guint i = 0; i < reports->len && can_go_on(self); i++) {
            const RunReport *report = reports->pdata[i];
            --*self->budget;
            g_hash_table_add(self->tried, g_strdup(schedules->pdata[next++]));
            if (has_same_outcome(self, report) && run_is_simpler(report, self->group->example)) {
                MESSAGE_REPLACE(&self->group->example, report);
                return true;
            }
        }
    }
    return false;
}

static void offer(const Reduction *self, GPtrArray *schedules, const GArray *choices)
{
    g_autofree char *text = schedule_format(choices);
    if (!g_hash_table_contains(self->tried, text))
        g_ptr_array_add(schedules, g_steal_pointer(&text));
}

/* Late choices go first: leaving out an early one tends to change all that follows. */
static bool remove_block(Reduction *self, GArray *choices, guint size)
{
    g_autoptr(GPtrArray) schedules = g_ptr_array_new_with_free_func(g_free);
    guint stride = size <= 2 ? 1 : size;
    for (guint end = choices->len; end > 0; end -= MIN(stride, end)) {
        g_autoptr(GArray) rest = g_array_copy(choices);
        offer(self, schedules, g_array_remove_range(rest, end - MIN(size, end), MIN(size, end)));
    }
    return find_simpler(self, schedules);
}

/* Where one choice hands over to a thread and the next is that thread's, goes straight on. */
static bool skip_turn(Reduction *self, GArray *choices)
{
    g_autoptr(GPtrArray) schedules = g_ptr_array_new_with_free_func(g_free);
    for (guint i = choices->len - 1; i > 0; i--) {
        g_autoptr(GArray) joined = g_array_copy(choices);
        Choice *second = &g_array_index(joined, Choice, i), *first = second - 1;
        if (first->kind == CHOICE_OF_AGE || second->kind == CHOICE_OF_AGE ||
            first->value != second->thread)
            continue;
        first->value = second->value;
        first->is_spurious = second->is_spurious;
        offer(self, schedules, g_array_remove_index(joined, i));
        /* That turn may have been there only to make up for an earlier choice. */
        for (guint earlier = 0; earlier + 1 < i && i < MAX_CHOICES_TO_COMBINE; earlier++) {
            g_autoptr(GArray) fewer = g_array_copy(joined);
            offer(self, schedules, g_array_remove_index(fewer, earlier));
        }
    }
    return find_simpler(self, schedules);
}

/* Moves a switch out of the library, to the program's point before it or the one after. */
static bool leave_library(Reduction *self, GArray *choices)
{
    g_autoptr(GPtrArray) schedules = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < choices->len; i++) {
        g_autoptr(GArray) moved = g_array_copy(choices);
        Choice *choice = &g_array_index(moved, Choice, i);
        if (choice->kind != CHOICE_AT_POINT || choice->offset == 0)
            continue;
        choice->offset = 0;
        offer(self, schedules, moved);
        choice->point++;
        offer(self, schedules, moved);
    }
    return find_simpler(self, schedules);
}

static bool repeats(Reduction *self)
{
    g_autoptr(GPtrArray) schedules = g_ptr_array_new();
    g_ptr_array_add(schedules, (char *)self->group->example->schedule);
    g_autoptr(GPtrArray) reports = run_batch(self, schedules, 0);
    --*self->budget;
    return self->error || has_same_outcome(self, reports->pdata[0]);
}

bool reduce_example(OutcomeGroup *group, Workers *workers, const RunOrder *limits, gint64 *budget,
                    GCancellable *cancellable, GError **error)
{
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reduction self = {group, workers, *limits, budget, cancellable, .tried = tried};
    if (group->example->is_cut_short) {
        self.order.max_points = MAX(limits->max_points, group->example->most_points);
        self.order.max_steps = MAX(limits->max_steps, group->example->forked_steps);
    }
    group->is_unrepeatable = !repeats(&self);
    for (guint size = G_MAXUINT; can_go_on(&self) && !group->is_reduced;) {
        g_autoptr(GArray) choices = schedule_parse(group->example->schedule);
        size = MIN(size, choices ? choices->len : 0);
        if (size > 0 && remove_block(&self, choices, size))
            size = MAX(size, 2); /* one choice less may have made a pair needless */
        else if (size > 1)
            size = (size + 1) / 2;
        else if (size == 0 || !(skip_turn(&self, choices) || leave_library(&self, choices)))
            group->is_reduced = can_go_on(&self);
    }
    if (self.error)
        g_propagate_error(error, self.error);
    return !self.error;
}
