#include "ui/pages/graph/model.h"

enum {
    MOST_NODES = 200000
};

static void history_clear(gpointer data)
{
    LayoutHistory *history = data;
    g_clear_pointer(&history->nodes, g_hash_table_unref);
    g_clear_pointer(&history->families, g_hash_table_unref);
    *history = (LayoutHistory){0};
}

LayoutHistory *history_of(View *view, const char *id)
{
    LayoutHistory *history = view_memory(view, id, sizeof(LayoutHistory), history_clear);
    if (!history->nodes) {
        history->nodes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
        history->families = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    }
    if (g_hash_table_size(history->nodes) > MOST_NODES)
        g_hash_table_remove_all(history->nodes);
    return history;
}

void graph_forget(View *view, const char *id)
{
    history_clear(history_of(view, id));
    view_remember_viewport(view, &(Viewport){.id = id, .zoom = 1});
}

NodeHistory *history_add(LayoutHistory *history, gint64 id)
{
    NodeHistory *entry = g_hash_table_lookup(history->nodes, &id);
    if (!entry) {
        entry = g_new0(NodeHistory, 1);
        entry->id = id;
        g_hash_table_add(history->nodes, entry);
    }
    return entry;
}

NodeHistory history_find(const LayoutHistory *history, gint64 id)
{
    const NodeHistory *entry = g_hash_table_lookup(history->nodes, &id);
    return entry ? *entry : (NodeHistory){0};
}
