#include "app/desktop/running/failures.h"

#include "app/desktop/running/run_target.h"
#include "app/program/folder.h"
#include "app/project/files.h"

enum {
    MOST_PROBLEMS = 100,
    MOST_LIBRARIES = 8,
};

bool path_holds_classes(const char *path)
{
    return file_has_ending(path, "class|jar|war") && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool has_dialog(const WindowContext *context)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *each = windows; each; each = each->next)
        if (gtk_window_get_transient_for(each->data) == GTK_WINDOW(context->window) &&
            gtk_window_get_modal(each->data) && gtk_widget_get_visible(each->data))
            return true;
    return false;
}

/* For a question that has to be answered first: it is put at once, and the page puts it again. */
static void show_and_ask(WindowContext *context, const char *title, const char *text,
                         const char *button, const char *action)
{
    window_show_problem(context->window, title, text, button, action);
    if (!has_dialog(context))
        gtk_widget_activate_action(GTK_WIDGET(context->window), action, NULL);
}

static void ask_what_to_run(WindowContext *context, const char *text)
{
    show_and_ask(context, _("Nothing Is Chosen Yet"), text, _("_Choose One…"),
                 "win.choose-entry-point");
}

void failures_show_unchosen_tests(WindowContext *context)
{
    ask_what_to_run(context, _("There are tests here. Choose one, or click its ▶ in the margin."));
}

static void show_missing_libraries(WindowContext *context)
{
    const GPtrArray *missing = context->build->missing;
    g_autoptr(GString) text =
        g_string_new(_("The program does not compile, and the project lists libraries that are not "
                       "on this computer. Build it once with its own tool, or name their jars in "
                       "Run Options:"));
    g_autofree char *names = strings_list(missing, MOST_LIBRARIES);
    g_string_append_printf(text, " %s", names);
    window_show_problem(context->window, _("Libraries Are Missing"), text->str, _("Run _Options…"),
                        "win.run-options");
}

/* These need the window's own words, since the error's speak of the command line. */
static bool show_in_own_words(WindowContext *context, ProgramError code)
{
    if (code == PROGRAM_ERROR_SEVERAL_MAINS)
        ask_what_to_run(
            context, _("There are several programs here. Choose one, or click a ▶ in the margin."));
    else if (code == PROGRAM_ERROR_TRUST)
        show_and_ask(context, _("The Project Is Not Trusted"),
                     _("It cannot be compiled without running its annotation processors."),
                     _("_Trust It…"), "win.trust");
    else if (code == PROGRAM_ERROR_NO_MAIN && run_target_has_choices(context))
        window_show_problem(
            context->window, _("No Main Method"),
            _("You can still run a method that takes no arguments: click its ▶ in the margin."),
            _("_Choose a Method…"), "win.choose-entry-point");
    else if (code == PROGRAM_ERROR_COMPILE && context->build->missing->len > 0)
        show_missing_libraries(context);
    else
        return false;
    return true;
}

void failures_show(WindowContext *context, const GError *error)
{
    if (error->domain == PROGRAM_ERROR && show_in_own_words(context, error->code))
        return;
    if (g_error_matches(error, PROGRAM_ERROR, PROGRAM_ERROR_NO_MAIN) &&
        path_holds_classes(context->program->launch->program)) {
        window_show_problem(context->window, _("No Main Method"), error->message,
                            _("_Inspect the Classes"), "win.inspect");
        return;
    }
    static const struct {
        ProgramError code;
        const char *title, *button, *action;
    } failures[] = {
        {PROGRAM_ERROR_JDK, N_("No Usable JDK"), N_("_Choose a JDK…"), "win.preferences"},
        {PROGRAM_ERROR_ENCODING, N_("A File Is in Another Encoding"), N_("Choose Its _Encoding…"),
         "win.choose-encoding"},
        {PROGRAM_ERROR_COMPILE, N_("The Program Does Not Compile"), N_("_Run Again"),
         "win.restart"},
        {PROGRAM_ERROR_COMPILER, N_("The Compiler Failed"), N_("_Run Again"), "win.restart"},
        {PROGRAM_ERROR_NO_MAIN, N_("No Main Method"), N_("Run an Expression…"),
         "win.run-expression"},
        {PROGRAM_ERROR_USAGE, N_("An Option Is Wrong"), N_("Run _Options…"), "win.run-options"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(failures); i++)
        if (g_error_matches(error, PROGRAM_ERROR, failures[i].code)) {
            window_show_problem(context->window, _(failures[i].title), error->message,
                                _(failures[i].button), failures[i].action);
            return;
        }
    window_show_problem(context->window, _("It Cannot Be Opened"), error->message, _("_Open…"),
                        "win.open");
}

void failures_show_diagnostics(WindowContext *context, const GPtrArray *diagnostics)
{
    editor_clear_problems(context->editor);
    for (guint i = 0; i < MIN(diagnostics->len, MOST_PROBLEMS); i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->is_error)
            editor_add_problem(context->editor, diagnostic->path, diagnostic->line,
                               diagnostic->column, diagnostic->message);
    }
}
