/* The Loaders page's buttons: hop by hop, into the JDK's code, and "Load a class…". */
#include "ui/window/toolbars/toolbars.h"

#include "ui/words/names.h"

#include <glib/gi18n.h>

#define HOPS "loader,class"

typedef struct {
    View *view;
    GtkWidget *popover, *name, *loader, *method;
    GArray *loader_ids;
} Form;

static void form_free(void *data)
{
    Form *form = data;
    g_array_unref(form->loader_ids);
    g_free(form);
}

static void list_loaders(Form *form)
{
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    guint chosen = 0;
    g_array_set_size(form->loader_ids, 0);
    FOR_EACH_ITEM(loader, OR_EMPTY(Overview, form->view->overview)->loaders) {
        const char *name = loader->name;
        gint64 id = loader->id;
        gtk_string_list_append(names, loader_title(name));
        g_array_append_val(form->loader_ids, id);
        if (g_str_equal(name, "app") ||
            g_strcmp0(link_argument(form->view->selection, LINK_LOADER), name) == 0)
            chosen = loader_index;
    }
    gtk_drop_down_set_model(GTK_DROP_DOWN(form->loader), G_LIST_MODEL(names));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(form->loader), chosen);
}

static void load(Form *form)
{
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(form->name))));
    guint chosen = gtk_drop_down_get_selected(GTK_DROP_DOWN(form->loader));
    if (!*name || chosen >= form->loader_ids->len)
        return;
    gtk_popover_popdown(GTK_POPOVER(form->popover));
    view_select(form->view, NULL);
    gtk_widget_activate_action(form->popover, "win.load-class", "(sxb)", name,
                               g_array_index(form->loader_ids, gint64, chosen),
                               gtk_drop_down_get_selected(GTK_DROP_DOWN(form->method)) != 0);
}

static GtkWidget *add_field(GtkGrid *grid, int row, const char *title, GtkWidget *field)
{
    GtkWidget *label = gtk_label_new_with_mnemonic(title);
    gtk_label_set_xalign(GTK_LABEL(label), 1);
    gtk_label_set_mnemonic_widget(GTK_LABEL(label), field);
    gtk_grid_attach(grid, label, 0, row, 1, 1);
    gtk_grid_attach(grid, field, 1, row, 1, 1);
    return field;
}

static GtkWidget *form_new(View *view)
{
    GtkGrid *grid =
        g_object_new(GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 10, "margin-start", 8,
                     "margin-end", 8, "margin-top", 8, "margin-bottom", 8, NULL);
    Form *form = g_new(Form, 1);
    *form = (Form){
        .view = view,
        .popover = g_object_new(GTK_TYPE_POPOVER, "child", grid, NULL),
        .loader_ids = g_array_new(FALSE, FALSE, sizeof(gint64)),
    };
    form->name = add_field(
        grid, 0, _("Class name"),
        g_object_new(GTK_TYPE_ENTRY, "placeholder-text", "java.sql.Date", "width-chars", 28, NULL));
    form->loader = add_field(grid, 1, _("Loader to ask"), gtk_drop_down_new(NULL, NULL));
    form->method = add_field(
        grid, 2, _("By calling"),
        gtk_drop_down_new_from_strings((const char *[]){"loadClass", "Class.forName", NULL}));
    GtkWidget *note = g_object_new(
        GTK_TYPE_LABEL, "wrap", TRUE, "max-width-chars", 40, "xalign", 0.0, "label",
        _("This really happens, at the newest moment of the run, on a thread of its own."), NULL);
    gtk_widget_add_css_class(note, "dim-label");
    GtkWidget *button = gtk_button_new_with_label(_("Ask for It"));
    gtk_widget_add_css_class(button, "suggested-action");
    gtk_grid_attach(grid, note, 0, 3, 2, 1);
    gtk_grid_attach(grid, button, 0, 4, 2, 1);

    g_object_set_data_full(G_OBJECT(form->popover), "form", form, form_free);
    g_signal_connect_swapped(form->popover, "show", G_CALLBACK(list_loaders), form);
    g_signal_connect_swapped(form->name, "activate", G_CALLBACK(load), form);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(load), form);
    return form->popover;
}

static void go_to_previous_hop(GtkWidget *button, View *view)
{
    view_activate(view, LINK_PREVIOUS HOPS);
}

static void go_to_next_hop(GtkWidget *button, View *view)
{
    view_activate(view, LINK_NEXT HOPS);
}

static void enter_library(GtkWidget *button, View *view)
{
    if (!view_flag(view, SETTING_LIBRARY))
        gtk_widget_activate_action(button, "win.enter-library", NULL);
    view_move(view, request_move(GRANULARITY_LINE, MOVE_INTO, MOVE_IN_LIBRARY));
}

static void add_button(GtkWidget *bar, View *view, const char *label, const char *tooltip,
                       void (*clicked)(GtkWidget *button, View *view))
{
    GtkWidget *button = gtk_button_new_with_label(label);
    gtk_widget_set_tooltip_text(button, tooltip);
    g_signal_connect(button, "clicked", G_CALLBACK(clicked), view);
    gtk_box_append(GTK_BOX(bar), button);
}

GtkWidget *loaders_toolbar_new(View *view)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    add_button(bar, view, _("Previous Hop"), _("Go back to the last hop or phase"),
               go_to_previous_hop);
    add_button(bar, view, _("Next Hop"), _("Go on to the next hop or phase"), go_to_next_hop);
    add_button(bar, view, _("Enter the JDK's Code"),
               _("Step into the library's loadClass from here"), enter_library);
    gtk_box_append(GTK_BOX(bar),
                   g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Load a Class…"), "popover",
                                form_new(view), "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL));
    return bar;
}
