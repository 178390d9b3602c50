#include "ui/widgets/document.h"

#include "ui/widgets/canvas.h"
#include "ui/widgets/run_margin.h"
#include "ui/widgets/wrapping.h"

#include <adwaita.h>

static GtkTextIter place_at(const Document *document, int line, int column)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line_offset(document->buffer, &place, MAX(line - 1, 0),
                                            MAX(column - 1, 0));
    return place;
}

static int line_of(GtkTextMark *mark)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_mark(gtk_text_mark_get_buffer(mark), &place, mark);
    return gtk_text_iter_get_line(&place) + 1;
}

/* A mark that is not drawn. It stays with its line when others are typed before it. */
static void set_bookmark(Document *document, const char *name, int line)
{
    GtkTextIter place = place_at(document, line, 1);
    gtk_text_buffer_create_mark(document->buffer, name, &place, FALSE);
}

static int bookmark_line(const Document *document, const char *name)
{
    GtkTextMark *mark = gtk_text_buffer_get_mark(document->buffer, name);
    return mark ? line_of(mark) : 0;
}

static void follow_theme(GtkTextBuffer *buffer)
{
    Theme theme = current_theme();
    gtk_source_buffer_set_style_scheme(GTK_SOURCE_BUFFER(buffer),
                                       gtk_source_style_scheme_manager_get_scheme(
                                           gtk_source_style_scheme_manager_get_default(),
                                           theme & THEME_DARK ? "jvmscope-dark" : "Adwaita"));
}

static void remove_all(Document *document, const char *category, const char *tag)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(document->buffer, &start, &end);
    gtk_source_buffer_remove_source_marks(GTK_SOURCE_BUFFER(document->buffer), &start, &end,
                                          category);
    if (tag)
        gtk_text_buffer_remove_tag_by_name(document->buffer, tag, &start, &end);
}

static void remove_breakpoints(Document *document)
{
    remove_all(document, "breakpoint", NULL);
    remove_all(document, "condition", NULL);
}

static gpointer add_mark(Document *document, const char *name, const char *category, int line)
{
    GtkTextIter place = place_at(document, line, 1);
    return gtk_source_buffer_create_source_mark(GTK_SOURCE_BUFFER(document->buffer), name, category,
                                                &place);
}

static void on_changed(Document *document)
{
    document->is_ahead_of_run = true;
}

Document *document_new(const char *text, bool editable)
{
    GtkSourceLanguage *java =
        gtk_source_language_manager_get_language(gtk_source_language_manager_get_default(), "java");
    Document *document = g_new0(Document, 1);
    document->editable = editable;
    document->buffer = GTK_TEXT_BUFFER(gtk_source_buffer_new_with_language(java));

    gtk_text_buffer_create_tag(document->buffer, "problem", "underline", PANGO_UNDERLINE_ERROR,
                               NULL);
    gtk_text_buffer_create_tag(document->buffer, RUN_TAG, NULL);
    wrapping_prepare(document->buffer, text);
    gtk_text_buffer_begin_irreversible_action(document->buffer);
    gtk_text_buffer_set_text(document->buffer, text, -1);
    gtk_text_buffer_end_irreversible_action(document->buffer);
    document_place_cursor(document, 1, 1);
    gtk_source_buffer_set_highlight_matching_brackets(GTK_SOURCE_BUFFER(document->buffer), FALSE);

    follow_theme(document->buffer);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(follow_theme), document->buffer, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(document->buffer, "changed", G_CALLBACK(on_changed), document);
    return document;
}

void document_free(Document *document)
{
    g_signal_handlers_disconnect_by_data(document->buffer, document);
    g_object_unref(document->buffer);
    g_free(document);
}

static char *mark_tooltip(GtkSourceMarkAttributes *attributes, GObject *mark)
{
    return g_strdup(g_object_get_data(mark, "message"));
}

static void colour_line_that_ran(GtkSourceView *view)
{
    g_autoptr(GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new();
    Rgb rgb = palette_colour(current_theme(), COLOUR_HIGHLIGHT);
    gtk_source_mark_attributes_set_background(attributes,
                                              &(GdkRGBA){rgb.red, rgb.green, rgb.blue, 1});
    gtk_source_view_set_mark_attributes(view, "ran", attributes, 0);
}

void document_prepare_view(GtkSourceView *view)
{
    colour_line_that_ran(view);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(colour_line_that_ran), view, G_CONNECT_SWAPPED);
    static const char *const categories[] = {"breakpoint", "condition", "problem", "next"};
    for (guint i = 0; i < G_N_ELEMENTS(categories); i++) {
        g_autoptr(GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new();
        g_autofree char *icon = g_strconcat("jvmscope-mark-", categories[i], NULL);
        gtk_source_mark_attributes_set_icon_name(attributes, icon);
        g_signal_connect(attributes, "query-tooltip-text", G_CALLBACK(mark_tooltip), NULL);
        gtk_source_view_set_mark_attributes(view, categories[i], attributes, (int)i + 1);
    }
}

char *document_get_text(const Document *document)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(document->buffer, &start, &end);
    return gtk_text_buffer_get_text(document->buffer, &start, &end, TRUE);
}

void document_replace_text(Document *document, const char *text)
{
    g_autofree char *old = document_get_text(document);
    if (g_str_equal(old, text))
        return;
    /* Counted from its line's end, the cursor stays after what was last typed. */
    GtkTextIter cursor, line_end;
    gtk_text_buffer_get_iter_at_mark(document->buffer, &cursor,
                                     gtk_text_buffer_get_insert(document->buffer));
    int line = gtk_text_iter_get_line(&cursor) + 1;
    line_end = place_at(document, line, G_MAXINT);
    int rest = gtk_text_iter_get_offset(&line_end) - gtk_text_iter_get_offset(&cursor);
    int position = bookmark_line(document, "position"), pinned = bookmark_line(document, "pinned");
    remove_breakpoints(document);
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(document->buffer, &start, &end);
    gtk_text_buffer_begin_user_action(document->buffer);
    gtk_text_buffer_delete(document->buffer, &start, &end);
    gtk_text_buffer_insert(document->buffer, &start, text, -1);
    gtk_text_buffer_end_user_action(document->buffer);
    set_bookmark(document, "position", position);
    set_bookmark(document, "pinned", pinned);
    line_end = place_at(document, line, G_MAXINT);
    document_place_cursor(document, line, gtk_text_iter_get_line_offset(&line_end) + 1 - rest);
}

void document_begin_run(Document *document)
{
    document->is_ahead_of_run = false;
    remove_breakpoints(document);
}

void document_set_position(Document *document, int next_line, int ran_line)
{
    remove_all(document, "next", NULL);
    remove_all(document, "ran", NULL);
    if (next_line > 0) {
        add_mark(document, NULL, "next", next_line);
        set_bookmark(document, "position", next_line);
    }
    if (ran_line > 0)
        add_mark(document, NULL, "ran", ran_line);
}

void document_pin_position(Document *document)
{
    set_bookmark(document, "pinned", bookmark_line(document, "position"));
}

int document_pinned_line(const Document *document)
{
    return bookmark_line(document, "pinned");
}

void document_set_runnable_lines(Document *document, const GArray *lines)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(document->buffer, &start, &end);
    gtk_text_buffer_remove_tag_by_name(document->buffer, RUN_TAG, &start, &end);
    for (guint i = 0; i < lines->len; i++) {
        start = place_at(document, g_array_index(lines, int, i), 1);
        end = place_at(document, g_array_index(lines, int, i), 2);
        gtk_text_buffer_apply_tag_by_name(document->buffer, RUN_TAG, &start, &end);
    }
}

void document_place_cursor(Document *document, int line, int column)
{
    GtkTextIter place = place_at(document, line, column);
    gtk_text_buffer_place_cursor(document->buffer, &place);
}

void document_add_problem(Document *document, int line, int column, const char *message)
{
    g_object_set_data_full(add_mark(document, NULL, "problem", line), "message", g_strdup(message),
                           g_free);
    GtkTextIter start = place_at(document, line, column), end = start;
    if (gtk_text_iter_inside_word(&end))
        gtk_text_iter_forward_word_end(&end);
    else if (gtk_text_iter_ends_line(&end))
        gtk_text_iter_backward_char(&start);
    else
        gtk_text_iter_forward_char(&end);
    gtk_text_buffer_apply_tag_by_name(document->buffer, "problem", &start, &end);
}

void document_clear_problems(Document *document)
{
    remove_all(document, "problem", "problem");
}

/* A breakpoint's mark is named after the line that it was set on. */
int document_breakpoint_line(const Document *document, int origin)
{
    g_autofree char *name = g_strdup_printf("%d", origin);
    GtkTextMark *mark = gtk_text_buffer_get_mark(document->buffer, name);
    return mark ? line_of(mark) : origin;
}

int document_breakpoint_origin(const Document *document, int line)
{
    g_autoptr(GSList) marks = gtk_source_buffer_get_source_marks_at_line(
        GTK_SOURCE_BUFFER(document->buffer), line - 1, "breakpoint");
    return marks ? (int)g_ascii_strtoll(gtk_text_mark_get_name(marks->data), NULL, 10) : line;
}

void document_set_breakpoints(Document *document, const GArray *lines)
{
    g_autofree int *now = g_new(int, lines->len);
    for (guint i = 0; i < lines->len; i++)
        now[i] = document_breakpoint_line(document, g_array_index(lines, int, i));
    remove_breakpoints(document);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *name = g_strdup_printf("%d", g_array_index(lines, int, i));
        if (!gtk_text_buffer_get_mark(document->buffer, name))
            add_mark(document, name, "breakpoint", now[i]);
    }
}

void document_add_condition(Document *document, int origin, const char *condition)
{
    int line = document_breakpoint_line(document, origin);
    g_object_set_data_full(add_mark(document, NULL, "condition", line), "message",
                           g_strdup_printf("if (%s)", condition), g_free);
}
