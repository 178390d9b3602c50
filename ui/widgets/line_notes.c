#include "ui/widgets/line_notes.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define NOTES "line-notes"
#define COUNTS "line-counts"
#define COLUMN "line-counts-column"

enum {
    NOTE_GAP = 10,
    EDGE = 8, /* clear of the scroll bar */
};

static void keep(GtkSourceView *view, const char *key, GHashTable *texts)
{
    g_object_set_data_full(G_OBJECT(view), key, texts,
                           texts ? (GDestroyNotify)g_hash_table_unref : NULL);
}

/* Notes */

void line_notes_set(GtkSourceView *view, GHashTable *texts)
{
    if (texts || g_object_get_data(G_OBJECT(view), NOTES))
        gtk_widget_queue_draw(GTK_WIDGET(view));
    keep(view, NOTES, texts);
}

static void snapshot_note(GtkTextView *view, GtkSnapshot *snapshot, int line, const char *text)
{
    GtkTextIter end;
    GdkRectangle place, sight;
    if (!gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &end, line - 1))
        return;
    if (!gtk_text_iter_ends_line(&end))
        gtk_text_iter_forward_to_line_end(&end);
    gtk_text_view_get_iter_location(view, &end, &place);
    gtk_text_view_get_visible_rect(view, &sight);
    int right = sight.x + sight.width - EDGE, room = right - place.x - NOTE_GAP;

    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(view), NULL);
    g_autoptr(PangoAttrList) style = pango_attr_list_new();
    pango_attr_list_insert(style, pango_attr_family_new("Sans"));
    pango_attr_list_insert(style, pango_attr_scale_new(0.9));
    pango_layout_set_attributes(layout, style);
    g_auto(GStrv) forms = g_strsplit(text, "\n", -1);
    int width = G_MAXINT, height = 0;
    for (char **form = forms; *form && width > room; form++) {
        pango_layout_set_text(layout, *form, -1);
        pango_layout_get_pixel_size(layout, &width, &height);
    }
    if (width > room)
        return;
    GdkRGBA colour;
    gdk_rgba_parse(&colour, adw_style_manager_get_dark(adw_style_manager_get_default())
                                ? "#6fd3dc"
                                : "#00707a");
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(
        snapshot, &GRAPHENE_POINT_INIT(right - width, place.y + (place.height - height) / 2.0));
    gtk_snapshot_append_layout(snapshot, layout, &colour);
    gtk_snapshot_restore(snapshot);
}

void line_notes_snapshot(GtkSourceView *view, GtkSnapshot *snapshot)
{
    GHashTable *texts = g_object_get_data(G_OBJECT(view), NOTES);
    if (!texts)
        return;
    GHashTableIter notes;
    g_hash_table_iter_init(&notes, texts);
    for (gpointer line, text; g_hash_table_iter_next(&notes, &line, &text);)
        snapshot_note(GTK_TEXT_VIEW(view), snapshot, GPOINTER_TO_INT(line), text);
}

/* Counts */

/* `line` counts from 0. */
static const char *count_at(GtkSourceGutterRenderer *column, int line)
{
    GHashTable *texts =
        g_object_get_data(G_OBJECT(gtk_source_gutter_renderer_get_view(column)), COUNTS);
    return texts ? g_hash_table_lookup(texts, GINT_TO_POINTER(line + 1)) : NULL;
}

static void on_query_data(GtkSourceGutterRenderer *column, GObject *lines, guint line)
{
    gtk_source_gutter_renderer_text_set_text(GTK_SOURCE_GUTTER_RENDERER_TEXT(column),
                                             count_at(column, (int)line) ?: "", -1);
}

static gboolean on_query_activatable(GtkSourceGutterRenderer *column, const GtkTextIter *place)
{
    return count_at(column, gtk_text_iter_get_line(place)) != NULL;
}

static void on_activate(GtkWidget *column, const GtkTextIter *place)
{
    gtk_widget_activate_action(column, "win.every-time-at", "i", gtk_text_iter_get_line(place) + 1);
}

static GtkWidget *column_of(GtkSourceView *view)
{
    GtkSourceGutterRenderer *column = g_object_get_data(G_OBJECT(view), COLUMN);
    if (column)
        return GTK_WIDGET(column);
    column = g_object_new(GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT, "xalign", 1.0, "yalign", 0.5,
                          "xpad", 2, "alignment-mode",
                          GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_FIRST, "tooltip-text",
                          _("How often the line has run so far. A click lists every time."), NULL);
    gtk_widget_add_css_class(GTK_WIDGET(column), "accent");
    g_signal_connect(column, "query-data", G_CALLBACK(on_query_data), NULL);
    g_signal_connect(column, "query-activatable", G_CALLBACK(on_query_activatable), NULL);
    g_signal_connect(column, "activate", G_CALLBACK(on_activate), NULL);
    gtk_source_gutter_insert(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT), column,
                             GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - 2);
    g_object_set_data(G_OBJECT(view), COLUMN, column);
    return GTK_WIDGET(column);
}

/* The column only grows while it is shown, so that the text does not move to and fro. */
void line_counts_set(GtkSourceView *view, GHashTable *texts)
{
    keep(view, COUNTS, texts);
    if (!texts && !g_object_get_data(G_OBJECT(view), COLUMN))
        return;
    GtkWidget *column = column_of(view);
    gtk_widget_set_visible(column, texts != NULL);
    if (!texts) {
        gtk_widget_set_size_request(column, -1, -1);
        return;
    }
    const char *longest = "000×";
    GHashTableIter counts;
    g_hash_table_iter_init(&counts, texts);
    for (gpointer text; g_hash_table_iter_next(&counts, NULL, &text);)
        longest = strlen(text) > strlen(longest) ? text : longest;
    int width, former;
    gtk_source_gutter_renderer_text_measure(GTK_SOURCE_GUTTER_RENDERER_TEXT(column), longest,
                                            &width, NULL);
    gtk_widget_get_size_request(column, &former, NULL);
    gtk_widget_set_size_request(column, MAX(former, width + 4), -1);
    gtk_widget_queue_draw(column);
}
