#include "engine/interpreter/compile_commands.h"

#include "engine/model/flags.h"
#include "engine/model/options.h"

/* Each list has patterns such as "*Bar.sum". */
static GSList *excluded, *only, *not_inlined;

/* HotSpot takes "a/B.c", "a.B::c" and "a/B,c". A descriptor after the name is dropped. */
static char *pattern_of(const char *text)
{
    GString *pattern = g_string_new_len(text, (gssize)strcspn(text, "("));
    g_string_replace(pattern, "::", ".", 0);
    return g_strdelimit(g_strstrip(g_string_free(pattern, false)), "/, ", '.');
}

static void read_command(const char *command)
{
    g_auto(GStrv) parts = g_strsplit_set(command, ", ", 2);
    if (!parts[0] || g_ascii_strcasecmp(parts[0], "quiet") == 0)
        return;
    GSList **list = g_ascii_strcasecmp(parts[0], "exclude") == 0       ? &excluded
                    : g_ascii_strcasecmp(parts[0], "compileonly") == 0 ? &only
                    : g_ascii_strcasecmp(parts[0], "dontinline") == 0  ? &not_inlined
                                                                       : NULL;
    if (list && parts[1])
        *list = g_slist_prepend(*list, pattern_of(parts[1]));
    else
        options_note("-XX:CompileCommand=%s has no effect; exclude, compileonly and dontinline do, "
                     "each with a method",
                     command);
}

/* Unlike other flags, this one adds up. */
void compile_commands_init(void)
{
    if (!flag_is_given(FLAG_CompileCommand))
        return;
    g_auto(GStrv) commands = options_values("-XX:CompileCommand=");
    for (char **command = commands; *command; command++)
        read_command(*command);
}

static bool is_listed(const GSList *patterns, const Method *method)
{
    if (!patterns)
        return false;
    g_autofree char *class_name = class_dotted_name(method->owner);
    g_autofree char *name = g_strconcat(class_name, ".", method->name, NULL);
    for (; patterns; patterns = patterns->next)
        if (g_pattern_match_simple(patterns->data, name))
            return true;
    return false;
}

bool compile_commands_exclude(const Method *method)
{
    return is_listed(excluded, method) || (only && !is_listed(only, method));
}

bool compile_commands_forbid_inlining(const Method *method)
{
    return is_listed(not_inlined, method);
}
