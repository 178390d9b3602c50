#include "app/program/options.h"

#include "app/program/source.h"

#include <glib/gi18n.h>

/* Takes "NAME VALUE" or "--NAME=VALUE". Returns the words used: 0 for another option, -1 if the
 * value is missing. */
static int take_from_table(const CommandOption *table, const char *const *words, GError **error)
{
    for (const CommandOption *option = table; option && option->name; option++) {
        size_t length = strcspn(option->name, ".?");
        if (strncmp(words[0], option->name, length) != 0)
            continue;
        const char *rest = words[0] + length;
        const char **value = option->value;
        if (option->name[length] == '?') {
            if (*rest)
                continue;
            *value = words[0];
            return 1;
        }
        while (option->name[length] && *value)
            value++;
        if (*rest == '=' && g_str_has_prefix(option->name, "--")) {
            *value = rest + 1;
            return 1;
        }
        if (*rest)
            continue;
        if (!words[1]) {
            g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_USAGE, _("%s needs a value"), words[0]);
            return -1;
        }
        *value = words[1];
        return 2;
    }
    return 0;
}

static int take_compile_option(Program *program, const char *const *words, GError **error)
{
    if (g_str_equal(*words, "--trust")) {
        program->trusts = true;
        return 1;
    }
    const char *main_class = NULL, *encoding = NULL, *release = NULL;
    const CommandOption table[] = {{"--main", &main_class},  {"--encoding", &encoding},
                                   {"-encoding", &encoding}, {"--release", &release},
                                   {"--source", &release},   {NULL, NULL}};
    int used = take_from_table(table, words, error);
    if (main_class)
        program_set_main(program, main_class);
    if (main_class && (!*program->main_class || g_strcmp0(program->main_method, "") == 0)) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_USAGE,
                    _("--main takes CLASS or CLASS#METHOD, not “%s”"), main_class);
        return -1;
    }
    if (encoding) {
        g_free(program->encoding);
        program->encoding = g_strdup(encoding);
    }
    guint64 number;
    if (release && !g_ascii_string_to_unsigned(release, 10, 1, 999, &number, NULL)) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_USAGE,
                    _("“%s” is not a Java release; use a number such as 8 or 17"), release);
        return -1;
    }
    if (release)
        program->release = (int)number;
    return used;
}

static bool take_words(Program *program, const char *const *words, const CommandOption *own,
                       bool reads_files, GError **error);

/* "@FILE" stands for the words in that file, quoted as in a shell. */
static bool take_argument_file(Program *program, const char *path, GError **error)
{
    g_autofree char *text = source_read(path, "UTF-8", NULL, error);
    g_auto(GStrv) words = NULL;
    if (!text || !*g_strstrip(text))
        return text != NULL;
    return g_shell_parse_argv(text, NULL, &words, error) &&
           take_words(program, (const char *const *)words, NULL, false, error);
}

static bool take_words(Program *program, const char *const *words, const CommandOption *own,
                       bool reads_files, GError **error)
{
    Launch *launch = program->launch;
    while (*words) {
        int used = 1;
        if (launch->kind != LAUNCH_NOTHING) {
            g_ptr_array_add(launch->arguments, g_strdup(*words));
        } else if (**words == '@' && reads_files) {
            used = take_argument_file(program, *words + 1, error);
        } else if (**words == '-') {
            used = take_from_table(own, words, error)
                       ?: take_compile_option(program, words, error)
                       ?: launch_take_option(launch, words, error);
        } else {
            launch->kind = LAUNCH_CLASS;
            launch->program = g_strdup(*words);
        }
        if (used <= 0)
            return false;
        words += used;
    }
    return true;
}

Program *options_parse(const char *const *words, const CommandOption *own, GError **error)
{
    g_autoptr(Program) program = program_new(NULL);
    return take_words(program, words, own, true, error) ? g_steal_pointer(&program) : NULL;
}

GStrv options_to_words(const Program *program)
{
    g_autoptr(Launch) launch = launch_copy(program->launch);
    g_clear_pointer(&launch->jdk, g_free);
    g_auto(GStrv) argv = launch_to_argv(launch, "");
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *release = g_strdup_printf("%d", program->release);
    g_autofree char *main_name = program_get_main(program);
    if (program->release)
        g_strv_builder_add_many(words, "--release", release, NULL);
    if (main_name)
        g_strv_builder_add_many(words, "--main", main_name, NULL);
    if (program->encoding)
        g_strv_builder_add_many(words, "--encoding", program->encoding, NULL);
    g_strv_builder_addv(words, (const char **)argv + 1);
    return g_strv_builder_end(words);
}
