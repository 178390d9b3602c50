/* What the commands say on a terminal. It quotes the user's files, so it is made plain first. */
#include "app/commands/commands.h"
#include "app/program/source.h"
#include "engine/session/process/excerpt.h"

#include <glib/gi18n.h>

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

void command_print_diagnostic(const Diagnostic *diagnostic, const char *encoding)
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
