#include "app/application.h"

#include "app/bundle.h"
#include "app/commands/commands.h"
#include "app/desktop/actions/preferences.h"
#include "app/desktop/context/recovery.h"
#include "app/desktop/controller.h"
#include "app/desktop/running/run_target.h"
#include "app/desktop/running/runner.h"
#include "app/program/paths.h"

#define APPLICATION_ID "org.jvmscope.Jvmscope"

typedef struct {
    GSettings *settings;
    Program *program;
} Start;

static GSettings *open_settings(GError **error)
{
    g_autofree char *folder = paths_locate(PATH_SCHEMAS);
    g_autoptr(GSettingsSchemaSource) own =
        g_settings_schema_source_new_from_directory(folder, NULL, TRUE, error);
    g_autoptr(GSettingsSchema) schema =
        own ? g_settings_schema_source_lookup(own, APPLICATION_ID, FALSE) : NULL;
    if (own && !schema)
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE,
                    _("The settings schema is missing from %s"), folder);
    return schema ? g_settings_new_full(schema, NULL, NULL) : NULL;
}

/* With nothing named: a program whose edits a crash left unsaved, otherwise the example.
 * Returns whether it is the example. */
static bool choose_first_program(Program *program)
{
    char *unsaved = recovery_find_program();
    g_autofree char *examples = paths_locate(PATH_EXAMPLES);
    program->launch->kind = LAUNCH_CLASS;
    program->launch->program = unsaved ?: g_build_filename(examples, "Chain", "Chain.java", NULL);
    program->runs_in_root = !path_is_in_examples(program->launch->program);
    return !unsaved;
}

static void on_activate(GtkApplication *application, const Start *start)
{
    bool is_named = start->program->launch->kind != LAUNCH_NOTHING;
    bool is_example = !is_named && choose_first_program(start->program);
    g_autofree char *styles = paths_locate(PATH_STYLES);
    window_set_up(application, styles);
    bundle_locate_translations();
    preferences_apply_style(start->settings);
    WindowContext *context = controller_open_window(application, start->settings);
    runner_open(context, program_copy(start->program));
    if (is_named)
        run_target_take_shell_input(context);
    if (is_example && g_settings_get_boolean(start->settings, "first-start")) {
        g_action_group_activate_action(G_ACTION_GROUP(context->window), "lessons", NULL);
        g_settings_set_boolean(start->settings, "first-start", FALSE);
    }
    gtk_window_present(GTK_WINDOW(context->window));
}

int application_run(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = options_parse((const char *const *)argv + 1, NULL, &error);
    g_autoptr(GSettings) settings = program ? open_settings(&error) : NULL;
    if (!settings)
        return command_fail(error);

    g_set_prgname(APPLICATION_ID);
    g_set_application_name("jvmscope");
    /* The pictures are drawn by cairo anyway. OpenGL is slow to start, and GTK loads its large
     * drivers even for another renderer, unless it is told not to. */
    if (!g_getenv("GSK_RENDERER") && gtk_get_minor_version() >= 16)
        g_setenv("GDK_DISABLE", "gl,vulkan", FALSE);
    else if (!g_getenv("GSK_RENDERER"))
        g_setenv("GDK_DEBUG", "gl-disable", FALSE);
    g_setenv("GSK_RENDERER", "cairo", FALSE);
    gtk_disable_setlocale();
    preferences_apply_language(settings);
    if (!gtk_init_check())
        return command_fail_usage(
            _("The window needs a display. The other commands do not: see jvmscope --help"));

    g_autoptr(AdwApplication) application =
        adw_application_new(APPLICATION_ID, G_APPLICATION_NON_UNIQUE);
    Start start = {settings, program};
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), &start);
    int status = g_application_run(G_APPLICATION(application), 1, argv);
    g_settings_sync();
    return status;
}
