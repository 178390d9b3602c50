/* The bar with a lesson's captions. */
#include "ui/window/private.h"

#include "engine/session/process/excerpt.h"

enum {
    MOST_CAPTION_LINES = 5, /* in each paragraph */
    MOST_PARAGRAPHS = 3,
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

/* Further line breaks become spaces, so that no caption can push the page off the screen. */
static char *caption_text(const char *text)
{
    g_autofree char *excerpt = text_excerpt(text);
    g_auto(GStrv) paragraphs = g_strsplit(excerpt, "\n", MOST_PARAGRAPHS);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        g_strdelimit(*paragraph, "\n", ' ');
    return g_strjoinv("\n", paragraphs);
}

/* Pango would break -XX:+UseSerialGC after a sign. */
static PangoAttrList *keep_options_whole(const char *text)
{
    PangoAttrList *attributes = pango_attr_list_new();
    g_autoptr(GRegex) option =
        g_regex_new("(?<![!-~])--?[A-Za-z][!-~]{1,40}", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(option, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);
        whole->start_index = start;
        whole->end_index = end;
        pango_attr_list_insert(attributes, whole);
    }
    return attributes;
}

static void add_paragraph(GtkWidget *caption, const char *text, const char *style)
{
    g_autofree char *line = caption_text(text);
    g_autoptr(PangoAttrList) attributes = keep_options_whole(line);
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", line, "visible", *line != '\0', "xalign", 0.0, "wrap",
                     TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", MOST_CAPTION_LINES,
                     "ellipsize", PANGO_ELLIPSIZE_END, "attributes", attributes, NULL);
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
