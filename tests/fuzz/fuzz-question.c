/* A subject on the first line, and on the rest what the machine holds. Any valid subject can be
 * asked about, and whatever the value is, typing it as it stands is a right answer. */
#include "app/questions/prediction.h"
#include "tests/fuzz/fuzz.h"

static void ask(char *subject, Term term, bool is_list)
{
    Reading reading = {.text = term.text, .terms = {&term, 1}, .is_list = is_list};
    g_autoptr(Prediction) prediction = prediction_new(&(LessonStop){.predict = subject}, &reading);
    g_assert_true(g_utf8_validate(prediction->text, -1, NULL));
    g_assert_true(g_utf8_validate(prediction->told, -1, NULL));
    if (prediction->pattern && !subject_is_claim(subject) && *term.text)
        g_assert_true(answer_matches(prediction->pattern, term.text));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *subject = fuzz_text(bytes, MIN(length, SUBJECT_MAX_BYTES));
    char *value = strchrnul(subject, '\n');
    if (*value)
        *value++ = '\0';
    if (!subject_is_valid(subject))
        return 0;
    g_autofree char *number =
        g_strdup_printf("%" G_GINT64_FORMAT, g_ascii_strtoll(value, NULL, 10));
    ask(subject, (Term){TERM_NUMBER, number}, length % 2);
    if (g_regex_match_simple("\\S", value, 0, 0))
        ask(subject, (Term){TERM_STRING, value}, length % 2);
    if (g_regex_match_simple("^\\w+([.$]\\w+)*\\z", value, 0, 0))
        ask(subject, (Term){TERM_NAME, value}, length % 2);
    return 0;
}
