/* The steps that commands share: setting up, building, and starting another process. */
#include "app/commands/commands.h"
#include "app/program/paths.h"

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

void command_leave_c_locale(void)
{
    /* gettext goes by the name. With a slash before it, glibc finds the same locale, which is the
     * only one that a minimal system has. */
    if (setlocale(LC_MESSAGES, NULL)[0] == 'C' && !setlocale(LC_MESSAGES, "en_US.UTF-8"))
        (void)setlocale(LC_MESSAGES, "/C.UTF-8");
}

void command_set_up_language(void)
{
    /* Under the plain C locale, names in other scripts would print as question marks. */
    if (!setlocale(LC_CTYPE, "") || g_str_equal(setlocale(LC_CTYPE, NULL), "C"))
        (void)setlocale(LC_CTYPE, "C.UTF-8");
    (void)setlocale(LC_MESSAGES, "");
    if (g_str_has_prefix(setlocale(LC_MESSAGES, NULL), "C."))
        command_leave_c_locale();
    g_autofree char *translations = paths_locate(PATH_LOCALE);
    bindtextdomain(GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

Build *command_build(const Program *program, GError **error)
{
    g_autoptr(Build) build = program_build(program, NULL);
    compiler_stop();
    if (!build->error)
        return g_steal_pointer(&build);
    for (guint i = 0; i < build->diagnostics->len; i++)
        command_print_diagnostic(build->diagnostics->pdata[i], build->encoding);
    g_propagate_error(error, g_steal_pointer(&build->error));
    return NULL;
}

int command_hand_over(const char *name, const char *const *words)
{
    g_autofree char *executable = paths_locate(PATH_SESSION);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, executable, name, NULL);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return command_exec(argv);
}

int command_exec(char **argv)
{
    execv(argv[0], argv);
    g_printerr(_("jvmscope: cannot start %s: %s\n"), argv[0], g_strerror(errno));
    return EXIT_FAILURE;
}
