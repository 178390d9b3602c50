#include "app/desktop/launching/entry_chooser.h"

#include <adwaita.h>

typedef struct {
    GtkWindow *dialog;
    GtkWidget *list, *accept;
    GtkStack *stack;
    GtkSingleSelection *selection;
    GtkFilter *filter;
    GStrv sought; /* the words in the search field, case-folded */
    GPtrArray *choices;
    ChoiceMade chosen;
    gpointer data;
} Chooser;

void choice_free(Choice *choice)
{
    g_free(choice->title);
    g_free(choice->detail);
    g_free(choice->value);
    g_free(choice->path);
    g_free(choice);
}

static void chooser_free(gpointer data)
{
    Chooser *chooser = data;
    g_object_unref(chooser->selection);
    g_strfreev(chooser->sought);
    g_ptr_array_unref(chooser->choices);
    g_free(chooser);
}

/* The model's items hold the text to search in, and carry their choices. */
static GListModel *model_of(const GPtrArray *choices)
{
    GListStore *store = g_list_store_new(GTK_TYPE_STRING_OBJECT);
    for (guint i = 0; i < choices->len; i++) {
        Choice *choice = choices->pdata[i];
        g_autofree char *text = g_strconcat(choice->title, " ", choice->detail, NULL);
        g_autofree char *folded = g_utf8_casefold(text, -1);
        g_autoptr(GtkStringObject) item = gtk_string_object_new(folded);
        g_object_set_data(G_OBJECT(item), "choice", choice);
        g_list_store_append(store, item);
    }
    return G_LIST_MODEL(store);
}

static gboolean has_every_word(gpointer item, gpointer data)
{
    const Chooser *chooser = data;
    for (char **word = chooser->sought; word && *word; word++)
        if (!strstr(gtk_string_object_get_string(item), *word))
            return FALSE;
    return TRUE;
}

static void set_up_row(GtkListItemFactory *factory, GtkListItem *row)
{
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-top",
                               4, "margin-bottom", 4, NULL);
    for (int i = 0; i < 2; i++)
        gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                         PANGO_ELLIPSIZE_MIDDLE, NULL));
    gtk_widget_set_css_classes(gtk_widget_get_last_child(GTK_WIDGET(box)),
                               (const char *[]){"dim-label", "caption", NULL});
    gtk_list_item_set_child(row, GTK_WIDGET(box));
}

static void bind_row(GtkListItemFactory *factory, GtkListItem *row)
{
    const Choice *choice = g_object_get_data(gtk_list_item_get_item(row), "choice");
    GtkWidget *box = gtk_list_item_get_child(row);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(box)), choice->title);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)), choice->detail);
}

static void select_row(Chooser *chooser, gint64 position)
{
    guint count = g_list_model_get_n_items(G_LIST_MODEL(chooser->selection));
    gtk_stack_set_visible_child_name(chooser->stack, count > 0 ? "list" : "empty");
    gtk_widget_set_sensitive(chooser->accept, count > 0);
    if (count == 0)
        return;
    guint row = CLAMP(position, 0, count - 1);
    gtk_single_selection_set_selected(chooser->selection, row);
    gtk_widget_activate_action(chooser->list, "list.scroll-to-item", "u", row);
}

/* "Tree" means Tree.java rather than AvlTree.java. */
static guint best_row(const Chooser *chooser)
{
    GListModel *rows = G_LIST_MODEL(chooser->selection);
    for (guint row = 0; chooser->sought[0] && row < g_list_model_get_n_items(rows); row++) {
        g_autoptr(GtkStringObject) item = g_list_model_get_item(rows, row);
        if (g_str_has_prefix(gtk_string_object_get_string(item), chooser->sought[0]))
            return row;
    }
    return 0;
}

/* On "changed", which unlike "search-changed" comes before an Enter that is typed at once. */
static void on_search(GtkEditable *search, Chooser *chooser)
{
    g_autofree char *folded = g_utf8_casefold(gtk_editable_get_text(search), -1);
    g_strfreev(chooser->sought);
    chooser->sought = g_strsplit(folded, " ", -1);
    gtk_filter_changed(chooser->filter, GTK_FILTER_CHANGE_DIFFERENT);
    select_row(chooser, best_row(chooser));
}

/* The focus stays in the search field while these keys move through the list. */
static gboolean on_key(Chooser *chooser, guint key)
{
    enum {
        PAGE_ROWS = 7
    };
    int rows = key == GDK_KEY_Down        ? 1
               : key == GDK_KEY_Up        ? -1
               : key == GDK_KEY_Page_Down ? PAGE_ROWS
               : key == GDK_KEY_Page_Up   ? -PAGE_ROWS
                                          : 0;
    if (rows != 0)
        select_row(chooser, (gint64)gtk_single_selection_get_selected(chooser->selection) + rows);
    return rows != 0;
}

static void choose_row(Chooser *chooser, guint position)
{
    g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(chooser->selection), position);
    if (!item)
        return;
    chooser->chosen(g_object_get_data(item, "choice"), chooser->data);
    gtk_window_close(chooser->dialog);
}

static void choose_selected(Chooser *chooser)
{
    choose_row(chooser, gtk_single_selection_get_selected(chooser->selection));
}

static void connect_search(Chooser *chooser, GtkWidget *search)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), chooser);
    gtk_widget_add_controller(search, keys);
    g_signal_connect(search, "changed", G_CALLBACK(on_search), chooser);
    g_signal_connect_swapped(search, "activate", G_CALLBACK(choose_selected), chooser);
    g_signal_connect_swapped(search, "stop-search", G_CALLBACK(gtk_window_close), chooser->dialog);
}

static void relabel(GtkBuilder *builder, const ChooserLabels *labels)
{
    g_object_set(gtk_builder_get_object(builder, "dialog"), "title", labels->title, NULL);
    g_object_set(gtk_builder_get_object(builder, "accept"), "label", labels->accept, NULL);
    g_object_set(gtk_builder_get_object(builder, "search"), "placeholder-text", labels->placeholder,
                 NULL);
    g_object_set(
        gtk_stack_get_child_by_name(GTK_STACK(gtk_builder_get_object(builder, "stack")), "empty"),
        "label", labels->nothing_found, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_builder_get_object(builder, "list")),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, labels->title, -1);
}

void entry_chooser_open(GtkWindow *parent, const ChooserLabels *labels, GPtrArray *choices,
                        guint current, ChoiceMade chosen, gpointer data)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/org/jvmscope/Jvmscope/entry-chooser.ui");
    if (labels)
        relabel(builder, labels);
    Chooser *chooser = g_new(Chooser, 1);
    *chooser = (Chooser){
        .dialog = GTK_WINDOW(gtk_builder_get_object(builder, "dialog")),
        .list = GTK_WIDGET(gtk_builder_get_object(builder, "list")),
        .accept = GTK_WIDGET(gtk_builder_get_object(builder, "accept")),
        .stack = GTK_STACK(gtk_builder_get_object(builder, "stack")),
        .filter = GTK_FILTER(gtk_custom_filter_new(has_every_word, chooser, NULL)),
        .choices = g_ptr_array_ref(choices),
        .chosen = chosen,
        .data = data,
    };
    chooser->selection = gtk_single_selection_new(
        G_LIST_MODEL(gtk_filter_list_model_new(model_of(choices), chooser->filter)));
    g_object_set_data_full(G_OBJECT(chooser->dialog), "chooser", chooser, chooser_free);

    g_autoptr(GtkListItemFactory) rows = gtk_signal_list_item_factory_new();
    g_signal_connect(rows, "setup", G_CALLBACK(set_up_row), NULL);
    g_signal_connect(rows, "bind", G_CALLBACK(bind_row), NULL);
    g_object_set(chooser->list, "factory", rows, "model", chooser->selection, NULL);
    g_signal_connect_swapped(chooser->list, "activate", G_CALLBACK(choose_row), chooser);
    g_signal_connect_swapped(chooser->accept, "clicked", G_CALLBACK(choose_selected), chooser);
    GtkWidget *search = GTK_WIDGET(gtk_builder_get_object(builder, "search"));
    connect_search(chooser, search);

    gtk_window_set_transient_for(chooser->dialog, parent);
    gtk_window_present(chooser->dialog);
    gtk_widget_grab_focus(search);
    select_row(chooser, current);
}
