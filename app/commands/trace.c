#include "app/commands/commands.h"
#include "app/commands/json.h"
#include "engine/protocol/event_kinds.h"

static void write_event(Session *session, const EventRecord *event, JsonLines *lines)
{
    if (!json_lines_write(lines, SCHEMA_OF(EventRecord), event))
        session_pause(session);
}

int command_trace(const char *const *words)
{
    const char *output = NULL, *kinds = NULL;
    const CommandOption own[] = {{"-o", &output}, {"--events", &kinds}, {NULL, NULL}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = options_parse(words, own, &error);
    g_autoptr(Build) build = program ? command_build(program, &error) : NULL;
    if (!build)
        return command_fail(error);

    /* A script goes ahead of the trace, and needs history to come back. */
    if (!build->launch->script)
        build->launch->history = 0;
    build->launch->finds_races = kinds && (event_kinds_named(kinds) & event_bit(EVENT_THREAD_RACE));
    g_autoptr(JsonLines) lines = json_lines_new(output);
    g_autoptr(Session) session = command_start(build, output, &error);
    if (!session)
        return command_fail(error);
    g_signal_connect(session, "event", G_CALLBACK(write_event), lines);
    g_autoptr(Overview) end = session_call(session, request_trace(kinds), &error);
    if (!end || !json_lines_finish(lines, &error))
        return command_fail(error);
    if (end->fault) {
        g_set_error_literal(&error, SESSION_ERROR, SESSION_ERROR_ENGINE, end->fault);
        return command_fail(error);
    }
    return (int)end->exit_status;
}
