/* At the start of every line, our frames and locals are those that JDI reports for HotSpot. */
#include "app/program/paths.h"
#include "engine/session/session.h"
#include "tests/app/opening.h"
#include "tests/support/named.h"

#include <math.h>

static const char *const programs[] = {
    "class-init-order-and-failure",
    "switch-wide-locals-dup-forms",
    "finally-suppressed-line-numbers",
    "lambdas-method-refs-collectors",
    "records-enums-sealed-text-blocks",
    "float-conversions-nan-frem",
    "interface-defaults-and-package-overrides",
    "int-long-overflow-and-shifts",
};

enum {
    QUICK_PROGRAMS = 4
};

static GVariant *ask(Session *session, Request *request)
{
    g_autoptr(GError) error = NULL;
    GVariant *reply = named_call(session, request, &error);
    g_assert_no_error(error);
    return reply;
}

static char *class_of(Session *session, gint64 id)
{
    GVariant *parameters = g_variant_new_parsed("{'id': <%x>}", id);
    g_autoptr(GVariant) reply = ask(session, named_query("object", parameters));
    g_autoptr(GVariant) object = record_get(reply, "object");
    const char *name = record_string(object, "class", "");
    const char *lambda = strstr(name, "$$Lambda");
    return lambda ? g_strndup(name, lambda - name) : g_strdup(name);
}

/* In the words of LineOracle.java. */
static char *show_value(Session *session, GVariant *local)
{
    g_autoptr(GVariant) value = record_get(local, "value");
    if (named_reference(value))
        return class_of(session, named_reference(value));
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_STRING)) {
        const char *text = g_variant_get_string(value, NULL);
        return g_strdup_printf("'%s'", g_ascii_isalnum(text[0]) ? text : "?");
    }
    if (!g_variant_is_of_type(value, G_VARIANT_TYPE_DOUBLE))
        return named_text(value, NULL);
    double number = isnan(g_variant_get_double(value)) ? NAN : g_variant_get_double(value);
    union {
        float number;
        gint32 bits;
    } narrow = {(float)number};
    union {
        double number;
        gint64 bits;
    } wide = {number};
    return g_str_equal(record_string(local, "type", ""), "float")
               ? g_strdup_printf("float %d", narrow.bits)
               : g_strdup_printf("double %" G_GINT64_FORMAT, wide.bits);
}

static void show_frame(GString *text, Session *session, GVariant *frame)
{
    g_autoptr(GTree) sorted =
        g_tree_new_full((GCompareDataFunc)(GCallback)strcmp, NULL, g_free, g_free);
    g_autoptr(GVariant) locals = record_get(frame, "locals");
    for (gsize i = 0; i < record_list_length(locals); i++) {
        g_autoptr(GVariant) local = record_list_item(locals, i);
        const char *name = record_string(local, "name", "");
        /* JDI leaves out the compiler's own variables and those whose scope has ended. */
        if (!g_regex_match_simple("^(local|arg)\\d+$|\\$", name, 0, 0))
            g_tree_insert(sorted, g_strdup(name), show_value(session, local));
    }
    g_string_append_printf(text, " %s.%s@%d:%d{", record_string(frame, "class", ""),
                           record_string(frame, "method", ""), (int)record_int(frame, "pc", -1),
                           (int)record_int(frame, "line", -1));
    for (GTreeNode *node = g_tree_node_first(sorted); node; node = g_tree_node_next(node))
        g_string_append_printf(text, "%s=%s%s", (char *)g_tree_node_key(node),
                               (char *)g_tree_node_value(node), g_tree_node_next(node) ? ", " : "");
    g_string_append_c(text, '}');
}

static char *show_stop(Session *session, GVariant *overview)
{
    GString *text = g_string_new("stop");
    g_autoptr(GVariant) threads = record_get(overview, "threads");
    g_autoptr(GVariant) main_thread = record_list_item(threads, 0);
    g_autoptr(GVariant) frames = record_get(main_thread, "frames");
    for (gsize i = 0; i < record_list_length(frames); i++) {
        g_autoptr(GVariant) frame = record_list_item(frames, i);
        if (!record_bool(frame, "library") &&
            !strstr(record_string(frame, "class", ""), "$$Lambda"))
            show_frame(text, session, frame);
    }
    return g_string_free(text, FALSE);
}

static GVariant *breakpoints_of(char **lines)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("av"));
    for (; *lines; lines++) {
        g_auto(GStrv) words = g_strsplit(*lines, " ", -1);
        if (g_strcmp0(words[0], "watch") != 0)
            continue;
        g_variant_builder_add_parsed(
            &list, "<{'class': <%s>, 'method': <%s>, 'descriptor': <%s>, 'pc': <%i>}>", words[1],
            words[2], words[3], atoi(words[4]));
    }
    return g_variant_builder_end(&list);
}

/* The oracle does not pause at exceptions. */
static GVariant *run_to_breakpoint(Session *session)
{
    for (;;) {
        g_autoptr(GVariant) overview =
            ask(session, request_move(GRANULARITY_BYTECODE, MOVE_RUN, MOVE_FORWARD));
        if (!g_str_equal(record_string(overview, "reason", ""), "exception"))
            return g_steal_pointer(&overview);
    }
}

static void test_program(gconstpointer name)
{
    g_autofree char *folder = g_build_filename("tests/cases/programs", name, NULL);
    g_autofree char *classes = test_compile(test_jdk(), folder, NULL);
    g_autofree char *stops = ask_oracle("LineOracle", classes, test_is_full() ? "3000" : "150");
    g_auto(GStrv) lines = g_strsplit(stops, "\n", -1);

    g_autoptr(Launch) launch =
        launch_parse(WORDS("--jdk", test_jdk()->home, "-cp", classes, "Main"), NULL);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(Session) session = session_new(engine, launch, SESSION_CONSOLE, NULL);
    g_variant_unref(ask(session, named_breakpoints(breakpoints_of(lines))));
    int compared = 0;
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "stop"))
            continue;
        g_autoptr(GVariant) overview = run_to_breakpoint(session);
        g_autofree char *ours = show_stop(session, overview);
        g_assert_cmpstr(ours, ==, *line);
        compared++;
    }
    g_assert_cmpint(compared, >=, 30);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (gsize i = 0; i < (test_is_full() ? G_N_ELEMENTS(programs) : QUICK_PROGRAMS); i++) {
        g_autofree char *path = g_strconcat("/jdi/", programs[i], NULL);
        g_test_add_data_func(path, programs[i], test_program);
    }
    return g_test_run();
}
