#include "app/program/compile_task.h"

#include "app/program/cache.h"
#include "app/program/folder.h"
#include "app/program/snippet.h"
#include "app/program/stamp.h"

void compile_task_begin(CompileTask *task, const CompileRequest *request)
{
    *task = (CompileTask){.request = request,
                          .files = g_ptr_array_new_with_free_func(g_free),
                          .dropped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          .packages = g_ptr_array_new_with_free_func(g_free),
                          .paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                          .snippets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                            (GDestroyNotify)snippet_free),
                          .noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          .answers = g_checksum_new(G_CHECKSUM_SHA256),
                          .classes = cache_files_new()};
    for (const char *const *file = request->files; *file; file++)
        g_ptr_array_add(task->files, g_strdup(*file));
    g_variant_builder_init(&task->questions, G_VARIANT_TYPE("a(ayay)"));
}

void compile_task_clear(CompileTask *task)
{
    g_ptr_array_unref(task->files);
    g_hash_table_unref(task->dropped);
    g_ptr_array_unref(task->packages);
    g_hash_table_unref(task->paths);
    g_hash_table_unref(task->snippets);
    g_hash_table_unref(task->noted);
    g_checksum_free(task->answers);
    g_variant_builder_clear(&task->questions);
    g_tree_unref(task->classes);
    g_clear_error(&task->error);
}

static bool add_question(CompileTask *task, const char *question, const char *subject)
{
    bool is_new = g_hash_table_add(task->noted, g_strconcat(question, " ", subject, NULL));
    if (is_new)
        g_variant_builder_add(&task->questions, "(^ay^ay)", question, subject);
    return is_new;
}

/* Noted each time, since a file may change between two rounds. */
static char *read_source(CompileTask *task, const char *path)
{
    bool reports = !task->error && !task->request->is_optional;
    char *text = request_read(task->request, path, reports ? &task->error : NULL);
    g_variant_builder_add(&task->questions, "(^ay^ay)", "read", path);
    stamp_word(task->answers, text ?: "");
    return text ?: g_strdup("");
}

void compile_task_note(CompileTask *task, const char *question, const char *subject)
{
    SourceIndex *source_index = task->request->source_index;
    if (g_str_equal(question, "read"))
        g_free(read_source(task, subject));
    else if (!add_question(task, question, subject))
        return;
    else if (g_str_equal(question, "stamp"))
        stamp_classes(task->answers, subject);
    else if (source_index)
        source_index_stamp(source_index, subject, g_str_equal(question, "list-far"), task->answers);
}

static void add_path(CompileTask *task, GStrvBuilder *words, const char *path)
{
    char *name = path_to_utf8(path);
    g_strv_builder_add(words, name);
    g_hash_table_insert(task->paths, name, g_strdup(path));
}

static const char *path_named(const CompileTask *task, const char *name)
{
    return g_hash_table_lookup(task->paths, name) ?: name;
}

static void send_words(Helper *helper, GStrvBuilder *words)
{
    g_auto(GStrv) list = g_strv_builder_end(words);
    helper_send_list(helper, (const char *const *)list);
}

static void send_package(CompileTask *task, Helper *helper, const char *package)
{
    const CompileRequest *request = task->request;
    compile_task_note(task, task->looks_far ? "list-far" : "list", package);
    g_ptr_array_add(task->packages, g_strdup(package));
    g_auto(GStrv) classes =
        request->source_index
            ? source_index_in_package(request->source_index, package, task->looks_far)
            : NULL;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **class = classes; class && *class; class += 2) {
        g_autofree char *name = g_strconcat(package, *package ? "." : "", class[0], NULL);
        if (g_hash_table_contains(task->dropped, class[1]) ||
            (request->compiled && g_hash_table_contains(request->compiled, name)))
            continue;
        g_strv_builder_add(words, name);
        add_path(task, words, class[1]);
    }
    send_words(helper, words);
}

static GStrv receive_words(Helper *helper, int count, const Cancellation *cancellation)
{
    GStrv words = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        words[i] = helper_receive(helper, cancellation);
    return words;
}

static void send_source(CompileTask *task, Helper *helper, const char *name)
{
    enum {
        FIRST_WITH_COMPACT_SOURCES = 25
    };
    g_autofree char *text = read_source(task, path_named(task, name));
    g_autoptr(Snippet) snippet = snippet_wrap(text, path_named(task, name));
    if (snippet && snippet->has_own_main &&
        task->request->jdk->release >= FIRST_WITH_COMPACT_SOURCES)
        g_clear_pointer(&snippet, snippet_free);
    helper_send_list(helper, (const char *[]){snippet ? snippet->text->str : text, NULL});
    if (snippet)
        g_hash_table_insert(task->snippets, g_strdup(name), g_steal_pointer(&snippet));
    else
        g_hash_table_remove(task->snippets, name);
}

static void keep_file(CompileTask *task, char *name, const char *base64, const Snippet *snippet)
{
    gsize size;
    guchar *bytes = g_base64_decode(base64, &size);
    if (snippet)
        snippet_fix_line_numbers(snippet, bytes, size);
    g_tree_insert(task->classes, name, g_bytes_new_take(bytes, size));
}

/* False if the verb is none of the helper's requests and reports. */
static bool serve(CompileTask *task, Helper *helper, const char *verb, Compilation *result,
                  const Cancellation *cancellation)
{
    g_auto(GStrv) words = NULL;
    if (g_str_equal(verb, "list")) {
        words = receive_words(helper, 1, cancellation);
        send_package(task, helper, words[0]);
    } else if (g_str_equal(verb, "read")) {
        words = receive_words(helper, 1, cancellation);
        send_source(task, helper, words[0]);
        g_ptr_array_add(result->read, g_strdup(path_named(task, words[0])));
    } else if (g_str_equal(verb, "stamp")) {
        words = receive_words(helper, 1, cancellation);
        compile_task_note(task, verb, words[0]);
    } else if (g_str_equal(verb, "internal")) {
        words = receive_words(helper, 1, cancellation);
        strings_add(result->internal_packages, words[0]);
    } else if (g_str_equal(verb, "error") || g_str_equal(verb, "warning")) {
        words = receive_words(helper, 4, cancellation);
        compilation_add_diagnostic(
            result, g_str_equal(verb, "error"), path_named(task, words[0]),
            snippet_source_line(g_hash_table_lookup(task->snippets, words[0]), atoi(words[1])),
            atoi(words[2]), words[3]);
    } else if (g_str_equal(verb, "class")) {
        words = receive_words(helper, 3, cancellation);
        keep_file(task, class_file_name(words[0]), words[2],
                  g_hash_table_lookup(task->snippets, words[1]));
        if (*words[1])
            g_hash_table_insert(result->sources, g_strdup(words[0]),
                                g_strdup(path_named(task, words[1])));
    } else if (g_str_equal(verb, "resource")) {
        words = receive_words(helper, 2, cancellation);
        keep_file(task, g_strdup(words[0]), words[1], NULL);
    }
    return words != NULL;
}

char *compile_task_run_round(CompileTask *task, Helper *helper, Compilation *result,
                             const Cancellation *cancellation)
{
    g_tree_remove_all(task->classes);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < task->files->len; i++)
        add_path(task, names, task->files->pdata[i]);
    send_words(helper, names);
    for (;;) {
        g_autofree char *verb = helper_receive(helper, cancellation);
        if (!serve(task, helper, verb, result, cancellation))
            return g_steal_pointer(&verb);
    }
}
