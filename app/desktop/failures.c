/* Saying why a program cannot run, with a button for the remedy. */
#include "app/desktop/workbench.h"

#include "app/program/folder.h"

enum {
    MOST_PROBLEMS = 100
};

bool path_holds_classes(const char *path)
{
    return file_has_ending(path, "class|jar|war") && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

void failures_show(Workbench *bench, const GError *error)
{
    if (g_error_matches(error, PROGRAM_ERROR, PROGRAM_ERROR_NO_MAIN) &&
        path_holds_classes(bench->program->launch->program)) {
        window_show_problem(bench->window, _("No Main Method"), error->message,
                            _("_Inspect the Classes"), "win.inspect");
        return;
    }
    static const struct {
        ProgramError code;
        const char *title, *button, *action;
    } failures[] = {
        {PROGRAM_ERROR_JDK, N_("No Usable JDK"), N_("_Choose a JDK…"), "win.preferences"},
        {PROGRAM_ERROR_ENCODING, N_("The Source Is Not UTF-8"), N_("_Read as GBK"),
         "win.read-as-gbk"},
        {PROGRAM_ERROR_COMPILE, N_("The Program Does Not Compile"), N_("_Run Again"),
         "win.restart"},
        {PROGRAM_ERROR_COMPILER, N_("The Compiler Failed"), N_("_Run Again"), "win.restart"},
        {PROGRAM_ERROR_NO_MAIN, N_("No Main Method"), N_("_Run Again"), "win.restart"},
        {PROGRAM_ERROR_SEVERAL_MAINS, N_("Several Main Methods"), N_("_Choose One…"),
         "win.run-options"},
        {PROGRAM_ERROR_USAGE, N_("An Option Is Wrong"), N_("Run _Options…"), "win.run-options"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(failures); i++)
        if (g_error_matches(error, PROGRAM_ERROR, failures[i].code)) {
            window_show_problem(bench->window, _(failures[i].title), error->message,
                                _(failures[i].button), failures[i].action);
            return;
        }
    window_show_problem(bench->window, _("It Cannot Be Opened"), error->message, _("_Open…"),
                        "win.open");
}

void failures_show_diagnostics(Workbench *bench, const GPtrArray *diagnostics)
{
    editor_clear_problems(bench->editor);
    for (guint i = 0; i < MIN(diagnostics->len, MOST_PROBLEMS); i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->is_error)
            editor_add_problem(bench->editor, diagnostic->path, diagnostic->line,
                               diagnostic->column, diagnostic->message);
    }
}
