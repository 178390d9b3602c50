#include "app/desktop/lessons/prediction_rows.h"

#include "app/desktop/dialogs/form.h"
#include "app/lesson/rules.h"
#include "app/questions/offers.h"
#include "app/questions/vocabulary.h"

#include <glib/gi18n.h>

/* Each item of the list carries its "subject" and its "choices". The first has neither. */
static const char *chosen(GtkBuilder *form, const char *key)
{
    GObject *item = adw_combo_row_get_selected_item(form_field(form, "predict"));
    return item ? g_object_get_data(item, key) : NULL;
}

static bool takes_choices(const char *subject)
{
    return subject && !subject_is_claim(subject);
}

static void on_chosen(GtkBuilder *form)
{
    form_set(form, "choices", chosen(form, "choices"));
    gtk_widget_set_sensitive(form_field(form, "choices"), takes_choices(chosen(form, "subject")));
}

/* Takes the choices. */
static void add_item(GListStore *items, const char *subject, char *choices)
{
    g_autofree char *title = subject_is_claim(subject) ? g_strdup(subject) : subject_title(subject);
    g_autoptr(GtkStringObject) item = gtk_string_object_new(title);
    g_object_set_data_full(G_OBJECT(item), "subject", g_strdup(subject), g_free);
    g_object_set_data_full(G_OBJECT(item), "choices", choices, g_free);
    g_list_store_append(items, item);
}

/* The row's own list cuts its items short, and these differ at their ends. */
static void set_up_item(GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, "width-chars", 40, NULL));
}

static void bind_item(GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

void prediction_rows_fill(GtkBuilder *form, const View *view, const LessonStop *stop)
{
    const char *present = stop ? stop->predict : NULL;
    g_autoptr(GListStore) items = g_list_store_new(GTK_TYPE_STRING_OBJECT);
    g_autoptr(GtkStringObject) nothing = gtk_string_object_new(_("nothing that is checked"));
    g_list_store_append(items, nothing);
    if (present)
        add_item(items, present, stop->choices ? g_strjoinv("; ", stop->choices) : NULL);
    g_autoptr(GPtrArray) offers = offers_list(view);
    for (guint i = 0; i < offers->len; i++)
        if (!text_is(present, offers->pdata[i]))
            add_item(items, offers->pdata[i], offers_suggest_choices(view, offers->pdata[i]));

    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_item), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_item), NULL);
    AdwComboRow *row = form_field(form, "predict");
    g_object_set(row, "list-factory", factory, "model", items, NULL);
    adw_combo_row_set_selected(row, present ? 1 : 0);
    on_chosen(form);
    g_signal_connect_object(row, "notify::selected", G_CALLBACK(on_chosen), form,
                            G_CONNECT_SWAPPED);
}

static GStrv read_choices(GtkBuilder *form)
{
    g_autofree char *text = form_get(form, "choices");
    return takes_choices(chosen(form, "subject")) ? lesson_split_choices(text) : NULL;
}

bool prediction_rows_check(GtkBuilder *form)
{
    g_auto(GStrv) choices = read_choices(form);
    g_autoptr(GError) error = NULL;
    if (!lesson_check_choices(choices, &error))
        form_complain(form, error->message);
    return !error;
}

void prediction_rows_read(GtkBuilder *form, LessonStop *stop)
{
    g_free(stop->predict);
    g_strfreev(stop->choices);
    stop->predict = g_strdup(chosen(form, "subject"));
    stop->choices = read_choices(form);
}
