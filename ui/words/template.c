#include "ui/words/template.h"

#include <stdbool.h>

static bool is_chinese(const char *character)
{
    return character &&
           g_unichar_get_script(g_utf8_get_char_validated(character, -1)) == G_UNICODE_SCRIPT_HAN;
}

/* Chinese has a space next to a Latin word, and none between its own. A translator cannot know
 * which of the two will fill a gap. */
static void join(GString *sentence, const char *words)
{
    const char *last = g_utf8_find_prev_char(sentence->str, sentence->str + sentence->len);
    if (last && *last == ' ' && is_chinese(g_utf8_find_prev_char(sentence->str, last)) &&
        is_chinese(words))
        g_string_truncate(sentence, sentence->len - 1);
    else if (is_chinese(last) && *words == ' ' && is_chinese(words + 1))
        words++;
    else if (last && ((is_chinese(last) && g_ascii_isalnum(*words)) ||
                      (g_ascii_isalnum(*last) && is_chinese(words))))
        g_string_append_c(sentence, ' ');
    g_string_append(sentence, words);
}

char *fill_template(const char *template, GapFiller filler, gconstpointer data)
{
    g_autoptr(GString) sentence = g_string_new(NULL);
    const char *rest = template;
    for (const char *open; (open = strchr(rest, '{')) && strchr(open, '}');) {
        const char *close = strchr(open, '}');
        g_autofree char *before = g_strndup(rest, open - rest);
        g_autofree char *gap = g_strndup(open + 1, close - open - 1);
        g_autofree char *words = filler(gap, data);
        if (!words)
            return NULL;
        join(sentence, before);
        join(sentence, words);
        rest = close + 1;
    }
    join(sentence, rest);
    return g_string_free(g_steal_pointer(&sentence), FALSE);
}
