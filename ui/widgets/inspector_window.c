#include "ui/widgets/inspector_window.h"

#include "ui/pages/methods/archive.h"
#include "ui/widgets/canvas.h"
#include "ui/widgets/chooser.h"

#include <adwaita.h>
#include <gio/gunixoutputstream.h>
#include <sys/mman.h>

static void redraw(void *canvas)
{
    canvas_update(canvas, 0);
}

static void search(GtkEditable *entry, View *view)
{
    archive_search(view, gtk_editable_get_text(entry));
}

static GtkWindow *present(GtkWindow *parent, const char *path, const char *name);

/* A jar inside a war gets a window of its own, through a file in memory. */
static bool open_library(const char *name, GBytes *bytes, gpointer canvas, GError **error)
{
    int fd = memfd_create("library", MFD_CLOEXEC);
    g_autoptr(GOutputStream) stream = g_unix_output_stream_new(fd, TRUE);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
    return g_output_stream_write_all(stream, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                     NULL, NULL, error) &&
           present(GTK_WINDOW(gtk_widget_get_root(canvas)), path, name);
}

static GtkWindow *present(GtkWindow *parent, const char *path, const char *name)
{
    static const ViewListener listener = {.changed = redraw};
    Canvas *canvas = g_object_new(CANVAS_TYPE, "vexpand", TRUE, NULL);
    View *view = view_new(&listener, canvas);
    MESSAGE_REPLACE(&view->overview, OR_EMPTY(Overview, NULL));
    bool is_jar = archive_open(view, path, open_library, canvas);
    g_object_set_data_full(G_OBJECT(canvas), "view", view, (GDestroyNotify)view_free);
    canvas_set_page(canvas, &archive_page, view);

    GtkWidget *header = adw_header_bar_new(), *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    if (is_jar) {
        GtkWidget *entry =
            g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search classes"), NULL);
        g_signal_connect(entry, "search-changed", G_CALLBACK(search), view);
        adw_header_bar_pack_start(ADW_HEADER_BAR(header), entry);
    }
    gtk_box_append(GTK_BOX(box), header);
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(canvas));
    g_autofree char *title = g_filename_display_basename(name);
    GtkWindow *window = g_object_new(ADW_TYPE_WINDOW, "title", title, "content", box,
                                     "transient-for", parent, "destroy-with-parent", TRUE,
                                     "default-width", 1180, "default-height", 660, NULL);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string("<Control>w|Escape"),
                         gtk_named_action_new("window.close")));
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
    gtk_window_present(window);
    canvas_update(canvas, 0);
    return window;
}

GtkWindow *inspector_window_open(GtkWindow *parent, const char *path)
{
    return present(parent, path, path);
}

static void open_chosen(const char *path, gpointer parent)
{
    inspector_window_open(parent, path);
}

void inspector_window_choose(GtkWidget *widget)
{
    GtkWindow *parent = GTK_WINDOW(gtk_widget_get_root(widget));
    choose_file(parent,
                (FileChoice){GTK_FILE_CHOOSER_ACTION_OPEN, _("Inspect a Class File"), NULL,
                             "*.class *.jar *.war"},
                open_chosen, parent);
}
