/* The sentence for an access: which edge made another thread's write visible, or that none did. */
#include "ui/pages/threads/memory/areas.h"
#include "ui/words/names.h"
#include "ui/words/template.h"

typedef struct {
    const LatestAccess *access;
    const SharedVariable *variable;
} Subject;

const char *access_place(Scene *scene, const AccessRecord *access)
{
    if (access->line > 0 && !access->library)
        return scene_format(scene, _("line %d"), (int)access->line);
    return scene_format(scene, "%s.%s", class_title(access->class ?: ""), access->method ?: "");
}

static bool is_own_call(const AccessRecord *access)
{
    return access->call && !access->library;
}

static const char *edge_template(const OrderingEdge *edge)
{
    switch (edge->kind) {
    case ORDERING_START:
        return _("{from} started {to}");
    case ORDERING_END:
        return _("{to} has seen {from} end");
    case ORDERING_INITIALISATION:
        return _("{from} initialised a class, which {to} then used");
    case ORDERING_COLLECTION:
        return _("a garbage collection came in between");
    default:
        break;
    }
    if (is_own_call(&edge->from) && is_own_call(&edge->to))
        return _("{from} called {from_call}(), and {to} then got past {to_call}()");
    if (edge->kind == ORDERING_MONITOR)
        return _("{from} unlocked a monitor, which {to} then locked");
    if (is_own_call(&edge->from))
        return _("{from} called {from_call}(), and {to} then took over from there");
    if (is_own_call(&edge->to))
        return _("{to} got past {to_call}() only after {from} had handed over");
    return _("{from} wrote a volatile variable, which {to} then read");
}

static char *fill_gap(const char *gap, gconstpointer data)
{
    const Subject *subject = data;
    const LatestAccess *access = subject->access;
    const OrderingEdge *edge = OR_EMPTY(OrderingEdge, access->edge);
    const char *const texts[][2] = {
        {"thread", access->thread},
        {"variable", subject->variable->field ?: subject->variable->name},
        {"other", OR_EMPTY(AccessRecord, access->other)->thread},
        {"from", edge->from.thread},
        {"to", edge->to.thread},
        {"from_call", edge->from.call},
        {"to_call", edge->to.call},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (g_str_equal(gap, texts[i][0]))
            return g_strdup(texts[i][1]);
    if (g_str_equal(gap, "edge"))
        return fill_template(edge_template(edge), fill_gap, data);
    return value_title(g_str_equal(gap, "newest") ? subject->variable->value : access->value);
}

static const char *template_for(const LatestAccess *access, const SharedVariable *variable)
{
    bool is_race = access->order == ACCESS_ORDER_RACE;
    if (access->writes && !is_race)
        return NULL;
    if (access->writes)
        return access->other->writes
                   ? _("{thread} wrote {value} to {variable}. {other} has written it too, and "
                       "nothing orders the two writes: a data race.")
                   : _("{thread} wrote {value} to {variable}. {other} has read it, and nothing "
                       "orders that read before this write: a data race.");
    if (access->is_stale)
        return _("{thread} read {value} from {variable}. {other} has written {newest}, but nothing "
                 "orders that write before this read, so {thread} need not see it.");
    if (is_race)
        return _("{thread} read {value} from {variable}, as {other} wrote it. But nothing orders "
                 "that write before this read, so an older value would be allowed too.");
    if (access->order == ACCESS_ORDER_FROZEN)
        return _("{thread} read {value} from {variable}. It came here through a final field, so it "
                 "sees what {other} wrote before the constructor ended.");
    if (variable->is_volatile)
        return _("{thread} read {value} from {variable}. That is volatile, so the write by {other} "
                 "happens before this read, and so does all that {other} did earlier.");
    return access->edge ? _("{thread} read {value} from {variable}. The write by {other} happens "
                            "before this read: {edge}.")
                        : _("{thread} read {value} from {variable}. The write by {other} happens "
                            "before this read.");
}

char *explain_memory_access(const View *view)
{
    const LatestAccess *access = access_just_made(view);
    if (access && !view->steps_by_line && access->step != view->overview->step)
        return NULL;
    const SharedVariable *variable =
        access ? LIST_AT(memory_reply(view)->variables, access->variable) : NULL;
    const char *template = variable && access->other ? template_for(access, variable) : NULL;
    return template ? fill_template(template, fill_gap, &(Subject){access, variable}) : NULL;
}
