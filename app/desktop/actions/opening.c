#include "app/desktop/actions/opening.h"

#include "app/desktop/actions/files.h"
#include "app/desktop/context/recovery.h"
#include "app/desktop/context/untitled.h"
#include "app/desktop/running/runner.h"
#include "ui/widgets/chooser.h"
#include "ui/widgets/inspector_window.h"

/* Options belong to the program that they were set for. Only the choice of JDK carries over. */
static void open_now(WindowContext *context, gpointer path)
{
    Program *program = program_new(path);
    program->runs_in_root = true;
    program->launch->jdk = g_strdup(context->program->launch->jdk);
    g_action_group_change_action_state(G_ACTION_GROUP(context->window), "lessons",
                                       g_variant_new_boolean(FALSE));
    runner_open(context, program);
}

static void open_path(WindowContext *context, const char *path)
{
    if (g_str_has_suffix(path, ".war"))
        inspector_window_open(GTK_WINDOW(context->window), path);
    else
        files_confirm_discard(context, open_now, g_strdup(path), g_free);
}

static void on_new(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = untitled_prepare(&error);
    g_settings_set_boolean(context->settings, "show-source", TRUE);
    if (path)
        open_path(context, path);
    else
        window_toast(context->window, error->message);
}

static void on_chosen(const char *path, gpointer context)
{
    open_path(context, path);
}

static void on_open(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    choose_file(GTK_WINDOW(context->window),
                (FileChoice){GTK_FILE_CHOOSER_ACTION_OPEN, _("Open a Program or Lesson"), NULL,
                             "*.java *.class *.jar *.war *" LESSON_SUFFIX},
                on_chosen, context);
}

static void on_open_folder(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    choose_file(GTK_WINDOW(context->window),
                (FileChoice){GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Open a Folder of Sources"),
                             NULL, NULL},
                on_chosen, context);
}

static void on_inspect_file(GSimpleAction *action, GVariant *unused, gpointer context)
{
    inspector_window_choose(GTK_WIDGET(((WindowContext *)context)->window));
}

static void on_open_path(GSimpleAction *action, GVariant *path, gpointer context)
{
    open_path(context, g_variant_get_bytestring(path));
}

static gboolean on_drop(WindowContext *context, const GValue *value)
{
    const GSList *files = g_value_get_boxed(value);
    const char *path = files ? g_file_peek_path(files->data) : NULL;
    if (path)
        open_path(context, path);
    return path != NULL;
}

static void close_now(WindowContext *context, gpointer unused)
{
    window_remember_layout(context->window);
    recovery_forget(context);
    open_files_close_all(context->files);
    gtk_window_destroy(GTK_WINDOW(context->window));
}

static gboolean on_close_request(WindowContext *context)
{
    files_confirm_discard(context, close_now, NULL, NULL);
    return TRUE;
}

static void on_quit(GSimpleAction *action, GVariant *unused, gpointer context)
{
    gtk_window_close(GTK_WINDOW(((WindowContext *)context)->window));
}

void opening_init(WindowContext *context)
{
    static const GActionEntry actions[] = {
        {.name = "new", .activate = on_new},
        {.name = "open", .activate = on_open},
        {.name = "open-folder", .activate = on_open_folder},
        {.name = "open-path", .activate = on_open_path, .parameter_type = "ay"},
        {.name = "inspect-file", .activate = on_inspect_file},
        {.name = "quit", .activate = on_quit},
    };
    context_add_actions(context, actions, G_N_ELEMENTS(actions));

    /* Capturing comes before the editor, which would insert the file's name. */
    GtkEventController *drop =
        GTK_EVENT_CONTROLLER(gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY));
    gtk_event_controller_set_propagation_phase(drop, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), context);
    gtk_widget_add_controller(GTK_WIDGET(context->window), drop);

    g_signal_connect_swapped(context->window, "close-request", G_CALLBACK(on_close_request),
                             context);
}
