#include "app/desktop/lessons/authoring.h"

#include "app/builder/pack.h"
#include "app/desktop/context/recent.h"
#include "app/desktop/context/recovery.h"
#include "app/desktop/dialogs/form.h"
#include "app/desktop/editing/saving.h"
#include "app/desktop/lessons/playback.h"
#include "app/desktop/lessons/prediction_rows.h"
#include "ui/view/staging.h"
#include "ui/widgets/chooser.h"

/* The run's script as last asked for, or NULL. */
static const UserScript *script_of(WindowContext *context)
{
    return g_object_get_data(G_OBJECT(context), "script");
}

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
static void adopt_run(WindowContext *context, const UserScript *script)
{
    if (context->lesson->stops->len > 1 && !continues_lesson(context->lesson, script))
        window_toast(
            context->window,
            _("The lesson now follows this run’s input and actions. Check its other stops."));
    lesson_set_script(context->lesson, script);
}

static LessonStop *insert_stop(WindowContext *context)
{
    const View *view = player_get_view(context->player);
    if (!context->lesson)
        context->lesson = lesson_new();
    GPtrArray *stops = context->lesson->stops;
    LessonStop *stop =
        lesson_add_stop(context->lesson, NULL, player_get_page(context->player)->name);
    stop->select = view_bookmark(view, stop->page, g_object_get_data(G_OBJECT(context), "paths"));
    context->stop = context_awaits_start(context) ? 0 : MIN(context->stop + 1, stops->len - 1);
    context->may_run = true;
    g_ptr_array_insert(stops, (int)context->stop, g_ptr_array_steal_index(stops, stops->len - 1));
    return stop;
}

static void keep_stop(GtkBuilder *form)
{
    WindowContext *context = form_data(form);
    g_autofree char *moment = form_get(form, "moment");
    g_autofree char *english = form_get(form, "title"), *chinese = form_get(form, "title_zh");
    if (!moment || (!english && !chinese)) {
        form_complain(form, _("A stop needs a moment, and its lesson needs a title."));
        return;
    }
    if (!prediction_rows_check(form))
        return;
    bool is_new = g_object_get_data(G_OBJECT(form), "new") != NULL;
    LessonStop *stop = is_new ? insert_stop(context) : context->lesson->stops->pdata[context->stop];
    if (is_new)
        adopt_run(context, script_of(context));
    replace(&stop->moment, g_steal_pointer(&moment));
    read_text(form, "text", "text_zh", &stop->text);
    read_text(form, "question", "question_zh", &stop->question);
    prediction_rows_read(form, stop);
    if (stop->predict && context->stop + 1 == context->lesson->stops->len)
        window_toast(context->window, _("Now bookmark the moment that answers the question"));
    read_text(form, "title", "title_zh", &context->lesson->title);
    context->has_unsaved_stops = true;
    playback_show_lesson(context);
    form_close(form);
}

static GtkBuilder *present_stop(WindowContext *context, const char *moment)
{
    GtkBuilder *form = context_present(context, "stop.ui");
    g_autofree char *name = g_filename_display_basename(context->program->launch->program);
    name[strcspn(name, ".")] = '\0';
    form_set(form, "moment", moment);
    write_text(form, "title", "title_zh",
               context->lesson ? &context->lesson->title : &(LessonText){name, NULL});
    form_on_accept(form, keep_stop, context);
    gtk_widget_grab_focus(
        form_field(form, g_str_has_prefix(g_get_language_names()[0], "zh") ? "text_zh" : "text"));
    return form;
}

static void on_moment_named(const Message *reply, gpointer context)
{
    const MomentName *name = reply;
    GtkBuilder *form = present_stop(context, name->moment);
    prediction_rows_fill(form, player_get_view(((WindowContext *)context)->player), NULL);
    g_object_set_data(G_OBJECT(form), "new", form);
}

static void on_script(const Message *script, gpointer data)
{
    g_object_set_data_full(data, "script", message_ref(script), message_unref);
}

/* Requests are answered in order, so the script is ready before the next one's answer. */
static void ask_for_script(WindowContext *context)
{
    g_object_set_data(G_OBJECT(context), "script", NULL);
    player_pause(context->player);
    player_ask(context->player, request_script(), on_script, context);
}

static void on_paths(const Message *paths, gpointer data)
{
    g_object_set_data_full(data, "paths", message_ref(paths), message_unref);
}

static void on_bookmark(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    ask_for_script(context);
    player_ask(context->player, bookmark_query(player_get_view(context->player)), on_paths,
               context);
    player_ask(context->player, request_name_moment(), on_moment_named, context);
}

static void on_edit_stop(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    const LessonStop *stop = context->lesson->stops->pdata[context->stop];
    GtkBuilder *form = present_stop(context, stop->moment);
    write_text(form, "text", "text_zh", &stop->text);
    write_text(form, "question", "question_zh", &stop->question);
    prediction_rows_fill(form, player_get_view(context->player), stop);
}

static void on_delete_stop(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    g_ptr_array_remove_index(context->lesson->stops, context->stop);
    context->stop -= context->stop > 0 && context->stop == context->lesson->stops->len;
    context->lesson->cover = 0;
    if (context->lesson->stops->len == 0)
        lesson_set_script(context->lesson, NULL);
    context->has_unsaved_stops = context->lesson->stops->len > 0;
    playback_show_lesson(context);
}

static void report_saved(WindowContext *context, PackNotes notes)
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
        window_toast(context->window, _("The lesson is saved"));
    else
        context_tell(context,
                     notes.omissions->len > 0 ? _("Not Everything Is in the Lesson")
                                              : _("The Lesson Is Saved"),
                     g_strchomp(body->str));
}

static bool write_lesson(WindowContext *context, const char *path, PackNotes notes, GError **error)
{
    /* What was typed or chosen since the last bookmark belongs to the run too. */
    if (continues_lesson(context->lesson, script_of(context)))
        lesson_set_script(context->lesson, script_of(context));
    g_autoptr(Program) program = context_snapshot(context);
    g_autoptr(Lesson) lesson = lesson_pack(context->lesson, program, context->build, notes, error);
    return lesson && lesson_save(lesson, path, error);
}

static void set_lesson_file(WindowContext *context, const char *path)
{
    replace(&context->lesson_file, path ? realpath(path, NULL) : NULL);
    context->lesson_base = path ? file_version_on_disk(path) : (FileVersion){""};
}

static void save_lesson_to(const char *chosen, gpointer data);

static void on_replace_answered(const char *answer, gpointer data)
{
    WindowContext *context = data;
    g_autofree char *path = g_strdup(context->lesson_file);
    if (g_str_equal(answer, "replace")) {
        set_lesson_file(context, path);
        save_lesson_to(path, context);
    } else if (g_str_equal(answer, "save-as")) {
        authoring_save_lesson(context);
    }
}

/* The chooser has asked about replacing it, but the user takes it for the lesson that they know. */
static bool has_changed_unseen(const WindowContext *context, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    return real && g_strcmp0(real, context->lesson_file) == 0 &&
           !file_version_equal(context->lesson_base, file_version_on_disk(real));
}

static void save_lesson_to(const char *chosen, gpointer data)
{
    WindowContext *context = data;
    g_autofree char *path =
        g_strconcat(chosen, g_str_has_suffix(chosen, LESSON_SUFFIX) ? "" : LESSON_SUFFIX, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) folders = g_string_new(NULL), omissions = g_string_new(NULL);
    PackNotes notes = {folders, omissions};
    if (!g_str_equal(path, chosen) && g_file_test(path, G_FILE_TEST_EXISTS))
        g_set_error(&error, PROGRAM_ERROR, PROGRAM_ERROR_LESSON, _("%s exists already"), path);
    if (!error && has_changed_unseen(context, path)) {
        saving_ask_to_replace(GTK_WINDOW(context->window), path, context->lesson_base,
                              on_replace_answered, context, NULL);
        return;
    }
    if (error || !write_lesson(context, path, notes, &error)) {
        context_tell(context, _("The File Was Not Saved"), error->message);
        return;
    }
    set_lesson_file(context, path);
    context->has_unsaved_stops = false;
    recovery_update(context);
    report_saved(context, notes);
    recent_add(context, path);
    context_update_subject(context);
    /* The edits of a lesson's sources are now in the new file, so go on with that. */
    if (context->lesson->path) {
        guint stop = context->stop;
        bool may_run = context->may_run;
        Program *program = program_new(path);
        program->launch->jdk = g_strdup(context->program->launch->jdk);
        context_request_open(context, program);
        context->stop = stop;
        context->may_run = may_run;
    }
}

void authoring_save_lesson(WindowContext *context)
{
    ask_for_script(context);
    g_autofree char *name = g_strconcat(lesson_text(&context->lesson->title), LESSON_SUFFIX, NULL);
    choose_file(GTK_WINDOW(context->window),
                (FileChoice){GTK_FILE_CHOOSER_ACTION_SAVE, _("Save Lesson As"),
                             g_strdelimit(name, "/", '-'), "*" LESSON_SUFFIX},
                save_lesson_to, context);
}

static void on_save_lesson(GSimpleAction *action, GVariant *unused, gpointer context)
{
    authoring_save_lesson(context);
}

void authoring_recover(WindowContext *context)
{
    set_lesson_file(context, context->lesson ? context->lesson->path : NULL);
    g_autoptr(Lesson) draft = recovery_adopt_stops(context, &context->lesson_base);
    if (!draft)
        return;
    Lesson *lesson = context->lesson = context->lesson ?: lesson_new();
    const Lesson saved = *lesson;
    lesson->title = draft->title;
    lesson->stops = draft->stops;
    lesson->cover = draft->cover;
    draft->title = saved.title;
    draft->stops = saved.stops;
    lesson_set_script(lesson, draft->script);
    context->has_unsaved_stops = true;
    window_toast(context->window, _("Your unsaved bookmarks are restored"));
}

void authoring_init(WindowContext *context)
{
    static const GActionEntry actions[] = {
        {.name = "bookmark", .activate = on_bookmark},
        {.name = "edit-stop", .activate = on_edit_stop},
        {.name = "delete-stop", .activate = on_delete_stop},
        {.name = "save-lesson", .activate = on_save_lesson},
    };
    context_add_actions(context, actions, G_N_ELEMENTS(actions));
}
