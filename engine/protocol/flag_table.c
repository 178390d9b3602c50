#include "engine/protocol/flag_table.h"

#include "engine/protocol/launch.h"

#define PREFIX "-XX:"

enum {
    LONGEST_NAME = 80,
};

/* Holds any value of either sign. */
typedef __int128 Wide;

const Flag flag_table[FLAG_COUNT] = {
#define FLAG(type, name, initial, range, text) {#name, #type, initial, range, NULL, false},
#define FIXED(type, name, value, reason) {#name, #type, value, "", reason, false},
#define REFUSED(type, name, reason) {#name, #type, "", "", NULL, true},
#include "engine/protocol/flag_rows.def"
};

static const struct {
    const char *name;
    FlagId flag;
} old_names[] = {
#define RENAMED(old, new) {#old, FLAG_##new},
#include "engine/protocol/flag_rows.def"
};

static const struct {
    const char *option, *settings;
} short_options[] = {
#define SHORT(option, settings) {option, settings},
#include "engine/protocol/flag_rows.def"
};

static const char *const hotspot_names[] = {
#include "engine/protocol/hotspot_flags.def"
};

const Flag *flag_find(const char *name)
{
    for (FlagId id = 0; id < FLAG_COUNT; id++)
        if (g_str_equal(name, flag_table[id].name))
            return &flag_table[id];
    return NULL;
}

static const Flag *find_by_old_name(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(old_names); i++)
        if (g_str_equal(name, old_names[i].name))
            return &flag_table[old_names[i].flag];
    return NULL;
}

static bool find_in_hotspot(const char *name, FlagKind *kind)
{
    g_autofree char *word = g_strconcat(" ", name, " ", NULL);
    for (*kind = 0; *kind < G_N_ELEMENTS(hotspot_names) && !strchr(name, ' '); ++*kind)
        if (strstr(hotspot_names[*kind], word))
            return true;
    return false;
}

FlagKind flag_kind(const Flag *flag)
{
    if (g_str_equal(flag->type, "bool"))
        return FLAG_BOOLEAN;
    if (g_str_equal(flag->type, "double"))
        return FLAG_REAL;
    return g_str_has_prefix(flag->type, "ccstr") ? FLAG_TEXT : FLAG_INTEGER;
}

bool flag_is_signed(const Flag *flag)
{
    return g_str_has_prefix(flag->type, "int");
}

/* A size such as 16k, but also what only flags take: -1, 0x40, and all 64 bits. */
static bool parse_integer(const char *text, Wide *value)
{
    bool is_negative = *text == '-';
    const char *digits = text + is_negative;
    guint64 number = 0;
    bool is_valid = g_ascii_strncasecmp(digits, "0x", 2) == 0
                        ? g_ascii_string_to_unsigned(digits + 2, 16, 0, G_MAXUINT64, &number, NULL)
                        : g_ascii_string_to_unsigned(digits, 10, 0, G_MAXUINT64, &number, NULL) ||
                              launch_parse_size(digits, &number);
    *value = is_negative ? -(Wide)number : number;
    return is_valid;
}

/* A number in flags.def. */
static Wide table_number(const Flag *flag, const char *text, size_t length)
{
    g_autofree char *word = g_strndup(text, length);
    Wide number = 0;
    if (g_str_equal(word, "max"))
        return flag_is_signed(flag) ? INT64_MAX : UINT64_MAX;
    if (*word && !parse_integer(word, &number))
        g_error("flags.def gives %s the number \"%s\"", flag->name, word);
    return number;
}

FlagValue flag_initial_value(const Flag *flag)
{
    switch (flag_kind(flag)) {
    case FLAG_BOOLEAN:
        return (FlagValue){.number = g_str_equal(flag->initial, "true")};
    case FLAG_INTEGER:
        return (FlagValue){.number =
                               (uint64_t)table_number(flag, flag->initial, strlen(flag->initial))};
    case FLAG_REAL:
        return (FlagValue){.real = g_ascii_strtod(flag->initial, NULL)};
    default:
        return (FlagValue){.text = *flag->initial ? flag->initial : NULL};
    }
}

static bool is_in_range(const Flag *flag, long double number)
{
    const char *dots = flag ? strstr(flag->range, "..") : NULL;
    return !dots || (number >= table_number(flag, flag->range, dots - flag->range) &&
                     number <= table_number(flag, dots + 2, strlen(dots + 2)));
}

static SettingVerdict parse_value(const char *text, FlagSetting *setting)
{
    const Flag *flag = setting->flag;
    Wide number = 0;
    char *end = NULL;
    switch (setting->kind) {
    case FLAG_INTEGER:
        if (!parse_integer(text, &number) || (number < 0 && flag && !flag_is_signed(flag)))
            return SETTING_BAD_NUMBER;
        setting->value.number = (uint64_t)number;
        return is_in_range(flag, number) ? SETTING_VALID : SETTING_OUT_OF_RANGE;
    case FLAG_REAL:
        setting->value.real = g_ascii_strtod(text, &end);
        if (end == text || *end)
            return SETTING_BAD_NUMBER;
        return is_in_range(flag, setting->value.real) ? SETTING_VALID : SETTING_OUT_OF_RANGE;
    case FLAG_TEXT:
        setting->value.text = *text ? text : NULL;
        return SETTING_VALID;
    default:
        return SETTING_WRONG_FORM;
    }
}

/* Fills in what the name alone tells. */
static bool identify(const char *name, FlagSetting *setting)
{
    const Flag *renamed = find_by_old_name(name);
    setting->is_renamed = renamed != NULL;
    setting->flag = renamed ?: flag_find(name);
    if (!setting->flag)
        return find_in_hotspot(name, &setting->kind);
    setting->kind = flag_kind(setting->flag);
    return true;
}

FlagSetting flag_parse(const char *text)
{
    bool has_sign = *text == '+' || *text == '-';
    /* Flight Recorder's flags are also written with a colon, and a list grows by ":=" or "+=". */
    const char *after_name = text + has_sign + strcspn(text + has_sign, "=:+");
    const char *equals = after_name + (*after_name && *after_name != '=');
    g_autofree char *name = g_strndup(text + has_sign, after_name - text - has_sign);

    FlagSetting setting = {.value.number = *text == '+'};
    if (!identify(name, &setting))
        setting.verdict = SETTING_UNKNOWN;
    else if (setting.flag && setting.flag->is_refused && *text != '-')
        setting.verdict = SETTING_REFUSED;
    else if (has_sign)
        setting.verdict =
            setting.kind == FLAG_BOOLEAN && !*after_name ? SETTING_VALID : SETTING_WRONG_FORM;
    else
        setting.verdict = *equals == '=' ? parse_value(equals + 1, &setting) : SETTING_WRONG_FORM;

    if (setting.verdict == SETTING_VALID && !setting.flag)
        setting.verdict = SETTING_FOREIGN;
    return setting;
}

/* -Xss counts bytes, and its flag kilobytes. */
static char *short_value(const char *option, const char *value)
{
    guint64 bytes = 0;
    if (g_str_has_prefix(option, "-Xss") && launch_parse_size(value, &bytes))
        return g_strdup_printf("%" G_GUINT64_FORMAT, (bytes + 1023) / 1024);
    return g_strdup(value);
}

GStrv flag_settings_of(const char *option)
{
    if (g_str_has_prefix(option, PREFIX))
        return g_strdupv((char *[]){(char *)option + strlen(PREFIX), NULL});
    for (size_t i = 0; i < G_N_ELEMENTS(short_options); i++) {
        const char *pattern = short_options[i].option;
        size_t length = strcspn(pattern, "*");
        if (strncmp(option, pattern, length) != 0 || (!pattern[length] && option[length]))
            continue;
        g_autofree char *value = short_value(option, option + length);
        GStrv settings = g_strsplit(short_options[i].settings, " ", 0);
        for (char **setting = settings; *setting && pattern[length]; setting++) {
            g_autofree char *blank = *setting;
            *setting = g_strdup_printf("%.*s%s", (int)strlen(blank) - 1, blank, value);
        }
        return settings;
    }
    return NULL;
}

static bool options_set(const GPtrArray *options, FlagId id)
{
    for (guint i = 0; i < options->len; i++) {
        g_auto(GStrv) settings = flag_settings_of(options->pdata[i]);
        for (char **text = settings; text && *text; text++)
            if (**text != '-' && flag_parse(*text).flag == &flag_table[id])
                return true;
    }
    return false;
}

bool flags_size_heap(const GPtrArray *options)
{
    static const FlagId sizes[] = {
        FLAG_InitialHeapSize,   FLAG_MaxHeapSize,          FLAG_MaxRAM,  FLAG_MaxRAMPercentage,
        FLAG_ErgoHeapSizeLimit, FLAG_InitialRAMPercentage, FLAG_NewSize, FLAG_MaxNewSize,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (options_set(options, sizes[i]))
            return true;
    return false;
}

static bool choose_regions(GPtrArray *words)
{
    return g_ptr_array_find_with_equal_func(words, "regions", g_str_equal, NULL) ||
           g_ptr_array_find_with_equal_func(words, "--gc=regions", g_str_equal, NULL) ||
           options_set(words, FLAG_UseG1GC);
}

void flags_restore_former_defaults(GPtrArray *words)
{
    bool has_regions = choose_regions(words);
    int count = 0;
#define FORMERLY(option, needs_regions)  \
    if (has_regions || !(needs_regions)) \
        g_ptr_array_insert(words, count++, g_strdup(option));
#include "engine/protocol/flag_rows.def"
}

/* Spelling */

typedef struct {
    const char *typed;
    char *best;
    size_t distance; /* of the best so far, or the least that is too far */
} Search;

/* Levenshtein's: how many letters must be added, dropped or changed. Their case counts for none. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t row[LONGEST_NAME + 1], length = strlen(b);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t changed = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(changed, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

static void consider(Search *search, const char *name)
{
    size_t distance = edit_distance(name, search->typed);
    if (*name && distance < search->distance) {
        g_free(search->best);
        search->best = g_strdup(name);
        search->distance = distance;
    }
}

/* Of two that are equally near, ours wins. */
static char *nearest_name(const char *typed)
{
    Search search = {typed, NULL, strlen(typed) / 3 + 2};
    for (FlagId id = 0; id < FLAG_COUNT; id++)
        consider(&search, flag_table[id].name);
    for (size_t kind = 0; kind < G_N_ELEMENTS(hotspot_names); kind++) {
        g_auto(GStrv) names = g_strsplit(hotspot_names[kind], " ", 0);
        for (char **name = names; *name; name++)
            consider(&search, *name);
    }
    return search.best;
}

/* `rest` follows what was meant as "-XX:". */
static char *nearest_flag(const char *rest)
{
    bool is_off = *rest == '-';
    rest += strspn(rest, "+-");
    size_t length = strcspn(rest, "=:");
    const char *value = rest + length + strspn(rest + length, "=:");
    g_autofree char *typed = g_strndup(rest, length);
    g_autofree char *name = nearest_name(typed);
    FlagSetting setting = {0};
    if (!name || !identify(name, &setting))
        return NULL;
    if (setting.kind != FLAG_BOOLEAN)
        return g_strconcat(PREFIX, name, "=", *value ? value : "VALUE", NULL);
    is_off = is_off || g_str_equal(value, "false") || g_str_equal(value, "0");
    return g_strconcat(PREFIX, is_off ? "-" : "+", name, NULL);
}

static char *nearest_short_option(const char *option)
{
    const char *value = option + strcspn(option, "0123456789");
    g_autofree char *typed = g_strndup(option, value - option);
    Search search = {typed, NULL, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(short_options); i++) {
        const char *pattern = short_options[i].option;
        g_autofree char *name = g_strndup(pattern, strcspn(pattern, "*"));
        if (g_str_has_suffix(pattern, "*") == (*value != '\0'))
            consider(&search, name);
    }
    g_autofree char *name = search.best;
    return name ? g_strconcat(name, value, NULL) : NULL;
}

char *flag_nearest_option(const char *option)
{
    if (strcspn(option, "=") > LONGEST_NAME)
        return NULL;
    const char *after_xs = option + strspn(option, "-");
    size_t xs = strspn(after_xs, "xX");
    after_xs += xs;
    if (xs >= 2 || (xs == 1 && *after_xs == ':'))
        return nearest_flag(after_xs + (*after_xs == ':'));
    return strlen(option) > LONGEST_NAME ? NULL : nearest_short_option(option);
}
