#include "app/commands/commands.h"
#include "app/commands/json.h"
#include "engine/protocol/moment_text.h"

#include <glib/gi18n.h>

static bool visit(Session *session, const char *moments, const char *const *expressions,
                  JsonLines *lines, GError **error)
{
    g_autoptr(Overview) start =
        session_call(session, request_set_overview(&(OverviewParams){0}), error);
    if (!start)
        return false;
    g_auto(GStrv) list = moment_text_split_list(moments);
    for (char **moment = list; *moment; moment++) {
        g_autoptr(Overview) overview = session_call(session, request_go(*moment), error);
        g_autoptr(ExpressionValues) evaluated =
            overview ? session_call(session, request_evaluate((FrameChoice){0}, expressions), error)
                     : NULL;
        if (!evaluated)
            return false;
        /* A moment's state is the same however it is reached. */
        Overview state = *overview;
        state.arrival = (Arrival){0};
        if (*expressions)
            SET_FIELD(&state, values, evaluated->values);
        json_lines_write(lines, SCHEMA_OF(Overview), &state);
        if (!json_lines_finish(lines, error))
            return false;
    }
    return true;
}

int command_state(const char *const *words)
{
    const char *output = NULL, *moments = "";
    g_autofree const char **expressions = g_new0(const char *, g_strv_length((char **)words) + 1);
    const CommandOption own[] = {
        {"-o", &output}, {"--at", &moments}, {"--eval...", expressions}, {NULL, NULL}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = options_parse(words, own, &error);
    if (program && !*moments)
        return command_fail_usage(_("say when to look, for example --at Main.java:12 or --at end"));
    g_autoptr(Build) build = program ? command_build(program, &error) : NULL;
    g_autoptr(Session) session = build ? command_start(build, output, &error) : NULL;
    g_autoptr(JsonLines) lines = json_lines_new(output);
    return session && visit(session, moments, expressions, lines, &error) ? EXIT_SUCCESS
                                                                          : command_fail(error);
}
