/* The text of --help. build-aux/update-manual makes the man page and the tables of
 * docs/commands.md from these rows. */
#include "app/commands/commands.h"

#include <glib/gi18n.h>

enum {
    MEANING_COLUMN = 22
};

/* A row without a syntax is a heading. */
static const struct {
    const char *syntax, *meaning;
} rows[] = {
    {NULL, N_("Usage")},
    {"jvmscope [OPTIONS] [PROGRAM [ARGS…]]",
     N_("open the window, paused before the program's first\nbytecode")},
    {"jvmscope run [OPTIONS] PROGRAM [ARGS…]",
     N_("run it as java does: streams, exit status, signals")},
    {"jvmscope trace [OPTIONS] PROGRAM [ARGS…]", N_("print its events, one JSON line each")},
    {"jvmscope state --at MOMENT[,MOMENT…] [OPTIONS] PROGRAM [ARGS…]",
     N_("visit one run at each moment, in the order given, and\nprint one JSON line for each")},
    {"jvmscope explore [OPTIONS] PROGRAM [ARGS…]",
     N_("run it under many thread schedules, and print each\n"
        "different outcome with the options that repeat it")},
    {"jvmscope export --at MOMENT -o FILE [OPTIONS] PROGRAM [ARGS…]",
     N_("draw a page as .svg, .png or .pdf")},
    {"jvmscope export -o FILE.pdf [OPTIONS] LESSON",
     N_("draw a lesson as slides, one for each stop")},
    {"jvmscope export -o FILE.html [OPTIONS] PROGRAM [ARGS…]",
     N_("record a lesson or a run as a web page")},
    {"jvmscope export -o DIR [OPTIONS] FOLDER", N_("make a web site of a folder of lessons")},
    {"jvmscope class FILE.class", N_("print a class file item by item")},
    {"jvmscope class FILE.jar [CLASS]", N_("list a jar's classes, or print one")},

    {NULL, N_("Placeholders")},
    {"PROGRAM", N_("a .java, .class, .jar or .jvmlesson file, a folder,\n"
                   "a class name with -cp, -jar FILE, or -m MODULE/CLASS")},
    {"MOMENT", N_("1200, 1200.3, Main.java:12#3, Chain.push@16,\n"
                  "gc.start#2, \"Main.java:12 if i == 70\" or end")},
    {"OPTIONS", N_("java's own (-cp, -D, -ea, -Xmx, -Xss, -Xint, -XX:…,\n"
                   "--add-opens, @FILE), and those below")},

    {NULL, N_("Options for any program")},
    {"--jdk DIR", N_("the JDK whose library and compiler to use: 17, 21 or 25")},
    {"--release N", N_("compile for that Java release; 8 gives the bytecode\n"
                       "that most textbooks print")},
    {"--encoding NAME", N_("the sources' encoding, such as GBK")},
    {"--main CLASS[#METHOD]", N_("what to run: a class's main method or its JUnit tests,\n"
                                 "one test, or a method without arguments")},
    {"--dir DIR", N_("the program's working directory")},
    {"--input FILE", N_("the program's standard input")},
    {"--trust", N_("let annotation processors and compiler plug-ins run")},
    {"--ext-dir DIR", N_("jars for the Platform loader, as for Java 8's\nExtension loader")},
    {"--gc NAME", N_("generational (default), mark-sweep, mark-compact,\n"
                     "copying, parallel, regions, cms or zgc")},
    {"--seed N", N_("pick the thread interleaving and make the clock\n"
                    "virtual, so that a run repeats if its inputs do")},
    {"--schedule CHOICES", N_("with --seed, switch threads as in a run that explore\nhas found")},
    {"--memory MODEL", N_("sequential (default), or weak to let reads be stale,\n"
                          "as far as Java's memory model allows")},
    {"--history SIZE", N_("memory for rewinding; 512m by default, and 0 for none")},

    {NULL, N_("Options of trace, state and explore")},
    {"-o FILE", N_("write the JSON there; otherwise the program's output\n"
                   "goes to standard error")},
    {"--events KINDS", N_("trace: kinds and families of events, between commas")},
    {"--eval EXPRESSION", N_("state: add a Java expression's value; may be repeated")},
    {"--runs N", N_("explore: how many schedules to try; 1,000 by default")},
    {"--max-steps N", N_("explore: the steps after which a run counts as endless")},
    {"--allow-effects", N_("explore: let runs change files, use the network,\n"
                           "start processes and load native libraries")},

    {NULL, N_("Options of export")},
    {"--page PAGE", N_("overview (default), objects, loaders, methods, heap,\nthreads or jit")},
    {"--select WHAT", N_("what to select there, written as a lesson's Select")},
    {"--size WxH", N_("the size of a picture, which otherwise grows to hold\n"
                      "the page, or of slides, which are otherwise 1280x720")},
    {"--answers FILE.pdf", N_("make the slides a worksheet of the lesson's questions,\n"
                              "and write the answers there")},
    {"--from MOMENT", N_("web page: where to begin, in place of a lesson's stops;\n"
                         "by default at the program's first bytecode")},
    {"--to MOMENT", N_("web page: where to stop; by default at the end")},
    {"--steps N", N_("web page: the most steps to keep between two stops")},
    {"--progress FILE", N_("web page: write a line there with each new percentage")},
};

static void print_row(const char *syntax, const char *meaning)
{
    int column = 2 + (int)g_utf8_strlen(syntax, -1);
    g_print("  %s", syntax);
    if (column + 2 > MEANING_COLUMN) {
        g_print("\n");
        column = 0;
    }
    g_auto(GStrv) lines = g_strsplit(meaning, "\n", -1);
    for (char **line = lines; *line; line++, column = 0)
        g_print("%*s%s\n", MEANING_COLUMN - column, "", *line);
}

int command_help(const char *const *words)
{
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        if (rows[i].syntax)
            print_row(rows[i].syntax, _(rows[i].meaning));
        else
            g_print("%s%s\n", i > 0 ? "\n" : "", _(rows[i].meaning));
    return EXIT_SUCCESS;
}
