#include "engine/protocol/moment_text.h"

#include <string.h>

const char *moment_text_find_condition(const char *moment)
{
    /* A file may be called "What if (2).java". */
    g_autoptr(GRegex) place =
        g_regex_new("^(?:.+?[:@]\\d+|[a-z]+\\.[a-z_-]+(?:\\[.+?\\])?)(?:#\\d+)?(?= +if )",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end;
    return g_regex_match(place, moment, 0, &match) && g_match_info_fetch_pos(match, 0, NULL, &end)
               ? strstr(moment + end, MOMENT_IF)
               : NULL;
}

static const char *end_of_condition(const char *next)
{
    char quote = '\0';
    for (int depth = 0; *next && (*next != ',' || depth > 0 || quote); next++) {
        if (quote && *next == '\\' && next[1])
            next++;
        else if (quote)
            quote = *next == quote ? '\0' : quote;
        else if (*next == '"' || *next == '\'')
            quote = *next;
        else
            depth += (strchr("([{", *next) != NULL) - (strchr(")]}", *next) != NULL);
    }
    return next;
}

GStrv moment_text_split_list(const char *list)
{
    g_autoptr(GStrvBuilder) moments = g_strv_builder_new();
    for (const char *end = list; *end; list = end + 1) {
        g_autofree char *to_comma = g_strndup(list, strcspn(list, ","));
        const char *condition = moment_text_find_condition(to_comma);
        end = condition ? end_of_condition(list + (condition - to_comma)) : list + strlen(to_comma);
        g_autofree char *moment = g_strndup(list, end - list);
        g_strv_builder_add(moments, moment);
    }
    return g_strv_builder_end(moments);
}
