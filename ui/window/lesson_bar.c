/* The bar with a lesson's captions. */
#include "ui/window/private.h"

#include "engine/client/excerpt.h"

enum {
    MOST_CAPTION_LINES = 5,
};

void window_set_lesson(Window *window, const char *title)
{
    while (gtk_widget_get_first_child(GTK_WIDGET(window->captions)))
        gtk_stack_remove(window->captions,
                         gtk_widget_get_first_child(GTK_WIDGET(window->captions)));
    g_autofree char *valid = text_excerpt(title ? title : "");
    gtk_label_set_text(window->lesson_title, valid);
    gtk_widget_set_visible(window->lesson_bar, title != NULL);
}

static void add_paragraph(GtkWidget *caption, const char *text, const char *style)
{
    g_autofree char *line = g_strdelimit(text_excerpt(text), "\n", ' ');
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", line, "visible", *line != '\0', "xalign", 0.0, "wrap",
                     TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", MOST_CAPTION_LINES,
                     "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(label, style);
    gtk_box_append(GTK_BOX(caption), label);
}

static GtkWidget *new_caption(const char *text, const char *question)
{
    GtkWidget *caption = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "valign", GTK_ALIGN_CENTER, NULL);
    add_paragraph(caption, text, "statement");
    add_paragraph(caption, question, "question");
    return caption;
}

/* A stack is as tall as its tallest child, shown or not. */
void window_make_room_for_stop(Window *window, const char *text, const char *question)
{
    gtk_stack_add_child(window->captions, new_caption(text, question));
}

void window_show_stop(Window *window, int index, int count, const char *text, const char *question)
{
    GtkWidget *old = gtk_stack_get_child_by_name(window->captions, "shown");
    if (old)
        gtk_stack_remove(window->captions, old);
    gtk_stack_add_named(window->captions, new_caption(text, question), "shown");
    gtk_stack_set_visible_child_name(window->captions, "shown");
    g_autofree char *number = g_strdup_printf("%d / %d", index + 1, count);
    gtk_label_set_text(window->stop_number, number);
}
