#include "app/commands/commands.h"
#include "app/program/paths.h"

/* Only a session can repeat a lesson's input and actions. */
static int run_script(const Build *build)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(Session) session = session_new(engine, build->launch, SESSION_INHERIT, &error);
    if (session)
        session_admit_tools(session);
    g_autoptr(Overview) end = session ? session_call(session, request_go("end"), &error) : NULL;
    return end ? (int)(end->has_exit_status ? end->exit_status : EXIT_FAILURE)
               : command_fail(error);
}

/* The engine takes this process's place, so streams, signals and the exit status are its own. */
int command_run(const char *const *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = options_parse(words, NULL, &error);
    g_autoptr(Build) build = program ? command_build(program, &error) : NULL;
    if (!build)
        return command_fail(error);
    if (build->launch->script)
        return run_script(build);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_auto(GStrv) argv = launch_to_argv(build->launch, engine);
    return command_exec(argv);
}
