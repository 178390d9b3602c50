/* Making a lesson: each bookmark is a stop, and saving adds the sources and the options. */
#include "app/desktop/form.h"
#include "app/desktop/workbench.h"

#include "app/program/source.h"
#include "ui/widgets/chooser.h"

static void replace(char **slot, char *text)
{
    g_free(*slot);
    *slot = text;
}

static void read_text(GtkBuilder *form, const char *english, const char *chinese, LessonText *text)
{
    replace(&text->english, form_get(form, english));
    replace(&text->chinese, form_get(form, chinese));
}

static void write_text(GtkBuilder *form, const char *english, const char *chinese,
                       const LessonText *text)
{
    form_set(form, english, text->english);
    form_set(form, chinese, text->chinese);
}

static LessonStop *insert_stop(Workbench *bench)
{
    const View *view = player_get_view(bench->player);
    if (!bench->lesson)
        bench->lesson = lesson_new();
    GPtrArray *stops = bench->lesson->stops;
    LessonStop *stop = lesson_add_stop(bench->lesson, NULL, player_get_page(bench->player)->name);
    stop->select = view_portable_selection(view);
    bench->stop = MIN(bench->stop + 1, stops->len - 1);
    g_ptr_array_insert(stops, (int)bench->stop, g_ptr_array_steal_index(stops, stops->len - 1));
    return stop;
}

static void keep_stop(GtkBuilder *form)
{
    Workbench *bench = form_data(form);
    g_autofree char *moment = form_get(form, "moment");
    g_autofree char *english = form_get(form, "title"), *chinese = form_get(form, "title_zh");
    if (!moment || (!english && !chinese)) {
        form_complain(form, _("A stop needs a moment, and its lesson needs a title."));
        return;
    }
    bool is_new = g_object_get_data(G_OBJECT(form), "new") != NULL;
    LessonStop *stop = is_new ? insert_stop(bench) : bench->lesson->stops->pdata[bench->stop];
    replace(&stop->moment, g_steal_pointer(&moment));
    read_text(form, "text", "text_zh", &stop->text);
    read_text(form, "question", "question_zh", &stop->question);
    read_text(form, "title", "title_zh", &bench->lesson->title);
    bench->has_unsaved_stops = true;
    teaching_show_lesson(bench);
    form_close(form);
}

static GtkBuilder *present_stop(Workbench *bench, const char *moment)
{
    GtkBuilder *form = workbench_present(bench, "stop.ui");
    g_autofree char *name = g_filename_display_basename(bench->program->launch->program);
    name[strcspn(name, ".")] = '\0';
    form_set(form, "moment", moment);
    write_text(form, "title", "title_zh",
               bench->lesson ? &bench->lesson->title : &(LessonText){name, NULL});
    form_on_accept(form, keep_stop, bench);
    gtk_widget_grab_focus(
        form_field(form, g_str_has_prefix(g_get_language_names()[0], "zh") ? "text_zh" : "text"));
    return form;
}

static void on_moment_named(GVariant *reply, gpointer bench)
{
    GtkBuilder *form = present_stop(bench, record_string(reply, "moment", ""));
    g_object_set_data(G_OBJECT(form), "new", form);
}

static void on_bookmark(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    player_pause(bench->player);
    player_ask(bench->player, request_name_moment(), on_moment_named, bench);
}

static void on_edit_stop(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    const LessonStop *stop = bench->lesson->stops->pdata[bench->stop];
    GtkBuilder *form = present_stop(bench, stop->moment);
    write_text(form, "text", "text_zh", &stop->text);
    write_text(form, "question", "question_zh", &stop->question);
}

static void on_delete_stop(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    g_ptr_array_remove_index(bench->lesson->stops, bench->stop);
    bench->stop -= bench->stop > 0 && bench->stop == bench->lesson->stops->len;
    bench->lesson->cover = 0;
    bench->has_unsaved_stops = bench->lesson->stops->len > 0;
    teaching_show_lesson(bench);
}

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

static bool add_sources(Workbench *bench, GError **error)
{
    const GPtrArray *sources = bench->build->source_files;
    if (sources->len == 0) {
        g_set_error_literal(error, PROGRAM_ERROR, PROGRAM_ERROR_LESSON,
                            _("A lesson needs a program with sources"));
        return false;
    }
    if (!bench->lesson->path)
        g_ptr_array_set_size(bench->lesson->files, 0);
    for (guint i = 0; i < sources->len; i++) {
        const char *path = sources->pdata[i];
        g_autofree char *text = editor_get_text(bench->editor, path)
                                    ?: source_read(path, bench->build->encoding, NULL, error);
        if (!text)
            return false;
        lesson_add_file(bench->lesson, name_in_lesson(bench->lesson, sources, path), text,
                        strlen(text));
    }
    return true;
}

static void add_option(Lesson *lesson, char *option)
{
    guint index;
    if (g_ptr_array_find_with_equal_func(lesson->vm_options, option, g_str_equal, &index))
        g_ptr_array_remove_index(lesson->vm_options, index);
    g_ptr_array_add(lesson->vm_options, option);
}

/* The user's options come after a lesson's own, and so win, as they did in this run. */
static void add_settings(Lesson *lesson, const Program *program)
{
    const Launch *launch = program->launch;
    if (!lesson->path)
        g_ptr_array_set_size(lesson->vm_options, 0);
    for (guint i = 0; i < launch->options->len; i++)
        add_option(lesson, g_strdup(launch->options->pdata[i]));
    if (launch->collector)
        add_option(lesson, g_strconcat("--gc=", launch->collector, NULL));
    if (launch->seeded)
        add_option(lesson, g_strdup_printf("--seed=%" G_GINT64_FORMAT, (gint64)launch->seed));
    if (launch->arguments->len > 0)
        g_ptr_array_set_size(lesson->arguments, 0);
    g_ptr_array_extend(lesson->arguments, launch->arguments, (GCopyFunc)(GCallback)g_strdup, NULL);
    if (program->main_class)
        replace(&lesson->main_class, g_strdup(program->main_class));
    lesson->release = program->release ?: lesson->release;
}

static void report_saved(Workbench *bench, const char *omissions)
{
    if (!omissions) {
        window_toast(bench->window, _("The lesson is saved"));
        return;
    }
    g_autofree char *body = g_strconcat(_("The lesson is saved, but it cannot hold these. Stops "
                                          "that depend on them may not be reached."),
                                        "\n", omissions, NULL);
    GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(bench->window),
                                               _("Not Everything Is in the Lesson"), body);
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void save_lesson_to(const char *chosen, gpointer data)
{
    Workbench *bench = data;
    g_autofree char *path =
        g_strconcat(chosen, g_str_has_suffix(chosen, LESSON_SUFFIX) ? "" : LESSON_SUFFIX, NULL);
    g_autoptr(GError) error = NULL;
    add_settings(bench->lesson, bench->program);
    if (!g_str_equal(path, chosen) && g_file_test(path, G_FILE_TEST_EXISTS))
        g_set_error(&error, PROGRAM_ERROR, PROGRAM_ERROR_LESSON, _("%s exists already"), path);
    if (error || !add_sources(bench, &error)) {
        window_toast(bench->window, error->message);
        return;
    }
    guint own_files = bench->lesson->files->len;
    g_autofree char *omissions = packing_add_surroundings(bench);
    bool is_saved = lesson_save(bench->lesson, path, &error);
    g_ptr_array_set_size(bench->lesson->files, (int)own_files);
    if (!is_saved) {
        window_toast(bench->window, error->message);
        return;
    }
    bench->has_unsaved_stops = false;
    report_saved(bench, omissions);
    opening_remember(bench, path);
    workbench_update_subject(bench);
    /* The edits of a lesson's sources are now in the new file, so go on with that. */
    if (bench->lesson->path) {
        guint stop = bench->stop;
        Program *program = program_new(path);
        program->launch->jdk = g_strdup(bench->program->launch->jdk);
        workbench_open(bench, program);
        bench->stop = stop;
    }
}

void authoring_save_lesson(Workbench *bench)
{
    g_autofree char *name = g_strconcat(lesson_text(&bench->lesson->title), LESSON_SUFFIX, NULL);
    choose_file(GTK_WINDOW(bench->window),
                (FileChoice){GTK_FILE_CHOOSER_ACTION_SAVE, _("Save Lesson As"),
                             g_strdelimit(name, "/", '-'), "*" LESSON_SUFFIX},
                save_lesson_to, bench);
}

static void on_save_lesson(GSimpleAction *action, GVariant *unused, gpointer bench)
{
    authoring_save_lesson(bench);
}

void authoring_init(Workbench *bench)
{
    static const GActionEntry actions[] = {
        {.name = "bookmark", .activate = on_bookmark},
        {.name = "edit-stop", .activate = on_edit_stop},
        {.name = "delete-stop", .activate = on_delete_stop},
        {.name = "save-lesson", .activate = on_save_lesson},
    };
    workbench_add_actions(bench, actions, G_N_ELEMENTS(actions));
}
