#include "ui/words/template.h"

char *fill_template(const char *template, GapFiller filler, gconstpointer data)
{
    g_autoptr(GString) sentence = g_string_new(NULL);
    for (const char *rest = template; *rest; rest++) {
        const char *close = *rest == '{' ? strchr(rest, '}') : NULL;
        if (!close) {
            g_string_append_c(sentence, *rest);
            continue;
        }
        g_autofree char *gap = g_strndup(rest + 1, close - rest - 1);
        g_autofree char *words = filler(gap, data);
        if (!words)
            return NULL;
        g_string_append(sentence, words);
        rest = close;
    }
    return g_string_free(g_steal_pointer(&sentence), FALSE);
}
