#include "app/commands/commands.h"
#include "app/commands/json.h"

#include <glib/gi18n.h>

/* These describe the journey to a moment, and a moment's state is the same however it is reached.
 */
static const char *const journey_keys[] = {"reason", "oldest",     "newest",
                                           "live",   "breakpoint", NULL};

static GVariant *without_journey(GVariant *overview)
{
    Record state = RECORD_INIT;
    GVariantIter entries;
    g_variant_iter_init(&entries, overview);
    const char *key;
    for (GVariant *value; g_variant_iter_loop(&entries, "{&sv}", &key, &value);)
        if (!g_strv_contains(journey_keys, key))
            record_put(&state, key, value);
    return g_variant_ref_sink(record_end(&state));
}

static bool visit(Session *session, const char *moments, JsonLines *lines, GError **error)
{
    g_autoptr(GVariant) start = session_call(
        session, request_set_overview(g_variant_new_parsed("{'all_garbage': <true>}")), error);
    if (!start)
        return false;
    g_auto(GStrv) list = g_strsplit(moments, ",", -1);
    for (char **moment = list; *moment; moment++) {
        g_autoptr(GVariant) overview = session_call(session, request_go(*moment), error);
        if (!overview)
            return false;
        g_autoptr(GVariant) state = without_journey(overview);
        json_lines_write(lines, state);
        if (!json_lines_finish(lines, error))
            return false;
    }
    return true;
}

int command_state(const char *const *words)
{
    const char *output = NULL, *moments = "";
    const CommandOption own[] = {{"-o", &output}, {"--at", &moments}, {NULL, NULL}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = options_parse(words, own, &error);
    if (program && !*moments)
        return command_fail_usage(_("say when to look, for example --at Main.java:12 or --at end"));
    g_autoptr(Build) build = program ? command_build(program, &error) : NULL;
    g_autoptr(Session) session = build ? command_start(build, output, &error) : NULL;
    g_autoptr(JsonLines) lines = json_lines_new(output);
    return session && visit(session, moments, lines, &error) ? EXIT_SUCCESS : command_fail(error);
}
