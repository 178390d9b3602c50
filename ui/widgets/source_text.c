#include "ui/widgets/source_text.h"

#include "ui/widgets/line_notes.h"
#include "ui/widgets/scrolling.h"

#include <stdbool.h>

struct _SourceText {
    GtkSourceView parent;
    GtkAdjustment *bar;
    int line, other;
    int height; /* of the view, when they were last brought into sight */
    guint settling;
    bool was_resized;
};

G_DEFINE_FINAL_TYPE(SourceText, source_text, GTK_SOURCE_TYPE_VIEW)

typedef struct {
    int top, bottom;
} Span;

static GtkTextIter start_of(GtkTextView *view, int line)
{
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &start, MAX(line, 1) - 1);
    return start;
}

static Span span_of(GtkTextView *view, int first, int last)
{
    GtkTextIter start = start_of(view, first), end = start_of(view, last);
    int top, y, height;
    gtk_text_view_get_line_yrange(view, &start, &top, &height);
    gtk_text_view_get_line_yrange(view, &end, &y, &height);
    return (Span){top, y + height};
}

/* The text stands still while the lines are in sight, with one more above and below. */
static void reveal(SourceText *text)
{
    enum {
        FURTHEST_OTHER = 40 /* lines further off may not have been measured */
    };
    GtkTextView *view = GTK_TEXT_VIEW(text);
    GdkRectangle sight;
    gtk_text_view_get_visible_rect(view, &sight);
    int first = MIN(text->line, text->other ?: text->line), last = MAX(text->line, text->other);
    Span span = span_of(view, first - 1, last + 1);
    if (span.bottom - span.top > sight.height || last - first > FURTHEST_OTHER) {
        first = last = text->line;
        span = span_of(view, first - 1, last + 1);
    }
    bool is_as_high = text->height == sight.height;
    text->height = sight.height;
    if (is_as_high && span.top < span.bottom && span.top >= sight.y &&
        span.bottom <= sight.y + sight.height)
        return;
    /* Scrolling to a mark waits for its line to be measured. A mark's name moves the old one. */
    GtkTextIter middle = start_of(view, (first + last + 1) / 2);
    GtkTextMark *mark =
        gtk_text_buffer_create_mark(gtk_text_view_get_buffer(view), "scroll", &middle, TRUE);
    gtk_text_view_scroll_to_mark(view, mark, 0, TRUE, 0, 0.5);
}

void source_text_follow(SourceText *text, int line, int other)
{
    text->line = MAX(line, 0);
    text->other = MAX(other, 0);
    if (text->line > 0)
        reveal(text);
}

/* The scroll bar */

static GtkAdjustment *own_adjustment(SourceText *text)
{
    return gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(text));
}

static void on_bar_moved(SourceText *text)
{
    if (!text->settling)
        gtk_adjustment_set_value(own_adjustment(text), gtk_adjustment_get_value(text->bar));
}

/* A text view changes its extent even while it is being drawn, which a scroll bar cannot bear, so
 * the bar follows a moment later. Each such change can also push the lines out of sight. */
static void settle(gpointer data)
{
    SourceText *text = data;
    if (text->was_resized && text->line > 0)
        reveal(text);
    GtkAdjustment *own = own_adjustment(text);
    double upper = gtk_adjustment_get_upper(own), page = gtk_adjustment_get_page_size(own);
    gtk_adjustment_configure(text->bar, gtk_adjustment_get_value(own), 0, upper, page / 10, page,
                             page);
    text->was_resized = false;
    text->settling = 0;
}

static void on_scrolled(SourceText *text)
{
    if (!text->settling)
        text->settling = g_idle_add_once(settle, text);
}

static void on_extent_changed(SourceText *text)
{
    text->was_resized = true;
    on_scrolled(text);
}

void source_text_set_bar(SourceText *text, GtkAdjustment *bar)
{
    text->bar = g_object_ref(bar); /* An event may keep the text for longer than its editor. */
    g_signal_connect_object(bar, "value-changed", G_CALLBACK(on_bar_moved), text,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(own_adjustment(text), "value-changed", G_CALLBACK(on_scrolled), text,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(own_adjustment(text), "changed", G_CALLBACK(on_extent_changed), text,
                            G_CONNECT_SWAPPED);
}

/* The user */

static void begin_work(SourceText *text)
{
    text->line = 0;
    gtk_text_view_set_accepts_tab(GTK_TEXT_VIEW(text), TRUE);
}

static void end_work(SourceText *text)
{
    gtk_text_view_set_accepts_tab(GTK_TEXT_VIEW(text), FALSE);
}

static gboolean on_key(GtkEventController *keys, guint key, guint code, GdkModifierType modifiers,
                       SourceText *text)
{
    if (key == GDK_KEY_Escape)
        end_work(text);
    else if (key != GDK_KEY_Tab && key != GDK_KEY_ISO_Left_Tab &&
             !gdk_key_event_is_modifier(gtk_event_controller_get_current_event(keys)))
        begin_work(text);
    return FALSE;
}

static void source_text_dispose(GObject *object)
{
    G_OBJECT_CLASS(source_text_parent_class)->dispose(object);
    g_clear_handle_id(&JVMSCOPE_SOURCE_TEXT(object)->settling, g_source_remove);
    g_clear_object(&JVMSCOPE_SOURCE_TEXT(object)->bar);
}

/* GtkSourceView lights the line under the pointer, and fails an assertion if that line has gone out
 * of view. It hears of no leaving when the view shrinks under a pointer that is at rest. */
static void forget_pointer(GtkSourceGutter *gutter)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(gutter));
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_MOTION(controller))
            g_signal_emit_by_name(controller, "leave");
    }
}

static void source_text_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GtkSourceGutter *gutter =
        gtk_source_view_get_gutter(GTK_SOURCE_VIEW(widget), GTK_TEXT_WINDOW_LEFT);
    if (height < gtk_widget_get_height(GTK_WIDGET(gutter)))
        forget_pointer(gutter);
    GTK_WIDGET_CLASS(source_text_parent_class)->size_allocate(widget, width, height, baseline);
}

static void source_text_snapshot_layer(GtkTextView *view, GtkTextViewLayer layer,
                                       GtkSnapshot *snapshot)
{
    GTK_TEXT_VIEW_CLASS(source_text_parent_class)->snapshot_layer(view, layer, snapshot);
    if (layer == GTK_TEXT_VIEW_LAYER_ABOVE_TEXT)
        line_notes_snapshot(GTK_SOURCE_VIEW(view), snapshot);
}

static void source_text_class_init(SourceTextClass *class)
{
    GTK_TEXT_VIEW_CLASS(class)->snapshot_layer = source_text_snapshot_layer;
    G_OBJECT_CLASS(class)->dispose = source_text_dispose;
    GTK_WIDGET_CLASS(class)->size_allocate = source_text_size_allocate;
}

static GtkEventController *watch(SourceText *text, gpointer controller)
{
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(text), controller);
    return controller;
}

static void source_text_init(SourceText *text)
{
    end_work(text);
    g_signal_connect(text, "unmap", G_CALLBACK(stop_scroll_animation), NULL);
    g_signal_connect(watch(text, gtk_event_controller_key_new()), "key-pressed", G_CALLBACK(on_key),
                     text);
    g_signal_connect_swapped(watch(text, gtk_gesture_click_new()), "pressed",
                             G_CALLBACK(begin_work), text);
    g_signal_connect_swapped(watch(text, gtk_event_controller_focus_new()), "leave",
                             G_CALLBACK(end_work), text);
}
