#include "app/lesson/rules.h"

#include "app/program/encoding_choices.h"
#include "app/program/error.h"
#include "app/program/source.h"
#include "engine/protocol/flag_table.h"

#include <glib/gi18n.h>

/* The first damaged value is remembered, so that reading can go on without a test after each. */
typedef struct {
    GKeyFile *keys;
    const char *group;
    GError *error;
} Reader;

static bool has_key(const Reader *reader, const char *key)
{
    return !reader->error && g_key_file_has_key(reader->keys, reader->group, key, NULL);
}

/* GLib 2.74 warns, as of a bug, if a value with a bad escape also ends in a lone backslash. */
static bool has_text(Reader *reader, const char *key)
{
    if (!has_key(reader, key))
        return false;
    g_autofree char *raw = g_key_file_get_value(reader->keys, reader->group, key, NULL);
    size_t length = strlen(raw), backslashes = 0;
    while (backslashes < length && raw[length - 1 - backslashes] == '\\')
        backslashes++;
    return backslashes % 2 == 0 ||
           lesson_refuse(&reader->error, _("%s ends in a lone backslash; write two"), key);
}

static char *read_string(Reader *reader, const char *key)
{
    return has_text(reader, key)
               ? g_key_file_get_string(reader->keys, reader->group, key, &reader->error)
               : NULL;
}

/* Editors leave spaces at the ends of lines, and nobody sees them. */
static char *read_word(Reader *reader, const char *key)
{
    char *word = read_string(reader, key);
    return word ? g_strstrip(word) : NULL;
}

static int read_number(Reader *reader, const char *key)
{
    return has_key(reader, key)
               ? g_key_file_get_integer(reader->keys, reader->group, key, &reader->error)
               : 0;
}

static LessonText read_text(Reader *reader, const char *key)
{
    g_autofree char *chinese_key = g_strconcat(key, "[zh_CN]", NULL);
    char *english = read_word(reader, key);
    return (LessonText){english, read_word(reader, chinese_key)};
}

static GStrv read_words(Reader *reader, const char *key)
{
    g_autofree char *line = read_word(reader, key);
    GStrv words = NULL;
    if (line && *line && !reader->error)
        g_shell_parse_argv(line, NULL, &words, &reader->error);
    return words;
}

static void read_words_into(Reader *reader, const char *key, GPtrArray *list)
{
    g_auto(GStrv) words = read_words(reader, key);
    for (char **word = words; word && *word; word++)
        g_ptr_array_add(list, g_strdup(*word));
}

static void read_files_beside(Reader *reader, Lesson *lesson, const char *encoding)
{
    g_auto(GStrv) names = read_words(reader, "Files");
    g_autofree char *folder = g_path_get_dirname(lesson->path);
    for (char **name = names; name && *name && lesson->files->len <= LESSON_MAX_FILES; name++) {
        if (!lesson_check_file_name(*name, &reader->error))
            return;
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_autofree char *text = source_read(path, encoding, NULL, &reader->error);
        if (!text)
            return;
        lesson_add_file(lesson, *name, text, strlen(text));
    }
}

static void read_file(Reader *reader, Lesson *lesson)
{
    g_autofree char *name = read_word(reader, "Name");
    bool is_binary = has_key(reader, "Base64");
    g_autofree char *contents = read_string(reader, is_binary ? "Base64" : "Text");
    if (reader->error)
        return;
    if (!name || !contents) {
        lesson_refuse(&reader->error, _("[%s] needs a Name and a Text"), reader->group);
        return;
    }
    gsize size = strlen(contents);
    if (is_binary && size > 1)
        g_base64_decode_inplace(contents, &size);
    lesson_add_file(lesson, name, contents, size);
}

static void read_stop(Reader *reader, Lesson *lesson)
{
    LessonStop *stop = lesson_add_stop(lesson, NULL, NULL);
    stop->moment = read_word(reader, "Moment");
    stop->page = read_word(reader, "Page") ?: g_strdup("overview");
    stop->select = read_word(reader, "Select");
    stop->text = read_text(reader, "Text");
    stop->question = read_text(reader, "Question");
    stop->predict = read_word(reader, "Predict");
    g_autofree char *choices = read_word(reader, "Choices");
    stop->choices = lesson_split_choices(choices);
    if (has_text(reader, "Check"))
        stop->checks =
            g_key_file_get_string_list(reader->keys, reader->group, "Check", NULL, &reader->error);
}

static ScriptEntry read_action(Reader *reader, Arena *arena)
{
    ScriptEntry entry = {0};
    for (const ActionKey *key = lesson_action_keys; key->name; key++) {
        char *text = (g_str_equal(key->name, "Text") ? read_string : read_word)(reader, key->name);
        G_STRUCT_MEMBER(const char *, &entry, key->offset) = arena_adopt(arena, text);
    }
    return entry;
}

static bool check_frame(Reader *reader, int format, GError **error)
{
    if (format < 1)
        return lesson_refuse(error, _("it does not begin with [Lesson] and its Format"));
    if (format > LESSON_FORMAT)
        return lesson_refuse(error, _("it has format %d, which needs a newer jvmscope"), format);
    return g_key_file_has_group(reader->keys, "End") ||
           lesson_refuse(error, _("it does not close with [End], so it may have been cut short"));
}

static void read_lesson(Reader *reader, Lesson *lesson, const char *encoding)
{
    lesson->title = read_text(reader, "Title");
    lesson->summary = read_text(reader, "Summary");
    lesson->topic = read_text(reader, "Topic");
    lesson->main_class = read_word(reader, "Main");
    lesson->release = read_number(reader, "Release");
    lesson->folds_jars =
        has_key(reader, "FoldJars") &&
        g_key_file_get_boolean(reader->keys, reader->group, "FoldJars", &reader->error);
    int cover = read_number(reader, "Cover");
    read_words_into(reader, "Options", lesson->vm_options);
    read_words_into(reader, "Arguments", lesson->arguments);
    read_words_into(reader, "Libraries", lesson->libraries);
    read_words_into(reader, "Carried", lesson->carried);
    if (lesson->path)
        read_files_beside(reader, lesson, encoding);

    g_auto(Arena) scratch = {0};
    ScriptEntryList script = {0};
    g_auto(GStrv) groups = g_key_file_get_groups(reader->keys, NULL);
    for (char **group = groups;
         *group && lesson->files->len <= LESSON_MAX_FILES && lesson->stops->len <= LESSON_MAX_STOPS;
         group++) {
        reader->group = *group;
        if (g_str_has_prefix(*group, "Stop "))
            read_stop(reader, lesson);
        else if (g_str_has_prefix(*group, "File "))
            read_file(reader, lesson);
        else if (g_str_has_prefix(*group, "Action "))
            LIST_ADD(&scratch, script, read_action(reader, &scratch));
    }
    g_autoptr(UserScript) user_actions = MESSAGE_NEW(UserScript, script);
    lesson_set_script(lesson, user_actions);
    reader->group = NULL;
    lesson->cover = cover >= 1 && (guint)cover <= lesson->stops->len ? cover - 1 : 0;
}

static bool parse(const char *text, Lesson *lesson, const char *encoding, GError **error)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    if (!g_key_file_load_from_data(keys, text, strlen(text), G_KEY_FILE_KEEP_TRANSLATIONS, error))
        return false;
    Reader reader = {keys, "Lesson", NULL};
    int format = read_number(&reader, "Format");
    if (!check_frame(&reader, format, error)) {
        g_clear_error(&reader.error);
        return false;
    }
    read_lesson(&reader, lesson, encoding);
    if (reader.error) {
        g_propagate_error(error, reader.error);
        return false;
    }
    if (format < 3)
        flags_restore_former_defaults(lesson->vm_options);
    return true;
}

Lesson *lesson_from_text(const char *text, GError **error)
{
    g_autoptr(Lesson) lesson = lesson_new();
    return parse(text, lesson, NULL, error) ? g_steal_pointer(&lesson) : NULL;
}

Lesson *lesson_load_encoded(const char *path, const char *encoding, GError **error)
{
    /* A lesson is saved in UTF-8, whatever the project around it uses. */
    g_autofree char *text =
        source_read(path, encoding ?: encoding_choice_for_file(path) ?: "UTF-8", NULL, error);
    if (!text)
        return NULL;
    g_autoptr(Lesson) lesson = lesson_new();
    lesson->path = g_canonicalize_filename(path, NULL);
    g_autoptr(GError) cause = NULL;
    if (parse(text, lesson, encoding, &cause) && lesson_check(lesson, &cause))
        return g_steal_pointer(&lesson);
    /* The window offers a remedy for a source in another encoding. */
    const char *misfit = program_error_get_path(cause);
    GError *failure =
        g_error_new(PROGRAM_ERROR, misfit ? PROGRAM_ERROR_ENCODING : PROGRAM_ERROR_LESSON,
                    _("cannot open the lesson %s: %s"), path, cause->message);
    program_error_set_path(failure, misfit);
    g_propagate_error(error, failure);
    return NULL;
}

Lesson *lesson_load(const char *path, GError **error)
{
    return lesson_load_encoded(path, NULL, error);
}
