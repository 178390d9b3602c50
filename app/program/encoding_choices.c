#include "app/program/encoding_choices.h"

#include <stdlib.h>

#define GROUP "Encodings"

static char *choices_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "jvmscope", "encodings.ini", NULL);
}

static GKeyFile *load_choices(void)
{
    g_autofree char *path = choices_path();
    GKeyFile *choices = g_key_file_new();
    g_key_file_load_from_file(choices, path, G_KEY_FILE_KEEP_COMMENTS, NULL);
    return choices;
}

/* The same by whichever links the file is reached. A key may not hold = or brackets. */
static char *key_of(const char *path)
{
    g_autofree char *real = realpath(path, NULL) ?: g_canonicalize_filename(path, NULL);
    return g_uri_escape_string(real, "/", FALSE);
}

/* Turns a key into its folder's; false at the root. */
static bool go_up(char *key)
{
    char *slash = strrchr(key, '/');
    if (!slash || slash == key)
        return false;
    *slash = '\0';
    return true;
}

const char *encoding_choice_for(const char *path, const char *top)
{
    g_autoptr(GKeyFile) choices = load_choices();
    if (!g_key_file_has_group(choices, GROUP))
        return NULL;
    g_autofree char *key = key_of(path), *last = top ? key_of(top) : NULL;
    do {
        g_autofree char *encoding = g_key_file_get_string(choices, GROUP, key, NULL);
        if (encoding)
            return g_intern_string(encoding);
    } while (g_strcmp0(key, last) != 0 && go_up(key));
    return NULL;
}

const char *encoding_choice_for_file(const char *path)
{
    return encoding_choice_for(path, path);
}

bool encoding_choice_remember(const char *path, const char *scope, const char *encoding,
                              GError **error)
{
    g_autoptr(GKeyFile) choices = load_choices();
    g_autofree char *key = key_of(path), *scope_key = key_of(scope);
    /* A source may be a link to a file outside the folder. */
    g_autofree char *inside = g_strconcat(scope_key, "/", NULL);
    if (!g_str_has_prefix(key, inside))
        g_key_file_set_string(choices, GROUP, key, encoding);
    for (; g_str_has_prefix(key, inside); go_up(key))
        g_key_file_remove_key(choices, GROUP, key, NULL);
    g_key_file_set_string(choices, GROUP, scope_key, encoding);

    g_autofree char *file = choices_path(), *folder = g_path_get_dirname(file);
    g_mkdir_with_parents(folder, 0700);
    return g_key_file_save_to_file(choices, file, error);
}
