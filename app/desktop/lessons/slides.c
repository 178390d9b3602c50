#include "app/desktop/lessons/slides.h"

#include "app/commands/slides.h"
#include "app/desktop/dialogs/form.h"
#include "app/desktop/lessons/stop_capture.h"
#include "ui/scene/picture.h"
#include "ui/widgets/chooser.h"

typedef struct {
    WindowContext *context;
    char *path;
    GtkBuilder *dialog;
    GCancellable *cancellable;
    GPtrArray *scenes;
} Export;

static void on_arrived(guint index, const Page *page, View *view, gpointer data)
{
    Export *export = data;
    const Lesson *lesson = export->context->lesson;
    view->sources = player_get_view(export->context->player)->sources;
    g_ptr_array_add(export->scenes, slide_of_stop(lesson, index, page, view, SLIDE_SIZE));
    gtk_progress_bar_set_fraction(form_field(export->dialog, "progress"),
                                  (index + 1.0) / lesson->stops->len);
}

static void save_slides(const Export *export, const GError *failure)
{
    g_autoptr(GError) error = failure ? g_error_copy(failure) : NULL;
    if (!error) {
        g_autoptr(GBytes) pdf = scenes_to_pdf((const Scene *const *)export->scenes->pdata,
                                              export->scenes->len, THEME_LIGHT);
        picture_save(pdf, export->path, &error);
    }
    window_toast(export->context->window, error ? error->message : _("The slides are saved"));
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
    g_ptr_array_unref(export->scenes);
    g_free(export->path);
}

static void export_to(const char *path, gpointer data)
{
    static const StopCaptureListener listener = {on_arrived, on_ended};
    WindowContext *context = data;
    Export *export = g_new(Export, 1);
    *export =
        (Export){context, g_strdup(path), context_present(context, "progress.ui"),
                 g_cancellable_new(), g_ptr_array_new_with_free_func((GDestroyNotify)scene_free)};
    g_signal_connect_object(form_field(export->dialog, "dialog"), "unrealize",
                            G_CALLBACK(g_cancellable_cancel), export->cancellable,
                            G_CONNECT_SWAPPED);
    const GPtrArray *stops = context->lesson->stops;
    stop_capture_start(context_snapshot(context), (LessonStop *const *)stops->pdata, stops->len,
                       export->cancellable, &listener, export);
}

static void on_export(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    g_autofree char *name = g_strconcat(lesson_text(&context->lesson->title), ".pdf", NULL);
    choose_file(GTK_WINDOW(context->window),
                (FileChoice){GTK_FILE_CHOOSER_ACTION_SAVE, _("Export as PDF Slides"),
                             g_strdelimit(name, "/", '-'), "*.pdf"},
                export_to, context);
}

void slides_init(WindowContext *context)
{
    context_add_actions(context, &(GActionEntry){.name = "export-slides", .activate = on_export},
                        1);
}
