#include "app/builder/pack.h"

#include "app/lesson/rules.h"
#include "app/program/cache.h"
#include "app/program/folder.h"
#include "app/program/lexer.h"
#include "app/program/paths.h"
#include "app/program/source.h"
#include "app/program/source_index.h"

#include <glib/gi18n.h>

/* In Base64 this leaves a third of a lesson's size to its sources. */
enum {
    MOST_CARRIED_BYTES = SOURCE_MAX_BYTES / 2
};

typedef struct {
    Lesson *lesson;
    PackNotes notes;
    gsize carried_bytes;
} Packer;

/* Sources */

/* The longest folder that holds all the paths, with its closing slash. */
static gsize common_folder_length(const GPtrArray *paths)
{
    const char *first = paths->pdata[0];
    gsize length = strlen(first);
    for (guint i = 0; i < paths->len; i++)
        while (length > 0 &&
               (first[length - 1] != '/' || strncmp(first, paths->pdata[i], length) != 0))
            length--;
    return length;
}

static const char *name_in_lesson(const Lesson *lesson, const GPtrArray *sources, const char *path)
{
    const char *longest = NULL;
    for (guint i = 0; lesson->path && i < lesson->files->len; i++) {
        const char *name = ((const LessonFile *)lesson->files->pdata[i])->name;
        g_autofree char *ending = g_strconcat("/", name, NULL);
        if (g_str_has_suffix(path, ending) && (!longest || strlen(name) > strlen(longest)))
            longest = path + strlen(path) - strlen(name);
    }
    return longest ?: path + common_folder_length(sources);
}

/* A folder's other exercises stay out: a lesson is compiled whole, and they may be unfinished. */
static GPtrArray *sources_that_ran(const Build *build)
{
    g_autoptr(GHashTable) compiled = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter each;
    g_hash_table_iter_init(&each, build->sources);
    for (gpointer path; g_hash_table_iter_next(&each, NULL, &path);)
        g_hash_table_add(compiled, path);
    GPtrArray *sources = g_ptr_array_new();
    for (guint i = 0; i < build->source_files->len; i++)
        if (build->lesson || build->error ||
            g_hash_table_contains(compiled, build->source_files->pdata[i]))
            g_ptr_array_add(sources, build->source_files->pdata[i]);
    return sources;
}

static bool add_sources(Lesson *lesson, const Program *program, const Build *build, GError **error)
{
    g_autoptr(GPtrArray) sources = sources_that_ran(build);
    if (sources->len == 0)
        return lesson_refuse(error, _("A lesson needs a program with sources"));
    CompileRequest reading = {.encoding = build->encoding, .edits = program->edits};
    for (guint i = 0; i < sources->len; i++) {
        const char *path = sources->pdata[i];
        g_autofree char *text = request_read(&reading, path, error);
        if (!text)
            return false;
        lesson_add_file(lesson, name_in_lesson(lesson, sources, path), text, strlen(text));
    }
    return true;
}

/* Jars and folders */

static bool add_file(Packer *packer, const char *name, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = source_read_bytes(path, MOST_CARRIED_BYTES, error);
    if (!bytes)
        return false;
    packer->carried_bytes += g_bytes_get_size(bytes);
    if (packer->carried_bytes > MOST_CARRIED_BYTES ||
        packer->lesson->files->len >= LESSON_MAX_FILES)
        return lesson_refuse(error, _("a lesson can carry %d files, and %d MB of jars and folders"),
                             LESSON_MAX_FILES, MOST_CARRIED_BYTES >> 20);
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(name, -1), "\\:", '-');
    lesson_add_file(packer->lesson, valid, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return true;
}

/* With `-cp .`, the lesson as it was last saved would be in the folder. */
static bool add_folder(Packer *packer, const char *name, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!folder_search(folder, "", paths, error))
        return false;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *inner = g_build_filename(name, path + strlen(folder), NULL);
        if (!g_str_has_suffix(path, LESSON_SUFFIX) && !add_file(packer, inner, path, error))
            return false;
    }
    g_autofree char *shown = g_filename_display_name(folder);
    g_string_append_printf(packer->notes.folders, "\n%s", shown);
    return true;
}

/* All of a file or folder goes in, or none of it. */
static bool add_whole(Packer *packer, const char *name, const char *path)
{
    guint files = packer->lesson->files->len;
    gsize bytes = packer->carried_bytes;
    g_autoptr(GError) error = NULL;
    if ((folder_exists(path) ? add_folder : add_file)(packer, name, path, &error))
        return true;
    g_ptr_array_set_size(packer->lesson->files, (int)files);
    packer->carried_bytes = bytes;
    g_autofree char *shown = g_filename_display_name(path);
    g_string_append_printf(packer->notes.omissions, "\n%s (%s)", shown, error->message);
    return false;
}

static const char *new_subfolder(Lesson *lesson)
{
    for (guint number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("carried%u", number);
        if (!strings_have(lesson->carried, name)) {
            g_ptr_array_add(lesson->carried, g_steal_pointer(&name));
            return lesson->carried->pdata[lesson->carried->len - 1];
        }
    }
}

/* Copies a file or a folder in, and gives what stands for it in an option; or NULL. */
static char *carry(Packer *packer, const char *given)
{
    g_autofree char *path = g_canonicalize_filename(given, NULL);
    g_autofree char *base = g_filename_display_basename(path);
    /* It keeps its name, which the Loaders page shows, as far as a lesson allows. */
    g_strdelimit(base, "\\:/", '-');
    if (*base == '.')
        *base = '-';
    const char *subfolder = new_subfolder(packer->lesson);
    g_autofree char *name = g_build_filename(subfolder, base, NULL);
    return add_whole(packer, name, path) ? g_strdup_printf("${%s}/%s", subfolder, base) : NULL;
}

static void add_option(Lesson *lesson, char *option)
{
    guint index;
    if (g_ptr_array_find_with_equal_func(lesson->vm_options, option, g_str_equal, &index))
        g_ptr_array_remove_index(lesson->vm_options, index);
    g_ptr_array_add(lesson->vm_options, option);
}

/* The entries of a path that exist and that the build did not make itself. */
static GStrv entries_to_carry(const char *list)
{
    g_autofree char *compiled = cache_path("classes", NULL),
                    *unpacked = cache_path("lessons", NULL),
                    *runner = paths_locate(PATH_TEST_RUNNER);
    g_auto(GStrv) entries = g_strsplit(list ?: "", ":", -1);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **entry = entries; *entry; entry++)
        if (!g_str_has_prefix(*entry, compiled) && !g_str_has_prefix(*entry, unpacked) &&
            !g_str_equal(*entry, runner) && g_file_test(*entry, G_FILE_TEST_EXISTS))
            g_strv_builder_add(kept, *entry);
    return g_strv_builder_end(kept);
}

static void add_path_option(Packer *packer, const char *prefix, const char *list)
{
    g_auto(GStrv) entries = entries_to_carry(list);
    g_autoptr(GString) carried = g_string_new(NULL);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *placeholder = carry(packer, *entry);
        if (placeholder)
            g_string_append_printf(carried, "%s%s", carried->len ? ":" : prefix, placeholder);
    }
    if (carried->len)
        add_option(packer->lesson, g_strdup(carried->str));
}

/* Any jar in a lesson is on its class path, so jars alone need no option. */
static void add_class_path(Packer *packer, const char *class_path)
{
    g_auto(GStrv) entries = entries_to_carry(class_path);
    bool are_jars = packer->lesson->carried->len == 0;
    for (char **entry = entries; *entry; entry++)
        are_jars = are_jars && g_str_has_suffix(*entry, ".jar") && !folder_exists(*entry);
    if (!are_jars)
        add_path_option(packer, "--class-path=", class_path);
    for (char **entry = entries; *entry && are_jars; entry++) {
        g_autofree char *base = g_path_get_basename(*entry);
        g_autofree char *name =
            g_strdup_printf("class-path/%u-%s", packer->lesson->files->len, base);
        add_whole(packer, name, *entry);
    }
}

/* Options */

static void add_java_option(Packer *packer, const char *option)
{
    const char *paths = launch_option_paths(option);
    g_autofree char *prefix = paths ? g_strndup(option, paths - option) : NULL;
    if (paths)
        add_path_option(packer, prefix, paths);
    else
        add_option(packer->lesson, g_strdup(option));
}

/* The user's options come after a lesson's own, and so win, as they did in this run. */
static void add_options(Packer *packer, const Launch *launch)
{
    for (guint i = 0; i < launch->options->len; i++)
        add_java_option(packer, launch->options->pdata[i]);
    if (launch->collector)
        add_option(packer->lesson, g_strconcat("--gc=", launch->collector, NULL));
    if (launch->seeded)
        add_option(packer->lesson,
                   g_strdup_printf("--seed=%" G_GINT64_FORMAT, (gint64)launch->seed));
    add_path_option(packer, "--ext-dir=", launch->ext_dir);
}

/* The input and the working directory */

static void add_input(Packer *packer, const char *path)
{
    g_autofree char *placeholder = path ? carry(packer, path) : NULL;
    if (placeholder)
        add_option(packer->lesson, g_strconcat("--input=", placeholder, NULL));
}

/* Takes the name. A folder counts only with its slash, since any word might be a folder's name. */
static void note_if_file(GPtrArray *names, const char *directory, char *text)
{
    g_autofree char *given = text;
    const char *name = g_str_has_prefix(given, "./") ? given + 2 : given;
    bool is_folder = g_str_has_suffix(name, "/");
    g_autofree char *plain = g_strndup(name, strlen(name) - is_folder);
    g_autofree char *path = g_build_filename(directory, plain, NULL);
    if (lesson_check_file_name(plain, NULL) &&
        g_file_test(path, is_folder ? G_FILE_TEST_IS_DIR : G_FILE_TEST_IS_REGULAR) &&
        !strings_have(names, plain))
        g_ptr_array_add(names, g_steal_pointer(&plain));
}

/* Two strings in a row may be one path, as in Path.of("data", "scores.txt"). */
static void note_files_in_source(GPtrArray *names, const char *directory, GBytes *source)
{
    g_autofree char *text =
        g_strndup(g_bytes_get_data(source, NULL) ?: "", g_bytes_get_size(source));
    g_autofree char *previous = NULL;
    const char *position = text;
    for (Token token; (token = lexer_next(&position)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_STRING)
            continue;
        char *string = token_to_string(token);
        note_if_file(names, directory, g_strdup(string));
        if (previous)
            note_if_file(names, directory, g_build_filename(previous, string, NULL));
        g_free(previous);
        previous = string;
    }
}

/* The directory may be the author's home, so only the files that the program names go in. */
static char *carry_named_files(Packer *packer, const char *directory, guint sources)
{
    Lesson *lesson = packer->lesson;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sources; i++)
        note_files_in_source(names, directory, ((LessonFile *)lesson->files->pdata[i])->contents);
    for (guint i = 0; i < lesson->arguments->len; i++)
        note_if_file(names, directory, g_strdup(lesson->arguments->pdata[i]));
    if (names->len == 0)
        return NULL;
    const char *subfolder = new_subfolder(lesson);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = g_build_filename(subfolder, names->pdata[i], NULL);
        g_autofree char *path = g_build_filename(directory, names->pdata[i], NULL);
        g_autofree char *shown = g_filename_display_name(path);
        if (add_whole(packer, name, path) && !folder_exists(path))
            g_string_append_printf(packer->notes.folders, "\n%s", shown);
    }
    return g_strdup_printf("${%s}", subfolder);
}

/* A directory that the author chose goes in whole. A lesson that is saved again has its own. */
static void add_directory(Packer *packer, const Program *program, const Build *build, guint sources)
{
    guint files = packer->lesson->files->len;
    g_autofree char *here = g_get_current_dir();
    g_autofree char *placeholder =
        program->launch->directory ? carry(packer, program->launch->directory)
        : build->lesson            ? NULL
                        : carry_named_files(packer, build->launch->directory ?: here, sources);
    if (packer->lesson->files->len > files)
        add_option(packer->lesson, g_strconcat("--dir=", placeholder, NULL));
}

static bool has_jar(const Lesson *lesson)
{
    for (guint i = 0; i < lesson->files->len; i++)
        if (file_has_ending(((const LessonFile *)lesson->files->pdata[i])->name, "jar"))
            return true;
    return false;
}

/* One file's neighbours may have main methods too, so the lesson names the one that ran. */
static void add_entry_point(Lesson *lesson, const Program *program, const Build *build)
{
    const GPtrArray *arguments = program->launch->arguments;
    if (arguments->len > 0)
        g_ptr_array_set_size(lesson->arguments, 0);
    strings_append(lesson->arguments, arguments);
    g_autofree char *chosen = program_get_main(program);
    const char *main_class = build->main_name ?: chosen;
    if (main_class) {
        g_free(lesson->main_class);
        lesson->main_class = g_strdup(main_class);
    }
    lesson->release = build->release ?: lesson->release;
}

Lesson *lesson_pack(const Lesson *draft, const Program *program, const Build *build,
                    PackNotes notes, GError **error)
{
    g_autofree char *text = lesson_to_text(draft);
    g_autoptr(Lesson) lesson = lesson_from_text(text, error);
    if (!lesson)
        return NULL;
    lesson->path = g_strdup(draft->path);
    if (!add_sources(lesson, program, build, error))
        return NULL;
    guint sources = lesson->files->len;
    Packer packer = {lesson, notes, 0};
    add_entry_point(lesson, program, build);
    add_class_path(&packer, build->launch->class_path);
    if (strings_have(build->launch->options, WINDOW_HEAP_LIMIT))
        add_option(lesson, g_strdup(WINDOW_HEAP_LIMIT));
    add_options(&packer, program->launch);
    add_input(&packer, program->launch->input);
    add_directory(&packer, program, build, sources);
    lesson->folds_jars = build->launch->folds_jars && has_jar(lesson);
    return g_steal_pointer(&lesson);
}
