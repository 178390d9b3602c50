#include "app/lesson/rules.h"

#include "app/lesson/subject.h"
#include "app/program/error.h"
#include "app/program/folder.h"
#include "app/program/safe_options.h"
#include "engine/protocol/launch.h"

#include <glib/gi18n.h>

/* The names of the window's pages. */
static const char *const lesson_pages[] = {"objects", "overview", "loaders", "methods",
                                           "heap",    "threads",  "jit",     NULL};

const ActionKey lesson_action_keys[] = {
    {"Moment", offsetof(ScriptEntry, moment)},
    {"Do", offsetof(ScriptEntry, verb)},
    {"Text", offsetof(ScriptEntry, text)},
    {"Thread", offsetof(ScriptEntry, thread)},
    {"Class", offsetof(ScriptEntry, class)},
    {"Loader", offsetof(ScriptEntry, loader)},
    {"Variable", offsetof(ScriptEntry, variable)},
    {"Age", offsetof(ScriptEntry, age)},
    {0},
};

bool lesson_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(PROGRAM_ERROR, PROGRAM_ERROR_LESSON, format, arguments));
    va_end(arguments);
    return false;
}

bool lesson_check_file_name(const char *name, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    bool is_plain = *name && g_strv_length(parts) <= FOLDER_MAX_DEPTH && !strpbrk(name, "\\:");
    for (char **part = parts; *part; part++)
        is_plain = is_plain && **part && **part != '.';
    return is_plain ||
           lesson_refuse(error, _("the file name “%s” is not a plain path inside the lesson"),
                         name);
}

/* Whether the lesson has a file of that name or, for a folder, any file in it. */
static bool holds(const Lesson *lesson, const char *path, bool is_folder)
{
    for (guint i = 0; i < lesson->files->len; i++) {
        const char *name = ((const LessonFile *)lesson->files->pdata[i])->name;
        if (g_str_has_prefix(name, path) && name[strlen(path)] == (is_folder ? '/' : '\0'))
            return true;
    }
    return is_folder && g_str_equal(path, ".");
}

/* --input and --dir are safe as long as they stay inside the lesson. */
static bool check_option(const Lesson *lesson, const char *const *words, int *used, GError **error)
{
    if (**words != '-')
        return lesson_refuse(error, _("“%s” is not an option"), *words);
    if (option_is_safe(words, used))
        return true;
    g_autoptr(Launch) launch = launch_new();
    if (!launch_take_option(launch, words, error))
        return false;
    if (!launch->input && !launch->directory)
        return lesson_refuse(error, _("a lesson may not use the option %s"), *words);
    g_autofree char *name = lesson_inner_path(launch->input ?: launch->directory);
    return holds(lesson, name, !launch->input) ||
           lesson_refuse(error, _("%s names “%s”, which is not inside the lesson"),
                         launch->input ? "--input" : "--dir", launch->input ?: launch->directory);
}

static bool check_options(const Lesson *lesson, GError **error)
{
    g_auto(GStrv) words = lesson_copy_options(lesson);
    int used = 0;
    for (char **word = words; *word; word += used)
        if (!check_option(lesson, (const char *const *)word, &used, error))
            return false;
    return true;
}

static bool has_key(const ScriptEntry *entry, const char *name)
{
    const ActionKey *key = lesson_action_keys;
    while (!g_str_equal(key->name, name))
        key++;
    return G_STRUCT_MEMBER(const char *, entry, key->offset) != NULL;
}

static bool check_action(const ScriptEntry *user_action, guint number, GError **error)
{
    static const struct {
        const char *word, *needs[4];
    } forms[] = {
        {"type", {"Text"}},
        {"end-input", {NULL}},
        {"step", {"Moment", "Thread"}},
        {"hold", {"Moment", "Thread"}},
        {"release", {"Moment", "Thread"}},
        {"catch-up", {"Moment", "Thread"}},
        {"see", {"Moment", "Thread", "Variable", "Age"}},
        {"load", {"Moment", "Class"}},
        {"initialise", {"Moment", "Class"}},
    };
    const char *word = user_action->verb ?: "";
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (!g_str_equal(forms[i].word, word))
            continue;
        for (gsize j = 0; j < G_N_ELEMENTS(forms[i].needs) && forms[i].needs[j]; j++) {
            if (!has_key(user_action, forms[i].needs[j]))
                return lesson_refuse(error, _("action %u has no %s"), number, forms[i].needs[j]);
        }
        return true;
    }
    return lesson_refuse(error, _("action %u asks for “%s”, which is unknown"), number, word);
}

static bool check_script(ScriptEntryList script, GError **error)
{
    if (script.count > LESSON_MAX_ACTIONS)
        return lesson_refuse(error, _("a lesson may have at most %d actions"), LESSON_MAX_ACTIONS);
    for (guint i = 0; i < script.count; i++) {
        const ScriptEntry *user_action = &script.items[i];
        if (!check_action(user_action, i + 1, error))
            return false;
    }
    return true;
}

static bool check_subfolders(const GPtrArray *names, GError **error)
{
    for (guint i = 0; i < names->len; i++)
        if (!g_regex_match_simple("^\\w+\\z", names->pdata[i], 0, 0))
            return lesson_refuse(error, _("the library name “%s” is not a single word"),
                                 (char *)names->pdata[i]);
    return true;
}

bool lesson_check_choices(char *const *choices, GError **error)
{
    for (guint i = 0; choices && choices[i]; i++)
        if (i == LESSON_MAX_CHOICES || g_utf8_strlen(choices[i], -1) > LESSON_MAX_CHOICE_LENGTH)
            return lesson_refuse(error,
                                 _("a question may have at most %d choices, of %d characters each"),
                                 LESSON_MAX_CHOICES, LESSON_MAX_CHOICE_LENGTH);
    return true;
}

bool lesson_check(const Lesson *lesson, GError **error)
{
    if (lesson->files->len == 0 || lesson->files->len > LESSON_MAX_FILES)
        return lesson_refuse(error, _("a lesson must have from 1 to %d files"), LESSON_MAX_FILES);
    if (lesson->stops->len > LESSON_MAX_STOPS)
        return lesson_refuse(error, _("a lesson may have at most %d stops"), LESSON_MAX_STOPS);
    for (guint i = 0; i < lesson->files->len; i++)
        if (!lesson_check_file_name(((LessonFile *)lesson->files->pdata[i])->name, error))
            return false;
    for (guint i = 0; i < lesson->stops->len; i++) {
        const LessonStop *stop = lesson->stops->pdata[i];
        if (!stop->moment || !*stop->moment)
            return lesson_refuse(error, _("stop %u has no moment"), i + 1);
        if (!stop->page || !g_strv_contains(lesson_pages, stop->page))
            return lesson_refuse(error, _("stop %u names the unknown page “%s”"), i + 1,
                                 stop->page ?: "");
        if (stop->predict && !subject_is_valid(stop->predict))
            return lesson_refuse(error, _("stop %u asks to predict “%s”, which is unknown"), i + 1,
                                 stop->predict);
        if (!lesson_check_choices(stop->choices, error))
            return false;
    }
    if (lesson->main_class && lesson->main_class[0] == '-')
        return lesson_refuse(error, _("“%s” is not a class name"), lesson->main_class);
    return check_subfolders(lesson->libraries, error) && check_subfolders(lesson->carried, error) &&
           check_script(OR_EMPTY(UserScript, lesson->script)->entries, error) &&
           check_options(lesson, error);
}
