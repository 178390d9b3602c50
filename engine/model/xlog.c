#include "engine/model/xlog.h"

#include "engine/model/flags.h"
#include "engine/model/machine.h"
#include "engine/model/options.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/model/xlog_output.h"

#include <unistd.h>

const char *const xlog_tag_names[] = {
#define X(name, tags) tags,
    XLOG_TAG_SETS(X)
#undef X
};

typedef struct {
    FlagId flag;
    const char *selection; /* today's counterpart; NULL for one that only decorates */
} OldFlag;

static const OldFlag java8_gc_flags[] = {
    {FLAG_PrintGC, "gc"},
    {FLAG_PrintGCDetails, "gc*"},
    {FLAG_PrintHeapAtGC, "gc+heap"},
    {FLAG_PrintTenuringDistribution, "gc+age=trace"},
    {FLAG_PrintTLAB, "gc+tlab=trace"},
    {FLAG_PrintReferenceGC, "gc+ref=debug"},
    {FLAG_PrintGCApplicationStoppedTime, "safepoint"},
    {FLAG_PrintGCApplicationConcurrentTime, "safepoint"},
    {FLAG_PrintGCTimeStamps, NULL},
    {FLAG_PrintGCDateStamps, NULL},
};

static const OldFlag java8_class_flags[] = {
    {FLAG_TraceClassLoading, "class+load"},
    {FLAG_TraceClassUnloading, "class+unload"},
};

/* An output, and how much it takes of each tag set. */
typedef struct Route {
    char *path;
    bool is_stderr;
    XlogOutput *output;
    XlogLevel levels[XLOG_TAG_SET_COUNT];
    struct Route *next;
} Route;

static Route *routes;
static XlogOutput *java8_output;
static int64_t origin, origin_date; /* by input_clock(), and in microseconds since 1970 */

#define FOR_EACH_ROUTE(route) for (Route *route = routes; route; route = route->next)

static Route *route_to(const char *path, bool is_stderr)
{
    FOR_EACH_ROUTE(route)
        if (g_strcmp0(route->path, path) == 0 && route->is_stderr == is_stderr)
            return route;
    Route *route = g_new(Route, 1);
    *route = (Route){.path = g_strdup(path),
                     .is_stderr = is_stderr,
                     .output = xlog_output_open(path, is_stderr),
                     .next = routes};
    return routes = route;
}

static char *list_tag_sets(void)
{
    GString *list = g_string_new(NULL);
    for (XlogTags set = 0; set < XLOG_TAG_SET_COUNT; set++) {
        g_autofree char *tags = g_strdelimit(g_strdup(xlog_tag_names[set]), ",", '+');
        g_string_append_printf(list, "%s%s", set ? ", " : "", tags);
    }
    return g_string_free(list, false);
}

static void select_messages(Route *route, const XlogOption *option)
{
    for (guint i = 0; i < option->selections->len; i++) {
        const XlogSelection *selection = &g_array_index(option->selections, XlogSelection, i);
        bool has_matched = false;
        for (XlogTags set = 0; set < XLOG_TAG_SET_COUNT; set++) {
            if (xlog_selection_matches(selection, xlog_tag_names[set])) {
                route->levels[set] = selection->level;
                has_matched = true;
            }
        }
        if (!has_matched && selection->level >= XLOG_INFO)
            options_note("-Xlog has nothing under %s; -Xlog:help lists what it has",
                         selection->tags);
    }
}

/* For an older option. */
static void select_by_text(const char *path, const char *selections)
{
    g_autofree char *text = g_strconcat("-Xlog:", selections, NULL);
    g_autoptr(XlogOption) option = xlog_option_parse(text);
    select_messages(route_to(path, false), option);
}

static char *list_decorators(void)
{
    GString *list = g_string_new("none");
    for (XlogDecorator each = 0; each < DECORATOR_COUNT; each++)
        g_string_append_printf(list, ", %s", xlog_decorator_names[each][0]);
    return g_string_free(list, false);
}

static void follow(const XlogOption *option)
{
    switch (option->action) {
    case XLOG_SELECT: {
        Route *route = route_to(option->path, option->is_stderr);
        select_messages(route, option);
        xlog_output_set_decorators(route->output, option->decorators);
        if (*option->rest)
            options_note("-Xlog writes one file and does not rotate it, whatever \"%s\" asks",
                         option->rest);
        break;
    }
    case XLOG_DISABLE:
        FOR_EACH_ROUTE(route)
            memset(route->levels, XLOG_OFF, sizeof route->levels);
        break;
    case XLOG_ASYNC: /* it would change only when the lines are written */
        break;
    case XLOG_HELP:
        vm_print(STDOUT_FILENO,
                 "Usage: -Xlog[:TAG[+TAG...][*][=LEVEL],...[:OUTPUT[:DECORATOR,...]]]\n"
                 "Tags: %s\nLevels: off, error, warning, info, debug, trace\n"
                 "Outputs: stdout, stderr, file=PATH\nDecorators: %s\n",
                 list_tag_sets(), list_decorators());
        machine_exit(0);
    case XLOG_BAD_LEVEL:
        machine_fail("-Xlog has no level \"%s\"; choose off, error, warning, info, debug or trace",
                     option->culprit);
    case XLOG_BAD_DECORATOR:
        machine_fail("-Xlog cannot decorate with \"%s\"; choose from %s", option->culprit,
                     list_decorators());
    }
}

static bool has_java8_flags(void)
{
    bool has_any = false;
    for (size_t i = 0; i < G_N_ELEMENTS(java8_gc_flags); i++)
        has_any |= flag_is_on(java8_gc_flags[i].flag);
    return has_any;
}

/* -verbose:gc and -Xloggc exist in every release, so the flags beside them decide their format. */
static void ask_for_gc_log(const char *path)
{
    if (has_java8_flags())
        flag_set_ergonomic(FLAG_PrintGC, true);
    else
        select_by_text(path, "gc");
}

static void read_option(const char *text)
{
    g_autoptr(XlogOption) option = xlog_option_parse(text);
    if (option)
        follow(option);
    else if (g_str_equal(text, "-verbose:gc"))
        ask_for_gc_log(NULL);
    else if (g_str_equal(text, "-verbose:class") || g_str_equal(text, "-verbose"))
        select_by_text(NULL, "class+load,class+unload");
    else
        return;
    options_has(text);
}

void xlog_init(void)
{
    origin = input_clock();
    origin_date = g_get_real_time();
    for (const char *const *option = options_all(); *option; option++)
        read_option(*option);
    if (options_value("-Xloggc:"))
        ask_for_gc_log(options_value("-Xloggc:"));
    for (size_t i = 0; i < G_N_ELEMENTS(java8_class_flags); i++) {
        const OldFlag *old = &java8_class_flags[i];
        if (flag_is_on(old->flag)) {
            options_note("-XX:+%s is now -Xlog:%s", flag_table[old->flag].name, old->selection);
            select_by_text(NULL, old->selection);
        }
    }
}

/* What follows "-Xlog:" in the option that asks for the same as Java 8's flags do. */
static char *todays_selections(void)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *last = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(java8_gc_flags); i++) {
        const OldFlag *old = &java8_gc_flags[i];
        bool is_in_details = old->flag == FLAG_PrintGC || old->flag == FLAG_PrintHeapAtGC;
        if (old->selection && flag_is_on(old->flag) && g_strcmp0(last, old->selection) != 0 &&
            !(is_in_details && flag_is_on(FLAG_PrintGCDetails)))
            g_strv_builder_add(builder, last = old->selection);
    }
    g_auto(GStrv) selections = g_strv_builder_end(builder);
    return g_strjoinv(",", selections);
}

void xlog_start_java8(bool has_that_format)
{
    if (!has_java8_flags())
        return;
    const char *path = options_value("-Xloggc:");
    g_autofree char *selections = todays_selections();
    if (!*selections) {
        options_note("Java 8's time stamps have no effect without -XX:+PrintGC or PrintGCDetails");
    } else if (has_that_format) {
        options_note("Java 8's flags print Java 8's log; today's is -Xlog:%s", selections);
        if (path)
            flag_set_ergonomic(FLAG_PrintGCTimeStamps, true);
        java8_output = xlog_output_open(path, false);
        xlog_output_set_decorators(java8_output, 0);
    } else {
        options_note("Java 8 lacked this collector, so its flags are taken as -Xlog:%s",
                     selections);
        select_by_text(path, selections);
    }
}

bool xlog_has_java8(void)
{
    return java8_output != NULL;
}

void xlog_write_java8(const char *line)
{
    xlog_output_write(java8_output, &(XlogMessage){.text = line});
}

bool xlog_has_outputs(void)
{
    return routes || java8_output;
}

bool xlog_is_enabled(XlogTags tags, XlogLevel level)
{
    FOR_EACH_ROUTE(route)
        if (route->levels[tags] >= level)
            return true;
    return false;
}

int64_t xlog_uptime(int64_t time)
{
    return time - origin;
}

char *xlog_date(int64_t time)
{
    return xlog_format_date(origin_date + xlog_uptime(time) / 1000, false);
}

void xlog_write(XlogTags tags, XlogLevel level, int64_t time, const char *text)
{
    XlogMessage message = {xlog_tag_names[tags], xlog_level_names[level], text, xlog_uptime(time)};
    FOR_EACH_ROUTE(route)
        if (route->levels[tags] >= level)
            xlog_output_write(route->output, &message);
}

void xlog_at(XlogTags tags, XlogLevel level, const char *format, ...)
{
    if (!xlog_is_enabled(tags, level))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    xlog_write(tags, level, input_clock(), text);
}
