#include "app/desktop/lessons/slides.h"

#include "app/commands/slides.h"
#include "app/desktop/dialogs/form.h"
#include "app/desktop/lessons/stop_capture.h"
#include "ui/widgets/chooser.h"

typedef struct {
    WindowContext *context;
    Deck *deck;
    GtkBuilder *dialog;
    GCancellable *cancellable;
} Export;

static void on_arrived(guint index, const Page *page, View *view, const Reading *reading,
                       gpointer data)
{
    Export *export = data;
    if (view)
        view->sources = player_get_view(export->context->player)->sources;
    deck_add_stop(export->deck, index, page, view, reading);
    gtk_progress_bar_set_fraction(form_field(export->dialog, "progress"),
                                  (index + 1.0) / export->deck->lesson->stops->len);
}

static void save_slides(const Export *export, const GError *failure)
{
    g_autoptr(GError) error = failure ? g_error_copy(failure) : NULL;
    if (!error)
        deck_save(export->deck, &error);
    const char *done = export->deck->answers_path ? _("The worksheet and its answers are saved")
                                                  : _("The slides are saved");
    g_autofree char *warning = error ? NULL : deck_warning(export->deck);
    window_toast(export->context->window, error ? error->message : done);
    if (warning)
        window_warn(export->context->window, warning);
}

/* Closing the dialog, or the window, cancels; after that the context may be gone. */
static void on_ended(const GError *error, gpointer data)
{
    g_autofree Export *export = data;
    if (!g_cancellable_is_cancelled(export->cancellable)) {
        save_slides(export, error);
        form_close(export->dialog);
    }
    g_object_unref(export->cancellable);
    deck_free(export->deck);
}

static void start_export(WindowContext *context, const char *path, const char *answers_path)
{
    static const StopCaptureListener listener = {on_arrived, on_ended};
    g_autoptr(GError) error = NULL;
    Deck *deck = deck_new(context->lesson, SLIDE_SIZE, path, answers_path, &error);
    if (!deck) {
        window_warn(context->window, error->message);
        return;
    }
    Export *export = g_new(Export, 1);
    *export = (Export){context, deck, context_present(context, "progress.ui"), g_cancellable_new()};
    g_signal_connect_object(form_field(export->dialog, "dialog"), "unrealize",
                            G_CALLBACK(g_cancellable_cancel), export->cancellable,
                            G_CONNECT_SWAPPED);
    const GPtrArray *stops = context->lesson->stops;
    stop_capture_start(context_snapshot(context), (LessonStop *const *)stops->pdata, stops->len,
                       export->cancellable, &listener, export);
}

/* The suggested name is the lesson's title, and then `kind` if there is one. */
static void choose_pdf(WindowContext *context, const char *title, const char *kind,
                       FileChosen chosen)
{
    g_autofree char *name = g_strconcat(lesson_text(&context->lesson->title), kind ? " - " : "",
                                        kind ?: "", ".pdf", NULL);
    choose_file(
        GTK_WINDOW(context->window),
        (FileChoice){GTK_FILE_CHOOSER_ACTION_SAVE, title, g_strdelimit(name, "/", '-'), "*.pdf"},
        chosen, context);
}

static void on_slides_chosen(const char *path, gpointer context)
{
    start_export(context, path, NULL);
}

static void on_export_slides(GSimpleAction *action, GVariant *unused, gpointer context)
{
    choose_pdf(context, _("Export as PDF Slides"), NULL, on_slides_chosen);
}

static void on_answers_chosen(const char *path, gpointer context)
{
    start_export(context, g_object_get_data(context, "worksheet"), path);
}

static void on_worksheet_chosen(const char *path, gpointer context)
{
    g_object_set_data_full(context, "worksheet", g_strdup(path), g_free);
    choose_pdf(context, _("Save the Answers As"), _("answers"), on_answers_chosen);
}

static void on_export_worksheet(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    g_autoptr(GError) error = NULL;
    if (worksheet_has_questions(context->lesson, &error))
        choose_pdf(context, _("Export as Worksheet"), _("worksheet"), on_worksheet_chosen);
    else
        window_warn(context->window, error->message);
}

void slides_init(WindowContext *context)
{
    static const GActionEntry actions[] = {
        {.name = "export-slides", .activate = on_export_slides},
        {.name = "export-worksheet", .activate = on_export_worksheet},
    };
    context_add_actions(context, actions, G_N_ELEMENTS(actions));
}
