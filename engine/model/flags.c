#include "engine/model/flags.h"

#include "engine/model/machine.h"
#include "engine/model/options.h"
#include "engine/model/upcalls_inputs.h"

#include <inttypes.h>
#include <unistd.h>

/* One flag that an option sets. */
typedef struct {
    const char *const *option; /* its place on the command line */
    FlagSetting setting;
} Given;

typedef struct {
    FlagValue value;
    const char *const *option; /* the last that set it, or NULL */
    bool is_ergonomic, is_managed, was_read;
} FlagState;

static FlagState states[FLAG_COUNT];
static GArray *given; /* of Given, in order */

#define FOR_EACH_GIVEN(each) \
    for (const Given *each = (Given *)given->data; each < (Given *)given->data + given->len; each++)

static FlagState *state_of(const Flag *flag)
{
    return &states[flag - flag_table];
}

static const FlagState *read_flag(FlagId id)
{
    states[id].was_read = true;
    return &states[id];
}

bool flag_is_on(FlagId id)
{
    return read_flag(id)->value.number;
}

uint64_t flag_number(FlagId id)
{
    return read_flag(id)->value.number;
}

double flag_real(FlagId id)
{
    return read_flag(id)->value.real;
}

const char *flag_text(FlagId id)
{
    return read_flag(id)->value.text;
}

bool flag_is_given(FlagId id)
{
    return read_flag(id)->option != NULL;
}

void flag_set_ergonomic(FlagId id, uint64_t value)
{
    states[id].is_ergonomic |= states[id].value.number != value || (!states[id].option && value);
    states[id].value.number = value;
}

static bool is_manageable(const Flag *flag)
{
    FlagId id = flag - flag_table;
    return id == FLAG_HeapDumpOnOutOfMemoryError || id == FLAG_HeapDumpPath ||
           id == FLAG_HeapDumpBeforeFullGC || id == FLAG_HeapDumpAfterFullGC ||
           id == FLAG_PrintConcurrentLocks || id == FLAG_PrintClassHistogram;
}

char *flag_manage(const char *name, const char *value)
{
    const Flag *flag = flag_find(name);
    if (!flag || !is_manageable(flag))
        return g_strdup_printf("flag '%s' cannot be changed", name);
    if (!value)
        return g_strdup("flag value is missing");
    FlagState *state = state_of(flag);
    bool is_on = g_str_equal(value, "1") || g_str_equal(value, "true");
    if (flag_kind(flag) == FLAG_TEXT)
        state->value.text = *value ? g_intern_string(value) : NULL;
    else if (is_on || g_str_equal(value, "0") || g_str_equal(value, "false"))
        state->value.number = is_on;
    else
        return g_strdup("flag value must be a boolean (1/0 or true/false)");
    state->is_managed = true;
    return NULL;
}

/* Reading the options */

static void take(const char *const *option, const char *text)
{
    Given each = {option, flag_parse(text)};
    each.setting.value.text = g_intern_string(each.setting.value.text);
    g_array_append_val(given, each);
    if (each.setting.verdict != SETTING_VALID)
        return;
    FlagState *state = state_of(each.setting.flag);
    state->option = option;
    if (!each.setting.flag->fixed_because)
        state->value = each.setting.value;
}

void flags_init(void)
{
    for (FlagId id = 0; id < FLAG_COUNT; id++)
        states[id] = (FlagState){.value = flag_initial_value(&flag_table[id])};
    g_clear_pointer(&given, g_array_unref);
    given = g_array_new(false, false, sizeof(Given));
    for (const char *const *option = options_all(); *option; option++) {
        g_auto(GStrv) settings = flag_settings_of(*option);
        for (char **setting = settings; settings && *setting; setting++)
            take(option, *setting);
        if (settings)
            options_has(*option);
    }
}

static void refuse_range(const char *option, const Flag *flag)
{
    g_auto(GStrv) bounds = g_strsplit(flag->range, "..", 2);
    if (g_str_equal(bounds[1], "max"))
        machine_fail("%s is out of range: %s must be at least %s", option, flag->name, bounds[0]);
    machine_fail("%s is out of range: %s must lie between %s and %s", option, flag->name, bounds[0],
                 bounds[1]);
}

void flags_check(void)
{
    options_ignore_unknown(flag_is_on(FLAG_IgnoreUnrecognizedVMOptions));
    FOR_EACH_GIVEN(each) {
        const char *option = *each->option;
        switch (each->setting.verdict) {
        case SETTING_UNKNOWN:
        case SETTING_WRONG_FORM:
            options_refuse(option);
            break;
        case SETTING_BAD_NUMBER:
            machine_fail("invalid number in the option %s", option);
        case SETTING_OUT_OF_RANGE:
            refuse_range(option, each->setting.flag);
            break;
        case SETTING_REFUSED:
            machine_fail("%s is not supported: leave it out", option);
        default:
            break;
        }
    }
}

/* Printing */

static char *format_value(const Flag *flag, FlagValue value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    switch (flag_kind(flag)) {
    case FLAG_BOOLEAN:
        return g_strdup(value.number ? "true" : "false");
    case FLAG_INTEGER:
        return g_strdup_printf(flag_is_signed(flag) ? "%" PRId64 : "%" PRIu64, value.number);
    case FLAG_REAL:
        return g_strdup(g_ascii_formatd(digits, sizeof digits, "%f", value.real));
    default:
        return g_strdup(value.text ?: "");
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const Flag *const *)a)->name, (*(const Flag *const *)b)->name);
}

/* Ends with NULL. */
static const Flag *const *flags_by_name(void)
{
    static const Flag *sorted[FLAG_COUNT + 1];
    for (FlagId id = 0; id < FLAG_COUNT; id++)
        sorted[id] = &flag_table[id];
    qsort(sorted, FLAG_COUNT, sizeof(const Flag *), compare_names);
    return sorted;
}

/* An option that asks a fixed flag for another value has not set it. */
static bool was_set(const Flag *flag)
{
    bool is_set = false;
    FOR_EACH_GIVEN(each)
        if (each->setting.flag == flag && each->option == state_of(flag)->option)
            is_set =
                !flag->fixed_because || each->setting.value.number == state_of(flag)->value.number;
    return is_set;
}

static const char *origin_of(const Flag *flag)
{
    if (state_of(flag)->is_managed)
        return "attach";
    if (state_of(flag)->is_ergonomic)
        return was_set(flag) ? "command line, ergonomic" : "ergonomic";
    return was_set(flag) ? "command line" : "default";
}

static void describe_table(GString *text, bool as_at_first)
{
    g_string_append(text, "[Global flags]\n");
    for (const Flag *const *each = flags_by_name(); *each; each++) {
        const Flag *flag = *each;
        g_autofree char *value =
            format_value(flag, as_at_first ? flag_initial_value(flag) : state_of(flag)->value);
        g_string_append_printf(text, "%9s %-40s = %-30s %20s {%s}\n", flag->type, flag->name, value,
                               is_manageable(flag) ? "{manageable}" : "{product}",
                               as_at_first ? "default" : origin_of(flag));
    }
}

void flags_describe_all(GString *text)
{
    describe_table(text, false);
}

char *flag_describe(const char *name)
{
    const Flag *flag = flag_find(name);
    if (!flag)
        return NULL;
    if (flag_kind(flag) == FLAG_BOOLEAN)
        return g_strconcat(state_of(flag)->value.number ? "-XX:+" : "-XX:-", name, NULL);
    g_autofree char *value = format_value(flag, state_of(flag)->value);
    return g_strconcat("-XX:", name, "=", value, NULL);
}

void flags_describe_changed(GString *text)
{
    for (const Flag *const *flag = flags_by_name(); *flag; flag++) {
        if (was_set(*flag) || state_of(*flag)->is_ergonomic || state_of(*flag)->is_managed) {
            g_autofree char *option = flag_describe((*flag)->name);
            g_string_append_printf(text, "%s ", option);
        }
    }
    g_string_append_c(text, '\n');
}

/* Says whether there was something to say. A later option overrides an earlier one in silence. */
static bool note_about(const Given *each, const char *collector_name)
{
    const char *option = *each->option;
    const Flag *flag = each->setting.flag;
    if (each->setting.verdict == SETTING_FOREIGN) {
        options_note("%s has no effect here", option);
        return true;
    }
    if (!flag || state_of(flag)->option != each->option || flag->is_refused)
        return false;
    if (flag->fixed_because && !was_set(flag))
        options_note("%s has no effect: %s", option, flag->fixed_because);
    else if (flag == &flag_table[FLAG_CheckpointSteps] && !state_of(flag)->was_read)
        options_note("%s has no effect: this run is not recorded", option);
    else if (!flag->fixed_because && !state_of(flag)->was_read)
        options_note("%s has no effect on the %s collector", option, collector_name);
    else if (each->setting.is_renamed)
        options_note("%s is taken as %s, its name since Java 8", option, flag->name);
    else
        return false;
    return true;
}

void flags_report(const char *collector_name)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *const *option = options_all(); *option; option++)
        if (flag_is_on(FLAG_PrintVMOptions) && g_str_has_prefix(*option, "-XX:"))
            g_string_append_printf(text, "VM option '%s'\n", strchr(*option, ':') + 1);
    if (flag_is_on(FLAG_PrintCommandLineFlags))
        flags_describe_changed(text);
    bool prints_initial = flag_is_on(FLAG_PrintFlagsInitial);
    if (flag_is_on(FLAG_PrintFlagsFinal) || prints_initial)
        describe_table(text, prints_initial);

    const char *const *noted = NULL;
    FOR_EACH_GIVEN(each)
        if (each->option != noted && note_about(each, collector_name))
            noted = each->option;
    if (text->len)
        vm_print(STDOUT_FILENO, "%s", text->str);
    if (prints_initial)
        machine_exit(0);
}
