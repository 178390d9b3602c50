#include "app/project/properties.h"

#include "app/project/files.h"

/* A property may refer to itself, or double in size at each level. */
enum {
    MAX_REPLACEMENTS = 1000,
    MAX_EXPANDED_BYTES = 1 << 20,
};

GHashTable *properties_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void properties_set(GHashTable *properties, const char *name, const char *value)
{
    if (value)
        g_hash_table_insert(properties, g_strdup(name), g_strdup(value));
}

/* After a backslash. */
static const char *take_escape(GString *word, const char *at)
{
    if (*at == '\r' || *at == '\n') {
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        return at + strspn(at, " \t");
    }
    if (*at == 'u' && strspn(at + 1, "0123456789abcdefABCDEF") >= 4) {
        g_autofree char *digits = g_strndup(at + 1, 4);
        g_string_append_unichar(word, (gunichar)g_ascii_strtoull(digits, NULL, 16));
        return at + 5;
    }
    g_string_append_c(word, *at);
    return *at ? at + 1 : at;
}

static char *take_until(const char **position, const char *ends)
{
    GString *word = g_string_new(NULL);
    const char *at = *position;
    while (!strchr(ends, *at)) {
        if (*at == '\\')
            at = take_escape(word, at + 1);
        else
            g_string_append_c(word, *at++);
    }
    *position = at;
    return g_string_free(word, FALSE);
}

void properties_read(GHashTable *properties, const char *folder, const char *relative)
{
    g_autofree char *path = g_build_filename(folder, relative, NULL);
    g_autofree char *text = settings_file_read(path);
    for (const char *at = text ?: ""; *(at += strspn(at, " \t\r\n"));) {
        if (*at == '#' || *at == '!') {
            at += strcspn(at, "\r\n");
            continue;
        }
        char *name = take_until(&at, "=: \t\r\n");
        at += strspn(at, " \t");
        at += *at == '=' || *at == ':';
        g_hash_table_insert(properties, name, g_strstrip(take_until(&at, "\r\n")));
    }
}

char *properties_expand(GHashTable *properties, const char *text)
{
    if (!text)
        return NULL;
    GString *result = g_string_new(text);
    gsize done = 0;
    for (int left = MAX_REPLACEMENTS; left > 0 && result->len < MAX_EXPANDED_BYTES; left--) {
        const char *start = strstr(result->str + done, "${");
        const char *end = start ? strchr(start, '}') : NULL;
        if (!end)
            break;
        g_autofree char *name = g_strndup(start + 2, end - start - 2);
        const char *value = g_hash_table_lookup(properties, name);
        done = (value ? start : end) - result->str;
        if (value) {
            g_string_erase(result, (gssize)done, end - start + 1);
            g_string_insert(result, (gssize)done, value);
        }
    }
    return g_string_free(result, FALSE);
}
