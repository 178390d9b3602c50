#include "engine/protocol/request.h"

Request *request_begin(void)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_BEGIN);
}

static Request *move_request(Granularity granularity, MoveKind move, MoveFlags flags,
                             const char *kinds)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_MOVE, .granularity = granularity, .move = move,
                       .back = flags & MOVE_BACK, .library = flags & MOVE_IN_LIBRARY,
                       .text = kinds);
}

Request *request_move(Granularity granularity, MoveKind move, MoveFlags flags)
{
    return move_request(granularity, move, flags, NULL);
}

Request *request_step_within(Moment limit)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_MOVE, .granularity = GRANULARITY_BYTECODE,
                       .move = MOVE_INTO, .at = limit);
}

Request *request_move_to_event(const char *kinds, MoveFlags flags)
{
    return move_request(GRANULARITY_EVENT, MOVE_INTO, flags, kinds);
}

Request *request_run_to(Breakpoint place, MoveFlags flags)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_MOVE, .move = MOVE_RUN, .back = flags & MOVE_BACK,
                       .library = flags & MOVE_IN_LIBRARY, .breakpoints = {&place, 1});
}

Request *request_go(const char *moment)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_GO, .text = moment);
}

Request *request_go_to_step(gint64 step, int event)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_SCRUB, .at = {step, event});
}

Request *request_go_to_creation(gint64 object)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_CREATION, .object = object);
}

Request *request_go_to_last_write(gint64 object, const char *field)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_LAST_WRITE, .object = object, .text = field);
}

Request *request_go_to_last_change(const TraceSubject *subject)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_LAST_CHANGE, .subject = *subject);
}

Request *request_query(const Topic *topic, const void *params)
{
    g_auto(Arena) scratch = {0};
    Bytes packed = codec_pack(topic->params, params ?: message_empty(topic->params), &scratch);
    return MESSAGE_NEW(Request, .kind = REQUEST_QUERY, .query = {topic->name, packed, false});
}

Request *request_hurried(Request *query)
{
    query->query.hurried = true;
    return query;
}

Request *request_in_background(Request *query)
{
    query->kind = REQUEST_BACKGROUND_QUERY;
    return query;
}

Request *request_evaluate(FrameChoice frame, const char *const *expressions)
{
    TextList list = {(const char **)expressions, g_strv_length((char **)expressions)};
    return MESSAGE_NEW(Request, .kind = REQUEST_EVALUATE, .frame = frame, .expressions = list);
}

Request *request_set_overview(const OverviewParams *params)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_SET_OVERVIEW, .overview = *params);
}

Request *request_set_breakpoints(BreakpointList breakpoints)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_SET_BREAKPOINTS, .breakpoints = breakpoints);
}

Request *request_action(const Action *action)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_ACTION, .action = *action);
}

Request *request_trace(const char *kinds)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_TRACE, .text = kinds);
}

Request *request_run_again(void)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_RUN_AGAIN);
}

Request *request_name_moment(void)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_NAME_MOMENT);
}

Request *request_script(void)
{
    return MESSAGE_NEW(Request, .kind = REQUEST_SCRIPT);
}

bool request_only_looks(const Request *request)
{
    return request->kind == REQUEST_QUERY || request->kind == REQUEST_BACKGROUND_QUERY ||
           request->kind == REQUEST_EVALUATE;
}
