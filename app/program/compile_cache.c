#include "app/program/compile_cache.h"

#include "app/program/cache.h"
#include "app/program/paths.h"
#include "app/program/stamp.h"

#include <glib/gstdio.h>

/* The helper's questions, the digest of our answers, and the result: its folder, sources, files
 * read, internal packages and warnings. The file has this after its own digest. */
#define ENTRY "(a(ayay)saya(ayay)aayaaya(ayiis))"

enum {
    DIGEST_LENGTH = 32
};

static void stamp_module_path(GChecksum *sum, const char *const *options)
{
    for (; *options; options++) {
        if (!g_str_has_prefix(*options, "--module-path"))
            continue;
        const char *equals = strchr(*options, '=');
        g_auto(GStrv) entries = g_strsplit(equals ? equals + 1 : options[1] ?: "", ":", -1);
        for (char **entry = entries; *entry; entry++)
            stamp_tree(sum, *entry);
    }
}

char *compile_cache_path(const CompileRequest *request, const char *const *options,
                         const char *language)
{
    if (request->processor_path)
        return NULL;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *library = g_build_filename(request->jdk->home, "lib", "modules", NULL);
    g_autofree char *helper = paths_locate(PATH_COMPILE_HELPER);
    stamp_words(sum, (const char *[]){JVMSCOPE_VERSION, language, request->jdk->version,
                                      request->source_index ? "source_index" : "alone", NULL});
    stamp_file(sum, library);
    stamp_file(sum, helper);
    stamp_words(sum, options);
    stamp_words(sum, request->files);
    stamp_module_path(sum, options);
    return cache_path("classes", g_checksum_get_string(sum));
}

static GVariant *pack_strings(const GPtrArray *strings)
{
    return g_variant_new_bytestring_array((const char *const *)strings->pdata, strings->len);
}

static void unpack_strings(GVariantIter *packed, GPtrArray *strings)
{
    for (char *string; g_variant_iter_next(packed, "^ay", &string);)
        g_ptr_array_add(strings, string);
}

void compile_cache_write(const char *path, CompileTask *task, const Compilation *result)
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
    g_autoptr(GVariant) entry = g_variant_ref_sink(g_variant_new(
        "(a(ayay)s^aya(ayay)@aay@aaya(ayiis))", &task->questions,
        g_checksum_get_string(task->answers), result->classes, &sources, pack_strings(result->read),
        pack_strings(result->internal_packages), &warnings));
    g_autoptr(GBytes) body = g_variant_get_data_as_bytes(entry);
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, body);
    g_autoptr(GString) contents = g_string_new(digest);
    g_string_append_len(contents, g_bytes_get_data(body, NULL), (gssize)g_bytes_get_size(body));
    (void)g_unlink(path);
    g_file_set_contents_full(path, contents->str, (gssize)contents->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
}

/* NULL if it is absent or damaged. */
static GVariant *read_entry(const char *path)
{
    g_autofree char *contents = NULL;
    gsize size;
    if (!g_file_get_contents(path, &contents, &size, NULL) || size < DIGEST_LENGTH)
        return NULL;
    g_autoptr(GBytes) body = g_bytes_new(contents + DIGEST_LENGTH, size - DIGEST_LENGTH);
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, body);
    if (memcmp(digest, contents, DIGEST_LENGTH) != 0)
        return NULL;
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(ENTRY), body, FALSE));
}

bool compile_cache_reuse(const char *path, const CompileRequest *request, Compilation *result)
{
    g_autoptr(GVariant) entry = read_entry(path);
    if (!entry)
        return false;
    g_autoptr(GVariantIter) questions = NULL, sources = NULL, read = NULL, internal = NULL,
                            warnings = NULL;
    const char *digest, *classes, *first, *second;
    g_variant_get(entry, "(a(ayay)&s^&aya(ayay)aayaaya(ayiis))", &questions, &digest, &classes,
                  &sources, &read, &internal, &warnings);

    g_auto(CompileTask) task;
    compile_task_begin(&task, request);
    while (g_variant_iter_next(questions, "(^&ay^&ay)", &first, &second))
        compile_task_note(&task, first, second);
    if (task.error || !g_str_equal(digest, g_checksum_get_string(task.answers)) ||
        !cache_is_intact(classes))
        return false;

    result->classes = g_strdup(classes);
    while (g_variant_iter_next(sources, "(^&ay^&ay)", &first, &second))
        g_hash_table_insert(result->sources, g_strdup(first), g_strdup(second));
    unpack_strings(read, result->read);
    unpack_strings(internal, result->internal_packages);
    for (int line, column;
         g_variant_iter_next(warnings, "(^&ayii&s)", &first, &line, &column, &second);)
        compilation_add_diagnostic(result, false, first, line, column, second);
    cache_touch(path);
    return true;
}
