#include "engine/model/options.h"

#include "engine/model/machine.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/protocol/launch.h"

static char **given;
static bool *was_asked_for;

void options_init(const GPtrArray *options)
{
    given = g_new0(char *, options->len + 1);
    for (guint i = 0; i < options->len; i++)
        given[i] = options->pdata[i];
    was_asked_for = g_new0(bool, options->len + 1);
}

const char *const *options_all(void)
{
    return (const char *const *)given;
}

/* The position of the last option that is exactly this, or -1. */
static int find_last(const char *option)
{
    int last = -1;
    for (int i = 0; given[i]; i++) {
        if (strcmp(given[i], option) == 0) {
            was_asked_for[i] = true;
            last = i;
        }
    }
    return last;
}

/* What follows the prefix in the next option that has it, from *position on. */
static const char *next_value(const char *prefix, int *position)
{
    while (given[*position]) {
        int i = (*position)++;
        if (g_str_has_prefix(given[i], prefix)) {
            was_asked_for[i] = true;
            return given[i] + strlen(prefix);
        }
    }
    return NULL;
}

bool options_has(const char *option)
{
    return find_last(option) >= 0;
}

const char *options_value(const char *prefix)
{
    const char *last = NULL;
    int position = 0;
    for (const char *value; (value = next_value(prefix, &position));)
        last = value;
    return last;
}

char **options_values(const char *prefix)
{
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    int position = 0;
    for (const char *value; (value = next_value(prefix, &position));)
        g_strv_builder_add(values, value);
    return g_strv_builder_end(values);
}

bool options_flag(const char *name, bool fallback)
{
    g_autofree char *plus = g_strconcat("-XX:+", name, NULL);
    g_autofree char *minus = g_strconcat("-XX:-", name, NULL);
    int on = find_last(plus), off = find_last(minus);
    return on == off ? fallback : on > off;
}

uint64_t options_size(const char *prefix, uint64_t fallback)
{
    const char *text = options_value(prefix);
    guint64 size = fallback;
    if (text && !launch_parse_size(text, &size))
        machine_fail("invalid number in the option %s%s", prefix, text);
    return size;
}

void options_refuse_unknown(void)
{
    for (int i = 0; given[i]; i++)
        if (!was_asked_for[i])
            machine_fail("unrecognized option: %s", given[i]);
}

void options_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    vm_print(2, "jvmscope: %s\n", text);
}

bool options_old_flag(const char *name, const char *counterpart)
{
    bool is_on = options_flag(name, false);
    if (is_on)
        options_note("-XX:+%s is now %s", name, counterpart);
    return is_on;
}
