#include "engine/protocol/launch.h"

#include <glib/gi18n.h>

/* java's options whose value may come as the next word. They are kept as NAME=VALUE. */
static const char *const java_options_with_value[] = {
    "--add-opens",
    "--add-exports",
    "--add-reads",
    "--add-modules",
    "--module-path",
    "--patch-module",
    "--limit-modules",
    "--upgrade-module-path",
    "--enable-native-access",
    NULL,
};

static const char *const own_options_with_value[] = {
    "--jdk", "--seed", "--gc", "--ext-dir", "--history", "--class-path", "-jar", "--module", NULL,
};

Launch *launch_new(void)
{
    Launch *launch = g_new0(Launch, 1);
    launch->options = g_ptr_array_new_with_free_func(g_free);
    launch->arguments = g_ptr_array_new_with_free_func(g_free);
    launch->history = LAUNCH_DEFAULT_HISTORY;
    return launch;
}

static gpointer copy_string(gconstpointer string, gpointer unused)
{
    return g_strdup(string);
}

Launch *launch_copy(const Launch *launch)
{
    Launch *copy = g_memdup2(launch, sizeof *launch);
    copy->jdk = g_strdup(launch->jdk);
    copy->class_path = g_strdup(launch->class_path);
    copy->options = g_ptr_array_copy(launch->options, copy_string, NULL);
    copy->program = g_strdup(launch->program);
    copy->arguments = g_ptr_array_copy(launch->arguments, copy_string, NULL);
    copy->collector = g_strdup(launch->collector);
    copy->ext_dir = g_strdup(launch->ext_dir);
    copy->script = launch->script ? g_variant_ref(launch->script) : NULL;
    return copy;
}

void launch_free(Launch *launch)
{
    if (!launch)
        return;
    g_free(launch->jdk);
    g_free(launch->class_path);
    g_ptr_array_unref(launch->options);
    g_free(launch->program);
    g_ptr_array_unref(launch->arguments);
    g_free(launch->collector);
    g_free(launch->ext_dir);
    g_clear_pointer(&launch->script, g_variant_unref);
    g_free(launch);
}

gboolean launch_parse_size(const char *text, guint64 *bytes)
{
    static const char units[] = "kmgt";
    char *unit = NULL;
    if (!g_ascii_isdigit(text[0]))
        return FALSE;
    guint64 number = g_ascii_strtoull(text, &unit, 10);
    int shift = 0;
    if (unit[0]) {
        const char *found = strchr(units, g_ascii_tolower(unit[0]));
        if (!found || unit[1])
            return FALSE;
        shift = 10 * (int)(found - units + 1);
    }
    *bytes = number << shift;
    return number <= (guint64)G_MAXINT64 >> shift;
}

static const char *long_name(const char *name)
{
    if (g_str_equal(name, "-cp") || g_str_equal(name, "-classpath"))
        return "--class-path";
    if (g_str_equal(name, "-p"))
        return "--module-path";
    return g_str_equal(name, "-m") ? "--module" : name;
}

static void replace(char **slot, const char *value)
{
    g_free(*slot);
    *slot = g_strdup(value);
}

static gboolean set_option(Launch *launch, const char *name, const char *value)
{
    if (g_str_equal(name, "--seed")) {
        gint64 seed = 0;
        launch->seeded = g_ascii_string_to_signed(value, 10, G_MININT64, G_MAXINT64, &seed, NULL);
        launch->seed = seed;
        return launch->seeded;
    }
    if (g_str_equal(name, "--history"))
        return launch_parse_size(value, &launch->history);

    if (g_str_equal(name, "--jdk")) {
        replace(&launch->jdk, value);
    } else if (g_str_equal(name, "--gc")) {
        replace(&launch->collector, value);
    } else if (g_str_equal(name, "--ext-dir")) {
        replace(&launch->ext_dir, value);
    } else if (g_str_equal(name, "--class-path")) {
        replace(&launch->class_path, value);
    } else if (g_str_equal(name, "-jar") || g_str_equal(name, "--module")) {
        launch->kind = g_str_equal(name, "-jar") ? LAUNCH_JAR : LAUNCH_MODULE;
        replace(&launch->program, value);
    } else {
        g_ptr_array_add(launch->options, g_strconcat(name, "=", value, NULL));
    }
    return TRUE;
}

int launch_take_option(Launch *launch, const char *const *words, GError **error)
{
    const char *equals = g_str_has_prefix(words[0], "--") ? strchr(words[0], '=') : NULL;
    g_autofree char *given =
        g_strndup(words[0], equals ? (size_t)(equals - words[0]) : strlen(words[0]));
    const char *name = long_name(given);

    if (g_str_equal(name, "--serve")) {
        launch->serve = TRUE;
        return 1;
    }
    if (g_str_equal(name, "--captured")) {
        launch->captured = TRUE;
        return 1;
    }
    if (!g_strv_contains(own_options_with_value, name) &&
        !g_strv_contains(java_options_with_value, name)) {
        g_ptr_array_add(launch->options, g_strdup(words[0]));
        return 1;
    }
    const char *value = equals ? equals + 1 : words[1];
    if (!value) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _("%s needs a value"), given);
        return 0;
    }
    if (!set_option(launch, name, value)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _("“%s” is not a valid value for %s"), value, given);
        return 0;
    }
    return equals ? 1 : 2;
}

Launch *launch_parse(const char *const *words, GError **error)
{
    g_autoptr(Launch) launch = launch_new();
    while (*words && launch->kind == LAUNCH_NOTHING) {
        if (**words == '-') {
            int used = launch_take_option(launch, words, error);
            if (used == 0)
                return NULL;
            words += used;
        } else {
            launch->kind = LAUNCH_CLASS;
            launch->program = g_strdup(*words++);
        }
    }
    while (*words)
        g_ptr_array_add(launch->arguments, g_strdup(*words++));
    return g_steal_pointer(&launch);
}

static void add_option(GStrvBuilder *argv, const char *name, const char *value)
{
    if (value)
        g_strv_builder_add_many(argv, name, value, NULL);
}

static void add_all(GStrvBuilder *argv, const GPtrArray *words)
{
    for (guint i = 0; i < words->len; i++)
        g_strv_builder_add(argv, words->pdata[i]);
}

GStrv launch_to_argv(const Launch *launch, const char *engine_path)
{
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_autofree char *seed = g_strdup_printf("%" G_GINT64_FORMAT, (gint64)launch->seed);
    g_autofree char *history = g_strdup_printf("%" G_GUINT64_FORMAT, launch->history);

    g_strv_builder_add(argv, engine_path);
    if (launch->serve)
        g_strv_builder_add_many(argv, "--serve", "--history", history, NULL);
    if (launch->captured)
        g_strv_builder_add(argv, "--captured");
    add_option(argv, "--jdk", launch->jdk);
    add_option(argv, "--seed", launch->seeded ? seed : NULL);
    add_option(argv, "--gc", launch->collector);
    add_option(argv, "--ext-dir", launch->ext_dir);
    add_option(argv, "-cp", launch->class_path);
    add_all(argv, launch->options);
    if (launch->kind == LAUNCH_CLASS)
        g_strv_builder_add(argv, launch->program);
    else
        add_option(argv, launch->kind == LAUNCH_JAR ? "-jar" : "-m", launch->program);
    add_all(argv, launch->arguments);
    return g_strv_builder_end(argv);
}
