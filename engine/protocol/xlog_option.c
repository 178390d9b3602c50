#include "engine/protocol/xlog_option.h"

const char *const xlog_level_names[] = {"off", "error", "warning", "info", "debug", "trace"};

const char *const xlog_decorator_names[DECORATOR_COUNT][3] = {
    {"time", "t"},          {"utctime", "utc"},  {"uptime", "u"},       {"timemillis", "tm"},
    {"uptimemillis", "um"}, {"timenanos", "tn"}, {"uptimenanos", "un"}, {"hostname", "hn"},
    {"pid", "p"},           {"tid", "ti"},       {"level", "l"},        {"tags", "tg"},
};

static void refuse(XlogOption *option, XlogAction reason, const char *culprit)
{
    if (option->culprit)
        return;
    option->action = reason;
    option->culprit = g_strdup(culprit);
}

/* Takes the text up to the next colon. Double quotes let a path hold one, and are dropped. */
static char *take_part(const char **rest)
{
    GString *part = g_string_new(NULL);
    for (bool is_quoted = false; **rest && (is_quoted || **rest != ':'); ++*rest) {
        if (**rest == '"')
            is_quoted = !is_quoted;
        else
            g_string_append_c(part, **rest);
    }
    *rest += **rest == ':';
    return g_string_free(part, false);
}

static GStrv take_list(const char **rest)
{
    g_autofree char *part = take_part(rest);
    g_autofree char *lower = g_ascii_strdown(part, -1);
    return g_strsplit(lower, ",", 0);
}

/* `text` is TAGS or TAGS=LEVEL. */
static void add_selection(XlogOption *option, const char *text)
{
    const char *equals = strchr(text, '=');
    /* Under HotSpot's usual level, whoever asks for the ages would get none. */
    XlogSelection selection = {g_strndup(text, strcspn(text, "=")),
                               g_str_equal(text, "gc+age") ? XLOG_TRACE : XLOG_INFO};
    if (equals) {
        selection.level = 0;
        while (selection.level < XLOG_TRACE &&
               !g_str_equal(equals + 1, xlog_level_names[selection.level]))
            selection.level++;
        if (!g_str_equal(equals + 1, xlog_level_names[selection.level]))
            refuse(option, XLOG_BAD_LEVEL, equals + 1);
    }
    g_array_append_val(option->selections, selection);
}

static void take_selections(XlogOption *option, const char **rest)
{
    g_auto(GStrv) list = take_list(rest);
    if (!*list)
        add_selection(option, "all");
    for (char **text = list; *text; text++)
        if (**text)
            add_selection(option, *text);
}

static void take_output(XlogOption *option, const char **rest)
{
    static const char *const standard[] = {"", "stdout", "#0", "stderr", "#1", NULL};
    g_autofree char *part = take_part(rest);
    const char *name = g_str_has_prefix(part, "file=") ? strchr(part, '=') + 1 : part;
    option->is_stderr = g_str_equal(name, "stderr") || g_str_equal(name, "#1");
    option->path = g_strv_contains(standard, name) ? NULL : g_strdup(name);
}

static void take_decorators(XlogOption *option, const char **rest)
{
    g_auto(GStrv) list = take_list(rest);
    option->decorators = *list ? 0 : XLOG_USUAL_DECORATORS;
    if (*list && !list[1] && g_str_equal(*list, "none"))
        return;
    for (char **name = list; *name; name++) {
        XlogDecorator found = 0;
        while (found < DECORATOR_COUNT && !g_strv_contains(xlog_decorator_names[found], *name))
            found++;
        if (found == DECORATOR_COUNT)
            refuse(option, XLOG_BAD_DECORATOR, *name);
        else
            option->decorators |= 1U << found;
    }
}

static void clear_selection(void *selection)
{
    g_free(((XlogSelection *)selection)->tags);
}

XlogOption *xlog_option_parse(const char *text)
{
    if (!g_str_equal(text, "-Xlog") && !g_str_has_prefix(text, "-Xlog:"))
        return NULL;
    const char *rest = strchr(text, ':') ? strchr(text, ':') + 1 : "";
    XlogOption *option = g_new0(XlogOption, 1);
    option->selections = g_array_new(false, false, sizeof(XlogSelection));
    g_array_set_clear_func(option->selections, clear_selection);
    if (g_str_equal(rest, "disable"))
        option->action = XLOG_DISABLE;
    else if (g_str_equal(rest, "help"))
        option->action = XLOG_HELP;
    else if (g_strv_contains((const char *[]){"async", "async:drop", "async:stall", NULL}, rest))
        option->action = XLOG_ASYNC;
    if (option->action == XLOG_SELECT) {
        take_selections(option, &rest);
        take_output(option, &rest);
        take_decorators(option, &rest);
        option->rest = g_strdup(rest);
    }
    return option;
}

void xlog_option_free(XlogOption *option)
{
    g_free(option->culprit);
    g_array_unref(option->selections);
    g_free(option->path);
    g_free(option->rest);
    g_free(option);
}

bool xlog_selection_matches(const XlogSelection *selection, const char *tags)
{
    if (g_str_equal(selection->tags, "all"))
        return true;
    g_autofree char *joined = g_strndup(selection->tags, strcspn(selection->tags, "*"));
    g_auto(GStrv) named = g_strsplit(joined, "+", 0);
    g_auto(GStrv) present = g_strsplit(tags, ",", 0);
    for (char **tag = named; *tag; tag++)
        if (!g_strv_contains((const char *const *)present, *tag))
            return false;
    return g_str_has_suffix(selection->tags, "*") || g_strv_length(named) == g_strv_length(present);
}
