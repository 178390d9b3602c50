#include "engine/model/xlog.h"

#include "engine/model/flags.h"
#include "engine/model/machine.h"
#include "engine/model/options.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/model/xlog_output.h"

static const char *const tag_sets[XLOG_TAG_SET_COUNT] = {
    "gc", "gc,start", "gc,heap", "gc,heap,exit", "gc,age", "class,load", "class,unload",
};
static const char *const level_names[] = {"off", "error", "warning", "info", "debug", "trace"};

static const struct {
    FlagId flag;
    const char *selections;
} old_flags[] = {
    {FLAG_PrintGC, "gc"},
    {FLAG_PrintGCDetails, "gc*"},
    {FLAG_PrintHeapAtGC, "gc+heap"},
    {FLAG_PrintTenuringDistribution, "gc+age=trace"},
    {FLAG_TraceClassLoading, "class+load"},
    {FLAG_TraceClassUnloading, "class+unload"},
};

/* An output, and how much it takes of each tag set. */
typedef struct Route {
    char *name;
    XlogOutput *output;
    XlogLevel levels[XLOG_TAG_SET_COUNT];
    struct Route *next;
} Route;

static Route *routes;
static int64_t origin;

#define FOR_EACH_ROUTE(route) for (Route *route = routes; route; route = route->next)

static Route *route_to(const char *name)
{
    FOR_EACH_ROUTE(route)
        if (g_str_equal(route->name, name))
            return route;
    Route *route = g_new(Route, 1);
    *route = (Route){.name = g_strdup(name), .output = xlog_output_open(name), .next = routes};
    return routes = route;
}

/* `wanted` is "all", or tags with + between them, and a * after them if others may be there too. */
static bool selects(const char *wanted, XlogTags set)
{
    if (g_str_equal(wanted, "all"))
        return true;
    g_autofree char *joined = g_strndup(wanted, strcspn(wanted, "*"));
    g_auto(GStrv) named = g_strsplit(joined, "+", 0);
    g_auto(GStrv) tags = g_strsplit(tag_sets[set], ",", 0);
    for (char **tag = named; *tag; tag++)
        if (!g_strv_contains((const char *const *)tags, *tag))
            return false;
    return g_str_has_suffix(wanted, "*") || g_strv_length(named) == g_strv_length(tags);
}

static XlogLevel parse_level(const char *name)
{
    for (XlogLevel level = 0; level < G_N_ELEMENTS(level_names); level++)
        if (g_str_equal(name, level_names[level]))
            return level;
    machine_fail("-Xlog has no level \"%s\"; choose off, error, warning, info, debug or trace",
                 name);
}

/* `selection` is TAGS or TAGS=LEVEL. */
static void select_one(Route *route, const char *selection)
{
    g_auto(GStrv) parts = g_strsplit(selection, "=", 2);
    /* Under HotSpot's usual level, whoever asks for the ages would get none. */
    XlogLevel usual = g_str_equal(selection, "gc+age") ? XLOG_TRACE : XLOG_INFO;
    XlogLevel level = parts[1] ? parse_level(parts[1]) : usual;
    bool has_matched = false;
    for (XlogTags set = 0; set < XLOG_TAG_SET_COUNT; set++) {
        if (selects(parts[0], set)) {
            route->levels[set] = level;
            has_matched = true;
        }
    }
    if (!has_matched && level >= XLOG_INFO)
        options_note("-Xlog has nothing under %s; it has gc, gc*, gc+heap, gc+age, class+load and "
                     "class+unload",
                     parts[0]);
}

/* A later selection overrides an earlier one. */
static void select_all(Route *route, const char *selections)
{
    g_autofree char *lower = g_ascii_strdown(*selections ? selections : "all", -1);
    g_auto(GStrv) list = g_strsplit(lower, ",", 0);
    for (char **selection = list; *selection; selection++)
        if (**selection)
            select_one(route, *selection);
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

/* `rest` follows "-Xlog:". */
static void read_xlog(const char *rest)
{
    g_autofree char *selections = take_part(&rest);
    g_autofree char *output = take_part(&rest);
    g_autofree char *decorators = take_part(&rest);
    const char *name = g_str_has_prefix(output, "file=") ? strchr(output, '=') + 1 : output;
    Route *route = route_to(*name ? name : "stdout");
    select_all(route, selections);
    if (!xlog_output_set_decorators(route->output, *decorators ? decorators : "uptime,level,tags"))
        machine_fail("-Xlog cannot decorate with \"%s\"; choose none, or from time, utctime, "
                     "uptime, timemillis, uptimemillis, timenanos, uptimenanos, hostname, pid, "
                     "tid, level and tags",
                     decorators);
    if (*rest)
        options_note("-Xlog writes one file and does not rotate it, whatever \"%s\" asks", rest);
}

static void read_option(const char *option)
{
    if (g_str_equal(option, "-Xlog:disable")) {
        FOR_EACH_ROUTE(route)
            memset(route->levels, XLOG_OFF, sizeof route->levels);
    } else if (g_str_equal(option, "-Xlog")) {
        read_xlog("");
    } else if (g_str_has_prefix(option, "-Xlog:") && !g_str_equal(option, "-Xlog:async")) {
        read_xlog(strchr(option, ':') + 1);
    } else if (g_str_equal(option, "-verbose:gc")) {
        select_all(route_to("stdout"), "gc");
    } else if (g_str_equal(option, "-verbose:class") || g_str_equal(option, "-verbose")) {
        select_all(route_to("stdout"), "class+load,class+unload");
    } else {
        return;
    }
    options_has(option);
}

/* The flags of Java 8, whose collector logs go to the file of -Xloggc. */
static void read_old_flags(void)
{
    const char *gc_file = options_value("-Xloggc:");
    if (gc_file)
        select_all(route_to(gc_file), "gc");
    for (size_t i = 0; i < G_N_ELEMENTS(old_flags); i++) {
        const char *selections = old_flags[i].selections;
        if (!flag_is_on(old_flags[i].flag))
            continue;
        options_note("-XX:+%s is now -Xlog:%s", flag_table[old_flags[i].flag].name, selections);
        select_all(route_to(gc_file && g_str_has_prefix(selections, "gc") ? gc_file : "stdout"),
                   selections);
    }
    if (flag_is_on(FLAG_PrintGCTimeStamps))
        options_note("-XX:+PrintGCTimeStamps is now always on: each line starts with the uptime");
    if (flag_is_on(FLAG_PrintGCDateStamps))
        options_note("-XX:+PrintGCDateStamps is now -Xlog:gc::time");
}

void xlog_init(void)
{
    options_has("-Xlog:async"); /* it would change only when the lines are written */
    for (const char *const *option = options_all(); *option; option++)
        read_option(*option);
    read_old_flags();
    if (routes)
        origin = input_clock();
}

bool xlog_is_enabled(XlogTags tags, XlogLevel level)
{
    FOR_EACH_ROUTE(route)
        if (route->levels[tags] >= level)
            return true;
    return false;
}

void xlog_at(XlogTags tags, XlogLevel level, const char *format, ...)
{
    if (!xlog_is_enabled(tags, level))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    XlogMessage message = {tag_sets[tags], level_names[level], text, input_clock() - origin};
    FOR_EACH_ROUTE(route)
        if (route->levels[tags] >= level)
            xlog_output_write(route->output, &message);
}
