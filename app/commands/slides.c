#include "app/commands/slides.h"

#include "engine/session/process/excerpt.h"

Scene *slide_of_stop(const Lesson *lesson, guint index, const Page *page, View *view, Point size)
{
    const LessonStop *stop = lesson->stops->pdata[index];
    g_autofree char *title = text_excerpt(lesson_text(&lesson->title));
    g_autofree char *text = text_excerpt(lesson_text(&stop->text));
    g_autofree char *question = text_excerpt(lesson_text(&stop->question));
    g_autofree char *heading = g_strdup_printf("%s · %u/%u", title, index + 1, lesson->stops->len);
    g_autofree char *caption = g_strjoin(*question ? "\n" : "", text, question, NULL);
    return slide_scene(page, view, size, heading, caption);
}
