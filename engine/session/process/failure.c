#include "engine/session/process/failure.h"

#include <glib/gi18n.h>

enum {
    MOST_GAPS = 4
};

static char *replace_gaps(const char *format, const char *replacement)
{
    g_autoptr(GRegex) gap = g_regex_new("%(\\d\\$)?l*[dsu]", 0, 0, NULL);
    return g_regex_replace(gap, format, -1, 0, replacement, 0, NULL);
}

char *failure_describe(const AgentReport *message)
{
    const char *english = message->failure;
    const char *format = message->failure_format;
    if (!english || !format || !*format || _(format) == format)
        return g_strdup(english);

    g_autofree char *escaped = g_regex_escape_string(format, -1);
    g_autofree char *pattern = replace_gaps(escaped, "(.*?)");
    g_autofree char *whole = g_strconcat("\\A", pattern, "\\z", NULL);
    g_autoptr(GRegex) sentence = g_regex_new(whole, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(sentence, english, 0, &match))
        return g_strdup(english);
    g_auto(GStrv) parts = g_match_info_fetch_all(match);

    /* What fills a gap is a name, a number, or a phrase with a translation of its own. */
    const char *fills[MOST_GAPS] = {"", "", "", ""};
    for (int i = 0; i < MOST_GAPS && parts[i + 1]; i++)
        fills[i] = *parts[i + 1] ? _(parts[i + 1]) : "";
    g_autofree char *translated = replace_gaps(_(format), "%\\1s");
    return g_strdup_printf(translated, fills[0], fills[1], fills[2], fills[3]);
}
