/* Making a lesson: each bookmark is a stop, and saving packs the program in with them. */
#include "app/desktop/form.h"
#include "app/desktop/workbench.h"

#include "app/builder/pack.h"
#include "app/desktop/editing/saving.h"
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

/* The selection, and those settings of the page that mean the same in another run. */
static char *staging_of(const View *view, const Page *page)
{
    static const char *const settings[] = {"tab", "counts", "pass", "system"};
    g_autofree char *selection = view_portable_selection(view);
    GString *staging = g_string_new(selection);
    for (gsize i = 0, count = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autofree char *key = g_strconcat(page->name, ".", settings[i], NULL);
        if (view_get(view, key, NULL))
            g_string_append_printf(staging, "%c%s=%s", count++ ? '&' : '?', key,
                                   view_get(view, key, NULL));
    }
    return g_string_free(staging, staging->len == 0);
}

/* Moments are left out: the same action may be named by a line, or wait to be asked for. */
static bool is_same_entry(ScriptEntry a, ScriptEntry b)
{
    a.moment = b.moment = NULL;
    return RECORDS_EQUAL(ScriptEntry, &a, &b);
}

static bool continues_lesson(const Lesson *lesson, const UserScript *script)
{
    FOR_EACH_ITEM(entry, OR_EMPTY(UserScript, lesson->script)->entries) {
        const ScriptEntry *other = LIST_AT(OR_EMPTY(UserScript, script)->entries, entry_index);
        if (!other || !is_same_entry(*entry, *other))
            return false;
    }
    return true;
}

/* A lesson is one run, and a new stop decides which. */
static void adopt_run(Workbench *bench, const UserScript *script)
{
    if (bench->lesson->stops->len > 1 && !continues_lesson(bench->lesson, script))
        window_toast(
            bench->window,
            _("The lesson now follows this run’s input and actions. Check its other stops."));
    lesson_set_script(bench->lesson, script);
}

static LessonStop *insert_stop(Workbench *bench)
{
    const View *view = player_get_view(bench->player);
    if (!bench->lesson)
        bench->lesson = lesson_new();
    GPtrArray *stops = bench->lesson->stops;
    LessonStop *stop = lesson_add_stop(bench->lesson, NULL, player_get_page(bench->player)->name);
    stop->select = staging_of(view, player_get_page(bench->player));
    bench->stop = workbench_awaits_start(bench) ? 0 : MIN(bench->stop + 1, stops->len - 1);
    bench->may_run = true;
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
    if (is_new)
        adopt_run(bench, bench->script);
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

static void on_moment_named(const Message *reply, gpointer bench)
{
    const MomentName *name = reply;
    GtkBuilder *form = present_stop(bench, name->moment);
    g_object_set_data(G_OBJECT(form), "new", form);
}

static void on_script(const Message *script, gpointer data)
{
    Workbench *bench = data;
    MESSAGE_REPLACE(&bench->script, script);
}

/* Requests are answered in order, so bench->script is ready before the next one's answer. */
static void ask_for_script(Workbench *bench)
{
    MESSAGE_REPLACE(&bench->script, NULL);
    player_pause(bench->player);
    player_ask(bench->player, request_script(), on_script, bench);
}

static void on_bookmark(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    ask_for_script(bench);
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
    if (bench->lesson->stops->len == 0)
        lesson_set_script(bench->lesson, NULL);
    bench->has_unsaved_stops = bench->lesson->stops->len > 0;
    teaching_show_lesson(bench);
}

static void report_saved(Workbench *bench, PackNotes notes)
{
    g_autoptr(GString) body = g_string_new(NULL);
    if (notes.omissions->len > 0)
        g_string_append_printf(body, "%s\n%s\n\n",
                               _("The lesson is saved, but it cannot hold these. Stops that "
                                 "depend on them may not be reached."),
                               notes.omissions->str);
    if (notes.folders->len > 0)
        g_string_append_printf(
            body, "%s\n%s",
            _("Whoever gets the lesson can read these files, and all in these folders:"),
            notes.folders->str);
    if (body->len == 0)
        window_toast(bench->window, _("The lesson is saved"));
    else
        workbench_tell(bench,
                       notes.omissions->len > 0 ? _("Not Everything Is in the Lesson")
                                                : _("The Lesson Is Saved"),
                       g_strchomp(body->str));
}

static bool write_lesson(Workbench *bench, const char *path, PackNotes notes, GError **error)
{
    /* What was typed or chosen since the last bookmark belongs to the run too. */
    if (continues_lesson(bench->lesson, bench->script))
        lesson_set_script(bench->lesson, bench->script);
    g_autoptr(Program) program = workbench_snapshot(bench);
    g_autoptr(Lesson) lesson = lesson_pack(bench->lesson, program, bench->build, notes, error);
    return lesson && lesson_save(lesson, path, error);
}

static void set_lesson_file(Workbench *bench, const char *path)
{
    replace(&bench->lesson_file, path ? realpath(path, NULL) : NULL);
    bench->lesson_base = path ? file_version_on_disk(path) : (FileVersion){""};
}

static void save_lesson_to(const char *chosen, gpointer data);

static void on_replace_answered(const char *answer, gpointer data)
{
    Workbench *bench = data;
    g_autofree char *path = g_strdup(bench->lesson_file);
    if (g_str_equal(answer, "replace")) {
        set_lesson_file(bench, path);
        save_lesson_to(path, bench);
    } else if (g_str_equal(answer, "save-as")) {
        authoring_save_lesson(bench);
    }
}

/* The chooser has asked about replacing it, but the user takes it for the lesson that they know. */
static bool has_changed_unseen(const Workbench *bench, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    return real && g_strcmp0(real, bench->lesson_file) == 0 &&
           !file_version_equal(bench->lesson_base, file_version_on_disk(real));
}

static void save_lesson_to(const char *chosen, gpointer data)
{
    Workbench *bench = data;
    g_autofree char *path =
        g_strconcat(chosen, g_str_has_suffix(chosen, LESSON_SUFFIX) ? "" : LESSON_SUFFIX, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) folders = g_string_new(NULL), omissions = g_string_new(NULL);
    PackNotes notes = {folders, omissions};
    if (!g_str_equal(path, chosen) && g_file_test(path, G_FILE_TEST_EXISTS))
        g_set_error(&error, PROGRAM_ERROR, PROGRAM_ERROR_LESSON, _("%s exists already"), path);
    if (!error && has_changed_unseen(bench, path)) {
        saving_ask_to_replace(GTK_WINDOW(bench->window), path, bench->lesson_base,
                              on_replace_answered, bench, NULL);
        return;
    }
    if (error || !write_lesson(bench, path, notes, &error)) {
        workbench_tell(bench, _("The File Was Not Saved"), error->message);
        return;
    }
    set_lesson_file(bench, path);
    bench->has_unsaved_stops = false;
    recovery_update(bench);
    report_saved(bench, notes);
    opening_remember(bench, path);
    workbench_update_subject(bench);
    /* The edits of a lesson's sources are now in the new file, so go on with that. */
    if (bench->lesson->path) {
        guint stop = bench->stop;
        bool may_run = bench->may_run;
        Program *program = program_new(path);
        program->launch->jdk = g_strdup(bench->program->launch->jdk);
        workbench_open(bench, program);
        bench->stop = stop;
        bench->may_run = may_run;
    }
}

void authoring_save_lesson(Workbench *bench)
{
    ask_for_script(bench);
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

void authoring_recover(Workbench *bench)
{
    set_lesson_file(bench, bench->lesson ? bench->lesson->path : NULL);
    g_autoptr(Lesson) draft = recovery_adopt_stops(bench, &bench->lesson_base);
    if (!draft)
        return;
    Lesson *lesson = bench->lesson = bench->lesson ?: lesson_new();
    const Lesson saved = *lesson;
    lesson->title = draft->title;
    lesson->stops = draft->stops;
    lesson->cover = draft->cover;
    draft->title = saved.title;
    draft->stops = saved.stops;
    lesson_set_script(lesson, draft->script);
    bench->has_unsaved_stops = true;
    window_toast(bench->window, _("Your unsaved bookmarks are restored"));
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
