#include "app/lesson/rules.h"

#include "app/program/source.h"

#include <glib/gi18n.h>

static void write_string(GKeyFile *keys, const char *group, const char *key, const char *value)
{
    if (value)
        g_key_file_set_string(keys, group, key, value);
}

static void write_text(GKeyFile *keys, const char *group, const char *key, const LessonText *text)
{
    write_string(keys, group, key, text->english);
    if (text->chinese)
        g_key_file_set_locale_string(keys, group, key, "zh_CN", text->chinese);
}

static void write_words(GKeyFile *keys, const char *key, const GPtrArray *words)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        bool is_plain = g_regex_match_simple("^[-+=:.,/${}\\w]+\\z", word, 0, 0);
        g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
        g_string_append_printf(line, "%s%s", i > 0 ? " " : "", quoted);
    }
    write_string(keys, "Lesson", key, words->len > 0 ? line->str : NULL);
}

static void write_stop(GKeyFile *keys, guint number, const LessonStop *stop)
{
    g_autofree char *group = g_strdup_printf("Stop %u", number);
    write_string(keys, group, "Moment", stop->moment);
    write_string(keys, group, "Page", stop->page);
    write_string(keys, group, "Select", stop->select);
    write_text(keys, group, "Text", &stop->text);
    write_text(keys, group, "Question", &stop->question);
    g_autofree char *choices = stop->choices ? g_strjoinv(";", stop->choices) : NULL;
    write_string(keys, group, "Predict", stop->predict);
    write_string(keys, group, "Choices", choices);
    if (stop->checks)
        g_key_file_set_string_list(keys, group, "Check", (const char *const *)stop->checks,
                                   g_strv_length(stop->checks));
}

static void write_file(GKeyFile *keys, guint number, const LessonFile *file)
{
    g_autofree char *group = g_strdup_printf("File %u", number);
    gsize size;
    const char *contents = g_bytes_get_data(file->contents, &size) ?: "";
    /* A key file would drop a form feed at the start of a value. */
    bool is_text = g_utf8_validate_len(contents, size, NULL) && !memchr(contents, '\f', size);
    g_autofree char *value =
        is_text ? g_strndup(contents, size) : g_base64_encode((const guchar *)contents, size);
    write_string(keys, group, "Name", file->name);
    write_string(keys, group, is_text ? "Text" : "Base64", value);
}

static void write_action(GKeyFile *keys, const ScriptEntry *entry, guint index)
{
    g_autofree char *group = g_strdup_printf("Action %u", index + 1);
    for (const ActionKey *key = lesson_action_keys; key->name; key++)
        write_string(keys, group, key->name, G_STRUCT_MEMBER(const char *, entry, key->offset));
}

char *lesson_to_text(const Lesson *lesson)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_key_file_set_integer(keys, "Lesson", "Format", LESSON_FORMAT);
    write_text(keys, "Lesson", "Title", &lesson->title);
    write_text(keys, "Lesson", "Summary", &lesson->summary);
    write_text(keys, "Lesson", "Topic", &lesson->topic);
    write_string(keys, "Lesson", "Main", lesson->main_class);
    if (lesson->cover)
        g_key_file_set_integer(keys, "Lesson", "Cover", lesson->cover + 1);
    if (lesson->release)
        g_key_file_set_integer(keys, "Lesson", "Release", lesson->release);
    if (lesson->folds_jars)
        g_key_file_set_boolean(keys, "Lesson", "FoldJars", TRUE);
    write_words(keys, "Options", lesson->vm_options);
    write_words(keys, "Arguments", lesson->arguments);
    write_words(keys, "Libraries", lesson->libraries);
    write_words(keys, "Carried", lesson->carried);
    FOR_EACH_ITEM(entry, OR_EMPTY(UserScript, lesson->script)->entries)
        write_action(keys, entry, entry_index);
    for (guint i = 0; i < lesson->stops->len; i++)
        write_stop(keys, i + 1, lesson->stops->pdata[i]);
    for (guint i = 0; i < lesson->files->len; i++)
        write_file(keys, i + 1, lesson->files->pdata[i]);

    g_autofree char *groups = g_key_file_to_data(keys, NULL, NULL);
    return g_strconcat(groups, "\n[End]\n", NULL);
}

bool lesson_save(const Lesson *lesson, const char *path, GError **error)
{
    if (!lesson_check(lesson, error))
        return false;
    g_autofree char *text = lesson_to_text(lesson);
    if (strlen(text) > SOURCE_MAX_BYTES)
        return lesson_refuse(error, _("%s is larger than the limit of %d MB"), path,
                             SOURCE_MAX_BYTES >> 20);
    return source_write(path, text, &(SourceForm){0}, NULL, error);
}
