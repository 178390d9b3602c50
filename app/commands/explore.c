#include "app/commands/commands.h"
#include "app/commands/json.h"
#include "app/program/paths.h"
#include "engine/protocol/schedule.h"
#include "engine/session/explore/exploration.h"

#include <gio/gunixinputstream.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <signal.h>

enum {
    /* Reducing may take as many runs as exploring did, and this many more. */
    EXTRA_REDUCTION_RUNS = 50,
    EXIT_INTERRUPTED = 128 + SIGINT,
};

static bool parse_count(const char *option, const char *text, gint64 *count, GError **error)
{
    if (!text || g_ascii_string_to_signed(text, 10, 1, G_MAXINT64 / 2, count, NULL))
        return true;
    g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_USAGE, _("“%s” is not a valid value for %s"),
                text, option);
    return false;
}

static gboolean on_interrupt(gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
    return G_SOURCE_CONTINUE;
}

static gpointer watch_for_interrupt(gpointer cancellable)
{
    while (!g_cancellable_is_cancelled(cancellable))
        g_main_context_iteration(NULL, true);
    return NULL;
}

static void show_progress(Exploration *exploration, gpointer runs)
{
    g_autoptr(ExploreSummary) summary = exploration_summary(exploration, 0);
    g_printerr("\r%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT, summary->runs, *(gint64 *)runs);
}

/* Standard input is read only if the program wants it, since it may never end. */
static bool read_input(Exploration *exploration, GCancellable *cancellable, GError **error)
{
    if (isatty(STDIN_FILENO))
        g_printerr("jvmscope: %s\n", _("Type the input for all runs, and then Ctrl+D."));
    g_autoptr(GInputStream) stream = g_unix_input_stream_new(STDIN_FILENO, false);
    return exploration_read_input(exploration, stream, cancellable, error);
}

static bool explore(Exploration *exploration, gint64 runs, GCancellable *cancellable,
                    GError **error)
{
    ExploreProgress progress = isatty(STDERR_FILENO) ? show_progress : NULL;
    bool is_done = exploration_run(exploration, runs, progress, &runs, cancellable, error);
    if (g_error_matches(*error, EXPLORE_ERROR, EXPLORE_ERROR_INPUT)) {
        g_clear_error(error);
        is_done = read_input(exploration, cancellable, error) &&
                  exploration_run(exploration, runs, progress, &runs, cancellable, error);
    }
    is_done = is_done &&
              exploration_reduce(exploration, 0, runs + EXTRA_REDUCTION_RUNS, cancellable, error);
    if (progress)
        g_printerr("\r\033[K");
    return is_done;
}

/* It says what was tried, and never that the program is right. */
static void print_conclusion(const ExploreSummary *summary)
{
    g_autofree char *text =
        summary->has_no_threads
            ? g_strdup(_("The program started no thread, so there was only one schedule to try."))
            : g_strdup_printf(_("Runs: %ld. Different outcomes: %ld. Other schedules may give "
                                "others."),
                              (long)summary->runs, (long)summary->different);
    g_printerr("jvmscope: %s\n", text);
    bool has_endless = false;
    FOR_EACH_ITEM(outcome, summary->outcomes)
        has_endless |= outcome->ending == ENDING_ENDLESS;
    if (has_endless)
        g_printerr("jvmscope: %s\n", _("Some runs were stopped as endless. If they are only long, "
                                       "give a larger limit with --max-steps."));
    g_autofree char *omitted = g_strdup_printf(_("Runs with further outcomes, not listed: %ld."),
                                               (long)summary->omitted_runs);
    if (summary->omitted_runs)
        g_printerr("jvmscope: %s\n", omitted);
}

/* The options that the user gave, but for those which each outcome has its own of. */
static GStrv given_options(const Program *given)
{
    g_autoptr(Program) program = program_copy(given);
    Launch *launch = program->launch;
    launch->kind = LAUNCH_NOTHING;
    launch->seeded = false;
    g_clear_pointer(&launch->program, g_free);
    g_ptr_array_set_size(launch->arguments, 0);
    launch_set_option(launch, SCHEDULE_PREFIX, NULL);

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (launch->jdk)
        g_strv_builder_add_many(words, "--jdk", launch->jdk, NULL);
    if (program->trusts)
        g_strv_builder_add(words, "--trust");
    g_auto(GStrv) rest = options_to_words(program);
    g_strv_builder_addv(words, (const char **)rest);
    return g_strv_builder_end(words);
}

static void write_outcome(JsonLines *lines, Outcome outcome, GStrv given)
{
    g_auto(Arena) arena = {0};
    TextList own = outcome.options;
    outcome.options = (TextList){0};
    for (char **word = given; *word; word++)
        LIST_ADD(&arena, outcome.options, arena_adopt(&arena, g_utf8_make_valid(*word, -1)));
    FOR_EACH_ITEM(word, own)
        LIST_ADD(&arena, outcome.options, *word);
    json_lines_write(lines, SCHEMA_OF(Outcome), &outcome);
}

static int print_outcomes(const Exploration *exploration, const Program *program, JsonLines *lines,
                          int status)
{
    g_auto(GStrv) given = given_options(program);
    g_autoptr(GError) error = NULL;
    g_autoptr(ExploreSummary) summary = exploration_summary(exploration, G_MAXUINT);
    FOR_EACH_ITEM(outcome, summary->outcomes)
        write_outcome(lines, *outcome, given);
    if (!json_lines_finish(lines, &error))
        return command_fail(error);
    print_conclusion(summary);
    return status;
}

static int refuse_effect(const GError *effect)
{
    g_autoptr(GError) error =
        g_error_new(EXPLORE_ERROR, EXPLORE_ERROR_SIDE_EFFECT,
                    _("%s, and every run would do so again. Use --allow-effects to let them."),
                    effect->message);
    return command_fail(error);
}

int command_explore(const char *const *words)
{
    const char *output = NULL, *runs_text = NULL, *steps_text = NULL, *allows_effects = NULL;
    const CommandOption own[] = {{"-o", &output},
                                 {"--runs", &runs_text},
                                 {"--max-steps", &steps_text},
                                 {"--allow-effects?", &allows_effects},
                                 {NULL, NULL}};
    gint64 runs = EXPLORE_DEFAULT_RUNS, max_steps = 0;
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = options_parse(words, own, &error);
    bool is_valid = program && parse_count("--runs", runs_text, &runs, &error) &&
                    parse_count("--max-steps", steps_text, &max_steps, &error);
    g_autoptr(Build) build = is_valid ? command_build(program, &error) : NULL;
    /* A file that cannot be written is better refused before the search than after it. */
    g_autoptr(JsonLines) lines = json_lines_new(output);
    if (!build || !json_lines_finish(lines, &error))
        return command_fail(error);

    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(Exploration) exploration = exploration_new(engine, build->launch);
    exploration_limit_steps(exploration, max_steps);
    if (allows_effects)
        exploration_allow_effects(exploration);

    /* Ctrl+C ends the search, and still prints what it has found. */
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    guint interrupt = g_unix_signal_add(SIGINT, on_interrupt, cancellable);
    GThread *watcher = g_thread_new("interrupt", watch_for_interrupt, cancellable);
    bool is_done = explore(exploration, runs, cancellable, &error);
    g_cancellable_cancel(cancellable);
    g_main_context_wakeup(NULL);
    g_thread_join(watcher);
    g_source_remove(interrupt);

    if (is_done || g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return print_outcomes(exploration, program, lines,
                              is_done ? EXIT_SUCCESS : EXIT_INTERRUPTED);
    return error->domain == EXPLORE_ERROR ? refuse_effect(error) : command_fail(error);
}
