#include "engine/session/navigation/script.h"

#include <glib/gi18n.h>

/* What each verb of a script means to the engine. */
static const struct {
    const char *verb;
    Action action;
} meanings[] = {
    {"step", {.kind = ACTION_RUN_THREAD}},
    {"hold", {.kind = ACTION_HOLD_THREAD, .held = true}},
    {"release", {.kind = ACTION_HOLD_THREAD}},
    {"catch-up", {.kind = ACTION_CATCH_UP}},
    {"see", {.kind = ACTION_SEE}},
    {"load", {.kind = ACTION_LOAD_CLASS}},
    {"initialise", {.kind = ACTION_LOAD_CLASS, .initialise = true}},
};

#define ID_PREFIX "id:"

static gboolean has_verb(const ScriptEntry *entry, const char *verb)
{
    return g_strcmp0(entry->verb, verb) == 0;
}

static gboolean is_input(const ScriptEntry *entry)
{
    return has_verb(entry, "type") || has_verb(entry, "end-input");
}

static Message *serve(const Script *script, Request *request, GError **error)
{
    g_autoptr(Request) held = request;
    return navigator_serve(script->navigator, held, error);
}

static Overview *go_to(const Script *script, Moment moment, GError **error)
{
    return serve(script, request_go_to_step(moment.step, (int)moment.substep), error);
}

static Moment shown(const Script *script)
{
    return recording_shown(script->navigator->recording);
}

/* Threads and loaders. The second of one name is "NAME#2", and one that is not listed "id:7". */

static void add_name(GHashTable *ids, const char *given, gint64 id)
{
    g_autofree char *plain = g_strstrip(g_strdup(given));
    g_autoptr(GString) name = g_string_new(plain);
    for (int count = 2; g_hash_table_contains(ids, name->str); count++)
        g_string_printf(name, "%s#%d", plain, count);
    g_hash_table_insert(ids, g_strdup(name->str), GSIZE_TO_POINTER(id));
}

/* Of what this kind of action is done to: loaders or threads. `overview` may be NULL. */
static GHashTable *ids_by_name(const Overview *overview, ActionKind kind)
{
    GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (overview && kind == ACTION_LOAD_CLASS) {
        FOR_EACH_ITEM(loader, overview->loaders)
            add_name(ids, loader->name, loader->id);
    } else if (overview) {
        FOR_EACH_ITEM(thread, overview->threads)
            add_name(ids, thread->name, thread->id);
    }
    return ids;
}

static gint64 id_of(const Overview *overview, ActionKind kind, const char *name)
{
    g_autoptr(GHashTable) ids = ids_by_name(overview, kind);
    if (g_hash_table_contains(ids, name))
        return (gint64)GPOINTER_TO_SIZE(g_hash_table_lookup(ids, name));
    return g_str_has_prefix(name, ID_PREFIX) ? g_ascii_strtoll(name + strlen(ID_PREFIX), NULL, 10)
                                             : -1;
}

static char *name_of(const Overview *overview, ActionKind kind, gint64 id)
{
    g_autoptr(GHashTable) ids = ids_by_name(overview, kind);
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
    const UserScript *given = navigator->host->launch->script;
    *script = (Script){navigator, OR_EMPTY(UserScript, given)->entries, 0};
    FOR_EACH_ITEM(entry, script->entries)
        if (is_input(entry))
            recording_type_later(navigator->recording,
                                 has_verb(entry, "type") ? entry->text ?: "" : NULL);
    if (given && navigator->host->streams != SESSION_CONSOLE)
        recording_type_later(navigator->recording, NULL);
}

static guint count_inputs(const Script *script, gsize end)
{
    guint count = 0;
    for (gsize i = 0; i < end; i++)
        count += is_input(&script->entries.items[i]);
    return count;
}

static gboolean is_done(const Script *script, gsize index)
{
    return is_input(&script->entries.items[index])
               ? count_inputs(script, index) < script->navigator->recording->retyped
               : index < script->next;
}

static Request *request_for(const ScriptEntry *entry, const Overview *overview)
{
    gsize i = 0;
    while (i < G_N_ELEMENTS(meanings) - 1 && !has_verb(entry, meanings[i].verb))
        i++;
    Action action = meanings[i].action;
    if (action.kind == ACTION_LOAD_CLASS) {
        action.name = entry->class;
        action.loader = id_of(overview, action.kind, entry->loader ?: "app");
    } else if (entry->thread) {
        action.thread = id_of(overview, action.kind, entry->thread);
    }
    if (action.kind == ACTION_SEE) {
        action.name = entry->variable;
        action.age = g_ascii_strtoll(entry->age ?: "0", NULL, 10);
    }
    return request_action(&action);
}

/* Does the next entry at its moment, unless a pause comes first. */
static gboolean take_next(Script *script, GError **error)
{
    Recording *recording = script->navigator->recording;
    const ScriptEntry *entry = &script->entries.items[script->next];
    if (entry->moment && !is_done(script, script->next)) {
        g_autoptr(Overview) overview = serve(script, request_go(entry->moment), error);
        if (!overview || overview->reason == REASON_PAUSE)
            return overview != NULL;
        while (is_input(entry) && !is_done(script, script->next))
            recording_retype(recording);
        g_autoptr(Overview) answer =
            is_input(entry) ? NULL : serve(script, request_for(entry, overview), error);
        if (!answer && !is_input(entry))
            return FALSE;
    }
    script->next++;
    return TRUE;
}

static gboolean go_ahead(Script *script, GError **error)
{
    Moment start = shown(script);
    gsize count = script->entries.count;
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
    g_autoptr(Overview) back = go_to(script, start, error);
    return back != NULL;
}

/* Writing one down */

static void describe_action(ScriptEntry *entry, const Action *action, const Overview *overview,
                            Arena *arena)
{
    for (gsize i = 0; i < G_N_ELEMENTS(meanings); i++) {
        const Action *meaning = &meanings[i].action;
        if (action->kind == meaning->kind &&
            (action->kind != ACTION_HOLD_THREAD || action->held == meaning->held) &&
            (action->kind != ACTION_LOAD_CLASS || action->initialise == meaning->initialise))
            entry->verb = meanings[i].verb;
    }
    if (action->kind == ACTION_LOAD_CLASS) {
        entry->class = action->name;
        entry->loader = arena_adopt(arena, name_of(overview, action->kind, action->loader));
    } else {
        entry->thread = arena_adopt(arena, name_of(overview, action->kind, action->thread));
    }
    if (action->kind == ACTION_SEE) {
        entry->variable = action->name;
        entry->age = arena_adopt(arena, g_strdup_printf("%d", (int)action->age));
    }
}

static char *name_shown(const Script *script, Moment wanted)
{
    g_autoptr(MomentName) named =
        moment_equal(shown(script), wanted) ? serve(script, request_name_moment(), NULL) : NULL;
    return named ? g_strdup(named->moment)
                 : g_strdup_printf("%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT, wanted.step,
                                   wanted.substep);
}

static ScriptEntry describe(const Script *script, const UserAction *user_action, Arena *arena)
{
    ScriptEntry entry = {0};
    g_autoptr(Overview) overview =
        user_action->was_awaited ? NULL : go_to(script, user_action->at, NULL);
    if (!user_action->was_awaited)
        entry.moment = arena_adopt(arena, name_shown(script, user_action->at));
    if (user_action->action) {
        describe_action(&entry, user_action->action, overview, arena);
    } else {
        entry.verb = user_action->text ? "type" : "end-input";
        entry.text = user_action->text;
    }
    return entry;
}

static const UserAction *user_action_at(const GArray *user_actions, guint index)
{
    return index < user_actions->len ? &g_array_index(user_actions, UserAction, index) : NULL;
}

static UserScript *write_down(const Script *script, GError **error)
{
    const Recording *recording = script->navigator->recording;
    Moment start = shown(script);
    g_auto(Arena) scratch = {0};
    ScriptEntryList list = {0};
    for (guint typed = 0, acted = 0;
         typed < recording->typed->len || acted < recording->actions->len;) {
        const UserAction *input = user_action_at(recording->typed, typed),
                         *action = user_action_at(recording->actions, acted);
        gboolean input_is_first = !action || (input && moment_before(input->at, action->at));
        LIST_ADD(&scratch, list, describe(script, input_is_first ? input : action, &scratch));
        *(input_is_first ? &typed : &acted) += 1;
    }
    FOR_EACH_ITEM(entry, script->entries)
        if (!is_done(script, entry_index))
            LIST_ADD(&scratch, list, *entry);
    g_autoptr(UserScript) written = MESSAGE_NEW(UserScript, list);
    if (moment_equal(start, shown(script)))
        return g_steal_pointer(&written);
    script->navigator->recording->pausing = FALSE;
    g_autoptr(Overview) back = go_to(script, start, error);
    return back ? g_steal_pointer(&written) : NULL;
}

Message *script_serve(Script *script, const Request *request, GError **error)
{
    if (request->kind == REQUEST_SCRIPT)
        return write_down(script, error);
    if (request->kind == REQUEST_RUN_AGAIN)
        script->entries = (ScriptEntryList){0};
    gboolean sets_out = request->kind == REQUEST_BEGIN || request->kind == REQUEST_GO ||
                        request->kind == REQUEST_TRACE;
    if (sets_out && script->entries.count > 0 &&
        !(recording_await_start(script->navigator->recording, error) && go_ahead(script, error)))
        return NULL;
    return navigator_serve(script->navigator, request, error);
}
