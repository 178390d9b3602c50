#include "app/commands/commands.h"
#include "app/program/paths.h"
#include "app/program/source.h"
#include "engine/client/excerpt.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

static void overlook_signal(int number)
{
}

void command_survive_size_limits(void)
{
    /* Unlike SIG_IGN, a handler is not passed on to the programs that we start. */
    (void)signal(SIGXFSZ, overlook_signal);
}

void command_set_up_language(void)
{
    /* Under the plain C locale, names in other scripts would print as question marks. */
    if (!setlocale(LC_ALL, "") || g_str_equal(setlocale(LC_CTYPE, NULL), "C"))
        (void)setlocale(LC_CTYPE, "C.UTF-8");
    g_autofree char *translations = paths_locate(PATH_LOCALE);
    bindtextdomain(GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

static char *blank_controls(const char *text, const char *spared)
{
    char *plain = text_excerpt(text);
    for (char *byte = plain; *byte; byte++)
        if (g_ascii_iscntrl(*byte) && !strchr(spared, *byte))
            *byte = ' ';
    return plain;
}

char *command_plain_line(const char *text)
{
    return g_strstrip(blank_controls(text, ""));
}

/* Lines and tabs stay, so that a mark still points at its column. */
G_GNUC_PRINTF(1, 2) static void print_plainly(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *plain = blank_controls(text, "\n\t");
    g_printerr("%s", plain);
}

static void print_line(const char *message)
{
    g_autofree char *line = command_plain_line(message);
    g_printerr("jvmscope: %s\n", line);
}

int command_fail(const GError *error)
{
    print_line(error->message);
    bool is_usage = error->domain == G_OPTION_ERROR ||
                    g_error_matches(error, PROGRAM_ERROR, PROGRAM_ERROR_USAGE);
    return is_usage ? EXIT_USAGE : EXIT_FAILURE;
}

int command_fail_usage(const char *message)
{
    print_line(message);
    return EXIT_USAGE;
}

static void print_marked_line(const Diagnostic *diagnostic, const char *encoding)
{
    enum {
        LONGEST_QUOTE = 400
    };
    g_autofree char *text = source_read(diagnostic->path, encoding, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text ?: "", "\n", diagnostic->line + 1);
    if (diagnostic->line < 1 || g_strv_length(lines) < (guint)diagnostic->line)
        return;
    const char *line = lines[diagnostic->line - 1];
    g_autoptr(GString) indent = g_string_new(NULL);
    const char *next = line;
    for (int column = 1; column < diagnostic->column && *next; column++) {
        g_string_append(indent, *next == '\t'                             ? "\t"
                                : g_unichar_iswide(g_utf8_get_char(next)) ? "  "
                                                                          : " ");
        next = g_utf8_next_char(next);
    }
    if (strlen(line) <= LONGEST_QUOTE)
        print_plainly("%s\n%s^\n", line, indent->str);
}

/* In javac's shape, which editors know how to follow. */
static void print_diagnostic(const Diagnostic *diagnostic, const char *encoding)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(here, "/", NULL);
    const char *path = diagnostic->path;
    if (path)
        print_plainly("%s:%d: ", g_str_has_prefix(path, prefix) ? path + strlen(prefix) : path,
                      diagnostic->line);
    g_auto(GStrv) message = g_strsplit(diagnostic->message, "\n", 2);
    print_plainly(diagnostic->is_error ? _("error: %s\n") : _("warning: %s\n"), message[0] ?: "");
    if (path)
        print_marked_line(diagnostic, encoding);
    if (message[0] && message[1])
        print_plainly("%s\n", message[1]);
}

Build *command_build(const Program *program, GError **error)
{
    g_autoptr(Build) build = program_build(program, NULL);
    compiler_stop();
    if (!build->error)
        return g_steal_pointer(&build);
    for (guint i = 0; i < build->diagnostics->len; i++)
        print_diagnostic(build->diagnostics->pdata[i], build->encoding);
    g_propagate_error(error, g_steal_pointer(&build->error));
    return NULL;
}

Session *command_start(const Build *build, const char *output_path, GError **error)
{
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    return session_new(engine, build->launch,
                       output_path ? SESSION_INHERIT : SESSION_OUTPUT_TO_STDERR, error);
}

int command_exec(char **argv)
{
    execv(argv[0], argv);
    g_printerr(_("jvmscope: cannot start %s: %s\n"), argv[0], g_strerror(errno));
    return EXIT_FAILURE;
}
