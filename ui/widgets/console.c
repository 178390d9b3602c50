#include "ui/widgets/console.h"

#include "ui/pages/items.h"
#include "ui/signals.h"

#include <glib/gi18n.h>

/* A text view slows down with its contents, so only the end of long output is in it. */
enum {
    MOST_SHOWN_BYTES = 32 << 10,
    MOST_KEPT_BYTES = 8 << 20,
    CHUNK_OVERHEAD = 16
};

typedef struct {
    gint64 step;
    const char *stream; /* interned; also the name of its text tag */
    char *text;
    int offset; /* in the buffer, while it is shown */
} Chunk;

struct _ConsolePane {
    GtkBox parent;
    GtkTextView *output;
    GtkEntry *input;
    Session *session;
    gint64 next; /* the session's number for the next chunk */
    GArray *chunks;
    gsize kept_bytes;
    guint first_shown, end_shown;
    bool is_waiting;
};

G_DEFINE_FINAL_TYPE(ConsolePane, console_pane, GTK_TYPE_BOX)

static guint chosen_signal;

static Chunk *chunk_at(const ConsolePane *console, guint index)
{
    return &g_array_index(console->chunks, Chunk, index);
}

static gsize chunk_size(const Chunk *chunk)
{
    return strlen(chunk->text) + CHUNK_OVERHEAD;
}

static void chunk_clear(gpointer chunk)
{
    g_free(((Chunk *)chunk)->text);
}

static void clear_output(ConsolePane *console)
{
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(console->output), "", 0);
    console->first_shown = console->end_shown = 0;
}

static void forget_oldest(ConsolePane *console)
{
    guint count = 0;
    while (console->kept_bytes > MOST_KEPT_BYTES / 2)
        console->kept_bytes -= chunk_size(chunk_at(console, count++));
    g_array_remove_range(console->chunks, 0, count);
    clear_output(console);
}

static void fetch(ConsolePane *console)
{
    g_autoptr(GVariant) news =
        g_variant_take_ref(session_get_console(console->session, console->next));
    console->next = record_int(news, "next", 0);
    FOR_EACH_ITEM(item, news, "chunks") {
        Chunk chunk = {record_int(item, "step", 0),
                       g_intern_string(record_string(item, "stream", "out")),
                       g_strdup(record_string(item, "text", "")), 0};
        g_array_append_val(console->chunks, chunk);
        console->kept_bytes += chunk_size(&chunk);
    }
    if (console->kept_bytes > MOST_KEPT_BYTES)
        forget_oldest(console);
}

static void append(ConsolePane *console, Chunk *chunk)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(console->output);
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(buffer, &end);
    chunk->offset = gtk_text_iter_get_offset(&end);
    const char *text = chunk->text;
    if (strlen(text) > MOST_SHOWN_BYTES)
        text = g_utf8_find_next_char(text + strlen(text) - MOST_SHOWN_BYTES, NULL);
    gtk_text_buffer_insert_with_tags_by_name(buffer, &end, text, -1, chunk->stream, "verbatim",
                                             NULL);
}

void console_pane_show_until(ConsolePane *console, gint64 step)
{
    if (!console->session)
        return;
    fetch(console);
    guint end = console->chunks->len;
    while (end > 0 && chunk_at(console, end - 1)->step > step)
        end--;
    if (end == console->end_shown)
        return;
    guint first = end;
    for (gsize bytes = 0; first > 0 && bytes < MOST_SHOWN_BYTES; first--)
        bytes += chunk_size(chunk_at(console, first - 1));
    if (end < console->end_shown || first > (console->first_shown + console->end_shown) / 2) {
        clear_output(console);
        console->first_shown = console->end_shown = first;
    }
    while (console->end_shown < end)
        append(console, chunk_at(console, console->end_shown++));
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(console->output);
    gtk_text_view_scroll_mark_onscreen(console->output, gtk_text_buffer_get_mark(buffer, "end"));
}

void console_pane_set_session(ConsolePane *console, Session *session)
{
    g_set_object(&console->session, session);
    g_array_set_size(console->chunks, 0);
    console->next = 0;
    console->kept_bytes = 0;
    clear_output(console);
    gtk_widget_set_sensitive(GTK_WIDGET(console->input), session != NULL);
}

void console_pane_set_waiting(ConsolePane *console, bool waiting)
{
    if (waiting == console->is_waiting)
        return;
    console->is_waiting = waiting;
    GtkWidget *input = GTK_WIDGET(console->input);
    (waiting ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(input, "waiting");
    if (waiting)
        gtk_entry_grab_focus_without_selecting(console->input);
}

static void on_input(ConsolePane *console)
{
    g_autofree char *line =
        g_strconcat(gtk_editable_get_text(GTK_EDITABLE(console->input)), "\n", NULL);
    session_send_input(console->session, line);
    gtk_editable_set_text(GTK_EDITABLE(console->input), "");
}

static void on_end_of_input(GtkWidget *widget, const char *action, GVariant *unused)
{
    ConsolePane *console = JVMSCOPE_CONSOLE_PANE(widget);
    if (console->session)
        session_send_input(console->session, NULL);
}

static void on_click(ConsolePane *console, int presses, double x, double y)
{
    GtkTextIter place;
    int buffer_x, buffer_y;
    gtk_text_view_window_to_buffer_coords(console->output, GTK_TEXT_WINDOW_WIDGET, (int)x, (int)y,
                                          &buffer_x, &buffer_y);
    if (gtk_text_buffer_get_has_selection(gtk_text_view_get_buffer(console->output)) ||
        !gtk_text_view_get_iter_at_location(console->output, &place, buffer_x, buffer_y))
        return;
    for (guint i = console->end_shown; i-- > console->first_shown;)
        if (chunk_at(console, i)->offset <= gtk_text_iter_get_offset(&place)) {
            g_signal_emit(console, chosen_signal, 0, chunk_at(console, i)->step);
            return;
        }
}

static void console_pane_finalize(GObject *object)
{
    ConsolePane *console = JVMSCOPE_CONSOLE_PANE(object);
    g_clear_object(&console->session);
    g_array_unref(console->chunks);
    G_OBJECT_CLASS(console_pane_parent_class)->finalize(object);
}

static void console_pane_class_init(ConsolePaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = console_pane_finalize;
    chosen_signal = declare_signal(class, "chosen", G_TYPE_INT64);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/jvmscope/Jvmscope/console.ui");
    gtk_widget_class_bind_template_child(widget_class, ConsolePane, output);
    gtk_widget_class_bind_template_child(widget_class, ConsolePane, input);
    gtk_widget_class_bind_template_callback(widget_class, on_input);
    gtk_widget_class_bind_template_callback(widget_class, on_click);
    gtk_widget_class_install_action(widget_class, "console.end-input", NULL, on_end_of_input);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_d, GDK_CONTROL_MASK,
                                        "console.end-input", NULL);
}

static void console_pane_init(ConsolePane *console)
{
    gtk_widget_init_template(GTK_WIDGET(console));
    console->chunks = g_array_new(FALSE, FALSE, sizeof(Chunk));
    g_array_set_clear_func(console->chunks, chunk_clear);

    GtkTextBuffer *buffer = gtk_text_view_get_buffer(console->output);
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(buffer, &end);
    gtk_text_buffer_create_mark(buffer, "end", &end, FALSE);
    gtk_text_buffer_create_tag(buffer, "verbatim", "insert-hyphens", FALSE, NULL);
    gtk_text_buffer_create_tag(buffer, "out", NULL);
    gtk_text_buffer_create_tag(buffer, "err", "foreground", "#e5484d", NULL);
    gtk_text_buffer_create_tag(buffer, "in", "foreground", "#3584e4", "style", PANGO_STYLE_ITALIC,
                               NULL);
}
