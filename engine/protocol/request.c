#include "engine/protocol/request.h"

#include "engine/protocol/record.h"

static GVariant *plain_request(const char *verb, const char *key, GVariant *value)
{
    Record request = RECORD_INIT;
    record_put_string(&request, "verb", verb);
    record_put(&request, key, value);
    return record_end(&request);
}

static GVariant *named_request(const char *verb, const char *name, GVariant *params)
{
    Record request = RECORD_INIT;
    record_put_string(&request, "verb", verb);
    record_put_string(&request, "name", name);
    record_put(&request, "params", params);
    return record_end(&request);
}

static GVariant *move_request(Grain grain, Move move, MoveFlags flags, const char *kinds)
{
    Record request = RECORD_INIT;
    record_put_string(&request, "verb", "move");
    record_put_int(&request, "grain", grain);
    record_put_int(&request, "move", move);
    record_put_bool(&request, "back", (flags & MOVE_BACK) != 0);
    record_put_bool(&request, "library", (flags & MOVE_IN_LIBRARY) != 0);
    record_put_string(&request, "kinds", kinds);
    return record_end(&request);
}

GVariant *request_begin(void)
{
    return plain_request("begin", NULL, NULL);
}

GVariant *request_move(Grain grain, Move move, MoveFlags flags)
{
    return move_request(grain, move, flags, NULL);
}

GVariant *request_move_to_event(const char *kinds, MoveFlags flags)
{
    return move_request(GRAIN_EVENT, MOVE_INTO, flags, kinds);
}

GVariant *request_go(const char *moment)
{
    return named_request("go", moment, NULL);
}

GVariant *request_go_to_step(gint64 step, int event)
{
    return g_variant_new_parsed("{'verb': <'scrub'>, 'step': <%x>, 'substep': <%i>}", step, event);
}

GVariant *request_go_to_creation(gint64 object)
{
    return plain_request("creation", "object", g_variant_new_int64(object));
}

GVariant *request_go_to_last_write(gint64 object, const char *field)
{
    return named_request("last-write", field, g_variant_new_parsed("{'object': <%x>}", object));
}

GVariant *request_query(const char *topic, GVariant *params)
{
    return named_request("query", topic, params);
}

GVariant *request_hurried(GVariant *query)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(query);
    g_autoptr(GVariant) usual = record_get(held, "params");
    Record params = RECORD_INIT;
    record_put_bool(&params, "hurried", TRUE);
    record_put_all(&params, usual);
    return request_query(record_string(held, "name", ""), record_end(&params));
}

GVariant *request_aside(GVariant *query)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(query);
    return plain_request("aside", "query", held);
}

GVariant *request_set_overview(GVariant *params)
{
    return plain_request("overview", "params", params);
}

GVariant *request_set_breakpoints(GVariant *breakpoints)
{
    return plain_request("breakpoints", "breakpoints", breakpoints);
}

GVariant *request_action(const char *name, GVariant *params)
{
    return named_request("action", name, params);
}

GVariant *request_trace(const char *kinds)
{
    return named_request("trace", kinds, NULL);
}

GVariant *request_run_again(void)
{
    return plain_request("again", NULL, NULL);
}

GVariant *request_name_moment(void)
{
    return plain_request("name", NULL, NULL);
}

GVariant *request_script(void)
{
    return plain_request("script", NULL, NULL);
}
