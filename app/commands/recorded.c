/* Starting a recorded run from the command line. */
#include "app/commands/commands.h"
#include "app/program/paths.h"

Session *command_start(const Build *build, const char *output_path, GError **error)
{
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    return session_new(engine, build->launch,
                       output_path ? SESSION_INHERIT : SESSION_OUTPUT_TO_STDERR, error);
}

int command_run_script(const char *const *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = options_parse(words, NULL, &error);
    g_autoptr(Build) build = program ? command_build(program, &error) : NULL;
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(Session) session =
        build ? session_new(engine, build->launch, SESSION_INHERIT, &error) : NULL;
    if (session)
        session_admit_tools(session);
    g_autoptr(Overview) end = session ? session_call(session, request_go("end"), &error) : NULL;
    return end ? (int)(end->has_exit_status ? end->exit_status : EXIT_FAILURE)
               : command_fail(error);
}
