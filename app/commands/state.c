#include "app/commands/commands.h"
#include "app/commands/json.h"

#include <glib/gi18n.h>

static bool visit(Session *session, const char *moments, JsonLines *lines, GError **error)
{
    g_autoptr(Overview) start =
        session_call(session, request_set_overview(&(OverviewParams){.all_garbage = true}), error);
    if (!start)
        return false;
    g_auto(GStrv) list = g_strsplit(moments, ",", -1);
    for (char **moment = list; *moment; moment++) {
        g_autoptr(Overview) overview = session_call(session, request_go(*moment), error);
        if (!overview)
            return false;
        /* A moment's state is the same however it is reached. */
        Overview state = *overview;
        state.arrival = (Arrival){0};
        json_lines_write(lines, SCHEMA_OF(Overview), &state);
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
