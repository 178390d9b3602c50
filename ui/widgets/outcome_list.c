#include "ui/widgets/outcome_list.h"

#include "ui/scene/parts.h"
#include "ui/words/outcomes.h"

#include <glib/gi18n.h>

enum {
    BAR_WIDTH = 110,
    COUNT_CHARACTERS = 6,
};

typedef struct {
    GtkLabel *title, *count, *note;
    GtkProgressBar *bar;
    GtkBox *switches;
} RowParts;

static GtkLabel *label_new(const char *css_class)
{
    return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", true, "ellipsize",
                        PANGO_ELLIPSIZE_END, "css-classes", (const char *[]){css_class, NULL},
                        NULL);
}

static GtkListBoxRow *append_row(GtkListBox *list)
{
    RowParts *parts = g_new(RowParts, 1);
    *parts = (RowParts){
        .title = label_new("code"),
        .bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, "width-request",
                            BAR_WIDTH, NULL),
        .count = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", COUNT_CHARACTERS, NULL),
        .note = label_new("note"),
        .switches = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0)),
    };
    g_object_set(parts->note, "wrap", true, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 2, NULL);
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(line, GTK_WIDGET(parts->title));
    gtk_box_append(line, GTK_WIDGET(parts->bar));
    gtk_box_append(line, GTK_WIDGET(parts->count));
    GtkBox *lines = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(lines, GTK_WIDGET(line));
    gtk_box_append(lines, GTK_WIDGET(parts->note));
    gtk_box_append(lines, GTK_WIDGET(parts->switches));

    GtkListBoxRow *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", lines, NULL);
    g_object_set_data_full(G_OBJECT(row), "parts", parts, g_free);
    gtk_list_box_append(list, GTK_WIDGET(row));
    return row;
}

static void set_action(gpointer widget, const char *action, gint64 target)
{
    gtk_actionable_set_action_target(widget, "x", target);
    gtk_actionable_set_action_name(widget, action);
}

static void show_switches(GtkBox *box, ForcedSwitchList switches)
{
    for (GtkWidget *old; (old = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, old);
    FOR_EACH_ITEM(forced, switches) {
        g_autofree char *text = forced_switch_text(forced);
        GtkLabel *label = label_new("accent");
        gtk_label_set_text(label, text);
        GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", false,
                                         "tooltip-text", _("Go to this switch"), NULL);
        gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, text,
                                       -1);
        set_action(button, "win.go-to-switch", forced->step);
        gtk_box_append(box, button);
    }
}

static void set_class(gpointer widget, const char *css_class, bool is_set)
{
    (is_set ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, css_class);
}

static void fill_row(GtkListBoxRow *row, const Outcome *outcome, OutcomeList all, gint64 most,
                     bool is_open)
{
    const RowParts *parts = g_object_get_data(G_OBJECT(row), "parts");
    g_autofree char *title = outcome_title(outcome, all), *note = outcome_note(outcome);
    g_autofree char *count = format_count(outcome->count), *excerpt = outcome_excerpt(outcome);
    gtk_label_set_text(parts->title, title);
    gtk_label_set_text(parts->count, count);
    gtk_label_set_text(parts->note, note);
    gtk_widget_set_visible(GTK_WIDGET(parts->note), *note);
    gtk_widget_set_tooltip_text(GTK_WIDGET(parts->title), *excerpt ? excerpt : NULL);
    gtk_progress_bar_set_fraction(parts->bar, (double)outcome->count / (double)most);
    show_switches(parts->switches, is_open ? outcome->preemptions : (ForcedSwitchList){0});
    set_class(row, "wrong", outcome->ending != ENDING_EXIT || outcome->stale_reads);
    set_class(row, "open", is_open);
    set_action(row, "win.open-outcome", outcome->id);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
}

void outcome_list_show(GtkListBox *list, const ExploreSummary *summary, gint64 opened)
{
    OutcomeList all = OR_EMPTY(ExploreSummary, summary)->outcomes;
    gint64 most = 1;
    FOR_EACH_ITEM(outcome, all)
        most = MAX(most, outcome->count);
    FOR_EACH_ITEM(outcome, all)
        fill_row(gtk_list_box_get_row_at_index(list, (int)outcome_index) ?: append_row(list),
                 outcome, all, most, outcome->id == opened);
    for (GtkListBoxRow *spare; (spare = gtk_list_box_get_row_at_index(list, (int)all.count));)
        gtk_list_box_remove(list, GTK_WIDGET(spare));
}
