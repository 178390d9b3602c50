#include "app/program/compiler.h"

#include "app/program/cache.h"
#include "app/program/error.h"
#include "app/program/helper.h"
#include "app/program/neighbours.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* A finished compilation in the cache: the helper's questions, the digest of our answers, and the
 * result's folder, sources and warnings. */
#define RECORD "(a(ayay)saya(ayay)a(ayiis))"

static GMutex helper_lock;
static Helper *helper;

typedef struct {
    const CompileRequest *request;
    Neighbours *neighbours;
    GChecksum *answers;
    GVariantBuilder questions;
    GTree *classes;
    GError *error;
} Dialogue;

static void dialogue_begin(Dialogue *dialogue, const CompileRequest *request)
{
    *dialogue = (Dialogue){.request = request,
                           .neighbours = neighbours_new(request),
                           .answers = g_checksum_new(G_CHECKSUM_SHA256),
                           .classes = cache_files_new()};
    g_variant_builder_init(&dialogue->questions, G_VARIANT_TYPE("a(ayay)"));
}

static void dialogue_clear(Dialogue *dialogue)
{
    neighbours_free(dialogue->neighbours);
    g_checksum_free(dialogue->answers);
    g_variant_builder_clear(&dialogue->questions);
    g_tree_unref(dialogue->classes);
    g_clear_error(&dialogue->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dialogue, dialogue_clear)

static void add_words(GChecksum *sum, const char *const *words)
{
    for (; *words; words++)
        g_checksum_update(sum, (const guchar *)*words, (gssize)strlen(*words) + 1);
    g_checksum_update(sum, (const guchar *)"\n", 1);
}

static GStrv answer(Dialogue *dialogue, const char *question, const char *subject)
{
    GStrv words;
    if (g_str_equal(question, "list")) {
        words = neighbours_in_package(dialogue->neighbours, subject);
    } else {
        char *text =
            request_read(dialogue->request, subject, dialogue->error ? NULL : &dialogue->error);
        words = g_new0(char *, 2);
        words[0] = text ? text : g_strdup("");
    }
    g_variant_builder_add(&dialogue->questions, "(^ay^ay)", question, subject);
    add_words(dialogue->answers, (const char *const *)words);
    return words;
}

void diagnostic_free(Diagnostic *diagnostic)
{
    g_free(diagnostic->path);
    g_free(diagnostic->message);
    g_free(diagnostic);
}

static void add_diagnostic(Compilation *result, bool is_error, const char *path, int line,
                           int column, const char *message)
{
    Diagnostic *diagnostic = g_new(Diagnostic, 1);
    *diagnostic =
        (Diagnostic){is_error, *path ? g_strdup(path) : NULL, line, column, g_strdup(message)};
    g_ptr_array_add(result->diagnostics, diagnostic);
}

void compilation_clear(Compilation *compilation)
{
    g_clear_pointer(&compilation->classes, g_free);
    g_clear_pointer(&compilation->sources, g_hash_table_unref);
    g_clear_pointer(&compilation->diagnostics, g_ptr_array_unref);
}

static const char *message_language(void)
{
    return g_str_has_prefix(g_get_language_names()[0], "zh") ? "zh-CN" : "en";
}

static GStrv javac_options(const CompileRequest *request)
{
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    g_strv_builder_add_many(options, "-g", "-proc:none", "-Xlint:-options", "-Xprefer:source",
                            NULL);
    if (request->class_path)
        g_strv_builder_add_many(options, "-cp", request->class_path, NULL);
    if (request->options)
        g_strv_builder_addv(options, (const char **)request->options);
    return g_strv_builder_end(options);
}

/* Where this request's record is kept; NULL if it depends on files that may change unseen. */
static char *record_path(const CompileRequest *request, const char *const *options)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_words(sum, (const char *[]){JVMSCOPE_VERSION, message_language(), request->jdk->home,
                                    request->jdk->version, NULL});
    add_words(sum, options);
    add_words(sum, request->files);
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

static void write_record(const char *path, Dialogue *dialogue, const Compilation *result)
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
    g_autoptr(GVariant) record = g_variant_ref_sink(g_variant_new(
        "(a(ayay)s^aya(ayay)a(ayiis))", &dialogue->questions,
        g_checksum_get_string(dialogue->answers), result->classes, &sources, &warnings));
    (void)g_unlink(path);
    g_file_set_contents_full(path, g_variant_get_data(record), (gssize)g_variant_get_size(record),
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
}

char *class_file_name(const char *class_name)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(class_name), ".", '/');
    return g_strconcat(slashed, ".class", NULL);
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

/* Answers the recorded questions again. The same answers would give the same classes. */
static bool reuse_record(const char *path, const CompileRequest *request, Compilation *result)
{
    char *data;
    gsize size;
    if (!g_file_get_contents(path, &data, &size, NULL))
        return false;
    g_autoptr(GVariant) record = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(RECORD), data, size, FALSE, g_free, data));
    g_autoptr(GVariantIter) questions = NULL, sources = NULL, warnings = NULL;
    const char *digest, *classes, *first, *second;
    g_variant_get(record, "(a(ayay)&s^&aya(ayay)a(ayiis))", &questions, &digest, &classes, &sources,
                  &warnings);

    g_auto(Dialogue) dialogue;
    dialogue_begin(&dialogue, request);
    while (g_variant_iter_next(questions, "(^&ay^&ay)", &first, &second))
        g_strfreev(answer(&dialogue, first, second));
    if (dialogue.error || !g_str_equal(digest, g_checksum_get_string(dialogue.answers)) ||
        !has_all_classes(classes, sources))
        return false;

    result->classes = g_strdup(classes);
    while (g_variant_iter_next(sources, "(^&ay^&ay)", &first, &second))
        g_hash_table_insert(result->sources, g_strdup(first), g_strdup(second));
    for (int line, column;
         g_variant_iter_next(warnings, "(^&ayii&s)", &first, &line, &column, &second);)
        add_diagnostic(result, false, first, line, column, second);
    cache_touch(path);
    return true;
}

static GStrv receive_words(int count, GCancellable *cancellable)
{
    GStrv words = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        words[i] = helper_receive(helper, cancellable);
    return words;
}

/* Serves the helper until it says how the compilation ended, and returns that word. */
static char *converse(Dialogue *dialogue, Compilation *result, GCancellable *cancellable)
{
    for (;;) {
        g_autofree char *verb = helper_receive(helper, cancellable);
        if (g_str_equal(verb, "read") || g_str_equal(verb, "list")) {
            g_autofree char *subject = helper_receive(helper, cancellable);
            g_auto(GStrv) words = answer(dialogue, verb, subject);
            helper_send_list(helper, (const char *const *)words);
        } else if (g_str_equal(verb, "error") || g_str_equal(verb, "warning")) {
            g_auto(GStrv) words = receive_words(4, cancellable);
            add_diagnostic(result, g_str_equal(verb, "error"), words[0], atoi(words[1]),
                           atoi(words[2]), words[3]);
        } else if (g_str_equal(verb, "class")) {
            g_auto(GStrv) words = receive_words(3, cancellable);
            gsize size;
            guchar *bytes = g_base64_decode(words[2], &size);
            g_tree_insert(dialogue->classes, class_file_name(words[0]),
                          g_bytes_new_take(bytes, size));
            g_hash_table_insert(result->sources, g_strdup(words[0]), g_strdup(words[1]));
        } else {
            return g_steal_pointer(&verb);
        }
    }
}

static void describe_errors(const Compilation *result, GError **error)
{
    guint errors = 0;
    for (guint i = 0; i < result->diagnostics->len; i++)
        errors += ((const Diagnostic *)result->diagnostics->pdata[i])->is_error;
    g_set_error(
        error, PROGRAM_ERROR, PROGRAM_ERROR_COMPILE,
        ngettext("the program has %u compile error", "the program has %u compile errors", errors),
        errors);
}

static bool run_javac(Dialogue *dialogue, const char *const *options, Compilation *result,
                      GCancellable *cancellable, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&helper_lock);
    if (helper && !helper_serves(helper, dialogue->request->jdk))
        g_clear_pointer(&helper, helper_stop);
    if (!helper)
        helper = helper_start(dialogue->request->jdk, error);
    if (!helper)
        return false;
    helper_send(helper, message_language());
    helper_send_list(helper, options);
    helper_send_list(helper, dialogue->request->files);
    g_autofree char *outcome = converse(dialogue, result, cancellable);

    if (!g_str_equal(outcome, "done") && !g_str_equal(outcome, "failed")) {
        g_autofree char *reason =
            g_str_equal(outcome, "crashed") ? helper_receive(helper, cancellable) : NULL;
        g_clear_pointer(&helper, helper_stop);
        if (!g_cancellable_set_error_if_cancelled(cancellable, error))
            g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_COMPILER, _("the compiler failed: %s"),
                        reason ? reason : _("its process ended"));
        return false;
    }
    if (dialogue->error) {
        /* javac saw an empty file, so its complaints would mislead. */
        g_ptr_array_set_size(result->diagnostics, 0);
        g_propagate_error(error, g_steal_pointer(&dialogue->error));
        return false;
    }
    if (g_str_equal(outcome, "failed"))
        describe_errors(result, error);
    return g_str_equal(outcome, "done");
}

static void compilation_init(Compilation *result)
{
    *result = (Compilation){
        .sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .diagnostics = g_ptr_array_new_with_free_func((GDestroyNotify)diagnostic_free),
    };
}

bool compiler_compile(const CompileRequest *request, Compilation *result, GCancellable *cancellable,
                      GError **error)
{
    compilation_init(result);
    g_auto(GStrv) options = javac_options(request);
    g_autofree char *record = record_path(request, (const char *const *)options);
    if (record && reuse_record(record, request, result))
        return true;

    g_auto(Dialogue) dialogue;
    dialogue_begin(&dialogue, request);
    if (!run_javac(&dialogue, (const char *const *)options, result, cancellable, error))
        return false;
    result->classes = cache_store("classes", dialogue.classes, error);
    if (result->classes && record)
        write_record(record, &dialogue, result);
    return result->classes != NULL;
}

static gpointer exercise_helper(gpointer data)
{
    g_autoptr(Jdk) jdk = data;
    g_autoptr(GHashTable) edits = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(edits, "/Warm.java",
                        "import java.util.*; class Warm { static void run(List<String> all) {"
                        "  for (String one : all) System.out.println(one + all.size());"
                        "  all.forEach(one -> new Scanner(one).nextInt()); } }");
    CompileRequest request = {
        .jdk = jdk, .files = (const char *[]){"/Warm.java", NULL}, .edits = edits};
    g_auto(GStrv) options = javac_options(&request);
    g_auto(Compilation) result;
    compilation_init(&result);
    g_auto(Dialogue) dialogue;
    dialogue_begin(&dialogue, &request);
    run_javac(&dialogue, (const char *const *)options, &result, NULL, NULL);
    return NULL;
}

void compiler_warm_up(const Jdk *jdk)
{
    g_thread_unref(g_thread_new("javac", exercise_helper, jdk_copy(jdk)));
}

void compiler_stop(void)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&helper_lock);
    g_clear_pointer(&helper, helper_stop);
}
