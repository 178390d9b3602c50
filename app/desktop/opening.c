/* Opening by dialog, by drop and from the list of recent files; and closing. */
#include "app/desktop/workbench.h"

#include "app/program/paths.h"
#include "ui/widgets/chooser.h"
#include "ui/widgets/inspector_window.h"

enum {
    MOST_RECENT = 8
};

/* Options belong to the program that they were set for. Only the choice of JDK carries over. */
static void open_now(Workbench *bench, gpointer path)
{
    Program *program = program_new(path);
    program->runs_in_root = true;
    program->launch->jdk = g_strdup(bench->program->launch->jdk);
    g_action_group_change_action_state(G_ACTION_GROUP(bench->window), "lessons",
                                       g_variant_new_boolean(FALSE));
    workbench_open(bench, program);
}

void workbench_open_path(Workbench *bench, const char *path)
{
    if (g_str_has_suffix(path, ".war"))
        inspector_window_open(GTK_WINDOW(bench->window), path);
    else
        workbench_confirm_leaving(bench, open_now, g_strdup(path), g_free);
}

static void on_chosen(const char *path, gpointer bench)
{
    workbench_open_path(bench, path);
}

static void on_open(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    choose_file(GTK_WINDOW(bench->window),
                (FileChoice){GTK_FILE_CHOOSER_ACTION_OPEN, _("Open a Program or Lesson"), NULL,
                             "*.java *.class *.jar *.war *" LESSON_SUFFIX},
                on_chosen, bench);
}

static void on_open_folder(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    choose_file(GTK_WINDOW(bench->window),
                (FileChoice){GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Open a Folder of Sources"),
                             NULL, NULL},
                on_chosen, bench);
}

static void on_inspect_file(GSimpleAction *action, GVariant *unused, gpointer bench)
{
    inspector_window_choose(GTK_WIDGET(((Workbench *)bench)->window));
}

static void on_open_path(GSimpleAction *action, GVariant *path, gpointer bench)
{
    workbench_open_path(bench, g_variant_get_bytestring(path));
}

static gboolean on_drop(Workbench *bench, const GValue *value)
{
    const GSList *files = g_value_get_boxed(value);
    const char *path = files ? g_file_peek_path(files->data) : NULL;
    if (path)
        workbench_open_path(bench, path);
    return path != NULL;
}

static void update_recent_menu(Workbench *bench)
{
    GMenu *menu = window_get_recent_menu(bench->window);
    g_auto(GStrv) recent = g_settings_get_strv(bench->settings, "recent");
    g_menu_remove_all(menu);
    for (char **uri = recent; *uri; uri++) {
        g_autofree char *path = g_filename_from_uri(*uri, NULL, NULL);
        if (!path)
            continue;
        g_autofree char *folder = g_path_get_dirname(path);
        g_autofree char *name = g_filename_display_basename(path),
                        *place = g_filename_display_basename(folder);
        g_autoptr(GString) label = g_string_new(NULL);
        g_string_printf(label, "%s  (%s)", name, place);
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "win.open-path", "^ay", path);
        g_menu_append_item(menu, item);
    }
}

void opening_remember(Workbench *bench, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!g_file_test(absolute, G_FILE_TEST_EXISTS) || path_is_in_examples(absolute))
        return;
    g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
    g_auto(GStrv) older = g_settings_get_strv(bench->settings, "recent");
    const char *recent[MOST_RECENT + 1] = {uri};
    for (int i = 0, count = 1; older[i] && count < MOST_RECENT; i++)
        if (!g_str_equal(older[i], uri))
            recent[count++] = older[i];
    g_settings_set_strv(bench->settings, "recent", recent);
}

static void close_now(Workbench *bench, gpointer unused)
{
    window_remember_layout(bench->window);
    files_close_all(bench);
    gtk_window_destroy(GTK_WINDOW(bench->window));
}

static gboolean on_close_request(Workbench *bench)
{
    workbench_confirm_leaving(bench, close_now, NULL, NULL);
    return TRUE;
}

static void on_quit(GSimpleAction *action, GVariant *unused, gpointer bench)
{
    gtk_window_close(GTK_WINDOW(((Workbench *)bench)->window));
}

void opening_init(Workbench *bench)
{
    static const GActionEntry actions[] = {
        {.name = "open", .activate = on_open},
        {.name = "open-folder", .activate = on_open_folder},
        {.name = "open-path", .activate = on_open_path, .parameter_type = "ay"},
        {.name = "inspect-file", .activate = on_inspect_file},
        {.name = "quit", .activate = on_quit},
    };
    workbench_add_actions(bench, actions, G_N_ELEMENTS(actions));

    /* Capturing comes before the editor, which would insert the file's name. */
    GtkEventController *drop =
        GTK_EVENT_CONTROLLER(gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY));
    gtk_event_controller_set_propagation_phase(drop, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), bench);
    gtk_widget_add_controller(GTK_WIDGET(bench->window), drop);

    g_signal_connect_swapped(bench->window, "close-request", G_CALLBACK(on_close_request), bench);
    g_signal_connect_swapped(bench->settings, "changed::recent", G_CALLBACK(update_recent_menu),
                             bench);
    update_recent_menu(bench);
}
