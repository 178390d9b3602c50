/* The command line. So that `run` starts quickly, this links only GLib: the commands that record
 * are in jvmscope-session, with GIO, and whatever draws is in jvmscope-window, with GTK. */
#include "app/commands/commands.h"
#include "app/program/paths.h"

static int print_version(const char *const *words)
{
    g_print("jvmscope %s\n", JVMSCOPE_VERSION);
    return EXIT_SUCCESS;
}

static const Command commands[] = {
    {"run", command_run},        {"trace", NULL},          {"state", NULL},
    {"explore", NULL},           {"class", command_class}, {"--help", command_help},
    {"-help", command_help},     {"-h", command_help},     {"--version", print_version},
    {"-version", print_version},
};

/* `jvmscope run --help` asks for help too. */
static bool is_question(const char *word)
{
    return word &&
           g_strv_contains((const char *[]){"--help", "-help", "-h", "--version", "-version", NULL},
                           word);
}

int main(int argc, char **argv)
{
    command_set_up_language();
    command_survive_size_limits();
    /* As in `java -XX:+PrintFlagsFinal -version`. */
    if (argc > 2 && g_str_has_prefix(argv[1], "-X") && g_str_equal(argv[argc - 1], "-version"))
        return command_run((const char *const *)argv + 1);
    int first = argc > 2 && is_question(argv[2]) && !strpbrk(argv[1], "./") ? 2 : 1;
    const char *const *words = (const char *const *)argv + first + 1;
    for (gsize i = 0; argc > 1 && i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(argv[first], commands[i].name))
            return commands[i].run ? commands[i].run(words) : command_hand_over(argv[first], words);

    g_autofree char *window = paths_locate(PATH_WINDOW);
    argv[0] = window;
    return command_exec(argv);
}
