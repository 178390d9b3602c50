#include "engine/protocol/launch.h"

#include "engine/protocol/schedule.h"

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
    "--jdk",    "--seed", "--gc",    "--ext-dir", "--history", "--class-path",  "-jar", "--module",
    "--method", "--dir",  "--input", "--own-jar", "--memory",  SCHEDULE_OPTION, NULL,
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
    copy->method = g_strdup(launch->method);
    copy->directory = g_strdup(launch->directory);
    copy->input = g_strdup(launch->input);
    copy->own_jar = g_strdup(launch->own_jar);
    copy->beginnings = g_strdupv(launch->beginnings);
    copy->collector = g_strdup(launch->collector);
    copy->ext_dir = g_strdup(launch->ext_dir);
    copy->script = message_ref(launch->script);
    if (launch->compiler)
        g_atomic_rc_box_acquire(launch->compiler);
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
    g_free(launch->method);
    g_free(launch->directory);
    g_free(launch->input);
    g_free(launch->own_jar);
    g_strfreev(launch->beginnings);
    if (launch->compiler)
        g_atomic_rc_box_release_full(launch->compiler, launch->compiler->clear);
    g_free(launch->collector);
    g_free(launch->ext_dir);
    g_clear_pointer(&launch->script, message_unref);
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
    if (g_str_equal(name, SCHEDULE_OPTION)) {
        g_autoptr(GArray) choices = schedule_parse(value);
        if (!choices)
            return FALSE;
    }

    if (g_str_equal(name, "--memory") && !g_str_equal(value, "weak") &&
        !g_str_equal(value, "sequential"))
        return FALSE;

    if (g_str_equal(name, "--jdk")) {
        replace(&launch->jdk, value);
    } else if (g_str_equal(name, "--gc")) {
        replace(&launch->collector, value);
    } else if (g_str_equal(name, "--method")) {
        replace(&launch->method, value);
    } else if (g_str_equal(name, "--dir")) {
        replace(&launch->directory, value);
    } else if (g_str_equal(name, "--input")) {
        replace(&launch->input, value);
    } else if (g_str_equal(name, "--own-jar")) {
        replace(&launch->own_jar, value);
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
    if (g_str_equal(name, "--find-races")) {
        launch->finds_races = TRUE;
        return 1;
    }
    if (g_str_equal(name, "--fold-jars")) {
        launch->folds_jars = TRUE;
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

const char *launch_option_value(const Launch *launch, const char *prefix)
{
    for (guint i = launch->options->len; i-- > 0;)
        if (g_str_has_prefix(launch->options->pdata[i], prefix))
            return (const char *)launch->options->pdata[i] + strlen(prefix);
    return NULL;
}

void launch_set_option(Launch *launch, const char *prefix, const char *value)
{
    for (guint i = launch->options->len; i-- > 0;)
        if (g_str_has_prefix(launch->options->pdata[i], prefix))
            g_ptr_array_remove_index(launch->options, i);
    if (value)
        g_ptr_array_add(launch->options, g_strconcat(prefix, value, NULL));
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

const char *launch_option_paths(const char *option)
{
    static const char *const names[] = {
        "-Xbootclasspath/a:",   "-Djava.class.path=", "-Djava.ext.dirs=",
        "-Djava.library.path=", "--module-path=",     "--upgrade-module-path=",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_has_prefix(option, names[i]))
            return option + strlen(names[i]);
    if (!g_str_has_prefix(option, "--patch-module="))
        return NULL;
    const char *after_module = strchr(strchr(option, '=') + 1, '=');
    return after_module ? after_module + 1 : NULL;
}

/* Resolves the paths, between colons, that `*text` has from `start` on. */
static void resolve_list(char **text, gsize start)
{
    if (!*text)
        return;
    g_auto(GStrv) entries = g_strsplit(*text + start, ":", -1);
    GString *resolved = g_string_new_len(*text, (gssize)start);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *absolute = g_canonicalize_filename(*entry, NULL);
        g_string_append_printf(resolved, "%s%s", entry == entries ? "" : ":",
                               g_path_is_absolute(*entry) ? *entry : absolute);
    }
    g_free(*text);
    *text = g_string_free(resolved, FALSE);
}

void launch_resolve_paths(Launch *launch)
{
    gboolean has_class_path = launch->class_path || launch->kind != LAUNCH_CLASS;
    for (guint i = 0; i < launch->options->len; i++) {
        char **option = (char **)&launch->options->pdata[i];
        has_class_path |= g_str_has_prefix(*option, "-Djava.class.path=");
        const char *paths = launch_option_paths(*option);
        if (paths)
            resolve_list(option, paths - *option);
    }
    if (!has_class_path)
        launch->class_path = g_strdup(g_getenv("CLASSPATH") ?: ".");
    resolve_list(&launch->class_path, 0);
    resolve_list(&launch->ext_dir, 0);
    resolve_list(&launch->jdk, 0);
    if (launch->kind == LAUNCH_JAR)
        resolve_list(&launch->program, 0);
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
    if (launch->finds_races)
        g_strv_builder_add(argv, "--find-races");
    if (launch->folds_jars)
        g_strv_builder_add(argv, "--fold-jars");
    add_option(argv, "--own-jar", launch->own_jar);
    add_option(argv, "--jdk", launch->jdk);
    add_option(argv, "--method", launch->method);
    add_option(argv, "--dir", launch->directory);
    add_option(argv, "--input", launch->input);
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
