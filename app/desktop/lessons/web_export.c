/* `jvmscope export` does the work on a packed copy, in a process of its own: see
 * app/web/languages.h. Cancelling ends that process, which writes nothing until it has finished. */
#include "app/desktop/lessons/web_export.h"

#include "app/builder/pack.h"
#include "app/desktop/dialogs/form.h"
#include "app/program/folder.h"
#include "app/program/paths.h"
#include "engine/session/process/excerpt.h"
#include "engine/session/recording/environment.h"
#include "ui/widgets/chooser.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

typedef struct {
    WindowContext *context;
    GtkBuilder *dialog;
    GCancellable *cancellable;
    GSubprocess *process;
    GDataInputStream *output;
    char *copy;      /* the path of the packed lesson */
    char *complaint; /* the latest line of the output that was no percentage */
} Export;

static bool has_stops(const WindowContext *context)
{
    return context->lesson && context->lesson->stops->len > 0;
}

static char *title_of(const WindowContext *context)
{
    return context->lesson ? g_strdup(lesson_text(&context->lesson->title))
                           : g_filename_display_basename(context->build->main_name
                                                             ?: context->program->launch->program);
}

/* Closing the dialog, or the window, cancels; after that the context may be gone. */
static void on_ended(GObject *unused, GAsyncResult *result, gpointer data)
{
    g_autofree Export *export = data;
    if (!g_cancellable_is_cancelled(export->cancellable)) {
        form_close(export->dialog);
        if (g_subprocess_get_successful(export->process))
            window_toast(export->context->window, _("The web page is saved"));
        else
            context_tell(export->context, _("The File Was Not Saved"), export->complaint ?: "");
    }
    (void)g_unlink(export->copy);
    g_object_unref(export->cancellable);
    g_object_unref(export->output);
    g_object_unref(export->process);
    g_free(export->copy);
    g_free(export->complaint);
}

static void read_line(Export *export);

static void on_line(GObject *unused, GAsyncResult *result, gpointer data)
{
    Export *export = data;
    g_autofree char *line =
        g_data_input_stream_read_line_finish(export->output, result, NULL, NULL);
    guint64 percent;
    if (!line) {
        g_subprocess_wait_async(export->process, NULL, on_ended, export);
        return;
    }
    if (!g_ascii_string_to_unsigned(line, 10, 0, 100, &percent, NULL)) {
        g_free(export->complaint);
        export->complaint = text_excerpt(line);
    } else if (!g_cancellable_is_cancelled(export->cancellable)) {
        gtk_progress_bar_set_fraction(form_field(export->dialog, "progress"),
                                      (double)percent / 100);
    }
    read_line(export);
}

static void read_line(Export *export)
{
    g_data_input_stream_read_line_async(export->output, G_PRIORITY_DEFAULT, export->cancellable,
                                        on_line, export);
}

static void watch(WindowContext *context, GSubprocess *process, char *copy)
{
    Export *export = g_new(Export, 1);
    *export = (Export){.context = context,
                       .dialog = context_present(context, "progress.ui"),
                       .cancellable = g_cancellable_new(),
                       .process = process,
                       .output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(process)),
                       .copy = copy};
    gpointer dialog = form_field(export->dialog, "dialog");
    adw_message_dialog_set_heading(dialog, _("Exporting a Web Page"));
    g_signal_connect_object(dialog, "unrealize", G_CALLBACK(g_cancellable_cancel),
                            export->cancellable, G_CONNECT_SWAPPED);
    g_signal_connect_object(export->cancellable, "cancelled", G_CALLBACK(g_subprocess_force_exit),
                            process, G_CONNECT_SWAPPED);
    read_line(export);
}

/* The lesson as it is in the window, with its edits. Without stops, the run itself. */
static bool save_copy(WindowContext *context, const Program *program, const char *path,
                      GError **error)
{
    g_autoptr(Lesson) run = lesson_new();
    run->title.english = title_of(context);
    Lesson *draft = context->lesson ?: run;
    if (!has_stops(context))
        lesson_set_script(draft, g_object_get_data(G_OBJECT(context), "exported-script"));
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(Lesson) lesson =
        lesson_pack(draft, program, context->build, (PackNotes){notes, notes}, error);
    return lesson && lesson_save(lesson, path, error);
}

static void end_with_parent(gpointer unused)
{
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static GSubprocess *spawn(WindowContext *context, const Program *program, const char *copy,
                          const char *page, GError **error)
{
    g_autofree char *executable = paths_locate(PATH_WINDOW);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, executable, "export", "-o", page, "--progress", "/dev/stdout",
                            NULL);
    if (program->launch->jdk)
        g_strv_builder_add_many(words, "--jdk", program->launch->jdk, NULL);
    if (!has_stops(context))
        g_strv_builder_add_many(words, "--page", player_get_page(context->player)->name, "--to",
                                g_object_get_data(G_OBJECT(context), "exported-moment") ?: "end",
                                NULL);
    g_strv_builder_add(words, copy);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_subprocess_launcher_set_environ(launcher, (GStrv)environment_for_programs());
    g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);
    return g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, error);
}

static void export_to(const char *chosen, gpointer data)
{
    WindowContext *context = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *page =
        g_strconcat(chosen, file_has_ending(chosen, "html") ? "" : ".html", NULL);
    if (!g_str_equal(page, chosen) && g_file_test(page, G_FILE_TEST_EXISTS))
        g_set_error(&error, PROGRAM_ERROR, PROGRAM_ERROR_FILE, _("%s exists already"), page);
    g_autofree char *copy = NULL;
    if (!error)
        close(g_file_open_tmp("jvmscope-XXXXXX" LESSON_SUFFIX, &copy, &error));
    g_autoptr(Program) program = context_snapshot(context);
    GSubprocess *process = copy && save_copy(context, program, copy, &error)
                               ? spawn(context, program, copy, page, &error)
                               : NULL;
    if (process) {
        watch(context, process, g_steal_pointer(&copy));
        return;
    }
    if (copy)
        (void)g_unlink(copy);
    context_tell(context, _("The File Was Not Saved"), error->message);
}

static void choose_output(WindowContext *context)
{
    g_autofree char *title = title_of(context), *name = g_strconcat(title, ".html", NULL);
    choose_file(GTK_WINDOW(context->window),
                (FileChoice){GTK_FILE_CHOOSER_ACTION_SAVE, _("Export as a Web Page"),
                             g_strdelimit(name, "/", '-'), "*.html"},
                export_to, context);
}

static void on_script(const Message *script, gpointer context)
{
    g_object_set_data_full(context, "exported-script", message_ref(script), message_unref);
}

static void on_moment_named(const Message *reply, gpointer context)
{
    const MomentName *name = reply;
    g_object_set_data_full(context, "exported-moment", g_strdup(name->moment), g_free);
    choose_output(context);
}

static void on_export(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    if (has_stops(context)) {
        choose_output(context);
        return;
    }
    /* Requests are answered in order. */
    player_pause(context->player);
    player_ask(context->player, request_script(), on_script, context);
    player_ask(context->player, request_name_moment(), on_moment_named, context);
}

void web_export_init(WindowContext *context)
{
    context_add_actions(context, &(GActionEntry){.name = "export-web", .activate = on_export}, 1);
}
