#include "app/program/vm_args.h"

#include "app/program/safe_options.h"

/* The label, then the rest of its line and any further lines that start with an option. */
#define LABEL "(?://|/\\*|^)[\\t *]*J?VM[ -]?(?i:args|arguments|options|参数)\\h*[:：]?"
#define OPTIONS "((?:(?!\\*/).)*+(?:\\R[\\t */]*[-–－](?:(?!\\*/).)*+){0,20})"

/* Typesetting leaves full-width punctuation and dashes, and e-books lose the spaces between
 * options. A remark in another script or in brackets is no part of them. */
static GStrv split_options(const char *typeset)
{
    static const char *const repairs[][2] = {
        {"[–—−]", "-"},
        {"(?m)^[\\t */]+|\\([^)]*\\)|[^[:ascii:]]+", " "},
        {"-XX: +", "-XX:"},
        {"(?<=\\w)(?=-X(?:X:|m[sxn]\\d|ss\\d)|-verbose:)", " "},
        {"[,;]+(?=\\s|$)|(?<!\\.)\\.(?=\\s|$)", " "},
    };
    g_autofree char *text = g_utf8_normalize(typeset, -1, G_NORMALIZE_NFKC);
    for (gsize i = 0; i < G_N_ELEMENTS(repairs); i++) {
        g_autoptr(GRegex) regex = g_regex_new(repairs[i][0], 0, 0, NULL);
        g_autofree char *before = g_steal_pointer(&text);
        text = g_regex_replace_literal(regex, before, -1, 0, repairs[i][1], 0, NULL);
    }
    return g_regex_split_simple("\\s+", g_strstrip(text), 0, 0);
}

static VmArgs *sort_options(const char *typeset)
{
    g_auto(GStrv) words = split_options(typeset);
    g_autoptr(GStrvBuilder) safe = g_strv_builder_new(), refused = g_strv_builder_new();
    int used = 0;
    for (char **word = words; *word; word += used) {
        bool is_safe = option_is_safe((const char *const *)word, &used);
        for (int i = 0; i < used && **word == '-'; i++)
            g_strv_builder_add(is_safe ? safe : refused, word[i]);
    }
    g_autoptr(VmArgs) args = g_new(VmArgs, 1);
    *args = (VmArgs){g_strv_builder_end(safe), g_strv_builder_end(refused)};
    return args->safe[0] || args->refused[0] ? g_steal_pointer(&args) : NULL;
}

VmArgs *vm_args_find(const char *text, int line)
{
    const char *limit = text;
    for (int i = 1; i < line && strchr(limit, '\n'); i++)
        limit = strchr(limit, '\n') + 1;

    g_autoptr(GRegex) regex = g_regex_new(LABEL OPTIONS, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *chosen = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start;
        g_match_info_fetch_pos(match, 0, &start, NULL);
        if (chosen && text + start >= limit)
            break;
        g_free(chosen);
        chosen = g_match_info_fetch(match, 1);
    }
    return chosen ? sort_options(chosen) : NULL;
}

void vm_args_free(VmArgs *args)
{
    g_strfreev(args->safe);
    g_strfreev(args->refused);
    g_free(args);
}
