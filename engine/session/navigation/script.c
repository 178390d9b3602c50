#include "engine/session/navigation/script.h"

#include <glib/gi18n.h>

/* What each word of a script means to the engine. `flag` is the parameter that has `value`. */
typedef struct {
    const char *word, *action, *flag;
    gboolean value;
} Choice;

static const Choice choices[] = {
    {"step", "run-thread", "held", FALSE},
    {"hold", "hold-thread", "held", TRUE},
    {"release", "hold-thread", "held", FALSE},
    {"load", "load-class", "initialise", FALSE},
    {"initialise", "load-class", "initialise", TRUE},
};

#define ID_PREFIX "id:"

static gboolean has(GVariant *record, const char *key, const char *value)
{
    return g_str_equal(record_string(record, key, ""), value);
}

static gboolean is_input(GVariant *user_action)
{
    return has(user_action, "do", "type") || has(user_action, "do", "end-input");
}

static GVariant *serve(const Script *script, GVariant *request, GError **error)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(request);
    return navigator_serve(script->navigator, held, error);
}

static GVariant *go_to(const Script *script, Moment moment, GError **error)
{
    return serve(script, request_go_to_step(moment.step, (int)moment.substep), error);
}

static Moment shown(const Script *script)
{
    return recording_shown(script->navigator->recording);
}

/* Threads and loaders. The second of one name is "NAME#2", and one that is not listed "id:7". */

static GHashTable *ids_by_name(GVariant *overview, const char *key)
{
    GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GVariant) list = record_get(overview, key);
    for (gsize i = 0; i < record_list_length(list); i++) {
        g_autoptr(GVariant) item = record_list_item(list, i);
        g_autofree char *plain = g_strstrip(g_strdup(record_string(item, "name", "")));
        g_autoptr(GString) name = g_string_new(plain);
        for (int count = 2; g_hash_table_contains(ids, name->str); count++)
            g_string_printf(name, "%s#%d", plain, count);
        g_hash_table_insert(ids, g_strdup(name->str), GSIZE_TO_POINTER(record_int(item, "id", 0)));
    }
    return ids;
}

static gint64 id_of(GVariant *overview, const char *key, const char *name)
{
    g_autoptr(GHashTable) ids = ids_by_name(overview, key);
    if (g_hash_table_contains(ids, name))
        return (gint64)GPOINTER_TO_SIZE(g_hash_table_lookup(ids, name));
    return g_str_has_prefix(name, ID_PREFIX) ? g_ascii_strtoll(name + strlen(ID_PREFIX), NULL, 10)
                                             : -1;
}

static char *name_of(GVariant *overview, const char *key, gint64 id)
{
    g_autoptr(GHashTable) ids = ids_by_name(overview, key);
    GHashTableIter each;
    g_hash_table_iter_init(&each, ids);
    for (gpointer name, found; g_hash_table_iter_next(&each, &name, &found);)
        if ((gint64)GPOINTER_TO_SIZE(found) == id)
            return g_strdup(name);
    return g_strdup_printf(ID_PREFIX "%" G_GINT64_FORMAT, id);
}

/* Following a script */

void script_start(Script *script, Navigator *navigator)
{
    *script = (Script){navigator, navigator->host->launch->script, 0};
    for (gsize i = 0; i < record_list_length(script->user_actions); i++) {
        g_autoptr(GVariant) user_action = record_list_item(script->user_actions, i);
        if (is_input(user_action))
            recording_type_later(navigator->recording, has(user_action, "do", "type")
                                                           ? record_string(user_action, "text", "")
                                                           : NULL);
    }
    if (script->user_actions && navigator->host->streams != SESSION_CONSOLE)
        recording_type_later(navigator->recording, NULL);
}

static guint count_inputs(const Script *script, gsize end)
{
    guint count = 0;
    for (gsize i = 0; i < end; i++) {
        g_autoptr(GVariant) user_action = record_list_item(script->user_actions, i);
        count += is_input(user_action);
    }
    return count;
}

static gboolean is_done(const Script *script, gsize index)
{
    g_autoptr(GVariant) user_action = record_list_item(script->user_actions, index);
    return is_input(user_action)
               ? count_inputs(script, index) < script->navigator->recording->retyped
               : index < script->next;
}

static GVariant *request_for(GVariant *user_action, GVariant *overview)
{
    const Choice *choice = choices;
    while (choice < choices + G_N_ELEMENTS(choices) - 1 && !has(user_action, "do", choice->word))
        choice++;
    Record params = RECORD_INIT;
    if (record_has(user_action, "thread"))
        record_put_int(&params, "thread",
                       id_of(overview, "threads", record_string(user_action, "thread", "")));
    record_put_string(&params, "name", record_string(user_action, "class", NULL));
    record_put_int(&params, "loader",
                   id_of(overview, "loaders", record_string(user_action, "loader", "app")));
    record_put_bool(&params, choice->flag, choice->value);
    return request_action(choice->action, record_end(&params));
}

/* Does the next deed at its moment, unless a pause comes first. */
static gboolean take_next(Script *script, GError **error)
{
    Recording *recording = script->navigator->recording;
    g_autoptr(GVariant) user_action = record_list_item(script->user_actions, script->next);
    if (record_has(user_action, "moment") && !is_done(script, script->next)) {
        g_autoptr(GVariant) overview =
            serve(script, request_go(record_string(user_action, "moment", "")), error);
        if (!overview || has(overview, "reason", "pause"))
            return overview != NULL;
        while (is_input(user_action) && !is_done(script, script->next))
            recording_retype(recording);
        g_autoptr(GVariant) answer =
            is_input(user_action) ? NULL : serve(script, request_for(user_action, overview), error);
        if (!answer && !is_input(user_action))
            return FALSE;
    }
    script->next++;
    return TRUE;
}

static gboolean go_ahead(Script *script, GError **error)
{
    Moment start = shown(script);
    gsize count = record_list_length(script->user_actions);
    while (script->next < count && !script->navigator->recording->pausing) {
        if (!take_next(script, error)) {
            g_prefix_error(error, _("The lesson’s action %d cannot be repeated. "),
                           (int)script->next + 1);
            script->next = count; /* this run has gone another way */
            return FALSE;
        }
    }
    if (moment_equal(start, shown(script)))
        return TRUE;
    g_autoptr(GVariant) back = go_to(script, start, error);
    return back != NULL;
}

/* Writing one down */

static void describe_action(Record *record, GVariant *action, GVariant *overview)
{
    g_autoptr(GVariant) params = record_get(action, "params");
    for (const Choice *choice = choices; choice < choices + G_N_ELEMENTS(choices); choice++)
        if (has(action, "name", choice->action) &&
            (has(action, "name", "run-thread") ||
             record_bool(params, choice->flag) == choice->value))
            record_put_string(record, "do", choice->word);
    if (record_has(params, "thread")) {
        record_take_string(record, "thread",
                           name_of(overview, "threads", record_int(params, "thread", 0)));
    } else {
        record_put_string(record, "class", record_string(params, "name", ""));
        record_take_string(record, "loader",
                           name_of(overview, "loaders", record_int(params, "loader", 0)));
    }
}

static char *name_shown(const Script *script, Moment wanted)
{
    g_autoptr(GVariant) named =
        moment_equal(shown(script), wanted) ? serve(script, request_name_moment(), NULL) : NULL;
    return named ? g_strdup(record_string(named, "moment", ""))
                 : g_strdup_printf("%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT, wanted.step,
                                   wanted.substep);
}

static GVariant *describe(const Script *script, const UserAction *user_action)
{
    Record record = RECORD_INIT;
    g_autoptr(GVariant) overview =
        user_action->was_awaited ? NULL : go_to(script, user_action->at, NULL);
    if (!user_action->was_awaited)
        record_take_string(&record, "moment", name_shown(script, user_action->at));
    if (user_action->action) {
        describe_action(&record, user_action->action, overview);
    } else {
        record_put_string(&record, "do", user_action->text ? "type" : "end-input");
        record_put_string(&record, "text", user_action->text);
    }
    return record_end(&record);
}

static const UserAction *user_action_at(const GArray *user_actions, guint index)
{
    return index < user_actions->len ? &g_array_index(user_actions, UserAction, index) : NULL;
}

static GVariant *write_down(const Script *script, GError **error)
{
    const Recording *recording = script->navigator->recording;
    Moment start = shown(script);
    RecordList list = RECORD_LIST_INIT;
    for (guint typed = 0, acted = 0;
         typed < recording->typed->len || acted < recording->actions->len;) {
        const UserAction *input = user_action_at(recording->typed, typed),
                         *action = user_action_at(recording->actions, acted);
        gboolean input_is_first = !action || (input && moment_before(input->at, action->at));
        record_list_add(&list, describe(script, input_is_first ? input : action));
        *(input_is_first ? &typed : &acted) += 1;
    }
    for (gsize i = 0; i < record_list_length(script->user_actions); i++) {
        g_autoptr(GVariant) user_action = record_list_item(script->user_actions, i);
        if (!is_done(script, i))
            record_list_add(&list, user_action);
    }
    Record reply = RECORD_INIT;
    record_put_list(&reply, "script", &list);
    g_autoptr(GVariant) written = g_variant_ref_sink(record_end(&reply));
    if (moment_equal(start, shown(script)))
        return g_steal_pointer(&written);
    script->navigator->recording->pausing = FALSE;
    g_autoptr(GVariant) back = go_to(script, start, error);
    return back ? g_steal_pointer(&written) : NULL;
}

GVariant *script_serve(Script *script, GVariant *request, GError **error)
{
    if (has(request, "verb", "script"))
        return write_down(script, error);
    if (has(request, "verb", "again"))
        script->user_actions = NULL;
    gboolean sets_out = has(request, "verb", "begin") || has(request, "verb", "go") ||
                        has(request, "verb", "trace");
    if (sets_out && script->user_actions &&
        !(recording_await_start(script->navigator->recording, error) && go_ahead(script, error)))
        return NULL;
    return navigator_serve(script->navigator, request, error);
}
