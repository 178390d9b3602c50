#include "engine/session/history/search.h"

#include "engine/protocol/request.h"
#include "engine/session/process/error.h"

#include <glib/gi18n.h>

void search_init(Search *search, gboolean library)
{
    *search = (Search){
        .conditions = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref),
        .states = g_array_new(FALSE, TRUE, sizeof(ConditionState)),
        .library = library,
        .matched = -1,
        .first_seen = MOMENT_NEVER,
    };
}

void search_clear(Search *search)
{
    g_clear_pointer(&search->conditions, g_ptr_array_unref);
    g_clear_pointer(&search->states, g_array_unref);
    g_clear_pointer(&search->matches, g_variant_unref);
}

ConditionKind search_kind(const Search *search, int index)
{
    return record_int(search->conditions->pdata[index], "kind", 0);
}

ConditionState *search_state(const Search *search, int index)
{
    return &g_array_index(search->states, ConditionState, index);
}

void search_forget(Search *search)
{
    for (guint i = 0; i < search->states->len; i++)
        *search_state(search, i) = (ConditionState){.needed = search_state(search, i)->needed};
    search->matched = -1;
    search->first_seen = MOMENT_NEVER;
}

ConditionState *search_add(Search *search, ConditionKind kind, GVariant *keys, gint64 needed)
{
    g_autoptr(GVariant) held = keys ? g_variant_ref_sink(keys) : NULL;
    Record condition = RECORD_INIT;
    record_put_int(&condition, "kind", kind);
    record_put_all(&condition, held);
    g_ptr_array_add(search->conditions, g_variant_ref_sink(record_end(&condition)));
    ConditionState condition_state = {.needed = needed};
    g_array_append_val(search->states, condition_state);
    return search_state(search, search->states->len - 1);
}

void search_add_stride(Search *search, GVariant *request, GVariant *position)
{
    g_autoptr(GVariant) place = record_get(position, search->library ? "place" : "own_place");
    Move move = record_int(request, "move", MOVE_INTO);
    gint64 depth = record_int(place, "depth", 0);
    gboolean outermost = record_bool(place, "outermost");
    gboolean back = record_bool(request, "back");

    Record keys = RECORD_INIT;
    record_put_bool(&keys, "lines",
                    record_int(request, "grain", 0) == GRAIN_LINE && move != MOVE_OUT);
    /* Before the first bytecode of the outermost method, there is no frame to stay in. */
    gboolean frameless = !place || (back && outermost && record_int(place, "pc", 0) == 0);
    if (move != MOVE_INTO && !frameless) {
        g_autoptr(GVariant) methods = record_get(place, "methods");
        record_put_int(&keys, "thread", record_int(place, "thread", 0));
        record_put_int(&keys, "max_depth", move == MOVE_OUT ? depth - 1 : depth);
        record_put_int(&keys, "from_depth", depth);
        record_put(&keys, "methods", methods);
    }
    ConditionState *condition_state = search_add(search, CONDITION_STRIDE, record_end(&keys), 1);
    condition_state->thread = record_int(place, "thread", -1);
    condition_state->depth = depth;
    condition_state->line = record_int(place, "line", -1);
    search->explain = TRUE;
}

gboolean search_add_breakpoint(Search *search, GVariant *breakpoint, gint64 needed)
{
    static const struct {
        const char *key;
        ConditionKind kind;
    } forms[] = {
        {"line", CONDITION_LINE},           {"pc", CONDITION_BYTECODE}, {"field", CONDITION_WRITE},
        {"exception", CONDITION_EXCEPTION}, {"event", CONDITION_EVENT},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++)
        if (record_has(breakpoint, forms[i].key))
            return search_add(search, forms[i].kind, breakpoint, needed) != NULL;
    return FALSE;
}

/* The groups that a pattern captures from the whole of `text`, or NULL. */
static GStrv capture(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_ANCHORED | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

static gint64 number(const char *digits)
{
    return digits ? g_ascii_strtoll(digits, NULL, 10) : 0;
}

static gboolean add_place(Search *search, const char *text, gint64 needed)
{
    g_auto(GStrv) line = capture("(.+):(\\d{1,9})$", text);
    g_auto(GStrv) bytecode = capture("(.+)\\.([^.]+)@(\\d{1,5})$", text);
    g_auto(GStrv) event = capture("([a-z]+\\.[a-z_-]+)(?:\\[(.+)\\])?$", text);
    if (!line && !bytecode && !event)
        return FALSE;

    Record keys = RECORD_INIT;
    if (line) {
        record_put_string(&keys, "source", line[1]);
        record_put_int(&keys, "line", number(line[2]));
    } else if (bytecode) {
        record_put_string(&keys, "class", bytecode[1]);
        record_put_string(&keys, "method", bytecode[2]);
        record_put_int(&keys, "pc", number(bytecode[3]));
    } else {
        record_put_string(&keys, "event", event[1]);
        record_put_string(&keys, "about", event[2]);
    }
    return search_add_breakpoint(search, record_end(&keys), needed);
}

gboolean search_add_moment(Search *search, const char *text, Moment *until, GError **error)
{
    g_auto(GStrv) step = capture("(\\d{1,18})(?:\\.(\\d{1,18}))?$", text);
    g_auto(GStrv) counted = capture("(.+)#([1-9]\\d{0,17})$", text);
    *until = step ? (Moment){number(step[1]), number(step[2])} : MOMENT_NEVER;
    if (step || g_str_equal(text, "end") ||
        add_place(search, counted ? counted[1] : text, counted ? number(counted[2]) : 1))
        return TRUE;
    g_set_error(error, SESSION_ERROR, SESSION_ERROR_REQUEST,
                _("“%s” is not a moment. Moments look like 1200, 1200.3, Main.java:12#3, "
                  "Chain.push@16, gc.start#2 or end"),
                text);
    return FALSE;
}

GVariant *search_to_goal(const Search *search, Moment until)
{
    RecordList conditions = RECORD_LIST_INIT;
    for (guint i = 0; i < search->conditions->len; i++)
        record_list_add(&conditions, search->conditions->pdata[i]);

    Record goal = RECORD_INIT;
    record_put_string(&goal, "verb", "run");
    record_put_moment(&goal, until);
    record_put_list(&goal, "conditions", &conditions);
    record_put(&goal, "states",
               wire_pack_states((ConditionState *)search->states->data, search->states->len));
    record_put_bool(&goal, "explain", search->explain);
    record_put_bool(&goal, "library", search->library);
    record_put_bool(&goal, "unbroken", search->unbroken);
    record_put_string(&goal, "trace", search->trace);
    record_put(&goal, "scan_end", search->scan ? moment_record(search->scan_end) : NULL);
    return record_end(&goal);
}

void search_take_stop(Search *search, GVariant *stop)
{
    g_autoptr(GVariant) match = record_get(stop, "match");
    g_autoptr(GVariant) first_seen = record_get(stop, "first_seen");
    wire_unpack_states(stop, (ConditionState *)search->states->data, search->states->len);
    if (match) {
        search->matched = record_int(match, "condition", 0);
        search->found = moment_of(match);
        g_clear_pointer(&search->matches, g_variant_unref);
        search->matches = record_get(stop, "matches");
    }
    if (first_seen)
        search->first_seen = moment_earlier(search->first_seen, moment_of(first_seen));

    if (match && !search->scan)
        search->outcome = OUTCOME_MATCH;
    else if (record_has(stop, "failure"))
        search->outcome = OUTCOME_FAULT;
    else if (record_bool(stop, "paused"))
        search->outcome = OUTCOME_PAUSE;
    else
        search->outcome = record_bool(stop, "ended") ? OUTCOME_END : OUTCOME_LIMIT;
}
