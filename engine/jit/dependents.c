#include "engine/jit/dependents.h"

#include "engine/jit/compiler.h"

/* The links in these are the code's own, and its scopes'. */
static GQueue *queue_of(const Method *method)
{
    static GArray *by_id; /* of which no method has 0 */
    if (!by_id)
        by_id = g_array_new(false, true, sizeof(GQueue));
    uint32_t id = method ? method->id : 0;
    if (id >= by_id->len)
        g_array_set_size(by_id, id + 1);
    return &g_array_index(by_id, GQueue, id);
}

void dependents_add(MachineCode *code)
{
    code->link.data = code;
    g_queue_push_tail_link(queue_of(NULL), &code->link);
    const GPtrArray *scopes = code->dependencies->scopes;
    for (guint i = 0; i < scopes->len; i++) {
        Scope *scope = scopes->pdata[i];
        GQueue *queue = queue_of(scope->method);
        if (queue->tail && queue->tail->data == code)
            continue;
        scope->link.data = code;
        g_queue_push_tail_link(queue, &scope->link);
    }
}

void dependents_remove(MachineCode *code)
{
    if (!g_steal_pointer(&code->link.data))
        return;
    g_queue_unlink(queue_of(NULL), &code->link);
    const GPtrArray *scopes = code->dependencies->scopes;
    for (guint i = 0; i < scopes->len; i++) {
        Scope *scope = scopes->pdata[i];
        if (scope->link.data)
            g_queue_unlink(queue_of(scope->method), &scope->link);
    }
}

const GList *dependents_of(const Method *method)
{
    return queue_of(method)->head;
}
