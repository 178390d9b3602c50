#include "engine/session/explore/exploration.h"

#include "engine/protocol/schedule.h"
#include "engine/session/explore/reduction.h"
#include "engine/session/process/error.h"

#include <glib/gi18n.h>

GQuark explore_error_quark(void)
{
    return g_quark_from_static_string("jvmscope-explore-error");
}

enum {
    MAX_WORKERS = 32,
    PROGRESS_INTERVAL = 200000, /* microseconds */
    MAX_TRIES_PER_OUTCOME = 300,

    /* Runs go in rounds, each of which takes its limits from all before it. So what is found does
     * not depend on the number of cores. The first is one run in the default order. */
    ROUND_GROWTH = 8,
    FIRST_MAX_POINTS = 20000000,
    FIRST_MAX_STEPS = 300000000,
    /* Later runs may be this many times as long as the longest that has ended. */
    LIMIT_FACTOR = 10,
    LEAST_MAX_POINTS = 100000,
    LEAST_MAX_STEPS = 30000000,
    /* In a program that never ends, the strategies work on this many points. */
    ASSUMED_POINTS = 1000,
};

struct Exploration {
    char *engine_path;
    Launch *launch;
    GBytes *input; /* NULL until it is known */
    bool allows_effects;
    gint64 max_steps; /* the user's, or 0 */

    ExploreSetup setup;
    Workers *workers; /* started on demand */
    OutcomeTable table;
    bool has_no_threads;

    gint64 next_run, round_end;
    RunOrder order;   /* with the present round's limits */
    RunOrder longest; /* the most that a run which ended by itself has taken */
};

static void start_over(Exploration *self)
{
    g_clear_pointer(&self->workers, workers_free);
    outcome_table_clear(&self->table);
    outcome_table_init(&self->table);
    self->next_run = self->round_end = 0;
    self->longest = (RunOrder){0};
}

Exploration *exploration_new(const char *engine_path, const Launch *launch)
{
    Exploration *self = g_new0(Exploration, 1);
    self->engine_path = g_strdup(engine_path);
    self->launch = launch_copy(launch);
    if (!launch->seeded)
        self->launch->seed = EXPLORE_DEFAULT_SEED;
    self->launch->seeded = true;
    g_autofree char *typed = script_typed_text(launch->script);
    if (!launch->input && launch->script)
        self->input = g_bytes_new(typed, strlen(typed));
    self->setup.workers = MIN(g_get_num_processors(), MAX_WORKERS);
    start_over(self);
    return self;
}

char *script_typed_text(const UserScript *script)
{
    GString *text = g_string_new(NULL);
    FOR_EACH_ITEM(entry, OR_EMPTY(UserScript, script)->entries)
        if (g_strcmp0(entry->verb, "type") == 0)
            g_string_append(text, entry->text ?: "");
    return g_string_free(text, false);
}

void exploration_free(Exploration *self)
{
    g_clear_pointer(&self->workers, workers_free);
    outcome_table_clear(&self->table);
    g_bytes_unref(self->input);
    launch_free(self->launch);
    g_free(self->engine_path);
    g_free(self);
}

void exploration_allow_effects(Exploration *self)
{
    self->allows_effects = true;
}

void exploration_set_input(Exploration *self, GBytes *input)
{
    g_bytes_unref(self->input);
    self->input = g_bytes_ref(input);
    start_over(self);
}

bool exploration_read_input(Exploration *self, GInputStream *stream, GCancellable *cancellable,
                            GError **error)
{
    /* Only the pages that are filled take memory. */
    g_autofree char *bytes = g_malloc(EXPLORE_MAX_INPUT + 1);
    gsize size = 0;
    if (!g_input_stream_read_all(stream, bytes, EXPLORE_MAX_INPUT + 1, &size, cancellable, error))
        return false;
    if (size > EXPLORE_MAX_INPUT) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                    _("Exploring takes at most %d MB of input"), EXPLORE_MAX_INPUT >> 20);
        return false;
    }
    g_autoptr(GBytes) input = g_bytes_new(bytes, size);
    exploration_set_input(self, input);
    return true;
}

void exploration_limit_steps(Exploration *self, gint64 steps)
{
    self->max_steps = steps;
}

static bool start_workers(Exploration *self, GCancellable *cancellable, GError **error)
{
    if (self->launch->input && !self->input) {
        g_autoptr(GFile) file = g_file_new_for_path(self->launch->input);
        g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, error);
        if (!stream || !exploration_read_input(self, G_INPUT_STREAM(stream), cancellable, error))
            return false;
    }
    self->setup.has_input = self->input != NULL;
    if (!self->workers)
        self->workers =
            workers_start(self->engine_path, self->launch, &self->setup, self->input, error);
    return self->workers != NULL;
}

/* Side effects */

static char *describe_effect(const RunReport *report)
{
    const char *subject = report->subject;
    switch (report->effect) {
    case SIDE_EFFECT_FILE:
        return subject ? g_strdup_printf(_("The program is about to change %s"), subject)
                       : g_strdup(_("The program is about to change a file"));
    case SIDE_EFFECT_NETWORK:
        return g_strdup(_("The program is about to use the network"));
    case SIDE_EFFECT_NATIVE:
        return g_strdup_printf(_("The program is about to run native code in %s"), subject ?: "?");
    default:
        return g_strdup(_("The program is about to start or stop a process"));
    }
}

/* Starts over in a way that can bear the effect, or else says what is needed. */
static bool meet_effect(Exploration *self, const RunReport *report, GError **error)
{
    start_over(self);
    if (report->effect == SIDE_EFFECT_INPUT) {
        g_set_error_literal(error, EXPLORE_ERROR, EXPLORE_ERROR_INPUT,
                            _("The program reads its standard input"));
        return false;
    }
    if (report->effect != SIDE_EFFECT_PIPE && !self->allows_effects) {
        g_autofree char *text = describe_effect(report);
        g_set_error_literal(error, EXPLORE_ERROR, EXPLORE_ERROR_SIDE_EFFECT, text);
        return false;
    }
    /* Runs must not share what they open, nor meet each other in a file or on a port. */
    self->setup.forks_at_start = true;
    if (report->effect != SIDE_EFFECT_PIPE) {
        self->setup.allows_effects = true;
        self->setup.workers = 1;
    }
    return true;
}

/* Running */

static void begin_round(Exploration *self)
{
    const RunOrder *longest = &self->longest;
    bool is_first = self->next_run == 0;
    self->round_end = is_first ? 1 : self->round_end * ROUND_GROWTH;
    self->order = (RunOrder){
        .max_points =
            is_first ? FIRST_MAX_POINTS : MAX(LIMIT_FACTOR * longest->max_points, LEAST_MAX_POINTS),
        .max_steps =
            is_first ? FIRST_MAX_STEPS : MAX(LIMIT_FACTOR * longest->max_steps, LEAST_MAX_STEPS),
        .points = longest->points ?: ASSUMED_POINTS,
        .own_points = longest->points ? longest->own_points : ASSUMED_POINTS,
    };
    if (self->max_steps) {
        self->order.max_steps = self->max_steps;
        self->order.max_points = G_MAXINT64;
    }
}

static void note_length(Exploration *self, const RunReport *report)
{
    RunOrder *longest = &self->longest;
    if (report->is_cut_short)
        return;
    longest->max_points = MAX(longest->max_points, report->most_points);
    longest->max_steps = MAX(longest->max_steps, report->forked_steps);
    if (report->number == 0) {
        longest->points = report->points;
        longest->own_points = report->own_points;
    }
}

static void keep_workers_busy(Exploration *self, gint64 runs)
{
    if (self->next_run == self->round_end && workers_unanswered(self->workers) == 0)
        begin_round(self);
    while (workers_have_room(self->workers) && self->next_run < self->round_end &&
           self->table.runs + workers_unanswered(self->workers) < runs) {
        self->order.number = self->next_run++;
        self->order.schedule = self->order.number == 0 ? SCHEDULE_DEFAULT : NULL;
        workers_order(self->workers, &self->order);
    }
}

static bool take_report(Exploration *self, const RunReport *report, GError **error)
{
    if (report->effect)
        return meet_effect(self, report, error);
    if (report->number <= 0 && !report->has_started && report->outcome.failure) {
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_LAUNCH, report->outcome.failure);
        return false;
    }
    self->has_no_threads = report->number <= 0 && !report->has_started;
    note_length(self, report);
    outcome_table_add(&self->table, report);
    return true;
}

bool exploration_run(Exploration *self, gint64 runs, ExploreProgress progress, gpointer data,
                     GCancellable *cancellable, GError **error)
{
    if (self->table.runs == 0)
        start_over(self);
    gint64 next_progress = g_get_monotonic_time() + PROGRESS_INTERVAL;
    while (self->table.runs < runs && !self->has_no_threads) {
        if (!start_workers(self, cancellable, error))
            return false;
        keep_workers_busy(self, runs);
        g_autoptr(RunReport) report = workers_receive(self->workers, cancellable, error);
        if (!report || !take_report(self, report, error)) {
            g_clear_pointer(&self->workers, workers_free);
            return false;
        }
        if (progress && g_get_monotonic_time() >= next_progress) {
            progress(self, data);
            next_progress = g_get_monotonic_time() + PROGRESS_INTERVAL;
        }
    }
    return true;
}

/* Results */

static gint64 id_of(const OutcomeGroup *group)
{
    return MAX(group->first_run, 0) + 1;
}

/* What went wrong comes first in the table. Of the rest, the rarest is the likeliest to be a bug.
 */
static OutcomeGroup *group_to_reduce(const GPtrArray *groups, guint turn)
{
    guint wrong = 0;
    while (wrong < groups->len && run_went_wrong(((OutcomeGroup *)groups->pdata[wrong])->example))
        wrong++;
    return groups->pdata[turn < wrong ? turn : groups->len - 1 - (turn - wrong)];
}

bool exploration_reduce(Exploration *self, gint64 id, gint64 budget, GCancellable *cancellable,
                        GError **error)
{
    g_autoptr(GPtrArray) groups = outcome_table_sorted(&self->table);
    for (guint i = 0; i < groups->len && budget > 0 && !self->has_no_threads; i++) {
        OutcomeGroup *group = group_to_reduce(groups, i);
        if (group->is_reduced || (id && id != id_of(group)))
            continue;
        gint64 share = id ? budget : MIN(budget, MAX_TRIES_PER_OUTCOME);
        budget -= share;
        if (!start_workers(self, cancellable, error) ||
            !reduce_example(group, self->workers, &self->order, &share, cancellable, error)) {
            g_clear_pointer(&self->workers, workers_free);
            return false;
        }
        budget += share;
    }
    return true;
}

static Outcome outcome_of(const Exploration *self, const OutcomeGroup *group, Arena *arena)
{
    Outcome outcome = group->example->outcome;
    outcome.id = id_of(group);
    outcome.count = group->count;
    outcome.is_unrepeatable = group->is_unrepeatable;
    char *seed = g_strdup_printf("%" G_GINT64_FORMAT, (gint64)self->launch->seed);
    LIST_ADD(arena, outcome.options, "--seed");
    LIST_ADD(arena, outcome.options, arena_adopt(arena, seed));
    LIST_ADD(arena, outcome.options, SCHEDULE_OPTION);
    LIST_ADD(arena, outcome.options, group->example->schedule);
    return outcome;
}

ExploreSummary *exploration_summary(const Exploration *self, guint most)
{
    g_auto(Arena) arena = {0};
    g_autoptr(GPtrArray) groups = outcome_table_sorted(&self->table);
    ExploreSummary summary = {.runs = self->table.runs,
                              .omitted_runs = self->table.unlisted,
                              .different = groups->len,
                              .has_no_threads = self->has_no_threads};
    for (guint i = 0; i < groups->len; i++) {
        const OutcomeGroup *group = groups->pdata[i];
        if (i < most)
            LIST_ADD(&arena, summary.outcomes, outcome_of(self, group, &arena));
        else
            summary.omitted_runs += group->count;
    }
    return MESSAGE_COPY(ExploreSummary, &summary);
}
