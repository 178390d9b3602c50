/* The bar with a lesson's captions, its questions and the verdicts on their answers. */
#include "ui/window/private.h"

#include "engine/session/process/excerpt.h"

enum {
    MOST_CAPTION_LINES = 5, /* in each paragraph */
    MOST_PARAGRAPHS = 3,
    MOST_ANSWER_CHARACTERS = 1000,
    WIDEST_CHOICE = 28, /* characters */
};

/* The "verdict" or the "answers" of the caption on show, if it has them. */
static GtkWidget *shown_part(Window *window, const char *name)
{
    GtkWidget *caption = gtk_stack_get_child_by_name(window->captions, "shown");
    return caption ? g_object_get_data(G_OBJECT(caption), name) : NULL;
}

static void remove_caption(Window *window, GtkWidget *caption)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
    if (focus && gtk_widget_is_ancestor(focus, caption) &&
        !gtk_widget_grab_focus(GTK_WIDGET(window->canvas)))
        gtk_window_set_focus(GTK_WINDOW(window), NULL);
    gtk_stack_remove(window->captions, caption);
}

void window_set_lesson(Window *window, const char *title)
{
    while (gtk_widget_get_first_child(GTK_WIDGET(window->captions)))
        remove_caption(window, gtk_widget_get_first_child(GTK_WIDGET(window->captions)));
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

static void add_paragraph(GtkWidget *box, const char *text, const char *style)
{
    g_autofree char *line = caption_text(text);
    g_autoptr(PangoAttrList) attributes = keep_options_whole(line);
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", line, "visible", *line != '\0', "xalign", 0.0, "wrap",
                     TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", MOST_CAPTION_LINES,
                     "ellipsize", PANGO_ELLIPSIZE_END, "attributes", attributes, NULL);
    gtk_widget_add_css_class(label, style);
    gtk_box_append(GTK_BOX(box), label);
}

static void send_answer(GtkEditable *entry)
{
    g_autofree char *answer = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
    if (*answer)
        gtk_widget_activate_action(GTK_WIDGET(entry), "win.answer", "s", answer);
}

static void add_answer_entry(GtkBox *answers, const char *hint)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", hint, "width-chars", 16,
                                    "max-length", MOST_ANSWER_CHARACTERS, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Your answer"), -1);
    g_signal_connect(entry, "activate", G_CALLBACK(send_answer), NULL);
    GtkWidget *button = gtk_button_new_with_label(C_("answer", "Check"));
    g_signal_connect_object(button, "clicked", G_CALLBACK(send_answer), entry, G_CONNECT_SWAPPED);
    gtk_box_append(answers, entry);
    gtk_box_append(answers, button);
}

static void add_choice(GtkBox *answers, const char *choice)
{
    GtkWidget *button = gtk_button_new_with_label(choice);
    g_object_set(gtk_button_get_child(GTK_BUTTON(button)), "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                 "max-width-chars", WIDEST_CHOICE, "single-line-mode", TRUE, NULL);
    if (g_utf8_strlen(choice, -1) > WIDEST_CHOICE / 2)
        gtk_widget_set_tooltip_text(button, choice);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", choice);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.answer");
    gtk_box_append(answers, button);
}

static GtkWidget *new_answers(const Caption *caption)
{
    GtkWidget *answers = g_object_new(GTK_TYPE_BOX, "spacing", 6, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(answers, "answers");
    for (const char *const *choice = caption->choices; choice && *choice; choice++)
        add_choice(GTK_BOX(answers), *choice);
    if (!caption->choices)
        add_answer_entry(GTK_BOX(answers), caption->hint);
    return answers;
}

/* It has one line whatever it comes to say, so that nothing moves when it does. */
static GtkWidget *new_verdict(void)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "single-line-mode", TRUE,
                                    "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    gtk_widget_add_css_class(label, "verdict");
    return label;
}

static void add_part(GtkWidget *whole, GtkWidget *box, const char *name, GtkWidget *part)
{
    gtk_box_append(GTK_BOX(box), part);
    g_object_set_data(G_OBJECT(whole), name, part);
}

static GtkWidget *new_caption(const Caption *caption)
{
    GtkWidget *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                    GTK_ALIGN_CENTER, NULL);
    if (caption->has_verdict)
        add_part(lines, lines, "verdict", new_verdict());
    add_paragraph(lines, caption->text, "statement");
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    add_paragraph(row, caption->question, "question");
    if (caption->hint)
        add_part(lines, row, "answers", new_answers(caption));
    gtk_box_append(GTK_BOX(lines), row);
    return lines;
}

/* A stack is as tall as its tallest child, shown or not. */
void window_make_room_for_stop(Window *window, const Caption *caption)
{
    gtk_stack_add_child(window->captions, new_caption(caption));
}

void window_focus_answers(Window *window)
{
    GtkWidget *answers = shown_part(window, "answers");
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
    if (answers && !GTK_IS_TEXT_VIEW(focus) && !GTK_IS_EDITABLE(focus))
        gtk_widget_grab_focus(gtk_widget_get_first_child(answers));
}

void window_show_stop(Window *window, int index, int count, const Caption *caption)
{
    GtkWidget *old = gtk_stack_get_child_by_name(window->captions, "shown");
    if (old)
        remove_caption(window, old);
    gtk_stack_add_named(window->captions, new_caption(caption), "shown");
    gtk_stack_set_visible_child_name(window->captions, "shown");
    window_focus_answers(window);
    g_autofree char *number = g_strdup_printf("%d / %d", index + 1, count);
    gtk_label_set_text(window->stop_number, number);
}

void window_show_verdict(Window *window, Verdict verdict, const char *text)
{
    static const char *const marks[] = {
        [VERDICT_NEUTRAL] = "", [VERDICT_RIGHT] = "✓ ", [VERDICT_WRONG] = "✗ "};
    static const char *const styles[] = {
        [VERDICT_NEUTRAL] = "accent", [VERDICT_RIGHT] = "success", [VERDICT_WRONG] = "error"};
    GtkWidget *label = shown_part(window, "verdict");
    if (!label)
        return;
    g_autofree char *line = g_strconcat(marks[verdict], text, NULL);
    gtk_label_set_text(GTK_LABEL(label), line);
    gtk_widget_set_tooltip_text(label, text);
    gtk_widget_set_css_classes(label, (const char *[]){"verdict", styles[verdict], NULL});
}
