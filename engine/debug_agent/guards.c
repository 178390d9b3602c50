#include "engine/debug_agent/guards.h"

#include "engine/evaluation/names.h"
#include "engine/evaluation/read_only.h"
#include "engine/evaluation/results.h"
#include "engine/inspect/values.h"

/* One guard at one bytecode. */
typedef struct {
    Symbol expression;
    uint32_t method_id, pc;
    bool is_out_of_scope;
    BoundExpression *bound; /* NULL until the session has compiled it */
} Site;

static AskSession ask_session;
static GHashTable *sites;

static guint hash_site(const void *key)
{
    const Site *site = key;
    return g_direct_hash(site->expression) + site->method_id * 31 + site->pc;
}

static gboolean sites_equal(const void *first, const void *second)
{
    const Site *a = first, *b = second;
    return a->expression == b->expression && a->method_id == b->method_id && a->pc == b->pc;
}

void guards_init(AskSession ask)
{
    ask_session = ask;
    sites = g_hash_table_new(hash_site, sites_equal);
}

static Site *site_at(Symbol expression, const Frame *frame)
{
    Site key = {.expression = expression, .method_id = frame->method->id, .pc = frame_pc(frame)};
    Site *site = g_hash_table_lookup(sites, &key);
    if (!site)
        g_hash_table_add(sites, site = g_memdup2(&key, sizeof key));
    return site;
}

/* `text` gets the value of a watch, and is NULL for a guard. */
static bool ask(Symbol expression, const Frame *frame, Site *site, char **text)
{
    GuardQuestion question = {
        .expression = expression, .is_watch = text != NULL, .frame.thread = machine.thread->id};
    FOR_EACH_FRAME(each, machine.thread)
        question.frame.depth += frame && each >= frame;
    g_autoptr(AgentCommand) command = ask_session(&question);
    const GuardVerdict *verdict = &command->verdict;
    if (site && !site->bound && verdict->code)
        site->bound =
            bound_expression_new(verdict->code, &(EvaluationScope){machine.thread, (Frame *)frame,
                                                                   frame->method->owner, false});
    if (site)
        site->is_out_of_scope = verdict->out_of_scope;
    if (text)
        *text = g_strdup(verdict->text);
    return verdict->holds;
}

static const Frame *innermost_frame(bool own)
{
    FOR_EACH_FRAME(frame, machine.thread)
        if (!own || frame->method->owner->is_user)
            return frame;
    return NULL;
}

bool guard_holds(Symbol expression, bool own_frame)
{
    const Frame *frame = innermost_frame(own_frame);
    Site *site = frame ? site_at(expression, frame) : NULL;
    if (site && site->is_out_of_scope)
        return false;
    TypedValue value;
    ReadOnlyOutcome outcome =
        site && site->bound ? read_only_evaluate(site->bound, frame, &value) : READ_ONLY_GAVE_UP;
    return outcome == READ_ONLY_GAVE_UP ? ask(expression, frame, site, NULL)
                                        : outcome == READ_ONLY_DONE && value.slot.i;
}

bool watch_evaluate(Symbol expression, char **text)
{
    Frame *frame = machine.thread->frame;
    Site *site = site_at(expression, frame);
    TypedValue value;
    ReadOnlyOutcome outcome = READ_ONLY_GAVE_UP;
    *text = NULL;
    if (site->is_out_of_scope)
        return false;
    if (site->bound)
        outcome = read_only_evaluate(site->bound, frame, &value);
    else if (names_evaluate(
                 &(EvaluationScope){machine.thread, frame, .class = frame->method->owner},
                 expression, &value))
        outcome = READ_ONLY_DONE;

    inspect_forget_mentions();
    if (outcome == READ_ONLY_DONE && !result_needs_to_string(value))
        *text = g_strdup(result_describe(value).text);
    else if (outcome != READ_ONLY_THROWS)
        ask(expression, frame, site, text);
    inspect_forget_objects();
    return !site->is_out_of_scope;
}
