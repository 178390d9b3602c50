/* What to run, and with what: the chooser, the ▶ in the margin, the options that a comment
 * suggests, and trust. Each changes the program and then asks the window to restart. */
#include "app/desktop/workbench.h"

#include "app/desktop/launching/choices.h"
#include "app/desktop/launching/redirected_input.h"
#include "app/desktop/launching/trust.h"
#include "app/program/folder.h"
#include "app/program/vm_args.h"

enum {
    MARGIN_DELAY = 150
};

struct Starting {
    guint margin_timer;
    GStrv offered; /* a comment's options, on offer in the editor */
    GStrv taken;   /* those that the user took, which belong to the method that they were for */
};

static void restart(Workbench *bench)
{
    g_action_group_activate_action(G_ACTION_GROUP(bench->window), "restart", NULL);
}

/* Only the user's own files can be run from, not the JDK's sources. */
static GPtrArray *runnables_in(Workbench *bench, const char *path)
{
    bool is_own = path && g_path_is_absolute(path) && g_str_has_suffix(path, ".java");
    g_autofree char *text = is_own ? editor_get_text(bench->editor, path) : NULL;
    return runnables_find(text ?: "", path ?: "");
}

/* A comment's options */

static bool has_options(const Launch *launch, GStrv words)
{
    g_autoptr(Launch) wanted = launch_parse((const char *const *)words, NULL);
    g_auto(GStrv) needed = launch_to_argv(wanted, ""), given = launch_to_argv(launch, "");
    for (char **word = needed; *word; word++)
        if (!g_strv_contains((const char *const *)given, *word))
            return false;
    return true;
}

/* A file may have a comment for each of its methods. For main, the first speaks for the file. */
static VmArgs *find_comment(Workbench *bench)
{
    const char *name = bench->build->main_name;
    g_autofree char *class = g_strndup(name, strcspn(name, "#"));
    const char *path = g_hash_table_lookup(bench->build->sources, class);
    g_autofree char *text =
        path && files_load(bench, path) ? editor_get_text(bench->editor, path) : NULL;
    g_autoptr(GPtrArray) runnables = runnables_in(bench, path);
    int line = 0;
    for (guint i = 0; i < runnables->len && strchr(name, '#'); i++)
        if (g_str_equal(((Runnable *)runnables->pdata[i])->name, name))
            line = ((Runnable *)runnables->pdata[i])->line;
    return text ? vm_args_find(text, line) : NULL;
}

void starting_offer_options(Workbench *bench)
{
    Starting *starting = bench->starting;
    g_clear_pointer(&starting->offered, g_strfreev);
    editor_set_offer(bench->editor, NULL);
    g_autoptr(VmArgs) args =
        bench->build->main_name && !workbench_plays_lesson(bench) ? find_comment(bench) : NULL;
    if (!args || has_options(bench->program->launch, args->safe))
        return;
    g_autofree char *safe = g_strjoinv(" ", args->safe), *refused = g_strjoinv(" ", args->refused);
    g_autofree char *text =
        *refused ? g_strdup_printf(_("A comment suggests %s (it may not give %s)"), safe, refused)
                 : g_strdup_printf(_("A comment suggests %s"), safe);
    editor_set_offer(bench->editor, text);
    starting->offered = g_steal_pointer(&args->safe);
}

static void drop_taken_options(Workbench *bench)
{
    g_auto(GStrv) taken = g_steal_pointer(&bench->starting->taken);
    GPtrArray *options = bench->program->launch->options;
    guint index;
    for (char **word = taken; word && *word; word++)
        if (g_ptr_array_find_with_equal_func(options, *word, g_str_equal, &index))
            g_ptr_array_remove_index(options, index);
}

static void on_take_options(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    if (!bench->starting->offered)
        return;
    drop_taken_options(bench);
    char **word = bench->starting->taken = g_steal_pointer(&bench->starting->offered);
    while (*word)
        word += launch_take_option(bench->program->launch, (const char *const *)word, NULL);
    editor_set_offer(bench->editor, NULL);
    restart(bench);
}

/* Choosing */

static bool is_running(const Workbench *bench, const Choice *choice)
{
    const char *name = bench->build->main_name, *place_end = strrchr(choice->title, ':');
    if (g_strcmp0(name, place_end ? place_end + 1 : choice->title) != 0)
        return false;
    g_autofree char *class = g_strndup(name, strcspn(name, "#"));
    return g_strcmp0(g_hash_table_lookup(bench->build->sources, class), choice->path) == 0;
}

static void run_choice(const Choice *choice, gpointer data)
{
    Workbench *bench = data;
    if (!bench->build)
        return;
    if (!is_running(bench, choice))
        drop_taken_options(bench);
    program_set_main(bench->program, choice->value);
    editor_show(bench->editor, choice->path);
    restart(bench);
}

static GPtrArray *list_choices(Workbench *bench)
{
    const char *shown = editor_get_shown(bench->editor);
    g_autoptr(GPtrArray) runnables = runnables_in(bench, shown);
    return choices_list(bench->build, runnables, shown);
}

bool starting_has_choices(Workbench *bench)
{
    g_autoptr(GPtrArray) choices = list_choices(bench);
    return choices->len > 0;
}

static void on_choose(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    if (!bench->build)
        return;
    g_autoptr(GPtrArray) choices = list_choices(bench);
    guint current = 0;
    for (guint i = 0; i < choices->len; i++)
        if (is_running(bench, choices->pdata[i]))
            current = i;
    entry_chooser_open(GTK_WINDOW(bench->window), choices, current, run_choice, bench);
}

static void run_at_line(Workbench *bench, int line)
{
    const char *shown = editor_get_shown(bench->editor);
    g_autoptr(GPtrArray) runnables = runnables_in(bench, shown);
    const Runnable *runnable = runnables_at(runnables, line);
    if (!runnable || !bench->build) {
        on_choose(NULL, NULL, bench);
        return;
    }
    Choice *choice = choice_of_runnable(runnable, shown, bench->build);
    run_choice(choice, bench);
    choice_free(choice);
}

static void on_run_at_cursor(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    run_at_line(bench, editor_get_cursor_line(bench->editor));
}

static void update_margin(gpointer data)
{
    Workbench *bench = data;
    bench->starting->margin_timer = 0;
    g_autoptr(GPtrArray) runnables = runnables_in(bench, editor_get_shown(bench->editor));
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < runnables->len; i++)
        g_array_append_val(lines, ((Runnable *)runnables->pdata[i])->line);
    editor_set_runnable_lines(bench->editor, lines);
}

static void update_margin_soon(Workbench *bench)
{
    g_clear_handle_id(&bench->starting->margin_timer, g_source_remove);
    bench->starting->margin_timer = g_timeout_add_once(MARGIN_DELAY, update_margin, bench);
}

/* Trust */

/* A lesson is trusted only for as long as it is open: another may be saved under its name. */
static const char *trusted_path(const Workbench *bench)
{
    const char *opened = bench->program->launch->program;
    if (workbench_plays_lesson(bench))
        return NULL;
    return bench->build->root && !folder_exists(opened) ? bench->build->root : opened;
}

void starting_recall_trust(Workbench *bench)
{
    if (trusted_path(bench) && trust_is_remembered(bench->settings, trusted_path(bench)))
        bench->program->trusts = true;
}

void starting_remember_trust(Workbench *bench, bool trusts)
{
    if (bench->build && trusted_path(bench))
        trust_remember(bench->settings, trusted_path(bench), trusts);
}

static void on_trusted(gpointer data)
{
    Workbench *bench = data;
    starting_remember_trust(bench, bench->program->trusts = true);
    restart(bench);
}

static void on_trust(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    if (bench->build)
        trust_ask(GTK_WINDOW(bench->window), trusted_path(bench) ?: bench->program->launch->program,
                  on_trusted, bench);
}

/* The shell's input */

static void on_input_found(const char *path, gpointer data)
{
    Workbench *bench = data;
    if (bench->program->launch->input || bench->program->runs_in_root)
        return;
    bench->program->launch->input = g_strdup(path);
    if (!workbench_awaits_start(bench))
        restart(bench);
}

void starting_take_shell_input(Workbench *bench)
{
    redirected_input_find(bench->lifetime, on_input_found, bench);
}

void starting_reset(Workbench *bench)
{
    g_clear_pointer(&bench->starting->offered, g_strfreev);
    g_clear_pointer(&bench->starting->taken, g_strfreev);
}

void starting_free(Workbench *bench)
{
    starting_reset(bench);
    g_clear_handle_id(&bench->starting->margin_timer, g_source_remove);
    g_free(bench->starting);
}

void starting_init(Workbench *bench)
{
    static const GActionEntry actions[] = {
        {.name = "choose-entry-point", .activate = on_choose},
        {.name = "run-at-cursor", .activate = on_run_at_cursor},
        {.name = "take-options", .activate = on_take_options},
        {.name = "trust", .activate = on_trust},
    };
    bench->starting = g_new0(Starting, 1);
    workbench_add_actions(bench, actions, G_N_ELEMENTS(actions));
    g_signal_connect_swapped(bench->editor, "changed", G_CALLBACK(update_margin_soon), bench);
    g_signal_connect_swapped(bench->editor, "run", G_CALLBACK(run_at_line), bench);
}
