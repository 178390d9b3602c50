#include "app/web/redaction.h"

#include "app/program/paths.h"

#include <stdlib.h>
#include <string.h>

struct Redaction {
    GRegex *folders;
    GStringChunk *results;
};

static void add_spellings(GPtrArray *patterns, const char *folder)
{
    if (!folder || !g_path_is_absolute(folder) || g_str_equal(folder, "/"))
        return;
    g_autofree char *plain = g_utf8_make_valid(folder, -1);
    g_autofree char *in_url = g_uri_escape_string(folder, "/!$&'()*+,:@", FALSE);
    g_ptr_array_add(patterns, g_regex_escape_string(plain, -1));
    if (!g_str_equal(in_url, plain)) {
        g_autofree char *escaped = g_regex_escape_string(in_url, -1);
        g_ptr_array_add(patterns, g_strdup_printf("(?i:%s)", escaped));
    }
}

static void add_folder(GHashTable *folders, const char *folder)
{
    char *real = folder ? realpath(folder, NULL) : NULL;
    if (real) {
        g_hash_table_add(folders, g_canonicalize_filename(folder, NULL));
        g_hash_table_add(folders, real);
    }
}

/* The folder above each file or folder that the engine's command line names. */
static void add_named_folders(GHashTable *folders, const Launch *launch)
{
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_auto(GStrv) words = launch_to_argv(launch, engine);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) parts = g_strsplit_set(*word, ":=", -1);
        for (char **part = parts; *part; part++) {
            g_autofree char *path = g_canonicalize_filename(*part, NULL);
            g_autofree char *parent = g_path_get_dirname(path);
            if (strchr(*part, '/'))
                add_folder(folders, parent);
        }
    }
}

static int longest_first(const void *a, const void *b)
{
    return (int)strlen(*(char *const *)b) - (int)strlen(*(char *const *)a);
}

Redaction *redaction_new(const Launch *launch)
{
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *known[] = {
        ".", g_get_home_dir(), g_get_user_cache_dir(), g_get_tmp_dir(), launch->directory,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++)
        add_folder(folders, known[i]);
    add_named_folders(folders, launch);

    guint count;
    g_autofree gpointer *sorted = g_hash_table_get_keys_as_array(folders, &count);
    qsort(sorted, count, sizeof *sorted, longest_first);
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_null_terminated(count, g_free, TRUE);
    for (guint i = 0; i < count; i++)
        add_spellings(patterns, sorted[i]);
    g_autofree char *any = g_strjoinv("|", (GStrv)patterns->pdata);
    g_autofree char *whole = g_strdup_printf("(?<![A-Za-z0-9])(?:%s)(?![A-Za-z0-9_-])", any);
    Redaction redaction = {g_regex_new(whole, G_REGEX_RAW, 0, NULL), g_string_chunk_new(1024)};
    return g_memdup2(&redaction, sizeof redaction);
}

void redaction_free(Redaction *redaction)
{
    g_regex_unref(redaction->folders);
    g_string_chunk_free(redaction->results);
    g_free(redaction);
}

const char *redact(Redaction *redaction, const char *text)
{
    if (!text || !strchr(text, '/'))
        return text;
    g_autofree char *result =
        g_regex_replace_literal(redaction->folders, text, -1, 0, "…", 0, NULL);
    return g_string_chunk_insert_const(redaction->results, result);
}
