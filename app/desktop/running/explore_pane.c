#include "app/desktop/running/explore_pane.h"

#include "app/desktop/dialogs/question.h"
#include "app/desktop/launching/redirected_input.h"
#include "app/desktop/running/explorer.h"
#include "app/desktop/running/resume.h"
#include "app/program/paths.h"
#include "engine/protocol/schedule.h"
#include "ui/scene/parts.h"
#include "ui/widgets/outcome_list.h"
#include "ui/words/outcomes.h"

#include <glib/gi18n.h>

#define PANE_NAME "explore"
#define MEMORY_PREFIX "--memory="

typedef struct {
    WindowContext *context;
    GtkWidget *pane, *stop, *leave, *progress;
    GtkButton *start;
    GtkListBox *list;
    GtkLabel *status;
    GtkCheckButton *stale_reads;

    Explorer *explorer; /* NULL until it is asked for, and after a change to the program */
    Launch *launch;     /* that it explores */
    ExploreSummary *summary;
    gint64 wanted_runs;
    gint64 wanted_outcome; /* to open once it is reduced, or 0 */
    gint64 opened;         /* the outcome whose run is in the window, or 0 */
    bool is_opening;       /* that run is being launched */
    bool starts_after_build;
    bool lent_seed, lent_input; /* to the program's options, which had none */
} ExplorePane;

static ExplorePane *pane_of(WindowContext *context)
{
    return g_object_get_data(G_OBJECT(context), "explore-pane");
}

/* Options */

static bool has_stale_reads(const Launch *launch)
{
    return g_strcmp0(launch_option_value(launch, MEMORY_PREFIX), "weak") == 0;
}

/* Classes lie in a folder that is named after their sources, so an edit changes this too. It leaves
 * out what the pane sets, and a lesson's directory, which is new for each run. */
static GStrv describe_program(const Launch *given, const Launch *explored)
{
    g_autoptr(Launch) launch = launch_copy(given);
    launch_set_option(launch, SCHEDULE_PREFIX, NULL);
    launch_set_option(launch, MEMORY_PREFIX, NULL);
    launch->seed = launch->seeded ? launch->seed : explored->seed;
    launch->seeded = true;
    launch->input = launch->input ?: g_strdup(explored->input);
    g_clear_pointer(&launch->directory, g_free);
    return launch_to_argv(launch, "");
}

/* Showing */

static bool is_busy(const ExplorePane *self)
{
    return self->explorer && explorer_is_busy(self->explorer);
}

static char *status_text(const ExplorePane *self)
{
    const ExploreSummary *summary = OR_EMPTY(ExploreSummary, self->summary);
    g_autofree char *runs = format_count(summary->runs), *all = format_count(self->wanted_runs);
    if (self->wanted_outcome)
        return g_strdup(_("Looking for the same outcome with fewer switches…"));
    if (is_busy(self))
        return g_strdup_printf(_("%s of %s runs"), runs, all);
    return summary->runs ? explore_conclusion(summary) : g_strdup("");
}

static void update(ExplorePane *self)
{
    const ExploreSummary *summary = OR_EMPTY(ExploreSummary, self->summary);
    const Program *program = self->context->program;
    g_autofree char *status = status_text(self);
    outcome_list_show(self->list, summary, self->opened);
    gtk_label_set_text(self->status, status);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->status), *status ? status : NULL);
    gtk_widget_set_opacity(self->progress, is_busy(self) && !self->wanted_outcome);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress),
                                  (double)summary->runs / (double)MAX(self->wanted_runs, 1));
    gtk_button_set_label(self->start, summary->runs ? _("Explore More") : _("Explore"));
    gtk_widget_set_visible(GTK_WIDGET(self->start), !is_busy(self));
    gtk_widget_set_visible(self->stop, is_busy(self));
    gtk_widget_set_visible(self->leave, !is_busy(self) && program &&
                                            launch_option_value(program->launch, SCHEDULE_PREFIX));
}

static void forget_outcomes(ExplorePane *self)
{
    g_clear_pointer(&self->explorer, explorer_drop);
    g_clear_pointer(&self->launch, launch_free);
    g_clear_pointer(&self->summary, message_unref);
    self->wanted_outcome = self->opened = 0;
    self->is_opening = false;
}

/* Opening a run */

static const Outcome *opened_outcome(const ExplorePane *self)
{
    return LIST_WITH_ID(OR_EMPTY(ExploreSummary, self->summary)->outcomes, self->opened);
}

static void open_outcome(ExplorePane *self, gint64 id)
{
    self->opened = id;
    const Outcome *outcome = opened_outcome(self);
    if (!outcome)
        return;
    Launch *launch = self->context->program->launch;
    const Launch *built = self->context->build->launch;
    self->lent_seed |= !launch->seeded;
    launch->seeded = true;
    launch->seed = self->launch->seed;
    if (self->launch->input && !built->input) {
        self->lent_input = true;
        launch->input = g_strdup(self->launch->input);
    }
    if (has_stale_reads(built) != has_stale_reads(self->launch))
        launch_set_option(launch, MEMORY_PREFIX,
                          has_stale_reads(self->launch) ? "weak" : "sequential");
    launch_set_option(launch, SCHEDULE_PREFIX, outcome->options.items[outcome->options.count - 1]);
    self->is_opening = self->context->may_run = true;
    context_request_restart(self->context);
}

static void on_leave_schedule(GSimpleAction *action, GVariant *unused, gpointer context)
{
    ExplorePane *self = pane_of(context);
    Launch *launch = self->context->program->launch;
    launch_set_option(launch, SCHEDULE_PREFIX, NULL);
    launch->seeded &= !self->lent_seed;
    if (self->lent_input)
        g_clear_pointer(&launch->input, g_free);
    context_request_restart(context);
}

static void on_open_outcome(GSimpleAction *action, GVariant *id, gpointer context)
{
    ExplorePane *self = pane_of(context);
    if (!self->explorer)
        return;
    self->wanted_outcome = g_variant_get_int64(id);
    if (is_busy(self))
        explorer_cancel(self->explorer);
    else
        explorer_reduce(self->explorer, self->wanted_outcome);
    update(self);
}

static void on_go_to_switch(GSimpleAction *action, GVariant *step, gpointer data)
{
    const WindowContext *context = data;
    g_autofree char *moment = g_strdup_printf("%" G_GINT64_FORMAT, g_variant_get_int64(step));
    if (player_get_session(context->player))
        player_visit(context->player, request_go(moment), NULL);
}

/* Exploring */

static void run_more(ExplorePane *self)
{
    self->wanted_runs = OR_EMPTY(ExploreSummary, self->summary)->runs + EXPLORE_DEFAULT_RUNS;
    explorer_run(self->explorer, self->wanted_runs);
    update(self);
}

static void on_answer(const char *id, gpointer data)
{
    ExplorePane *self = data;
    if (!self->explorer || is_busy(self))
        return;
    Exploration *exploration = explorer_get_exploration(self->explorer);
    if (g_str_equal(id, "allow")) {
        exploration_allow_effects(exploration);
    } else if (g_str_equal(id, "no-input")) {
        g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
        exploration_set_input(exploration, nothing);
        self->launch->input = g_strdup("/dev/null");
    } else {
        forget_outcomes(self);
        return;
    }
    run_more(self);
}

static void ask_about(ExplorePane *self, const GError *error)
{
    g_autofree char *effect =
        g_strdup_printf(_("%s. It has been stopped before that. If you go on, each of the runs "
                          "will do it again."),
                        error->message);
    const QuestionButton cancel = {"close", _("_Cancel"), ADW_RESPONSE_DEFAULT};
    const Question questions[] = {
        [EXPLORE_ERROR_SIDE_EFFECT] = {_("Repeat This in Every Run?"),
                                       effect,
                                       {cancel, {"allow", _("_Allow"), ADW_RESPONSE_DESTRUCTIVE}}},
        [EXPLORE_ERROR_INPUT] = {_("The Program Reads Input"),
                                 _("Every run gets what you have typed into the console. Run the "
                                   "program and type its input first, or choose an input file in "
                                   "Run Options."),
                                 {cancel,
                                  {"no-input", _("_Explore Without Input"), ADW_RESPONSE_DEFAULT}}},
    };
    question_ask(GTK_WINDOW(self->context->window), &questions[error->code], on_answer, self, NULL);
}

static void on_progressed(const ExploreSummary *summary, gpointer data)
{
    ExplorePane *self = data;
    MESSAGE_REPLACE(&self->summary, summary);
    update(self);
}

static void on_finished(const ExploreSummary *summary, gint64 reduced, const GError *error,
                        gpointer data)
{
    ExplorePane *self = data;
    gint64 wanted = self->wanted_outcome;
    MESSAGE_REPLACE(&self->summary, summary);
    if (error || wanted == reduced)
        self->wanted_outcome = 0;
    if (error && error->domain == EXPLORE_ERROR)
        ask_about(self, error);
    else if (error)
        window_warn(self->context->window, error->message);
    else if (wanted && wanted == reduced)
        open_outcome(self, wanted);
    else if (wanted)
        explorer_reduce(self->explorer, wanted);
    update(self);
}

/* What was typed goes into a file, so that the run which is opened reads it in the same way. */
static bool take_typed_input(WindowContext *context, Launch *launch, GError **error)
{
    Session *session = player_get_session(context->player);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(0, g_free, true);
    if (session)
        resume_list_input(session, lines);
    g_autofree char *text =
        lines->len ? g_strjoinv("", (char **)lines->pdata) : script_typed_text(launch->script);
    if (launch->input || !*text)
        return true;
    launch->input = redirected_input_store(text, strlen(text), error);
    return launch->input != NULL;
}

static void start_exploring(ExplorePane *self)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Launch) launch = launch_copy(self->context->build->launch);
    if (!take_typed_input(self->context, launch, &error)) {
        window_warn(self->context->window, error->message);
        return;
    }
    launch->seed = launch->seeded ? launch->seed : EXPLORE_DEFAULT_SEED;
    launch->seeded = true;
    launch_set_option(launch, MEMORY_PREFIX,
                      gtk_check_button_get_active(self->stale_reads) ? "weak" : NULL);
    if (self->explorer && g_strcmp0(launch->input, self->launch->input) != 0 && launch->input)
        forget_outcomes(self);
    if (!self->explorer) {
        g_autofree char *engine = paths_locate(PATH_ENGINE);
        self->explorer = explorer_new(exploration_new(engine, launch),
                                      (ExplorerOwner){on_progressed, on_finished}, self);
        self->launch = g_steal_pointer(&launch);
    }
    run_more(self);
}

static void on_explore(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    ExplorePane *self = pane_of(context);
    if (!context->build || is_busy(self))
        return;
    window_show_pane(context->window, PANE_NAME);
    if (player_get_session(context->player) && !editor_is_ahead_of_run(context->editor)) {
        start_exploring(self);
        return;
    }
    self->starts_after_build = true;
    context_request_restart(context);
}

static void on_stop(GSimpleAction *action, GVariant *unused, gpointer context)
{
    if (pane_of(context)->explorer)
        explorer_cancel(pane_of(context)->explorer);
}

static void on_stale_reads_toggled(ExplorePane *self)
{
    if (!self->launch ||
        has_stale_reads(self->launch) == gtk_check_button_get_active(self->stale_reads))
        return;
    forget_outcomes(self);
    update(self);
}

/* Restarts */

void explore_pane_note_build(WindowContext *context)
{
    ExplorePane *self = pane_of(context);
    Launch *launch = context->build->launch;
    if (self->launch) {
        g_auto(GStrv) explored = describe_program(self->launch, self->launch);
        g_auto(GStrv) built = context->build->error ? NULL : describe_program(launch, self->launch);
        if (!built || !g_strv_equal((const char *const *)explored, (const char *const *)built))
            forget_outcomes(self);
    }
    const char *schedule = launch_option_value(context->program->launch, SCHEDULE_PREFIX);
    const Outcome *outcome = opened_outcome(self);
    if (!outcome || g_strcmp0(schedule, outcome->options.items[outcome->options.count - 1]) != 0)
        self->opened = 0;
    if (!schedule)
        self->lent_seed = self->lent_input = false;
    /* A lesson's Step and Hold belong to its own run. */
    if (self->opened)
        MESSAGE_REPLACE(&launch->script, NULL);
    if (!self->explorer && has_stale_reads(launch))
        gtk_check_button_set_active(self->stale_reads, true);
    self->starts_after_build &= !context->build->error;
    update(self);
}

bool explore_pane_take_run(WindowContext *context)
{
    ExplorePane *self = pane_of(context);
    const Outcome *outcome = self->is_opening ? opened_outcome(self) : NULL;
    if (self->starts_after_build && !is_busy(self))
        start_exploring(self);
    self->is_opening = self->starts_after_build = false;
    if (!outcome)
        return false;
    player_visit(context->player, request_go(outcome->moment), NULL);
    window_open_page(context->window, "threads");
    return true;
}

/* The tab appears with the Threads page, so that it is not in a beginner's way before then. */
static void on_page_changed(WindowContext *context, GParamSpec *unused, GAction *action)
{
    g_autoptr(GVariant) page = g_action_get_state(action);
    if (g_str_equal(g_variant_get_string(page, NULL), "threads"))
        window_offer_pane(context->window, PANE_NAME);
}

static void pane_free(gpointer self)
{
    forget_outcomes(self);
    g_free(self);
}

void explore_pane_init(WindowContext *context)
{
    static const GActionEntry actions[] = {
        {.name = "explore", .activate = on_explore},
        {.name = "stop-exploring", .activate = on_stop},
        {.name = "open-outcome", .activate = on_open_outcome, .parameter_type = "x"},
        {.name = "go-to-switch", .activate = on_go_to_switch, .parameter_type = "x"},
        {.name = "leave-schedule", .activate = on_leave_schedule},
    };
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/org/jvmscope/Jvmscope/explore-pane.ui");
    ExplorePane *self = g_new(ExplorePane, 1);
#define PART(name) .name = (void *)gtk_builder_get_object(builder, #name)
    *self = (ExplorePane){context,     PART(pane), PART(stop),   PART(leave),      PART(progress),
                          PART(start), PART(list), PART(status), PART(stale_reads)};
#undef PART
    g_object_set_data_full(G_OBJECT(context), "explore-pane", self, pane_free);
    context_add_actions(context, actions, G_N_ELEMENTS(actions));
    g_signal_connect_swapped(self->stale_reads, "toggled", G_CALLBACK(on_stale_reads_toggled),
                             self);
    g_signal_connect_object(g_action_map_lookup_action(G_ACTION_MAP(context->window), "page"),
                            "notify::state", G_CALLBACK(on_page_changed), context,
                            G_CONNECT_SWAPPED);
    window_add_pane(context->window, PANE_NAME, _("Explore"), self->pane);
    update(self);
}
