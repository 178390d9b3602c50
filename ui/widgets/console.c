#include "ui/widgets/console.h"

#include "ui/signals.h"
#include "ui/view/items.h"
#include "ui/widgets/scrolling.h"
#include "ui/words/terminal.h"

#include <glib/gi18n.h>

/* A text view slows down with its contents, so only the end of long output is in it. */
enum {
    MOST_SHOWN_BYTES = 16 << 10,
    MOST_SHOWN_SPANS = 2000,
    MENU_LINES = 11, /* ten, and a prompt */
};

struct _ConsolePane {
    GtkBox parent;
    GtkTextView *output;
    GtkEntry *input;
    GtkWidget *prompt;
    Session *session;
    gint64 next;      /* the session's number for the chunk after the last one shown */
    gint64 last_step; /* of that last one */
    Terminal *terminal;
    bool is_waiting, is_bare;
    guint scrolling;
};

G_DEFINE_FINAL_TYPE(ConsolePane, console_pane, GTK_TYPE_BOX)

static guint chosen_signal;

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
    terminal_free(console->terminal);
    console->terminal = terminal_new();
    console->next = console->last_step = 0;
}

/* `property` is "foreground" or "background". A background is pale, so that any text shows on it.
 * Colours are rounded to #RGB, which bounds the number of tags. */
static void apply_colour(GtkTextBuffer *buffer, const char *property, int colour,
                         const GtkTextIter *start, const GtkTextIter *end)
{
    if (colour == TERMINAL_DEFAULT_COLOUR)
        return;
    g_autofree char *name =
        g_strdup_printf("#%x%x%x%c", colour >> 20, colour >> 12 & 15, colour >> 4 & 15,
                        g_str_equal(property, "background") ? '6' : 'f');
    if (!gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), name))
        gtk_text_buffer_create_tag(buffer, name, property, name, NULL);
    gtk_text_buffer_apply_tag_by_name(buffer, name, start, end);
}

static void apply_style(GtkTextBuffer *buffer, const TerminalSpan *span, const GtkTextIter *start,
                        const GtkTextIter *end)
{
    const TerminalStyle *style = &span->style;
    const char *tags[] = {console_stream_name(span->stream), style->is_bold ? "bold" : NULL,
                          style->is_italic ? "italic" : NULL,
                          style->is_underlined ? "underline" : NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(tags); i++)
        if (tags[i])
            gtk_text_buffer_apply_tag_by_name(buffer, tags[i], start, end);
    apply_colour(buffer, "foreground", style->foreground, start, end);
    apply_colour(buffer, "background", style->background, start, end);
}

static bool look_alike(const TerminalSpan *a, const TerminalSpan *b)
{
    return a->stream == b->stream && a->style.foreground == b->style.foreground &&
           a->style.background == b->style.background && a->style.is_bold == b->style.is_bold &&
           a->style.is_italic == b->style.is_italic &&
           a->style.is_underlined == b->style.is_underlined;
}

/* Each insertion is announced to screen readers, so all that is new goes in at once. */
static void show_changes(GtkTextBuffer *buffer, Terminal *terminal)
{
    const char *text = terminal->text->str;
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_offset(buffer, &start,
                                       (int)g_utf8_strlen(text, (gssize)terminal->unchanged));
    gtk_text_buffer_get_end_iter(buffer, &end);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert_with_tags_by_name(buffer, &end, text + terminal->unchanged, -1,
                                             "verbatim", NULL);
    gsize styled_from = terminal->text->len;
    for (guint i = terminal->spans->len; styled_from > terminal->unchanged; end = start) {
        const TerminalSpan *span = terminal_span(terminal, --i);
        while (span->start > terminal->unchanged && look_alike(span - 1, span))
            span--, i--;
        start = end;
        gtk_text_iter_backward_chars(
            &start, (int)g_utf8_strlen(text + span->start, (gssize)(styled_from - span->start)));
        apply_style(buffer, span, &start, &end);
        styled_from = span->start;
    }
    terminal->unchanged = terminal->text->len;
}

static void append(ConsolePane *console, const ConsoleText *news)
{
    FOR_EACH_ITEM(item, news->chunks) {
        ConsoleChunk chunk = *item;
        if (strlen(chunk.text) > MOST_SHOWN_BYTES)
            chunk.text =
                g_utf8_find_next_char(chunk.text + strlen(chunk.text) - MOST_SHOWN_BYTES, NULL);
        terminal_write(console->terminal, &chunk);
        console->last_step = chunk.step;
    }
    show_changes(gtk_text_view_get_buffer(console->output), console->terminal);
    console->next = news->next;
}

static ConsoleText *fetch(ConsolePane *console, gint64 step)
{
    return session_get_console_tail(console->session, console->next, step, MOST_SHOWN_BYTES);
}

static bool is_full(const ConsolePane *console)
{
    return console->terminal->spans->len > MOST_SHOWN_SPANS ||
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
    bool goes_back = console->last_step > step;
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

int console_pane_get_wanted_height(ConsolePane *console)
{
    enum {
        MARGINS = 10
    };
    g_autoptr(PangoLayout) line = gtk_widget_create_pango_layout(GTK_WIDGET(console->output), "x");
    int line_height, prompt_height;
    pango_layout_get_pixel_size(line, NULL, &line_height);
    gtk_widget_measure(console->prompt, GTK_ORIENTATION_VERTICAL, -1, NULL, &prompt_height, NULL,
                       NULL);
    int lines = gtk_text_buffer_get_line_count(gtk_text_view_get_buffer(console->output));
    return MIN(lines, MENU_LINES) * line_height + MARGINS + prompt_height;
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
    const Terminal *terminal = console->terminal;
    const char *clicked =
        g_utf8_offset_to_pointer(terminal->text->str, gtk_text_iter_get_offset(&place));
    for (guint i = terminal->spans->len; i-- > 0;)
        if (terminal->text->str + terminal_span(terminal, i)->start <= clicked) {
            TerminalSpan span = *terminal_span(terminal, i);
            g_signal_emit(console, chosen_signal, 0, &span);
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
    terminal_free(console->terminal);
    G_OBJECT_CLASS(console_pane_parent_class)->finalize(object);
}

static void console_pane_class_init(ConsolePaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = console_pane_dispose;
    G_OBJECT_CLASS(class)->finalize = console_pane_finalize;
    chosen_signal = declare_signal(class, "chosen", G_TYPE_POINTER);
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
    console->terminal = terminal_new();
    g_signal_connect(console->output, "unmap", G_CALLBACK(stop_scroll_animation), NULL);
    g_signal_connect_object(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(console->output)),
                            "notify::page-size", G_CALLBACK(on_resized), console,
                            G_CONNECT_SWAPPED);

    GtkTextBuffer *buffer = gtk_text_view_get_buffer(console->output);
    gtk_text_buffer_create_tag(buffer, "verbatim", "insert-hyphens", FALSE, NULL);
    gtk_text_buffer_create_tag(buffer, "bold", "weight", PANGO_WEIGHT_BOLD, NULL);
    gtk_text_buffer_create_tag(buffer, "italic", "style", PANGO_STYLE_ITALIC, NULL);
    gtk_text_buffer_create_tag(buffer, "underline", "underline", PANGO_UNDERLINE_SINGLE, NULL);
    gtk_text_buffer_create_tag(buffer, "out", NULL);
    gtk_text_buffer_create_tag(buffer, "err", "foreground", "#e5484d", NULL);
    gtk_text_buffer_create_tag(buffer, "in", "foreground", "#3584e4", "style", PANGO_STYLE_ITALIC,
                               NULL);
}
