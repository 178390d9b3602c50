#include "app/desktop/running/run_target.h"

#include "app/desktop/launching/choices.h"
#include "app/desktop/launching/redirected_input.h"
#include "app/desktop/launching/trust.h"
#include "app/program/folder.h"
#include "app/program/vm_args.h"

enum {
    MARGIN_DELAY = 150
};

typedef struct {
    guint margin_timer;
    GStrv offered; /* a comment's options, on offer in the editor */
    GStrv taken;   /* those that the user took, which belong to the method that they were for */
} RunTarget;

static RunTarget *target_of(WindowContext *context)
{
    return g_object_get_data(G_OBJECT(context), "target");
}

static void restart(WindowContext *context)
{
    g_action_group_activate_action(G_ACTION_GROUP(context->window), "restart", NULL);
}

/* Only the user's own files can be run from, not the JDK's sources. */
static GPtrArray *runnables_in(WindowContext *context, const char *path)
{
    bool is_own = path && g_path_is_absolute(path) && g_str_has_suffix(path, ".java");
    g_autofree char *text = is_own ? editor_get_text(context->editor, path) : NULL;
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
static VmArgs *find_comment(WindowContext *context)
{
    const char *name = context->build->main_name;
    g_autofree char *class = g_strndup(name, strcspn(name, "#"));
    const char *path = g_hash_table_lookup(context->build->sources, class);
    g_autofree char *text =
        path && context_load_file(context, path) ? editor_get_text(context->editor, path) : NULL;
    g_autoptr(GPtrArray) runnables = runnables_in(context, path);
    int line = 0;
    for (guint i = 0; i < runnables->len && strchr(name, '#'); i++)
        if (g_str_equal(((Runnable *)runnables->pdata[i])->name, name))
            line = ((Runnable *)runnables->pdata[i])->line;
    return text ? vm_args_find(text, line) : NULL;
}

void run_target_offer_options(WindowContext *context)
{
    RunTarget *target = target_of(context);
    g_clear_pointer(&target->offered, g_strfreev);
    editor_set_offer(context->editor, NULL);
    g_autoptr(VmArgs) args =
        context->build->main_name && !context_plays_lesson(context) ? find_comment(context) : NULL;
    if (!args || has_options(context->program->launch, args->safe))
        return;
    g_autofree char *safe = g_strjoinv(" ", args->safe), *refused = g_strjoinv(" ", args->refused);
    g_autofree char *text =
        *refused ? g_strdup_printf(_("A comment suggests %s (it may not give %s)"), safe, refused)
                 : g_strdup_printf(_("A comment suggests %s"), safe);
    editor_set_offer(context->editor, text);
    target->offered = g_steal_pointer(&args->safe);
}

static void drop_taken_options(WindowContext *context)
{
    g_auto(GStrv) taken = g_steal_pointer(&target_of(context)->taken);
    GPtrArray *options = context->program->launch->options;
    guint index;
    for (char **word = taken; word && *word; word++)
        if (g_ptr_array_find_with_equal_func(options, *word, g_str_equal, &index))
            g_ptr_array_remove_index(options, index);
}

static void on_take_options(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    if (!target_of(context)->offered)
        return;
    drop_taken_options(context);
    char **word = target_of(context)->taken = g_steal_pointer(&target_of(context)->offered);
    while (*word)
        word += launch_take_option(context->program->launch, (const char *const *)word, NULL);
    editor_set_offer(context->editor, NULL);
    restart(context);
}

/* Choosing */

static bool is_running(const WindowContext *context, const Choice *choice)
{
    const char *name = context->build->main_name, *place_end = strrchr(choice->title, ':');
    if (g_strcmp0(name, place_end ? place_end + 1 : choice->title) != 0)
        return false;
    g_autofree char *class = g_strndup(name, strcspn(name, "#"));
    return g_strcmp0(g_hash_table_lookup(context->build->sources, class), choice->path) == 0;
}

static void run_choice(const Choice *choice, gpointer data)
{
    WindowContext *context = data;
    if (!context->build)
        return;
    if (!is_running(context, choice))
        drop_taken_options(context);
    program_set_main(context->program, choice->value);
    editor_show(context->editor, choice->path);
    restart(context);
}

static GPtrArray *list_choices(WindowContext *context)
{
    const char *shown = editor_get_shown(context->editor);
    g_autoptr(GPtrArray) runnables = runnables_in(context, shown);
    return choices_list(context->build, runnables, shown);
}

bool run_target_has_choices(WindowContext *context)
{
    g_autoptr(GPtrArray) choices = list_choices(context);
    return choices->len > 0;
}

static void on_choose(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    if (!context->build)
        return;
    g_autoptr(GPtrArray) choices = list_choices(context);
    guint current = 0;
    for (guint i = 0; i < choices->len; i++)
        if (is_running(context, choices->pdata[i]))
            current = i;
    entry_chooser_open(GTK_WINDOW(context->window), NULL, choices, current, run_choice, context);
}

static void run_at_line(WindowContext *context, int line)
{
    const char *shown = editor_get_shown(context->editor);
    g_autoptr(GPtrArray) runnables = runnables_in(context, shown);
    const Runnable *runnable = runnables_at(runnables, line);
    if (!runnable || !context->build) {
        on_choose(NULL, NULL, context);
        return;
    }
    Choice *choice = choice_of_runnable(runnable, shown, context->build);
    run_choice(choice, context);
    choice_free(choice);
}

static void on_run_at_cursor(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    run_at_line(context, editor_get_cursor_line(context->editor));
}

/* An expression as the program */

static void on_expression_given(AdwMessageDialog *dialog, const char *response, gpointer data)
{
    WindowContext *context = data;
    GtkEditable *entry = GTK_EDITABLE(adw_message_dialog_get_extra_child(dialog));
    g_autofree char *expression = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
    const char *class = g_object_get_data(G_OBJECT(dialog), "class");
    g_autofree char *name = g_strdup_printf("%s#(%s)", class, expression);
    if (!*expression)
        return;
    drop_taken_options(context);
    program_set_main(context->program, name);
    restart(context);
}

/* The first class of the file on show, as --main names it; or NULL. */
static char *shown_class(WindowContext *context)
{
    const char *path = editor_get_shown(context->editor);
    g_autofree char *text =
        path && g_path_is_absolute(path) ? editor_get_text(context->editor, path) : NULL;
    g_autoptr(Outline) outline = text ? outline_parse(text, path) : NULL;
    if (outline && outline->classes->len > 0)
        return g_strconcat(path, ":", ((OutlineClass *)outline->classes->pdata[0])->name, NULL);
    const char *running = context->build ? context->build->main_name : NULL;
    return running ? g_strndup(running, strcspn(running, "#")) : NULL;
}

static void on_run_expression(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    char *class = context->build ? shown_class(context) : NULL;
    if (!class)
        return;
    const char *last = context->program->main_method;
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "activates-default", TRUE, "placeholder-text",
                                    "new Counter().next()", NULL);
    if (last && last[0] == '(') {
        g_autofree char *unwrapped = g_strndup(last + 1, MAX(strlen(last), 2) - 2);
        gtk_editable_set_text(GTK_EDITABLE(entry), unwrapped);
    }
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Run an Expression"), -1);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(context->window), _("Run an Expression"),
                               _("It becomes the program, so that you can step through it.")));
    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "run", _("_Run"), NULL);
    adw_message_dialog_set_default_response(dialog, "run");
    adw_message_dialog_set_extra_child(dialog, entry);
    g_object_set_data_full(G_OBJECT(dialog), "class", class, g_free);
    g_signal_connect(dialog, "response::run", G_CALLBACK(on_expression_given), context);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(entry);
}

/* The margin */

static void update_margin(gpointer data)
{
    WindowContext *context = data;
    target_of(context)->margin_timer = 0;
    g_autoptr(GPtrArray) runnables = runnables_in(context, editor_get_shown(context->editor));
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < runnables->len; i++)
        g_array_append_val(lines, ((Runnable *)runnables->pdata[i])->line);
    editor_set_runnable_lines(context->editor, lines);
}

static void update_margin_soon(WindowContext *context)
{
    g_clear_handle_id(&target_of(context)->margin_timer, g_source_remove);
    target_of(context)->margin_timer = g_timeout_add_once(MARGIN_DELAY, update_margin, context);
}

/* Trust */

/* A lesson is trusted only for as long as it is open: another may be saved under its name. */
static const char *trusted_path(const WindowContext *context)
{
    const char *opened = context->program->launch->program;
    if (context_plays_lesson(context))
        return NULL;
    return context->build->root && !folder_exists(opened) ? context->build->root : opened;
}

void run_target_recall_trust(WindowContext *context)
{
    if (trusted_path(context) && trust_is_remembered(context->settings, trusted_path(context)))
        context->program->trusts = true;
}

void run_target_remember_trust(WindowContext *context, bool trusts)
{
    if (context->build && trusted_path(context))
        trust_remember(context->settings, trusted_path(context), trusts);
}

static void on_trusted(gpointer data)
{
    WindowContext *context = data;
    run_target_remember_trust(context, context->program->trusts = true);
    restart(context);
}

static void on_trust(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    if (context->build)
        trust_ask(GTK_WINDOW(context->window),
                  trusted_path(context) ?: context->program->launch->program, on_trusted, context);
}

/* The shell's input */

static void on_input_found(const char *path, gpointer data)
{
    WindowContext *context = data;
    if (context->program->launch->input || context->program->runs_in_root)
        return;
    context->program->launch->input = g_strdup(path);
    if (!context_awaits_start(context))
        restart(context);
}

void run_target_take_shell_input(WindowContext *context)
{
    redirected_input_find(context->lifetime, on_input_found, context);
}

void run_target_reset(WindowContext *context)
{
    g_clear_pointer(&target_of(context)->offered, g_strfreev);
    g_clear_pointer(&target_of(context)->taken, g_strfreev);
}

static void target_free(gpointer data)
{
    g_autofree RunTarget *target = data;
    g_strfreev(target->offered);
    g_strfreev(target->taken);
    g_clear_handle_id(&target->margin_timer, g_source_remove);
}

void run_target_init(WindowContext *context)
{
    static const GActionEntry actions[] = {
        {.name = "choose-entry-point", .activate = on_choose},
        {.name = "run-at-cursor", .activate = on_run_at_cursor},
        {.name = "run-expression", .activate = on_run_expression},
        {.name = "take-options", .activate = on_take_options},
        {.name = "trust", .activate = on_trust},
    };
    g_object_set_data_full(G_OBJECT(context), "target", g_new0(RunTarget, 1), target_free);
    context_add_actions(context, actions, G_N_ELEMENTS(actions));
    g_signal_connect_swapped(context->editor, "changed", G_CALLBACK(update_margin_soon), context);
    g_signal_connect_swapped(context->editor, "run", G_CALLBACK(run_at_line), context);
}
