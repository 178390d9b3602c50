#include "ui/widgets/gallery.h"

struct _Gallery {
    AdwBin parent;
    GtkBox *topics;
    GtkFlowBox *cards; /* of the latest topic */
    char *topic;
    GPtrArray *pictures;
};

G_DEFINE_FINAL_TYPE(Gallery, gallery, ADW_TYPE_BIN)

/* Page Up and Page Down are left to the scrolled window. A flow box that has not been laid out yet
 * would divide by zero. */
static gboolean on_move_cursor(GtkFlowBox *cards, GtkMovementStep step)
{
    if (step == GTK_MOVEMENT_PAGES)
        g_signal_stop_emission_by_name(cards, "move-cursor");
    return FALSE;
}

static void begin_topic(Gallery *gallery, const char *topic)
{
    g_free(gallery->topic);
    gallery->topic = g_strdup(topic);
    GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", topic, "xalign", 0.0, "margin-top",
                                      18, "margin-start", 4, NULL);
    gtk_widget_add_css_class(heading, "title-3");
    gallery->cards =
        g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                     "column-spacing", 8, "row-spacing", 8, "halign", GTK_ALIGN_START, NULL);
    g_signal_connect(gallery->cards, "move-cursor", G_CALLBACK(on_move_cursor), NULL);
    gtk_box_append(gallery->topics, heading);
    gtk_box_append(gallery->topics, GTK_WIDGET(gallery->cards));
}

void gallery_add(Gallery *gallery, const char *topic, const char *title, const char *summary,
                 const char *path)
{
    if (g_strcmp0(topic, gallery->topic) != 0)
        begin_topic(gallery, topic);
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/org/jvmscope/Jvmscope/lesson-card.ui");
    GtkWidget *card = GTK_WIDGET(gtk_builder_get_object(builder, "card"));
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "title")), title);
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "summary")), summary);
    gtk_accessible_update_property(GTK_ACCESSIBLE(card), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, summary, -1);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(card), "^ay", path);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(card), "win.open-path");
    gtk_widget_set_size_request(GTK_WIDGET(gtk_builder_get_object(builder, "frame")),
                                GALLERY_PICTURE_WIDTH, GALLERY_PICTURE_HEIGHT);
    g_ptr_array_add(gallery->pictures, gtk_builder_get_object(builder, "picture"));
    gtk_flow_box_append(gallery->cards, card);
    gtk_widget_set_focusable(gtk_widget_get_parent(card), FALSE);
}

void gallery_set_picture(Gallery *gallery, guint card, const char *png_path)
{
    gtk_picture_set_filename(gallery->pictures->pdata[card], png_path);
}

static void gallery_finalize(GObject *object)
{
    Gallery *gallery = JVMSCOPE_GALLERY(object);
    g_free(gallery->topic);
    g_ptr_array_unref(gallery->pictures);
    G_OBJECT_CLASS(gallery_parent_class)->finalize(object);
}

static void gallery_class_init(GalleryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gallery_finalize;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class),
                                                "/org/jvmscope/Jvmscope/gallery.ui");
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), Gallery, topics);
}

static void gallery_init(Gallery *gallery)
{
    gallery->pictures = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(gallery));
}
