#include "app/web/highlight.h"

#include "app/program/json_text.h"

/* A group for each kind. A comment or a text block may run to the end of the file. */
#define TOKENS                                                                                    \
    "(//[^\\n]*|/\\*.*?(?:\\*/|\\z))|"                                                            \
    "(\"\"\".*?(?:(?<!\\\\)\"\"\"|\\z)|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)++'|" \
    "\\b(?:\\d[\\w.]*|true|false|null)\\b)|"                                                      \
    "\\b(abstract|assert|boolean|break|byte|case|catch|char|class|continue|default|do|double|"    \
    "else|enum|extends|final|finally|float|for|if|implements|import|instanceof|int|interface|"    \
    "long|native|new|package|private|protected|public|record|return|short|static|super|switch|"   \
    "synchronized|this|throws?|transient|try|var|void|volatile|while)\\b"

/* Starts a new line at each line break in the run. */
static void add_run(GString *json, const char *kind, const char *text, gsize length)
{
    g_autofree char *run = g_strndup(text, length);
    g_auto(GStrv) pieces = g_strsplit(run, "\n", -1);
    for (char **piece = pieces; *piece; piece++) {
        if (piece != pieces)
            g_string_append(json, "],[");
        if (!**piece)
            continue;
        json_add_raw(json, NULL, "[");
        json_add_string(json, NULL, kind);
        json_add_string(json, NULL, *piece);
        g_string_append_c(json, ']');
    }
}

void highlight_add_lines(GString *json, const char *key, const char *const *lines)
{
    static const char *const kinds[] = {"", "comment", "literal", "keyword"};
    g_autofree char *text = g_strchomp(g_strjoinv("\n", (GStrv)lines));
    g_autoptr(GRegex) tokens = g_regex_new(TOKENS, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start, end, done = 0;
    json_add_raw(json, key, "[[");
    for (g_regex_match(tokens, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        add_run(json, "", text + done, start - done);
        add_run(json, kinds[g_match_info_get_match_count(match) - 1], text + start, end - start);
        done = end;
    }
    add_run(json, "", text + done, strlen(text + done));
    g_string_append(json, "]]");
}
