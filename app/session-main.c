/* jvmscope-session: the commands that record a run. jvmscope hands its command line over to it. */
#include "app/commands/commands.h"

int main(int argc, char **argv)
{
    command_set_up_language();
    command_survive_size_limits();
    static const Command commands[] = {
        {"trace", command_trace},
        {"state", command_state},
        {"explore", command_explore},
        {"run", command_run_script},
    };
    for (gsize i = 0; argc > 1 && i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(argv[1], commands[i].name))
            return commands[i].run((const char *const *)argv + 2);
    return EXIT_USAGE;
}
