#include "app/questions/prediction.h"

#include "ui/scene/parts.h"
#include "ui/words/names.h"

#include <glib/gi18n.h>

static char *question_text(const LessonStop *stop)
{
    if (*lesson_text(&stop->question) || !stop->predict)
        return g_strdup(lesson_text(&stop->question));
    if (subject_is_claim(stop->predict))
        return g_strdup_printf(_("Will %s hold at the next stop?"), stop->predict);
    g_autofree char *title = subject_title(stop->predict);
    return g_strdup_printf(_("What will %s be at the next stop?"), title);
}

static const char *hint_for(const char *subject)
{
    return g_str_equal(subject, "operands") ? _("Bottom value first") : _("Your answer");
}

/* The machine may hold something that the author did not think of. */
static const char *other_choice(void)
{
    return _("Something else");
}

static GStrv list_choices(const LessonStop *stop)
{
    g_autoptr(GStrvBuilder) titles = g_strv_builder_new();
    const char *const *names = (const char *const *)stop->choices;
    if (subject_is_claim(stop->predict)) {
        g_strv_builder_add_many(titles, vocabulary_title(VOCABULARY_YES_NO, "true"),
                                vocabulary_title(VOCABULARY_YES_NO, "false"), NULL);
    } else if (names) {
        Vocabulary vocabulary = vocabulary_of(stop->predict);
        for (const char *const *name = names; *name; name++)
            g_strv_builder_add(titles, vocabulary_title(vocabulary, *name));
        if (!g_strv_contains(names, "true") || !g_strv_contains(names, "false"))
            g_strv_builder_add(titles, other_choice());
    } else {
        return NULL;
    }
    return g_strv_builder_end(titles);
}

static char *term_text(Term term, Vocabulary vocabulary)
{
    if (term.kind == TERM_STRING)
        return quoted_text(term.text);
    if (term.kind == TERM_CHAR)
        return g_strdup_printf("'%s'", term.text);
    if (vocabulary != VOCABULARY_BYTES)
        return g_strdup(vocabulary_title(vocabulary, term.text));
    g_autofree char *count = format_count(g_ascii_strtoll(term.text, NULL, 10));
    return g_strdup_printf(_("%s bytes"), count);
}

static char *reading_text(const Reading *reading, Vocabulary vocabulary)
{
    if (!reading->is_list)
        return term_text(reading->terms.items[0], vocabulary);
    if (reading->terms.count == 0)
        return g_strdup(_("empty"));
    GString *text = g_string_new(NULL);
    FOR_EACH_ITEM(term, reading->terms) {
        g_autofree char *item = term_text(*term, vocabulary);
        g_string_append_printf(text, term_index ? ", %s" : "[%s", item);
    }
    return g_string_free(g_string_append_c(text, ']'), FALSE);
}

static char *state_value(const char *subject, const Reading *reading)
{
    g_autofree char *title = subject_title(subject);
    g_autofree char *value = reading_text(reading, vocabulary_of(subject));
    /* Translators: "the value of i" is "2". */
    return g_strdup_printf(C_("answer", "%s is %s"), title, value);
}

static void judge_claim(Prediction *prediction, const char *claim, const Reading *reading)
{
    Term truth = {TERM_BOOLEAN, reading->holds ? "true" : "false"};
    prediction->pattern = answer_pattern((TermList){&truth, 1}, false, VOCABULARY_YES_NO);
    const char *word = reading->holds ? C_("answer", "yes") : C_("answer", "no");
    bool adds_nothing = reading->outcome != READING_FOUND ||
                        (!reading->is_list && reading->terms.items[0].kind == TERM_BOOLEAN);
    g_autofree char *value = adds_nothing ? NULL : state_value(claim, reading);
    /* Translators: "no", and then "the number of frames is 2". */
    prediction->fact =
        value ? g_strdup_printf(C_("answer", "%s, %s"), word, value) : g_strdup(word);
}

static void judge_value(Prediction *prediction, const char *subject, const Reading *reading)
{
    prediction->pattern = answer_pattern(reading->terms, reading->is_list, vocabulary_of(subject));
    prediction->fact = state_value(subject, reading);
    if (!prediction->choices)
        return;
    for (char **choice = prediction->choices; *choice; choice++)
        if (answer_matches(prediction->pattern, *choice))
            return;
    g_free(prediction->pattern);
    prediction->pattern = answer_pattern_of_words(other_choice());
}

static char *explain_no_answer(const char *subject, const Reading *reading)
{
    g_autofree char *title = subject_title(subject);
    return g_strdup_printf(reading->outcome == READING_ABSENT
                               ? _("No answer can be checked: %s is not to be found at this stop.")
                               : _("No answer can be checked: %s is too large."),
                           title);
}

static void judge(Prediction *prediction, const char *subject, const Reading *reading)
{
    if (subject_is_claim(subject) && reading->text && reading->outcome != READING_ABSENT)
        judge_claim(prediction, subject, reading);
    else if (reading->outcome == READING_FOUND)
        judge_value(prediction, subject, reading);
    if (!prediction->fact) {
        prediction->told = explain_no_answer(subject, reading);
        return;
    }
    prediction->right = g_strdup_printf(_("Right: %s."), prediction->fact);
    prediction->wrong = g_strdup_printf(_("Not quite: %s."), prediction->fact);
    prediction->told = g_strdup_printf(_("The answer: %s."), prediction->fact);
}

Prediction *prediction_new(const LessonStop *stop, const Reading *reading)
{
    Prediction *prediction = g_new0(Prediction, 1);
    prediction->text = question_text(stop);
    if (!stop->predict)
        return prediction;
    prediction->hint = g_strdup(hint_for(stop->predict));
    prediction->choices = list_choices(stop);
    if (reading)
        judge(prediction, stop->predict, reading);
    return prediction;
}

void prediction_free(Prediction *prediction)
{
    g_free(prediction->text);
    g_free(prediction->hint);
    g_strfreev(prediction->choices);
    g_free(prediction->pattern);
    g_free(prediction->fact);
    g_free(prediction->right);
    g_free(prediction->wrong);
    g_free(prediction->told);
    g_free(prediction);
}

const char *prediction_answered_at(const Lesson *lesson, guint index)
{
    return index > 0 && index < lesson->stops->len
               ? ((const LessonStop *)lesson->stops->pdata[index - 1])->predict
               : NULL;
}
