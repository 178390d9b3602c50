#include "app/desktop/actions/run_options.h"

#include "app/desktop/actions/files.h"
#include "app/desktop/dialogs/form.h"
#include "app/desktop/running/run_target.h"
#include "app/desktop/running/runner.h"
#include "app/program/options.h"
#include "ui/widgets/chooser.h"
#include "ui/words/names.h"

#define BOOT_PATH "-Xbootclasspath/a:"
#define MEMORY "--memory="
#define WEAK_MEMORY MEMORY "weak"

/* A preset replaces the options that match its patterns. */
static const struct {
    const char *title, *options, *replaces;
} presets[] = {
    {N_("Tiny heap, 16 KB"), "-Xmx16k", "-Xm? -XX:SurvivorRatio"},
    {N_("Small heap, 1 MB"), "-Xmx1m", "-Xm? -XX:SurvivorRatio"},
    {N_("Textbook heap, 20 MB"), "-Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8",
     "-Xm? -XX:SurvivorRatio"},
    {N_("Print each collection"), "-verbose:gc", "-verbose:gc"},
    {N_("Small stack, 128 KB"), "-Xss128k", "-Xss"},
    {N_("Classroom JIT: compile after 20 calls"), "-XX:CompileThreshold=20",
     "-XX:CompileThreshold -Xint -Xcomp"},
    {N_("Interpreter only"), "-Xint", "-XX:CompileThreshold -Xint -Xcomp"},
};

static void append_word(GString *line, const char *word)
{
    g_autofree char *quoted =
        !*word || strpbrk(word, " \t\n'\"\\#") ? g_shell_quote(word) : g_strdup(word);
    g_string_append_printf(line, line->len ? " %s" : "%s", quoted);
}

static GStrv words_in(GtkBuilder *form, const char *id, GError **error)
{
    g_autofree char *line = form_get(form, id);
    GStrv words = NULL;
    if (!line)
        return g_new0(char *, 1);
    return g_shell_parse_argv(line, NULL, &words, error) ? words : NULL;
}

static bool is_replaced(const char *word, const char *patterns)
{
    g_auto(GStrv) prefixes = g_strsplit(patterns, " ", -1);
    for (char **prefix = prefixes; *prefix; prefix++) {
        g_autofree char *pattern = g_strconcat(*prefix, "*", NULL);
        if (g_pattern_match_simple(pattern, word) && !g_str_equal(word, "-Xmixed"))
            return true;
    }
    return false;
}

static void on_preset(GSimpleAction *action, GVariant *index, gpointer form)
{
    guint chosen = MIN(g_variant_get_uint32(index), G_N_ELEMENTS(presets) - 1);
    g_auto(GStrv) words = words_in(form, "options", NULL);
    g_autoptr(GString) line = g_string_new(presets[chosen].options);
    for (char **word = words; word && *word; word++)
        if (!is_replaced(*word, presets[chosen].replaces))
            append_word(line, *word);
    form_set(form, "options", line->str);
}

static void offer_presets(GtkBuilder *form)
{
    g_autoptr(GMenu) menu = g_menu_new();
    for (guint i = 0; i < G_N_ELEMENTS(presets); i++) {
        g_autoptr(GMenuItem) item = g_menu_item_new(_(presets[i].title), NULL);
        g_menu_item_set_action_and_target(item, "options.preset", "u", i);
        g_menu_append_item(menu, item);
    }
    gtk_menu_button_set_menu_model(form_field(form, "presets"), G_MENU_MODEL(menu));
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(
        G_ACTION_MAP(actions),
        &(GActionEntry){.name = "preset", .activate = on_preset, .parameter_type = "u"}, 1, form);
    gtk_widget_insert_action_group(form_field(form, "dialog"), "options", G_ACTION_GROUP(actions));
}

static void on_browsed(const char *path, gpointer row)
{
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    gtk_editable_set_text(row, valid);
}

static void browse_for_directory(GtkWidget *row)
{
    choose_file(GTK_WINDOW(gtk_widget_get_root(row)),
                (FileChoice){GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                             _("Choose the Working Directory"), NULL, NULL},
                on_browsed, row);
}

static void browse_for_input(GtkWidget *row)
{
    choose_file(GTK_WINDOW(gtk_widget_get_root(row)),
                (FileChoice){GTK_FILE_CHOOSER_ACTION_OPEN, _("Choose the Input File"), NULL, NULL},
                on_browsed, row);
}

static void offer_browsing(GtkBuilder *form)
{
    g_signal_connect_swapped(form_field(form, "browse_directory"), "clicked",
                             G_CALLBACK(browse_for_directory), form_field(form, "directory"));
    g_signal_connect_swapped(form_field(form, "browse_input"), "clicked",
                             G_CALLBACK(browse_for_input), form_field(form, "input"));
}

/* "Where is my file looked for?" is a beginner's first question about files. */
static void say_directory(GtkBuilder *form, const Build *build)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *folder = g_filename_display_name(build->launch->directory ?: here);
    g_autofree char *text = g_markup_printf_escaped(_("It now runs in %s"), folder);
    if (!build->error && !build->lesson)
        adw_preferences_group_set_description(form_field(form, "program"), text);
}

static void fill_choices(GtkBuilder *form, const WindowContext *context)
{
    gtk_string_list_append(form_field(form, "collectors"), _("Default"));
    for (guint i = 0; collector_names[i]; i++) {
        gtk_string_list_append(form_field(form, "collectors"), collector_title(collector_names[i]));
        if (g_strcmp0(context->program->launch->collector, collector_names[i]) == 0)
            adw_combo_row_set_selected(form_field(form, "collector"), i + 1);
    }
}

static void fill_fields(GtkBuilder *form, const Program *program)
{
    const Launch *launch = program->launch;
    g_autoptr(GString) options = g_string_new(NULL), arguments = g_string_new(NULL);
    for (guint i = 0, boot_paths = 0; i < launch->options->len; i++) {
        const char *option = launch->options->pdata[i];
        if (g_str_has_prefix(option, BOOT_PATH) && boot_paths++ == 0)
            form_set(form, "boot_path", option + strlen(BOOT_PATH));
        else if (g_str_has_prefix(option, MEMORY))
            gtk_switch_set_active(form_field(form, "stale_reads"),
                                  g_str_equal(option, WEAK_MEMORY));
        else
            append_word(options, option);
    }
    for (guint i = 0; i < launch->arguments->len; i++)
        append_word(arguments, launch->arguments->pdata[i]);
    g_autofree char *seed = g_strdup_printf("%" G_GINT64_FORMAT, (gint64)launch->seed);
    g_autofree char *release = g_strdup_printf("%d", program->release);
    form_set(form, "options", options->str);
    form_set(form, "arguments", arguments->str);
    form_set(form, "seed", launch->seeded ? seed : NULL);
    form_set(form, "directory", launch->directory);
    form_set(form, "input", launch->input);
    gtk_switch_set_active(form_field(form, "trust"), program->trusts);
    form_set(form, "class_path", launch->class_path);
    form_set(form, "ext_dir", launch->ext_dir);
    form_set(form, "release", program->release ? release : NULL);
    form_set(form, "encoding", program->encoding);
}

static GStrv command_line_of(GtkBuilder *form, GError **error)
{
    static const char *const valued[][2] = {{"seed", "--seed"},        {"directory", "--dir"},
                                            {"input", "--input"},      {"class_path", "-cp"},
                                            {"ext_dir", "--ext-dir"},  {"release", "--release"},
                                            {"encoding", "--encoding"}};
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    for (guint i = 0; i < G_N_ELEMENTS(valued); i++) {
        g_autofree char *value = form_get(form, valued[i][0]);
        if (value)
            g_strv_builder_add_many(line, valued[i][1], value, NULL);
    }
    g_autofree char *boot_path = form_get(form, "boot_path");
    g_autofree char *boot_option = g_strconcat(BOOT_PATH, boot_path, NULL);
    if (boot_path)
        g_strv_builder_add(line, boot_option);
    guint collector = adw_combo_row_get_selected(form_field(form, "collector"));
    if (collector > 0)
        g_strv_builder_add_many(line, "--gc", collector_names[collector - 1], NULL);
    if (gtk_switch_get_active(form_field(form, "stale_reads")))
        g_strv_builder_add(line, WEAK_MEMORY);
    if (gtk_switch_get_active(form_field(form, "trust")))
        g_strv_builder_add(line, "--trust");
    g_auto(GStrv) options = words_in(form, "options", error);
    if (!options)
        return NULL;
    g_strv_builder_addv(line, (const char **)options);
    return g_strv_builder_end(line);
}

static Program *program_of(GtkBuilder *form, const Program *old, GError **error)
{
    g_auto(GStrv) words = command_line_of(form, error);
    g_auto(GStrv) arguments = words ? words_in(form, "arguments", error) : NULL;
    g_autoptr(Program) program =
        arguments ? options_parse((const char *const *)words, NULL, error) : NULL;
    if (!program)
        return NULL;
    Launch *launch = program->launch;
    if (launch->kind != LAUNCH_NOTHING) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_USAGE, _("“%s” is not an option"),
                    launch->program);
        return NULL;
    }
    launch->kind = old->launch->kind;
    launch->program = g_strdup(old->launch->program);
    program->runs_in_root = old->runs_in_root;
    if (!program->main_class) {
        g_autofree char *chosen = program_get_main(old);
        program_set_main(program, chosen);
    }
    launch->jdk = launch->jdk ?: g_strdup(old->launch->jdk);
    if (launch->history == LAUNCH_DEFAULT_HISTORY)
        launch->history = old->launch->history;
    for (char **argument = arguments; *argument; argument++)
        g_ptr_array_add(launch->arguments, g_strdup(*argument));
    return g_steal_pointer(&program);
}

static void reopen(WindowContext *context, gpointer program)
{
    runner_open(context, program_copy(program));
}

static void run_with(GtkBuilder *form)
{
    WindowContext *context = form_data(form);
    g_autoptr(GError) error = NULL;
    Program *program = program_of(form, context->program, &error);
    if (!program) {
        form_complain(form, error->message);
        return;
    }
    form_close(form);
    if (program->trusts != context->program->trusts)
        run_target_remember_trust(context, program->trusts);
    if (g_strcmp0(program->encoding, context->program->encoding) != 0) {
        files_confirm_discard(context, reopen, program, (GDestroyNotify)program_free);
        return;
    }
    program_free(context->program);
    context->program = program;
    runner_restart(context);
}

static void on_run_options(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    if (!context->build)
        return;
    GtkBuilder *form = context_present(context, "run-options.ui");
    fill_choices(form, context);
    fill_fields(form, context->program);
    offer_presets(form);
    form_on_accept(form, run_with, context);
    offer_browsing(form);
    say_directory(form, context->build);
    gtk_widget_grab_focus(form_field(form, "arguments"));
}

static void on_run_with_stale_reads(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    if (!context->build)
        return;
    g_ptr_array_add(context->program->launch->options, g_strdup(WEAK_MEMORY));
    runner_restart(context);
}

void run_options_init(WindowContext *context)
{
    static const GActionEntry actions[] = {
        {.name = "run-options", .activate = on_run_options},
        {.name = "run-with-stale-reads", .activate = on_run_with_stale_reads},
    };
    context_add_actions(context, actions, G_N_ELEMENTS(actions));
}
