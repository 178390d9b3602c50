#include "app/questions/answer.h"

#define QUOTE "[\"'“”‘’「」『』`]"
#define MINUS "[-−–]"
#define EMPTY "empty|nothing|none|空|空的|无|没有"

/* JavaScript refuses a backslash before anything that needs none. */
static void add_character(GString *pattern, gunichar character)
{
    if (character < 0x80 && strchr("^$\\.*+?()[]{}|/", (int)character))
        g_string_append_c(pattern, '\\');
    g_string_append_unichar(pattern, character);
}

/* In any case, and with or without its spaces, hyphens and underscores. */
static void add_words(GString *pattern, const char *words)
{
    g_autofree char *plain = g_utf8_normalize(words, -1, G_NORMALIZE_NFKC);
    bool is_in_gap = false;
    for (const char *next = plain; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        gunichar lower = g_unichar_tolower(character), upper = g_unichar_toupper(character);
        bool is_gap = strchr(" _-", *next) != NULL;
        if (is_gap) {
            g_string_append(pattern, is_in_gap ? "" : "[ _-]*");
        } else if (lower != upper) {
            g_string_append_c(pattern, '[');
            g_string_append_unichar(g_string_append_unichar(pattern, lower), upper);
            g_string_append_c(pattern, ']');
        } else {
            add_character(pattern, character);
        }
        is_in_gap = is_gap;
    }
}

static void add_any_of(GString *pattern, const char *between_bars)
{
    g_auto(GStrv) each = g_strsplit(between_bars, "|", -1);
    for (char **words = each; *words; words++) {
        g_string_append(pattern, words == each ? "(?:" : "|");
        add_words(pattern, *words);
    }
    g_string_append_c(pattern, ')');
}

/* "shop.Cart.add" may also be given as "Cart.add" or "add". */
static void add_qualified(GString *pattern, const char *name)
{
    g_auto(GStrv) parts = g_strsplit_set(name, ".$", -1);
    guint count = g_strv_length(parts);
    for (guint i = 1; i < count; i++)
        g_string_append(pattern, "(?:");
    for (guint i = 0; i < count; i++) {
        add_words(pattern, parts[i]);
        g_string_append(pattern, i + 1 < count ? "[.$])?" : "");
    }
}

static void add_name(GString *pattern, const char *name, Vocabulary vocabulary)
{
    const char *synonyms = vocabulary_synonyms(vocabulary, name);
    g_string_append(pattern, "(?:(?:[Tt]he|[Aa]n?) )?" QUOTE "?(?:");
    add_qualified(pattern, name);
    g_string_append_c(pattern, '|');
    add_words(pattern, vocabulary_title(vocabulary, name));
    if (synonyms)
        add_any_of(g_string_append_c(pattern, '|'), synonyms);
    g_string_append(pattern, ")(?:\\(\\)| ?#[0-9]+)?" QUOTE "?");
}

/* Case counts. A space counts only between two letters or digits. */
static void add_string(GString *pattern, const char *text)
{
    g_autofree char *plain = g_strstrip(g_utf8_normalize(text, -1, G_NORMALIZE_NFKC));
    if (!*plain) {
        g_string_append(pattern, "(?:" QUOTE " *" QUOTE "|");
        add_any_of(pattern, *text ? "space|spaces|空格" : EMPTY);
        g_string_append_c(pattern, ')');
        return;
    }
    g_string_append(pattern, "(?:" QUOTE " *)?");
    gunichar previous = 0;
    bool has_space = false;
    for (const char *next = plain; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        if (g_unichar_isspace(character)) {
            has_space = true;
            continue;
        }
        bool is_in_words = g_unichar_isalnum(previous) && g_unichar_isalnum(character);
        if (has_space)
            g_string_append(pattern, is_in_words ? "(?:\\s|\\\\[nt])+" : "(?:\\s|\\\\[nt])*");
        else if (previous && !is_in_words)
            g_string_append(pattern, " *");
        add_character(pattern, character);
        previous = character;
        has_space = false;
    }
    g_string_append(pattern, "(?: *" QUOTE ")?");
}

/* Digits with a point, written out with the point moved `exponent` places to the right. */
static void add_decimal(GString *pattern, const char *mantissa, int exponent, const char *separator)
{
    g_autoptr(GString) digits = g_string_new(mantissa);
    int point = (int)strcspn(mantissa, ".eE") + exponent;
    g_string_truncate(digits, strcspn(mantissa, "eE"));
    g_string_replace(digits, ".", "", 1);
    for (; point < 1; point++)
        g_string_prepend_c(digits, '0');
    while ((int)digits->len > point && digits->str[digits->len - 1] == '0')
        g_string_truncate(digits, digits->len - 1);
    while ((int)digits->len < point)
        g_string_append_c(digits, '0');

    for (int i = 0; i < point; i++) {
        g_string_append(pattern, i > 0 && (point - i) % 3 == 0 ? separator : "");
        g_string_append_c(pattern, digits->str[i]);
    }
    const char *fraction = digits->str + point;
    if (*fraction)
        g_string_append_printf(pattern, "%s\\.%s0*", digits->str[0] == '0' ? "?" : "", fraction);
    else
        g_string_append(pattern, "(?:\\.0*)?");
}

/* Any spelling of exactly this number. In a list, commas and spaces part the items. */
static void add_number(GString *pattern, const char *text, bool is_in_list)
{
    const char *digits = text + (*text == '-'), *exponent = strchr(digits, 'E');
    g_string_append(pattern, *text != '-'                ? "\\+?"
                             : g_str_equal(text, "-0.0") ? MINUS "?"
                                                         : MINUS " ?");
    if (!g_ascii_isdigit(*digits)) {
        add_any_of(pattern, *digits == 'N' ? "NaN" : "Infinity|inf|∞|无穷|无穷大");
        return;
    }
    int power = exponent ? atoi(exponent + 1) : 0;
    g_string_append(pattern, "(?:");
    add_decimal(pattern, digits, power, is_in_list ? "_?" : "[, _]?");
    if (exponent) {
        add_decimal(g_string_append_c(pattern, '|'), digits, 0, "");
        g_string_append_printf(pattern, "[eE]%s0*%d", power < 0 ? MINUS : "\\+?", ABS(power));
    }
    g_string_append(pattern, ")(?:[lLfFdD]| ?[个次行岁])?");
}

static void add_term(GString *pattern, Term term, bool is_in_list, Vocabulary vocabulary)
{
    if (term.kind == TERM_NUMBER)
        add_number(pattern, term.text, is_in_list);
    else if (term.kind == TERM_STRING || term.kind == TERM_CHAR)
        add_string(pattern, term.text);
    else
        add_name(pattern, term.text, vocabulary);
    if (vocabulary_suffixes(vocabulary)) {
        add_any_of(g_string_append(pattern, " *"), vocabulary_suffixes(vocabulary));
        g_string_append_c(pattern, '?');
    }
}

static void add_list(GString *pattern, TermList terms)
{
    if (terms.count == 0) {
        add_any_of(g_string_append(pattern, "(?:[\\[({【] *[\\])}】]|"), EMPTY);
        g_string_append_c(pattern, ')');
        return;
    }
    g_string_append(pattern, "(?:[\\[({【] *)?");
    FOR_EACH_ITEM(term, terms) {
        g_string_append(pattern, term_index ? "(?:[ ,;、|]+| and | ?和 ?)" : "");
        add_term(pattern, *term, true, VOCABULARY_PLAIN);
    }
    g_string_append(pattern, "(?: *[\\])}】])?");
}

char *answer_pattern(TermList terms, bool is_list, Vocabulary vocabulary)
{
    /* "i = 2;" is as good as "2". A string may hold such signs itself. */
    bool is_text = !is_list && terms.items[0].kind >= TERM_CHAR;
    GString *pattern = g_string_new(is_text ? "^" : "^(?:[^=!<> ]+ *= *)?");
    if (is_list)
        add_list(pattern, terms);
    else
        add_term(pattern, terms.items[0], false, vocabulary);
    return g_string_free(g_string_append(pattern, is_text ? "$" : "[.;。]?$"), FALSE);
}

char *answer_pattern_of_words(const char *words)
{
    GString *pattern = g_string_new("^");
    add_words(pattern, words);
    return g_string_free(g_string_append_c(pattern, '$'), FALSE);
}

bool answer_matches(const char *pattern, const char *answer)
{
    g_autofree char *plain = g_utf8_normalize(answer, -1, G_NORMALIZE_NFKC);
    return plain && g_regex_match_simple(pattern, g_strstrip(plain), 0, 0);
}
