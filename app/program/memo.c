#include "app/program/memo.h"

#include "app/program/cache.h"

#include <glib/gstdio.h>

/* The helper's questions, the digest of our answers, and the result's folder, sources and warnings.
 */
#define MEMO "(a(ayay)saya(ayay)a(ayiis))"

char *memo_path(const CompileRequest *request, const char *const *options, const char *language)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    checksum_add_words(sum, (const char *[]){JVMSCOPE_VERSION, language, request->jdk->home,
                                             request->jdk->version, NULL});
    checksum_add_words(sum, options);
    checksum_add_words(sum, request->files);
    g_autofree char *shelf = cache_path("classes", NULL);
    g_auto(GStrv) entries = g_strsplit(request->class_path ?: "", ":", -1);
    for (char **entry = entries; *entry; entry++) {
        GStatBuf status;
        if (g_str_has_prefix(*entry, shelf))
            continue;
        if (g_stat(*entry, &status) != 0 || !S_ISREG(status.st_mode))
            return NULL;
        gint64 identity[] = {(gint64)status.st_ino, status.st_size, status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec};
        g_checksum_update(sum, (const guchar *)identity, sizeof identity);
    }
    for (const char *const *option = options; *option; option++)
        if (g_str_has_prefix(*option, "--module-path"))
            return NULL;
    return cache_path("classes", g_checksum_get_string(sum));
}

void memo_write(const char *path, Dialogue *dialogue, const Compilation *result)
{
    g_auto(GVariantBuilder) sources = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayay)"));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, result->sources);
    for (gpointer name, source; g_hash_table_iter_next(&iterator, &name, &source);)
        g_variant_builder_add(&sources, "(^ay^ay)", name, source);

    g_auto(GVariantBuilder) warnings = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayiis)"));
    for (guint i = 0; i < result->diagnostics->len; i++) {
        const Diagnostic *warning = result->diagnostics->pdata[i];
        g_variant_builder_add(&warnings, "(^ayiis)", warning->path ?: "", warning->line,
                              warning->column, warning->message);
    }
    g_autoptr(GVariant) memo = g_variant_ref_sink(g_variant_new(
        "(a(ayay)s^aya(ayay)a(ayiis))", &dialogue->questions,
        g_checksum_get_string(dialogue->answers), result->classes, &sources, &warnings));
    (void)g_unlink(path);
    g_file_set_contents_full(path, g_variant_get_data(memo), (gssize)g_variant_get_size(memo),
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
}

static bool has_all_classes(const char *folder, GVariantIter *sources)
{
    g_autoptr(GVariantIter) each = g_variant_iter_copy(sources);
    for (const char *name; g_variant_iter_next(each, "(^&ay^&ay)", &name, NULL);) {
        g_autofree char *file = class_file_name(name);
        g_autofree char *path = g_build_filename(folder, file, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return false;
    }
    return cache_touch(folder);
}

bool memo_reuse(const char *path, const CompileRequest *request, Compilation *result)
{
    char *data;
    gsize size;
    if (!g_file_get_contents(path, &data, &size, NULL))
        return false;
    g_autoptr(GVariant) memo = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(MEMO), data, size, FALSE, g_free, data));
    g_autoptr(GVariantIter) questions = NULL, sources = NULL, warnings = NULL;
    const char *digest, *classes, *first, *second;
    g_variant_get(memo, "(a(ayay)&s^&aya(ayay)a(ayiis))", &questions, &digest, &classes, &sources,
                  &warnings);

    g_auto(Dialogue) dialogue;
    dialogue_begin(&dialogue, request);
    while (g_variant_iter_next(questions, "(^&ay^&ay)", &first, &second))
        g_strfreev(dialogue_answer(&dialogue, first, second));
    if (dialogue.error || !g_str_equal(digest, g_checksum_get_string(dialogue.answers)) ||
        !has_all_classes(classes, sources))
        return false;

    result->classes = g_strdup(classes);
    while (g_variant_iter_next(sources, "(^&ay^&ay)", &first, &second))
        g_hash_table_insert(result->sources, g_strdup(first), g_strdup(second));
    for (int line, column;
         g_variant_iter_next(warnings, "(^&ayii&s)", &first, &line, &column, &second);)
        compilation_add_diagnostic(result, false, first, line, column, second);
    cache_touch(path);
    return true;
}
