#include "ui/widgets/console.h"

#include "ui/signals.h"
#include "ui/view/items.h"
#include "ui/widgets/scrolling.h"

#include <glib/gi18n.h>

/* A text view slows down with its contents, so only the end of long output is in it. */
enum {
    MOST_SHOWN_BYTES = 16 << 10,
    MOST_SHOWN_CHUNKS = 2000,
};

typedef struct {
    gint64 step;
    int offset; /* in the buffer */
} Chunk;

struct _ConsolePane {
    GtkBox parent;
    GtkTextView *output;
    GtkEntry *input;
    GtkWidget *prompt;
    Session *session;
    gint64 next; /* the session's number for the chunk after the last one shown */
    GArray *chunks;
    bool is_waiting, is_bare;
    guint scrolling;
};

G_DEFINE_FINAL_TYPE(ConsolePane, console_pane, GTK_TYPE_BOX)

static guint chosen_signal;

static Chunk *chunk_at(const ConsolePane *console, guint index)
{
    return &g_array_index(console->chunks, Chunk, index);
}

/* To the last line with text: in a low pane, the empty one after it would be half of what shows. */
static void scroll_to_end(ConsolePane *console)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(console->output);
    GtkTextIter last;
    gtk_text_buffer_get_end_iter(buffer, &last);
    gtk_text_iter_backward_char(&last);
    gtk_text_view_scroll_to_mark(
        console->output, gtk_text_buffer_create_mark(buffer, "last", &last, TRUE), 0, TRUE, 0, 1);
}

static void on_settled(gpointer data)
{
    ConsolePane *console = data;
    console->scrolling = 0;
    scroll_to_end(console);
}

static void on_resized(ConsolePane *console)
{
    if (!console->scrolling)
        console->scrolling = g_idle_add_once(on_settled, console);
}

static void clear_output(ConsolePane *console)
{
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(console->output), "", 0);
    g_array_set_size(console->chunks, 0);
    console->next = 0;
}

static void insert(GtkTextBuffer *buffer, GString *text, const char *stream)
{
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(buffer, &end);
    if (text->len > 0)
        gtk_text_buffer_insert_with_tags_by_name(buffer, &end, text->str, -1, stream, "verbatim",
                                                 NULL);
    g_string_truncate(text, 0);
}

/* Each insertion is announced to screen readers, so a stream's neighbouring chunks go in as one. */
static void append(ConsolePane *console, const ConsoleText *news)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(console->output);
    g_autoptr(GString) pending = g_string_new(NULL);
    const char *pending_stream = NULL; /* also the name of its text tag */
    int offset = gtk_text_buffer_get_char_count(buffer);
    FOR_EACH_ITEM(item, news->chunks) {
        const char *stream = console_stream_name(item->stream);
        const char *text = item->text;
        if (strlen(text) > MOST_SHOWN_BYTES)
            text = g_utf8_find_next_char(text + strlen(text) - MOST_SHOWN_BYTES, NULL);
        if (stream != pending_stream)
            insert(buffer, pending, pending_stream);
        pending_stream = stream;
        g_string_append(pending, text);
        Chunk chunk = {item->step, offset};
        g_array_append_val(console->chunks, chunk);
        offset += (int)g_utf8_strlen(text, -1);
    }
    insert(buffer, pending, pending_stream);
    console->next = news->next;
}

static ConsoleText *fetch(ConsolePane *console, gint64 step)
{
    return session_get_console_tail(console->session, console->next, step, MOST_SHOWN_BYTES);
}

static bool is_full(const ConsolePane *console)
{
    return console->chunks->len > MOST_SHOWN_CHUNKS ||
           gtk_text_buffer_get_char_count(gtk_text_view_get_buffer(console->output)) >
               2 * MOST_SHOWN_BYTES;
}

bool console_pane_has_lost(ConsolePane *console, gint64 step)
{
    if (!console->session)
        return false;
    g_autoptr(ConsoleText) last = session_get_console_tail(console->session, 0, step, 1);
    gint64 first = last->first;
    return first > 0 && first == last->next;
}

void console_pane_show_until(ConsolePane *console, gint64 step)
{
    if (!console->session)
        return;
    g_autoptr(ConsoleText) news = fetch(console, step);
    gint64 first = news->first, next = news->next;
    bool goes_back =
        console->chunks->len > 0 && chunk_at(console, console->chunks->len - 1)->step > step;
    if (first == next && !goes_back)
        return;
    bool has_gap = first > console->next;
    if (goes_back || has_gap || is_full(console)) {
        clear_output(console);
        if (!has_gap) {
            message_unref(news);
            news = fetch(console, step);
        }
    }
    append(console, news);
    scroll_to_end(console);
}

void console_pane_set_session(ConsolePane *console, Session *session)
{
    g_set_object(&console->session, session);
    clear_output(console);
    bool takes_input = session && session_takes_input(session);
    /* An entry that is switched off never hears that it lost the focus, and goes on blinking. */
    if (!takes_input && gtk_widget_get_focus_child(GTK_WIDGET(console->input)))
        gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(console)), NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(console->input), takes_input);
}

void console_pane_set_bare(ConsolePane *console, bool bare)
{
    console->is_bare = bare;
    gtk_widget_set_visible(console->prompt, !bare || console->is_waiting);
}

void console_pane_set_waiting(ConsolePane *console, bool waiting)
{
    if (waiting == console->is_waiting)
        return;
    console->is_waiting = waiting;
    console_pane_set_bare(console, console->is_bare);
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
    for (guint i = console->chunks->len; i-- > 0;)
        if (chunk_at(console, i)->offset <= gtk_text_iter_get_offset(&place)) {
            g_signal_emit(console, chosen_signal, 0, chunk_at(console, i)->step);
            return;
        }
}

static void console_pane_dispose(GObject *object)
{
    G_OBJECT_CLASS(console_pane_parent_class)->dispose(object);
    g_clear_handle_id(&JVMSCOPE_CONSOLE_PANE(object)->scrolling, g_source_remove);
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
    G_OBJECT_CLASS(class)->dispose = console_pane_dispose;
    G_OBJECT_CLASS(class)->finalize = console_pane_finalize;
    chosen_signal = declare_signal(class, "chosen", G_TYPE_INT64);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/jvmscope/Jvmscope/console.ui");
    gtk_widget_class_bind_template_child(widget_class, ConsolePane, output);
    gtk_widget_class_bind_template_child(widget_class, ConsolePane, input);
    gtk_widget_class_bind_template_child(widget_class, ConsolePane, prompt);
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
    g_signal_connect(console->output, "unmap", G_CALLBACK(stop_gliding), NULL);
    g_signal_connect_object(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(console->output)),
                            "notify::page-size", G_CALLBACK(on_resized), console,
                            G_CONNECT_SWAPPED);

    GtkTextBuffer *buffer = gtk_text_view_get_buffer(console->output);
    gtk_text_buffer_create_tag(buffer, "verbatim", "insert-hyphens", FALSE, NULL);
    gtk_text_buffer_create_tag(buffer, "out", NULL);
    gtk_text_buffer_create_tag(buffer, "err", "foreground", "#e5484d", NULL);
    gtk_text_buffer_create_tag(buffer, "in", "foreground", "#3584e4", "style", PANGO_STYLE_ITALIC,
                               NULL);
}
