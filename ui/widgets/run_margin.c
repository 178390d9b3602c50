#include "ui/widgets/run_margin.h"

#include <glib/gi18n.h>

typedef struct {
    RunClicked clicked;
    gpointer data;
} Listener;

/* `line` counts from 0. */
static gboolean is_marked(GtkSourceGutterRenderer *column, int line)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(gtk_source_gutter_renderer_get_buffer(column));
    GtkTextTag *tag =
        buffer ? gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), RUN_TAG) : NULL;
    GtkTextIter start;
    return tag && gtk_text_buffer_get_iter_at_line(buffer, &start, line) &&
           gtk_text_iter_has_tag(&start, tag);
}

static void on_query_data(GtkSourceGutterRenderer *column, GObject *lines, guint line)
{
    gtk_source_gutter_renderer_text_set_text(GTK_SOURCE_GUTTER_RENDERER_TEXT(column),
                                             is_marked(column, (int)line) ? "▶" : "", -1);
}

static gboolean on_query_activatable(GtkSourceGutterRenderer *column, const GtkTextIter *place)
{
    return is_marked(column, gtk_text_iter_get_line(place));
}

static void on_activate(Listener *listener, const GtkTextIter *place)
{
    listener->clicked(listener->data, gtk_text_iter_get_line(place) + 1);
}

static gboolean on_query_tooltip(GtkSourceGutterRenderer *column, int x, int y,
                                 gboolean by_keyboard, GtkTooltip *tooltip)
{
    GtkTextView *view = GTK_TEXT_VIEW(gtk_source_gutter_renderer_get_view(column));
    GtkTextIter place;
    gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_LEFT, x, y, NULL, &y);
    gtk_text_view_get_line_at_y(view, &place, y, NULL);
    gtk_tooltip_set_text(tooltip, _("Run This (Ctrl+Enter)"));
    return on_query_activatable(column, &place);
}

GtkWidget *run_margin_add(GtkSourceView *view, RunClicked clicked, gpointer data)
{
    GtkSourceGutterRenderer *column = g_object_new(
        GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT, "xalign", 0.5, "yalign", 0.5, "alignment-mode",
        GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_FIRST, "has-tooltip", TRUE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(column), "run-margin");
    Listener *listener = g_memdup2(&(Listener){clicked, data}, sizeof(Listener));
    g_object_set_data_full(G_OBJECT(column), "listener", listener, g_free);
    g_signal_connect(column, "query-data", G_CALLBACK(on_query_data), NULL);
    g_signal_connect(column, "query-activatable", G_CALLBACK(on_query_activatable), NULL);
    g_signal_connect_swapped(column, "activate", G_CALLBACK(on_activate), listener);
    g_signal_connect(column, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
    /* Before the line numbers, away from the triangle that marks the next line. */
    gtk_source_gutter_insert(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT), column,
                             GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - 1);
    return GTK_WIDGET(column);
}
