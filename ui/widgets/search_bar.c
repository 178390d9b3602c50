#include "ui/widgets/search_bar.h"

#include <glib/gi18n.h>

struct _SearchBar {
    GtkBox parent;
    GtkWidget *find_row, *replace_row, *line_row, *query, *replacement, *line;
    GtkLabel *count;
    GtkSourceSearchSettings *settings;
    GtkTextView *view;
    GtkSourceSearchContext *search; /* in the view's buffer, while the bar is open */
};

G_DEFINE_FINAL_TYPE(SearchBar, search_bar, GTK_TYPE_BOX)

static GtkTextBuffer *buffer_of(const SearchBar *bar)
{
    return gtk_text_view_get_buffer(bar->view);
}

static const char *text_in(GtkWidget *entry)
{
    return gtk_editable_get_text(GTK_EDITABLE(entry));
}

static void mark_as_wrong(GtkWidget *entry, bool is_wrong)
{
    (is_wrong ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(entry, "error");
}

static void select_and_show(SearchBar *bar, const GtkTextIter *start, const GtkTextIter *end)
{
    gtk_text_buffer_select_range(buffer_of(bar), start, end);
    source_text_follow(JVMSCOPE_SOURCE_TEXT(bar->view), gtk_text_iter_get_line(start) + 1, 0);
}

/* Finding */

/* The matches are counted in the background, and until then there are -1. */
static void update_count(SearchBar *bar)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_selection_bounds(buffer_of(bar), &start, &end);
    int total = gtk_source_search_context_get_occurrences_count(bar->search);
    int position = gtk_source_search_context_get_occurrence_position(bar->search, &start, &end);
    g_autofree char *text = g_strdup_printf("%d / %d", MAX(position, 0), total);
    bool is_known = total >= 0 && *text_in(bar->query);
    gtk_label_set_text(bar->count, is_known ? text : "");
    mark_as_wrong(bar->query, is_known && total == 0);
}

static void end_search(SearchBar *bar)
{
    if (bar->search)
        g_signal_handlers_disconnect_by_data(bar->search, bar);
    g_clear_object(&bar->search);
}

static void begin_search(SearchBar *bar)
{
    end_search(bar);
    bar->search = gtk_source_search_context_new(GTK_SOURCE_BUFFER(buffer_of(bar)), bar->settings);
    g_signal_connect_swapped(bar->search, "notify::occurrences-count", G_CALLBACK(update_count),
                             bar);
}

typedef enum {
    MATCH_HERE, /* or the next, so that a match stays selected as more of it is typed */
    MATCH_NEXT,
    MATCH_PREVIOUS,
} WhichMatch;

static void select_match(SearchBar *bar, WhichMatch which)
{
    if (!bar->search)
        return;
    GtkTextIter before, after, start, end;
    gtk_text_buffer_get_selection_bounds(buffer_of(bar), &before, &after);
    if (which == MATCH_PREVIOUS
            ? gtk_source_search_context_backward(bar->search, &before, &start, &end, NULL)
            : gtk_source_search_context_forward(bar->search, which == MATCH_HERE ? &before : &after,
                                                &start, &end, NULL))
        select_and_show(bar, &start, &end);
    update_count(bar);
}

static void on_query_changed(SearchBar *bar)
{
    gtk_source_search_settings_set_search_text(bar->settings, text_in(bar->query));
    select_match(bar, MATCH_HERE);
}

static void on_next(SearchBar *bar)
{
    select_match(bar, MATCH_NEXT);
}

static void on_previous(SearchBar *bar)
{
    select_match(bar, MATCH_PREVIOUS);
}

/* Replacing */

static bool can_replace(const SearchBar *bar)
{
    return bar->search && *text_in(bar->query) && gtk_text_view_get_editable(bar->view);
}

static void on_replace(SearchBar *bar)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_selection_bounds(buffer_of(bar), &start, &end);
    if (can_replace(bar) && gtk_source_search_context_replace(bar->search, &start, &end,
                                                              text_in(bar->replacement), -1, NULL))
        gtk_text_buffer_place_cursor(buffer_of(bar), &end);
    select_match(bar, MATCH_HERE);
}

static void on_replace_all(SearchBar *bar)
{
    if (can_replace(bar))
        gtk_source_search_context_replace_all(bar->search, text_in(bar->replacement), -1, NULL);
}

/* Opening and closing */

static void on_close(SearchBar *bar)
{
    end_search(bar);
    gtk_widget_grab_focus(GTK_WIDGET(bar->view));
    gtk_widget_hide(GTK_WIDGET(bar));
}

/* "12", or "12:5" with a column. A number past the end goes to the end. */
static void on_line_entered(SearchBar *bar)
{
    char *rest;
    gint64 line = g_ascii_strtoll(text_in(bar->line), &rest, 10);
    gint64 column = *rest == ':' ? g_ascii_strtoll(rest + 1, &rest, 10) : 1;
    bool is_wrong = line < 1 || column < 1 || rest[strspn(rest, " ")];
    mark_as_wrong(bar->line, is_wrong);
    if (is_wrong)
        return;
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line_offset(buffer_of(bar), &place, (int)MIN(line, G_MAXINT) - 1,
                                            (int)MIN(column, G_MAXINT) - 1);
    on_close(bar);
    select_and_show(bar, &place, &place);
}

static void take_selection(SearchBar *bar)
{
    GtkTextIter start, end;
    if (!gtk_text_buffer_get_selection_bounds(buffer_of(bar), &start, &end) ||
        gtk_text_iter_get_line(&start) != gtk_text_iter_get_line(&end))
        return;
    g_autofree char *selected = gtk_text_iter_get_text(&start, &end);
    gtk_editable_set_text(GTK_EDITABLE(bar->query), selected);
}

static void show_rows(SearchBar *bar, SearchMode mode)
{
    gtk_widget_set_visible(bar->find_row, mode != SEARCH_LINE);
    gtk_widget_set_visible(bar->replace_row, mode == SEARCH_REPLACE);
    gtk_widget_set_visible(bar->line_row, mode == SEARCH_LINE);
    gtk_widget_show(GTK_WIDGET(bar));
    if (mode == SEARCH_LINE)
        end_search(bar);
    else if (!bar->search)
        begin_search(bar);
}

void search_bar_open(SearchBar *bar, SearchMode mode)
{
    if (!GTK_SOURCE_IS_BUFFER(buffer_of(bar)))
        return;
    if (mode != SEARCH_LINE)
        take_selection(bar);
    show_rows(bar, mode);
    GtkWidget *entry = mode == SEARCH_LINE ? bar->line : bar->query;
    gtk_widget_grab_focus(entry);
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, -1);
}

void search_bar_find_again(SearchBar *bar, bool backwards)
{
    if (!*text_in(bar->query))
        search_bar_open(bar, SEARCH_FIND);
    else if (!bar->search && GTK_SOURCE_IS_BUFFER(buffer_of(bar)))
        show_rows(bar, SEARCH_FIND);
    select_match(bar, backwards ? MATCH_PREVIOUS : MATCH_NEXT);
}

static void on_buffer_changed(SearchBar *bar)
{
    if (bar->search && !gtk_widget_in_destruction(GTK_WIDGET(bar->view)) &&
        gtk_widget_get_root(GTK_WIDGET(bar->view)))
        begin_search(bar);
    else
        end_search(bar);
}

void search_bar_set_view(SearchBar *bar, SourceText *view)
{
    bar->view = GTK_TEXT_VIEW(view);
    g_signal_connect_object(view, "notify::buffer", G_CALLBACK(on_buffer_changed), bar,
                            G_CONNECT_SWAPPED);
    g_object_bind_property(view, "editable", bar->replace_row, "sensitive", G_BINDING_SYNC_CREATE);
}

static void search_bar_dispose(GObject *object)
{
    end_search(JVMSCOPE_SEARCH_BAR(object));
    G_OBJECT_CLASS(search_bar_parent_class)->dispose(object);
}

static void search_bar_class_init(SearchBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = search_bar_dispose;
    g_type_ensure(GTK_SOURCE_TYPE_SEARCH_SETTINGS);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/jvmscope/Jvmscope/search-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, SearchBar, find_row);
    gtk_widget_class_bind_template_child(widget_class, SearchBar, replace_row);
    gtk_widget_class_bind_template_child(widget_class, SearchBar, line_row);
    gtk_widget_class_bind_template_child(widget_class, SearchBar, query);
    gtk_widget_class_bind_template_child(widget_class, SearchBar, replacement);
    gtk_widget_class_bind_template_child(widget_class, SearchBar, line);
    gtk_widget_class_bind_template_child(widget_class, SearchBar, count);
    gtk_widget_class_bind_template_child(widget_class, SearchBar, settings);
    gtk_widget_class_bind_template_callback(widget_class, on_query_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_next);
    gtk_widget_class_bind_template_callback(widget_class, on_previous);
    gtk_widget_class_bind_template_callback(widget_class, on_replace);
    gtk_widget_class_bind_template_callback(widget_class, on_replace_all);
    gtk_widget_class_bind_template_callback(widget_class, on_line_entered);
    gtk_widget_class_bind_template_callback(widget_class, on_close);
}

static gboolean on_key(SearchBar *bar, guint key, guint code, GdkModifierType modifiers)
{
    bool is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    if (key == GDK_KEY_Escape)
        on_close(bar);
    else if (is_enter && modifiers & GDK_ALT_MASK && gtk_widget_get_visible(bar->replace_row))
        on_replace_all(bar);
    else if (is_enter && modifiers & GDK_SHIFT_MASK)
        on_previous(bar);
    else
        return FALSE;
    return TRUE;
}

static void search_bar_init(SearchBar *bar)
{
    gtk_widget_init_template(GTK_WIDGET(bar));
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), bar);
    gtk_widget_add_controller(GTK_WIDGET(bar), keys);
}
