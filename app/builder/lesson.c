/* Building a lesson: unpack it, build its libraries, apply its options, compile the rest. */
#include "app/builder/library.h"
#include "app/lesson/run_folder.h"

static void take_over(char **setting, char **users)
{
    if (*users) {
        g_free(*setting);
        *setting = g_steal_pointer(users);
    }
}

/* The user's options come after the lesson's, and so win. */
static bool apply_options(Build *build, const char *const *words, GError **error)
{
    Launch *launch = launch_parse(words, error);
    if (!launch)
        return false;
    g_autoptr(Launch) users = build->launch;
    build->launch = launch;
    take_over(&launch->jdk, &users->jdk);
    take_over(&launch->program, &users->program);
    take_over(&launch->class_path, &users->class_path);
    take_over(&launch->collector, &users->collector);
    take_over(&launch->ext_dir, &users->ext_dir);
    g_clear_pointer(&launch->directory, g_free);
    g_clear_pointer(&launch->input, g_free);
    take_over(&launch->directory, &users->directory);
    take_over(&launch->input, &users->input);
    launch->kind = users->kind;
    launch->script = g_steal_pointer(&users->script);
    if (!launch->script && build->lesson->script)
        launch->script = message_ref(build->lesson->script);
    if (users->seeded) {
        launch->seeded = TRUE;
        launch->seed = users->seed;
    }
    if (users->history != LAUNCH_DEFAULT_HISTORY)
        launch->history = users->history;
    strings_append(launch->options, users->options);
    GPtrArray *arguments = users->arguments->len > 0 ? users->arguments : build->lesson->arguments;
    strings_append(launch->arguments, arguments);
    return true;
}

static void expand(GStrv words, const char *name, const char *folder)
{
    g_autofree char *placeholder = g_strdup_printf("${%s}", name);
    for (char **word = words; *word; word++) {
        GString *expanded = g_string_new(*word);
        g_string_replace(expanded, placeholder, folder, 0);
        g_free(*word);
        *word = g_string_free(expanded, FALSE);
    }
}

static GStrv expand_options(Builder *builder, const char *folder, GError **error)
{
    const Lesson *lesson = builder->build->lesson;
    g_auto(GStrv) words = lesson_copy_options(lesson);
    for (guint i = 0; i < lesson->libraries->len && builder->compiles; i++) {
        const char *name = lesson->libraries->pdata[i];
        g_autofree char *sources = g_build_filename(folder, name, NULL);
        g_autofree char *products = library_build(builder, sources, error);
        if (!products)
            return NULL;
        expand(words, name, products);
    }
    for (guint i = 0; i < lesson->carried->len; i++) {
        g_autofree char *carried = g_build_filename(folder, lesson->carried->pdata[i], NULL);
        expand(words, lesson->carried->pdata[i], carried);
    }
    return g_steal_pointer(&words);
}

/* The lesson's own --input and --dir name files inside it, and give way to the user's. */
static bool place_run(Build *build, const char *folder, GError **error)
{
    g_auto(GStrv) words = lesson_copy_options(build->lesson);
    g_autoptr(Launch) wanted = launch_parse((const char *const *)words, error);
    if (!wanted)
        return false;
    Launch *launch = build->launch;
    g_autofree char *input = wanted->input ? lesson_inner_path(wanted->input) : NULL;
    if (input && !launch->input)
        launch->input = g_build_filename(folder, input, NULL);
    if (launch->directory)
        return true;
    g_autofree char *directory = lesson_inner_path(wanted->directory ?: ".");
    launch->directory = run_folder_new(build->lesson, directory, error);
    return launch->directory != NULL;
}

bool open_lesson(Builder *builder, const char *path, GError **error)
{
    Build *build = builder->build;
    const Lesson *lesson = build->lesson = lesson_load_encoded(path, build->encoding, error);
    g_autofree char *folder = lesson ? lesson_unpack(lesson, error) : NULL;
    if (!folder)
        return false;
    g_free(build->encoding);
    build->encoding = g_strdup("UTF-8"); /* of the unpacked files */

    g_autoptr(GPtrArray) program_files = g_ptr_array_new();
    g_autoptr(GPtrArray) extras = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < lesson->files->len; i++) {
        const char *name = ((const LessonFile *)lesson->files->pdata[i])->name;
        g_autofree char *file = g_build_filename(folder, name, NULL);
        if (lesson_has_subfolder_of(lesson->carried, name))
            continue;
        bool is_program = !lesson_has_subfolder_of(lesson->libraries, name);
        if (g_str_has_suffix(name, ".java") || g_str_has_suffix(name, ".c")) {
            if (is_program && g_str_has_suffix(name, ".java"))
                g_ptr_array_add(program_files, file);
            g_ptr_array_add(build->source_files, g_steal_pointer(&file));
        } else if (is_program) {
            strings_add(extras, g_str_has_suffix(name, ".jar") ? file : folder);
        }
    }

    g_auto(GStrv) options = expand_options(builder, folder, error);
    if (!options || !apply_options(build, (const char *const *)options, error))
        return false;
    if (!builder->compiles)
        return true;
    g_autoptr(Program) own = program_new(NULL);
    program_set_main(own, builder->program->main_class ? NULL : lesson->main_class);
    build->launch->method = g_strdup(own->main_method);
    return place_run(build, folder, error) &&
           builder_compile_program(builder, program_files, extras,
                                   builder->program->main_class ?: own->main_class, error);
}
