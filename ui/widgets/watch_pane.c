#include "ui/widgets/watch_pane.h"

#include "ui/signals.h"

#include <glib/gi18n.h>

enum {
    FEWEST_CHARS = 8, /* of the column of expressions */
    WIDEST_COLUMN = 14,
    MOST_CHARS = 26,
};

struct _WatchPane {
    GtkBox parent;
    GtkBox *rows;
    GtkWidget *new_entry;
    GtkAdjustment *scrolling;
    GPtrArray *watches;
};

typedef struct {
    WatchPane *pane;
    char *expression; /* as last confirmed; the entry may hold an edit under way */
    gint64 object;
    GtkWidget *row, *entry, *value, *show;
} Watch;

G_DEFINE_FINAL_TYPE(WatchPane, watch_pane, GTK_TYPE_BOX)

enum {
    CHANGED,
    OBJECT,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

static void watch_free(gpointer data)
{
    g_autofree Watch *watch = data;
    g_free(watch->expression);
}

static char *text_of(GtkWidget *entry)
{
    return g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
}

/* The column is as wide as its longest expression, but a long one takes room only from its own
 * value. One that is still cut off has a tooltip. */
static void announce_change(WatchPane *pane)
{
    glong longest = FEWEST_CHARS;
    for (guint i = 0; i < pane->watches->len; i++) {
        glong length = g_utf8_strlen(((Watch *)pane->watches->pdata[i])->expression, -1);
        longest = length <= WIDEST_COLUMN ? MAX(longest, length) : longest;
    }
    for (guint i = 0; i < pane->watches->len; i++) {
        const Watch *watch = pane->watches->pdata[i];
        glong length = MAX(longest, g_utf8_strlen(watch->expression, -1));
        gtk_editable_set_max_width_chars(GTK_EDITABLE(watch->entry),
                                         (int)MIN(length + 1, MOST_CHARS));
        gtk_widget_set_tooltip_text(watch->entry, watch->expression);
    }
    g_signal_emit(pane, signals[CHANGED], 0);
}

static void on_remove(Watch *watch)
{
    WatchPane *pane = watch->pane;
    gtk_widget_grab_focus(pane->new_entry);
    gtk_box_remove(pane->rows, watch->row);
    g_ptr_array_remove(pane->watches, watch);
    announce_change(pane);
}

static void on_edited(Watch *watch)
{
    g_autofree char *text = text_of(watch->entry);
    if (!*text || g_str_equal(text, watch->expression))
        return;
    g_free(watch->expression);
    watch->expression = g_steal_pointer(&text);
    gtk_label_set_text(GTK_LABEL(watch->value), "");
    announce_change(watch->pane);
}

static void on_entered(Watch *watch)
{
    g_autofree char *text = text_of(watch->entry);
    if (*text)
        on_edited(watch);
    else
        on_remove(watch);
}

static void on_show(Watch *watch)
{
    g_signal_emit(watch->pane, signals[OBJECT], 0, watch->object);
}

static void on_list_values(Watch *watch)
{
    gtk_widget_activate_action(watch->row, "win.every-value-of", "s", watch->expression);
}

static void name_widget(GtkWidget *widget, const char *name)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static GtkWidget *add_button(Watch *watch, const char *icon, const char *name, GCallback clicked)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                     "tooltip-text", name, "focus-on-click", FALSE, NULL);
    name_widget(button, name);
    g_signal_connect_swapped(button, "clicked", clicked, watch);
    gtk_box_append(GTK_BOX(watch->row), button);
    return button;
}

static GtkWidget *new_entry(const char *name)
{
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "has-frame", FALSE, "width-chars", FEWEST_CHARS, NULL);
    name_widget(entry, name);
    return entry;
}

/* An entry cuts its text off without a sign, and what is left may read as another expression. */
static void show_whether_cut(GtkWidget *entry)
{
    bool is_cut = gtk_entry_get_text_length(GTK_ENTRY(entry)) > MOST_CHARS;
    gtk_entry_set_icon_from_icon_name(GTK_ENTRY(entry), GTK_ENTRY_ICON_SECONDARY,
                                      is_cut ? "view-more-horizontal-symbolic" : NULL);
}

static void add_row(WatchPane *pane, const char *expression)
{
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){
        .pane = pane,
        .expression = g_strdup(expression),
        .row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0),
        .entry = new_entry(_("Watched expression")),
        .value = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "max-width-chars", 1,
                              "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL),
    };
    g_signal_connect(watch->entry, "changed", G_CALLBACK(show_whether_cut), NULL);
    gtk_editable_set_text(GTK_EDITABLE(watch->entry), expression);
    gtk_box_append(GTK_BOX(watch->row), watch->entry);
    gtk_box_append(GTK_BOX(watch->row), watch->value);
    watch->show =
        add_button(watch, "find-location-symbolic", _("Show in the Picture"), G_CALLBACK(on_show));
    gtk_widget_hide(watch->show);
    add_button(watch, "view-list-symbolic", _("Every value"), G_CALLBACK(on_list_values));
    add_button(watch, "window-close-symbolic", _("Remove"), G_CALLBACK(on_remove));

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_edited), watch);
    gtk_widget_add_controller(watch->entry, focus);
    g_signal_connect_swapped(watch->entry, "activate", G_CALLBACK(on_entered), watch);
    gtk_box_append(pane->rows, watch->row);
    g_ptr_array_add(pane->watches, watch);
}

GStrv watch_pane_get_expressions(WatchPane *pane)
{
    g_autoptr(GStrvBuilder) expressions = g_strv_builder_new();
    for (guint i = 0; i < pane->watches->len; i++)
        g_strv_builder_add(expressions, ((Watch *)pane->watches->pdata[i])->expression);
    return g_strv_builder_end(expressions);
}

void watch_pane_add(WatchPane *pane, const char *expression)
{
    g_auto(GStrv) known = watch_pane_get_expressions(pane);
    if (!expression) {
        gtk_widget_grab_focus(pane->new_entry);
    } else if (*expression && !g_strv_contains((const char *const *)known, expression)) {
        add_row(pane, expression);
        announce_change(pane);
    }
}

static void on_new_entered(WatchPane *pane)
{
    g_autofree char *text = text_of(pane->new_entry);
    gtk_editable_set_text(GTK_EDITABLE(pane->new_entry), "");
    watch_pane_add(pane, text);
}

static void show_value(Watch *watch, const ExpressionValue *value, bool marks_changes)
{
    const char *before = gtk_label_get_text(GTK_LABEL(watch->value));
    const char *text = value->error ?: value->text ?: "";
    bool has_changed = marks_changes && *before && !g_str_equal(before, text);
    const char *style = value->error ? "failed" : has_changed ? "changed" : NULL;
    gtk_widget_set_css_classes(watch->value, (const char *[]){style, NULL});
    if (!g_str_equal(before, text)) {
        gtk_label_set_text(GTK_LABEL(watch->value), text);
        gtk_widget_set_tooltip_text(watch->value, text);
    }
    watch->object = value->object;
    gtk_widget_set_visible(watch->show, value->object > 0);
}

void watch_pane_show_values(WatchPane *pane, ExpressionValueList values, bool marks_changes)
{
    for (guint i = 0; i < pane->watches->len; i++) {
        Watch *watch = pane->watches->pdata[i];
        FOR_EACH_ITEM(value, values) {
            if (!g_str_equal(value->expression, watch->expression))
                continue;
            if (value->pending)
                gtk_widget_add_css_class(watch->value, "dim-label");
            else
                show_value(watch, value, marks_changes);
        }
    }
}

void watch_pane_set_stale(WatchPane *pane)
{
    for (guint i = 0; i < pane->watches->len; i++)
        gtk_widget_add_css_class(((Watch *)pane->watches->pdata[i])->value, "dim-label");
}

/* The line for a new expression stays in sight while it is being used. */
static void on_extent_changed(WatchPane *pane)
{
    if (gtk_widget_get_state_flags(pane->new_entry) & GTK_STATE_FLAG_FOCUS_WITHIN)
        gtk_adjustment_set_value(pane->scrolling, gtk_adjustment_get_upper(pane->scrolling));
}

static void watch_pane_finalize(GObject *object)
{
    g_ptr_array_unref(JVMSCOPE_WATCH_PANE(object)->watches);
    G_OBJECT_CLASS(watch_pane_parent_class)->finalize(object);
}

static void watch_pane_class_init(WatchPaneClass *class)
{
    G_OBJECT_CLASS(class)->finalize = watch_pane_finalize;
    signals[CHANGED] = declare_signal(class, "changed", G_TYPE_NONE);
    signals[OBJECT] = declare_signal(class, "object", G_TYPE_INT64);
}

static void watch_pane_init(WatchPane *pane)
{
    pane->watches = g_ptr_array_new_with_free_func(watch_free);
    pane->rows = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    pane->new_entry = new_entry(_("Add an expression…"));
    gtk_entry_set_placeholder_text(GTK_ENTRY(pane->new_entry), _("Add an expression…"));
    g_signal_connect_swapped(pane->new_entry, "activate", G_CALLBACK(on_new_entered), pane);

    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(column, GTK_WIDGET(pane->rows));
    gtk_box_append(column, pane->new_entry);
    GtkScrolledWindow *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", column, "hexpand",
                                               TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
    pane->scrolling = gtk_scrolled_window_get_vadjustment(scroller);
    g_signal_connect_object(pane->scrolling, "changed", G_CALLBACK(on_extent_changed), pane,
                            G_CONNECT_SWAPPED);
    gtk_box_append(GTK_BOX(pane), GTK_WIDGET(scroller));
    gtk_widget_add_css_class(GTK_WIDGET(pane), "watches");
    gtk_widget_add_css_class(GTK_WIDGET(pane), "code");
}
