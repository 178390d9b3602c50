#include "app/commands/slides.h"

#include "app/lesson/rules.h"
#include "app/questions/prediction.h"
#include "engine/session/process/excerpt.h"
#include "ui/scene/picture.h"

/* Whether the stop asks something, and another follows to answer it. */
static bool is_on_worksheet(const Lesson *lesson, guint index)
{
    const LessonStop *stop = lesson->stops->pdata[index];
    return index + 1 < lesson->stops->len && (stop->predict || *lesson_text(&stop->question));
}

static guint count_questions(const Lesson *lesson)
{
    guint count = 0;
    for (guint i = 0; i < lesson->stops->len; i++)
        count += is_on_worksheet(lesson, i);
    return count;
}

bool worksheet_has_questions(const Lesson *lesson, GError **error)
{
    return count_questions(lesson) > 0 ||
           lesson_refuse(error, _("A worksheet needs a question, and a stop after it"));
}

static char *real_path(const char *path)
{
    return realpath(path, NULL) ?: g_canonicalize_filename(path, NULL);
}

static bool check_worksheet(const Lesson *lesson, const char *path, const char *answers_path,
                            GError **error)
{
    g_autofree char *first = real_path(path), *second = real_path(answers_path);
    if (g_str_equal(first, second))
        return lesson_refuse(error, _("The worksheet and its answers need a file each"));
    return worksheet_has_questions(lesson, error);
}

Deck *deck_new(const Lesson *lesson, Point size, const char *path, const char *answers_path,
               GError **error)
{
    if (answers_path && !check_worksheet(lesson, path, answers_path, error))
        return NULL;
    Deck *deck = g_new(Deck, 1);
    *deck = (Deck){.lesson = lesson,
                   .size = size,
                   .path = g_strdup(path),
                   .answers_path = g_strdup(answers_path),
                   .slides = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free),
                   .answers = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free),
                   .cropped = g_string_new(NULL),
                   .unreached = g_string_new(NULL)};
    return deck;
}

void deck_free(Deck *deck)
{
    g_free(deck->path);
    g_free(deck->answers_path);
    g_ptr_array_unref(deck->slides);
    g_ptr_array_unref(deck->answers);
    g_string_free(deck->cropped, TRUE);
    g_string_free(deck->unreached, TRUE);
    g_free(deck);
}

static void add_number(GString *list, guint number)
{
    g_string_append_printf(list, "%s%u", list->len ? ", " : "", number);
}

static void add_line(GString *caption, const char *text)
{
    g_autofree char *line = text_excerpt(text ?: "");
    g_string_append_printf(caption, caption->len && *line ? "\n%s" : "%s", line);
}

/* No-break spaces keep a letter with its choice. */
static void add_choices(GString *caption, char *const *choices)
{
    for (int i = 0; choices && choices[i]; i++)
        g_string_append_printf(caption, "\u2003(%c)\u00a0%s", 'A' + i, choices[i]);
}

/* `place` follows the lesson's title. */
static Scene *draw(const Deck *deck, const LessonStop *stop, const Page *page, View *view,
                   const char *place, const GString *caption)
{
    g_autofree char *title = text_excerpt(lesson_text(&deck->lesson->title));
    g_autofree char *heading = g_strdup_printf("%s · %s", title, place);
    if (view)
        return slide_scene(page, view, deck->size, heading, caption->str);
    g_autofree char *reason =
        g_strdup_printf(_("The run never reaches the moment “%s”"), stop->moment);
    return slide_without_page(deck->size, heading, caption->str, reason);
}

static void add_slide(Deck *deck, guint index, const Page *page, View *view)
{
    const Lesson *lesson = deck->lesson;
    const LessonStop *stop = lesson->stops->pdata[index];
    g_autoptr(Prediction) prediction = prediction_new(stop, NULL);
    g_autoptr(GString) caption = g_string_new(NULL);
    bool is_worksheet = deck->answers_path != NULL;
    /* Such a text would give away the answer before. */
    if (!is_worksheet || index == 0 || !is_on_worksheet(lesson, index - 1))
        add_line(caption, lesson_text(&stop->text));
    add_line(caption, prediction->text);
    add_choices(caption, prediction->choices);
    if (is_worksheet)
        g_string_append_printf(caption, "\n\n%s ______________________________", _("Answer:"));
    guint number = deck->slides->len + 1;
    g_autofree char *place =
        is_worksheet ? g_strdup_printf(_("Question %u of %u"), number, count_questions(lesson))
                     : g_strdup_printf("%u/%u", number, lesson->stops->len);
    Scene *slide = draw(deck, stop, page, view, place, caption);
    g_ptr_array_add(deck->slides, slide);
    if (scene_is_cropped(slide))
        add_number(deck->cropped, number);
}

static void add_answer(Deck *deck, guint index, const Page *page, View *view,
                       const Reading *reading)
{
    const LessonStop *stop = deck->lesson->stops->pdata[index];
    g_autoptr(Prediction) prediction =
        prediction_new(deck->lesson->stops->pdata[index - 1], reading);
    g_autoptr(GString) caption = g_string_new(NULL);
    add_line(caption, prediction->text);
    for (int i = 0; prediction->pattern && prediction->choices && prediction->choices[i]; i++)
        if (answer_matches(prediction->pattern, prediction->choices[i]))
            g_string_append_printf(caption, "\u2003(%c)", 'A' + i);
    add_line(caption, prediction->told);
    add_line(caption, lesson_text(&stop->text));
    g_autofree char *place = g_strdup_printf(_("Answer to question %u"), deck->answers->len + 1);
    g_ptr_array_add(deck->answers, draw(deck, stop, page, view, place, caption));
}

void deck_add_stop(Deck *deck, guint index, const Page *page, View *view, const Reading *reading)
{
    if (!view)
        add_number(deck->unreached, index + 1);
    if (deck->answers_path && index > 0 && is_on_worksheet(deck->lesson, index - 1))
        add_answer(deck, index, page, view, reading);
    if (!deck->answers_path || is_on_worksheet(deck->lesson, index))
        add_slide(deck, index, page, view);
}

char *deck_warning(const Deck *deck)
{
    return deck->unreached->len
               ? g_strdup_printf(
                     _("The run never reaches these stops, so they have no picture: %s"),
                     deck->unreached->str)
               : NULL;
}

static bool save_pdf(const GPtrArray *slides, const char *path, GError **error)
{
    g_autoptr(GBytes) pdf =
        scenes_to_pdf((const Scene *const *)slides->pdata, slides->len, THEME_LIGHT);
    return picture_save(pdf, path, error);
}

bool deck_save(const Deck *deck, GError **error)
{
    return save_pdf(deck->slides, deck->path, error) &&
           (!deck->answers_path || save_pdf(deck->answers, deck->answers_path, error));
}
