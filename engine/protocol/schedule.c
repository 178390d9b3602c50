#include "engine/protocol/schedule.h"

static bool take(const char **text, char letter)
{
    bool is_there = **text == letter;
    *text += is_there;
    return is_there;
}

static bool take_number(const char **text, uint32_t *number)
{
    if (!g_ascii_isdigit(**text))
        return false;
    guint64 value = g_ascii_strtoull(*text, (char **)text, 10);
    *number = (uint32_t)value;
    return value <= UINT32_MAX;
}

static bool take_choice(const char **text, Choice *choice)
{
    if (!take_number(text, &choice->thread) || !take(text, '.') ||
        !take_number(text, &choice->point))
        return false;
    choice->kind = take(text, 'w')   ? CHOICE_AT_WAIT
                   : take(text, 'r') ? CHOICE_OF_AGE
                                     : CHOICE_AT_POINT;
    bool has_offset =
        choice->kind == CHOICE_AT_WAIT || (choice->kind == CHOICE_AT_POINT && take(text, '+'));
    if ((has_offset && !take_number(text, &choice->offset)) || !take(text, ':') ||
        !take_number(text, &choice->value))
        return false;
    choice->is_spurious = choice->kind != CHOICE_OF_AGE && take(text, 's');
    return choice->kind != CHOICE_AT_WAIT || choice->offset > 0; /* waits count from 1 */
}

GArray *schedule_parse(const char *text)
{
    g_autoptr(GArray) choices = g_array_new(false, false, sizeof(Choice));
    if (g_str_equal(text, SCHEDULE_DEFAULT))
        return g_steal_pointer(&choices);
    do {
        Choice choice = {0};
        if (!take_choice(&text, &choice))
            return NULL;
        g_array_append_val(choices, choice);
    } while (take(&text, ','));
    return *text ? NULL : g_steal_pointer(&choices);
}

char *schedule_format(const GArray *choices)
{
    GString *text = g_string_new(choices->len ? "" : SCHEDULE_DEFAULT);
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = &g_array_index(choices, Choice, i);
        g_string_append_printf(text, "%s%u.%u", i ? "," : "", choice->thread, choice->point);
        if (choice->kind == CHOICE_OF_AGE)
            g_string_append_c(text, 'r');
        else if (choice->offset)
            g_string_append_printf(text, "%c%u", choice->kind == CHOICE_AT_WAIT ? 'w' : '+',
                                   choice->offset);
        g_string_append_printf(text, ":%u%s", choice->value, choice->is_spurious ? "s" : "");
    }
    return g_string_free(text, false);
}
