#include "app/commands/commands.h"
#include "app/program/jdk.h"
#include "app/program/paths.h"

/* With these, the machine answers and ends without a program. */
static bool only_asks(const Launch *launch)
{
    static const char *const questions[] = {"-version", "--version", "-Xlog:help",
                                            "-XX:+PrintFlagsInitial", NULL};
    for (guint i = 0; i < launch->options->len && launch->kind == LAUNCH_NOTHING; i++)
        if (g_strv_contains(questions, launch->options->pdata[i]))
            return true;
    return false;
}

/* The engine takes this process's place, so streams, signals and the exit status are its own. */
static int run_engine(const Launch *launch)
{
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_auto(GStrv) argv = launch_to_argv(launch, engine);
    return command_exec(argv);
}

static int ask_engine(Launch *launch)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Jdk) jdk = jdk_find(launch->jdk, &error);
    if (!jdk)
        return command_fail(error);
    g_free(launch->jdk);
    launch->jdk = g_strdup(jdk->home);
    return run_engine(launch);
}

int command_run(const char *const *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = options_parse(words, NULL, &error);
    if (program && only_asks(program->launch))
        return ask_engine(program->launch);
    g_autoptr(Build) build = program ? command_build(program, &error) : NULL;
    if (!build)
        return command_fail(error);
    /* Only a session can repeat a lesson's input and actions. */
    return build->launch->script ? command_hand_over("run", words) : run_engine(build->launch);
}
