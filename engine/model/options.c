#include "engine/model/options.h"

#include "engine/model/machine.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/protocol/flag_table.h"

static char **given;
static bool *was_asked_for;
static bool ignores_unknown;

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

void options_refuse(const char *option)
{
    if (g_str_has_prefix(option, "-X") && ignores_unknown) {
        options_note("%s is not recognized, and is ignored", option);
        return;
    }
    g_autofree char *nearest = flag_nearest_option(option);
    if (nearest)
        machine_fail("unrecognized option: %s; the nearest is %s", option, nearest);
    machine_fail("unrecognized option: %s", option);
}

void options_refuse_unknown(void)
{
    for (int i = 0; given[i]; i++)
        if (!was_asked_for[i])
            options_refuse(given[i]);
}

void options_ignore_unknown(bool is_on)
{
    ignores_unknown = is_on;
}

void options_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    vm_print(2, "jvmscope: %s\n", text);
}
