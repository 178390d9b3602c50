#include "app/commands/commands.h"
#include "app/program/paths.h"

/* The engine takes this process's place, so streams, signals and the exit status are its own. */
int command_run(const char *const *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = options_parse(words, NULL, &error);
    g_autoptr(Build) build = program ? command_build(program, &error) : NULL;
    if (!build)
        return command_fail(error);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_auto(GStrv) argv = launch_to_argv(build->launch, engine);
    return command_exec(argv);
}
