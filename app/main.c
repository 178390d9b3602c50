/* The command line. Whatever draws is in a second executable, jvmscope-window, so that the other
 * commands start without loading GTK. */
#include "app/commands/commands.h"
#include "app/program/paths.h"

#include <glib/gi18n.h>

static int print_help(const char *const *words)
{
    g_print("%s\n%s%s%s%s%s%s\n%s%s",
            _("Usage:\n"
              "  jvmscope [OPTIONS] [PROGRAM [ARGS…]]       open the window\n"
              "  jvmscope run [OPTIONS] PROGRAM [ARGS…]     run it, as java does\n"
              "  jvmscope trace [-o FILE] [--events KINDS] [OPTIONS] PROGRAM [ARGS…]\n"
              "                                             print its events as JSON Lines\n"
              "  jvmscope state --at MOMENT[,MOMENT…] [-o FILE] [OPTIONS] PROGRAM [ARGS…]\n"
              "                                             print its state as JSON Lines\n"
              "  jvmscope export --at MOMENT --page PAGE -o FILE [OPTIONS] PROGRAM [ARGS…]\n"
              "                                             draw a page as .svg, .png or .pdf\n"
              "  jvmscope export -o FILE.pdf LESSON         draw a lesson as slides\n"
              "  jvmscope class FILE.class                  print a class file\n"),
            _("PROGRAM is a .java, .class, .jar or .jvmlesson file, a folder of sources,\n"
              "a class name with -cp, -jar FILE, or -m MODULE/CLASS.\n"
              "MOMENT is 1200, 1200.3, Main.java:12#3, Chain.push@16, gc.start#2 or end.\n"
              "PAGE is objects, overview, loaders, methods, heap, threads or jit.\n"),
            _("export takes --size WxH; without it, the picture grows to hold the page.\n"),
            _("With --answers FILE.pdf, slides are a worksheet, and that file has the answers.\n"),
            _("export -o FILE.html records a lesson, or a run --from MOMENT --to MOMENT, as a\n"
              "web page. export -o DIR FOLDER makes a site of a folder of lessons.\n"),
            _("A moment may have a condition: Main.java:12 if i == 70.\n"
              "state --eval EXPRESSION, which may be repeated, adds Java expressions' values.\n"),
            _("jvmscope explore [--runs N] [-o FILE] [--allow-effects] [--max-steps N] PROGRAM\n"
              "runs it under many thread schedules, and prints each different outcome with\n"
              "the --seed and --schedule that repeat it.\n"),
            _("OPTIONS are java's own (-cp, -D, -ea, -Xmx, -Xss, -Xint, -XX:…), and:\n"
              "  --jdk DIR        the JDK whose library and compiler to use: 17, 21 or 25\n"
              "  --seed N         repeat the same thread interleaving, on a virtual clock\n"
              "  --gc NAME        generational, mark-sweep, mark-compact, copying,\n"
              "                   regions, parallel, cms or zgc\n"
              "  --ext-dir DIR    jars for the Platform (Extension) loader\n"
              "  --release N      compile for that Java release\n"
              "  --encoding NAME  the sources' encoding, such as GBK; UTF-8 by default\n"
              "  --main CLASS     the class to run, or whose JUnit tests to run\n"
              "  --main CLASS#METHOD  one test, or a method without arguments\n"
              "  --dir DIR        the working directory; a folder runs in its root by default\n"
              "  --input FILE     the standard input\n"
              "  --trust          let annotation processors and compiler plug-ins run\n"
              "  --history SIZE   memory for rewinding; 512m by default\n"),
            _("  --memory weak    let reads be stale, as far as Java's memory model allows\n"));
    return EXIT_SUCCESS;
}

static int print_version(const char *const *words)
{
    g_print("jvmscope %s\n", JVMSCOPE_VERSION);
    return EXIT_SUCCESS;
}

static const struct {
    const char *name;
    int (*run)(const char *const *words);
} commands[] = {
    {"run", command_run},         {"trace", command_trace}, {"state", command_state},
    {"explore", command_explore}, {"class", command_class}, {"--help", print_help},
    {"-help", print_help},        {"-h", print_help},       {"--version", print_version},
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
    for (gsize i = 0; argc > 1 && i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(argv[first], commands[i].name))
            return commands[i].run((const char *const *)argv + first + 1);

    g_autofree char *window = paths_locate(PATH_WINDOW);
    argv[0] = window;
    return command_exec(argv);
}
