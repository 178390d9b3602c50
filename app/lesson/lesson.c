#include "app/lesson/lesson.h"

#include "app/program/cache.h"
#include "app/program/folder.h"
#include "app/program/paths.h"

const char *lesson_text(const LessonText *text)
{
    bool wants_chinese = g_str_has_prefix(g_get_language_names()[0], "zh");
    return (wants_chinese ? text->chinese : NULL) ?: text->english ?: text->chinese ?: "";
}

static void text_clear(LessonText *text)
{
    g_free(text->english);
    g_free(text->chinese);
}

static void stop_free(gpointer data)
{
    LessonStop *stop = data;
    g_free(stop->moment);
    g_free(stop->page);
    g_free(stop->select);
    text_clear(&stop->text);
    text_clear(&stop->question);
    g_free(stop->predict);
    g_strfreev(stop->choices);
    g_strfreev(stop->checks);
    g_free(stop);
}

static void file_free(gpointer data)
{
    LessonFile *file = data;
    g_free(file->name);
    g_bytes_unref(file->contents);
    g_free(file);
}

Lesson *lesson_new(void)
{
    Lesson *lesson = g_new0(Lesson, 1);
    lesson->vm_options = g_ptr_array_new_with_free_func(g_free);
    lesson->arguments = g_ptr_array_new_with_free_func(g_free);
    lesson->libraries = g_ptr_array_new_with_free_func(g_free);
    lesson->carried = g_ptr_array_new_with_free_func(g_free);
    lesson->files = g_ptr_array_new_with_free_func(file_free);
    lesson->stops = g_ptr_array_new_with_free_func(stop_free);
    return lesson;
}

void lesson_free(Lesson *lesson)
{
    g_free(lesson->path);
    text_clear(&lesson->title);
    text_clear(&lesson->summary);
    text_clear(&lesson->topic);
    g_free(lesson->main_class);
    g_ptr_array_unref(lesson->vm_options);
    g_ptr_array_unref(lesson->arguments);
    g_ptr_array_unref(lesson->libraries);
    g_ptr_array_unref(lesson->carried);
    g_clear_pointer(&lesson->script, message_unref);
    g_ptr_array_unref(lesson->files);
    g_ptr_array_unref(lesson->stops);
    g_free(lesson);
}

LessonStop *lesson_add_stop(Lesson *lesson, const char *moment, const char *page)
{
    LessonStop *stop = g_new0(LessonStop, 1);
    stop->moment = g_strdup(moment);
    stop->page = g_strdup(page);
    g_ptr_array_add(lesson->stops, stop);
    return stop;
}

GStrv lesson_split_choices(const char *text)
{
    g_auto(GStrv) parts = g_regex_split_simple("[;；]", text ?: "", 0, 0);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            g_strv_builder_add(builder, *part);
    g_auto(GStrv) choices = g_strv_builder_end(builder);
    return *choices ? g_steal_pointer(&choices) : NULL;
}

void lesson_set_script(Lesson *lesson, const UserScript *script)
{
    MESSAGE_REPLACE(&lesson->script, script && script->entries.count > 0 ? script : NULL);
}

GStrv lesson_copy_options(const Lesson *lesson)
{
    GStrv words = g_new0(char *, lesson->vm_options->len + 1);
    for (guint i = 0; i < lesson->vm_options->len; i++)
        words[i] = g_strdup(lesson->vm_options->pdata[i]);
    return words;
}

char *lesson_inner_path(const char *value)
{
    GString *path = g_string_new(value);
    if (g_regex_match_simple("^\\$\\{\\w+\\}", value, G_REGEX_RAW, 0)) {
        g_string_replace(path, "${", "", 1);
        g_string_replace(path, "}", "", 1);
    }
    return g_string_free(path, FALSE);
}

bool lesson_has_subfolder_of(GPtrArray *subfolders, const char *name)
{
    g_autofree char *top = g_strndup(name, strcspn(name, "/"));
    return g_ptr_array_find_with_equal_func(subfolders, top, g_str_equal, NULL);
}

static gboolean has_name(gconstpointer file, gconstpointer name)
{
    return g_str_equal(((const LessonFile *)file)->name, name);
}

void lesson_add_file(Lesson *lesson, const char *name, const void *contents, gsize size)
{
    LessonFile *file = g_new(LessonFile, 1);
    *file = (LessonFile){g_strdup(name), g_bytes_new(contents, size)};
    guint index = lesson->files->len;
    if (g_ptr_array_find_with_equal_func(lesson->files, name, has_name, &index))
        g_ptr_array_remove_index(lesson->files, index);
    g_ptr_array_insert(lesson->files, (int)index, file);
}

GPtrArray *lesson_list_bundled(void)
{
    GPtrArray *lessons = g_ptr_array_new_with_free_func((GDestroyNotify)lesson_free);
    g_autofree char *examples = paths_locate(PATH_EXAMPLES);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    folder_search(examples, LESSON_SUFFIX, paths, NULL);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GError) error = NULL;
        Lesson *lesson = lesson_load(paths->pdata[i], &error);
        if (lesson)
            g_ptr_array_add(lessons, lesson);
        else
            g_warning("%s", error->message);
    }
    return lessons;
}

char *lesson_unpack(const Lesson *lesson, GError **error)
{
    g_autoptr(GTree) files = cache_files_new();
    for (guint i = 0; i < lesson->files->len; i++) {
        const LessonFile *file = lesson->files->pdata[i];
        g_tree_insert(files, g_strdup(file->name), g_bytes_ref(file->contents));
    }
    return cache_store("lessons", files, error);
}
