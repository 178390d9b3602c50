#include "app/program/dialogue.h"

#include "app/program/cache.h"

void dialogue_begin(Dialogue *dialogue, const CompileRequest *request)
{
    *dialogue = (Dialogue){.request = request,
                           .neighbours = neighbours_new(request),
                           .paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           .answers = g_checksum_new(G_CHECKSUM_SHA256),
                           .classes = cache_files_new()};
    g_variant_builder_init(&dialogue->questions, G_VARIANT_TYPE("a(ayay)"));
}

void dialogue_clear(Dialogue *dialogue)
{
    neighbours_free(dialogue->neighbours);
    g_hash_table_unref(dialogue->paths);
    g_checksum_free(dialogue->answers);
    g_variant_builder_clear(&dialogue->questions);
    g_tree_unref(dialogue->classes);
    g_clear_error(&dialogue->error);
}

void checksum_add_words(GChecksum *sum, const char *const *words)
{
    for (; *words; words++)
        g_checksum_update(sum, (const guchar *)*words, (gssize)strlen(*words) + 1);
    g_checksum_update(sum, (const guchar *)"\n", 1);
}

GStrv dialogue_answer(Dialogue *dialogue, const char *question, const char *subject)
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
    checksum_add_words(dialogue->answers, (const char *const *)words);
    return words;
}

/* The helper reads UTF-8, but a zip from Chinese Windows unpacks into folders named in GBK. */
static void send_paths(Dialogue *dialogue, Helper *helper, const char *const *paths)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (; *paths; paths++) {
        char *name = g_utf8_validate(*paths, -1, NULL) ? g_strdup(*paths)
                                                       : g_uri_escape_string(*paths, "/ ()", TRUE);
        g_strv_builder_add(names, name);
        g_hash_table_insert(dialogue->paths, name, g_strdup(*paths));
    }
    g_auto(GStrv) list = g_strv_builder_end(names);
    helper_send_list(helper, (const char *const *)list);
}

static const char *path_named(const Dialogue *dialogue, const char *name)
{
    return g_hash_table_lookup(dialogue->paths, name) ?: name;
}

static GStrv receive_words(Helper *helper, int count, GCancellable *cancellable)
{
    GStrv words = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        words[i] = helper_receive(helper, cancellable);
    return words;
}

char *dialogue_hold(Dialogue *dialogue, Helper *helper, Compilation *result,
                    GCancellable *cancellable)
{
    send_paths(dialogue, helper, dialogue->request->files);
    for (;;) {
        g_autofree char *verb = helper_receive(helper, cancellable);
        if (g_str_equal(verb, "list")) {
            g_autofree char *package = helper_receive(helper, cancellable);
            g_auto(GStrv) paths = dialogue_answer(dialogue, verb, package);
            send_paths(dialogue, helper, (const char *const *)paths);
        } else if (g_str_equal(verb, "read")) {
            g_autofree char *name = helper_receive(helper, cancellable);
            g_auto(GStrv) text = dialogue_answer(dialogue, verb, path_named(dialogue, name));
            helper_send_list(helper, (const char *const *)text);
        } else if (g_str_equal(verb, "error") || g_str_equal(verb, "warning")) {
            g_auto(GStrv) words = receive_words(helper, 4, cancellable);
            compilation_add_diagnostic(result, g_str_equal(verb, "error"),
                                       path_named(dialogue, words[0]), atoi(words[1]),
                                       atoi(words[2]), words[3]);
        } else if (g_str_equal(verb, "class")) {
            g_auto(GStrv) words = receive_words(helper, 3, cancellable);
            gsize size;
            guchar *bytes = g_base64_decode(words[2], &size);
            g_tree_insert(dialogue->classes, class_file_name(words[0]),
                          g_bytes_new_take(bytes, size));
            g_hash_table_insert(result->sources, g_strdup(words[0]),
                                g_strdup(path_named(dialogue, words[1])));
        } else {
            return g_steal_pointer(&verb);
        }
    }
}
