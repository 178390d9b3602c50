#include "ui/view/view.h"

typedef struct {
    GDestroyNotify clear;
    gpointer contents;
} Memory;

View *view_new(const ViewListener *listener, gpointer data)
{
    View *view = g_new0(View, 1);
    view->settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    view->breakpoints = g_ptr_array_new_with_free_func(message_unref);
    view->listener = listener;
    view->listener_data = data;
    return view;
}

void view_reset(View *view)
{
    MESSAGE_REPLACE(&view->overview, NULL);
    MESSAGE_REPLACE(&view->answer, NULL);
    MESSAGE_REPLACE(&view->previous, NULL);
    MESSAGE_REPLACE(&view->code, NULL);
    MESSAGE_REPLACE(&view->statement, NULL);
    MESSAGE_REPLACE(&view->timeline, NULL);
    MESSAGE_REPLACE(&view->tool, NULL);
    g_clear_pointer(&view->selection, g_free);
    g_autofree char *tool = g_strdup(view_get(view, SETTING_TOOL, NULL));
    g_hash_table_remove_all(view->settings);
    view_set(view, SETTING_TOOL, tool);
    g_datalist_clear(&view->memory);
}

void view_free(View *view)
{
    view_reset(view);
    g_hash_table_unref(view->settings);
    g_ptr_array_unref(view->breakpoints);
    g_free(view);
}

const char *view_get(const View *view, const char *key, const char *fallback)
{
    const char *value = g_hash_table_lookup(view->settings, key);
    return value ? value : fallback;
}

gint64 view_get_int(const View *view, const char *key, gint64 fallback)
{
    const char *value = view_get(view, key, NULL);
    return value ? g_ascii_strtoll(value, NULL, 10) : fallback;
}

bool view_flag(const View *view, const char *key)
{
    return view_get_int(view, key, 0) != 0;
}

void view_set(View *view, const char *key, const char *value)
{
    if (value)
        g_hash_table_insert(view->settings, g_strdup(key), g_strdup(value));
    else
        g_hash_table_remove(view->settings, key);
}

void view_set_int(View *view, const char *key, gint64 value)
{
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, value);
    view_set(view, key, text);
}

void view_copy_settings(View *view, const View *other)
{
    GHashTableIter settings;
    g_hash_table_iter_init(&settings, other->settings);
    for (gpointer key, value; g_hash_table_iter_next(&settings, &key, &value);)
        view_set(view, key, value);
}

void view_changed(View *view)
{
    if (view->listener)
        view->listener->changed(view->listener_data);
}

static void memory_free(gpointer data)
{
    Memory *memory = data;
    if (memory->clear)
        memory->clear(memory->contents);
    g_free(memory->contents);
    g_free(memory);
}

gpointer view_memory(View *view, const char *key, gsize size, GDestroyNotify clear)
{
    Memory *memory = g_datalist_get_data(&view->memory, key);
    if (!memory) {
        memory = g_new(Memory, 1);
        *memory = (Memory){clear, g_malloc0(size)};
        g_datalist_set_data_full(&view->memory, key, memory, memory_free);
    }
    return memory->contents;
}

void view_move(View *view, Request *request)
{
    if (view->listener)
        view->listener->move(view->listener_data, request);
    else
        message_unref(request);
}

Moment view_moment(const View *view)
{
    return OR_EMPTY(Overview, view->overview)->at;
}

GraphParams view_graph_parameters(const View *view, gint64 most_objects, Arena *arena)
{
    enum {
        NEWEST_GARBAGE = 8
    };
    GraphParams parameters = {.for_picture = true,
                              .max_objects = most_objects,
                              .max_elements = PAGE_OF_ELEMENTS,
                              .max_text = PAGE_OF_CHARACTERS,
                              .max_garbage = NEWEST_GARBAGE,
                              .focus = view_selected_object(view),
                              .real_fields = view_flag(view, SETTING_REAL_FIELDS)};
    GHashTableIter settings;
    g_hash_table_iter_init(&settings, view->settings);
    for (gpointer key, value; g_hash_table_iter_next(&settings, &key, &value);) {
        const char *unfolded = link_argument(key, SETTING_UNFOLD),
                   *paged = link_argument(key, SETTING_FIRST);
        if (unfolded)
            LIST_ADD(arena, parameters.unfold, g_ascii_strtoll(unfolded, NULL, 10));
        if (paged)
            LIST_ADD(
                arena, parameters.pages,
                (ObjectPage){g_ascii_strtoll(paged, NULL, 10), g_ascii_strtoll(value, NULL, 10)});
    }
    return parameters;
}

OverviewParams view_overview_parameters(const View *view, gint64 most_objects, Arena *arena)
{
    return (OverviewParams){.library = view_flag(view, SETTING_LIBRARY),
                            .graph = view_graph_parameters(view, most_objects, arena)};
}

bool view_has_stepped(const View *view)
{
    return view->previous && view->overview->reason == REASON_STEP &&
           view->previous->step <= view->overview->step;
}

static void lines_clear(gpointer lines)
{
    g_strfreev(*(GStrv *)lines);
}

const char *const *view_source(View *view, const MethodRecord *method)
{
    const char *class = method->class;
    g_autofree char *key = g_strconcat("source.", class, NULL);
    GStrv *lines = view_memory(view, key, sizeof(GStrv), lines_clear);
    if (!*lines) {
        const SourceReader *reader = &view->sources;
        g_autofree char *text =
            reader->read && *class ? reader->read(class, method->source, reader->data) : NULL;
        *lines = g_strsplit(text ? text : "", "\n", -1);
    }
    return (const char *const *)*lines;
}

const char *view_source_line(View *view, const MethodRecord *method, int line)
{
    const char *const *lines = view_source(view, method);
    return line >= 1 && (guint)line <= g_strv_length((GStrv)lines) ? lines[line - 1] : NULL;
}

void view_read_timeline(View *view, Session *session)
{
    gint64 from = view_get_int(view, SETTING_TIMELINE_FROM, 0);
    gint64 to = view_get_int(view, SETTING_TIMELINE_TO, G_MAXINT64);
    g_autoptr(Timeline) timeline =
        view_flag(view, SETTING_TIMELINE_WHOLE)
            ? session_get_timeline(session, from, to, VIEW_TIMELINE_BINS)
            : session_get_folded_timeline(session, from, to, VIEW_TIMELINE_BINS);
    MESSAGE_REPLACE(&view->timeline, timeline);
}

static gboolean same_breakpoint(gconstpointer known, gconstpointer wanted)
{
    Breakpoint any_hit = *(const Breakpoint *)known;
    any_hit.hit = 0;
    any_hit.condition = NULL;
    return RECORDS_EQUAL(Breakpoint, &any_hit, wanted);
}

bool view_has_breakpoint(const View *view, Breakpoint breakpoint)
{
    return g_ptr_array_find_with_equal_func(view->breakpoints, &breakpoint, same_breakpoint, NULL);
}

void view_toggle_breakpoint(View *view, Breakpoint breakpoint)
{
    guint index;
    if (g_ptr_array_find_with_equal_func(view->breakpoints, &breakpoint, same_breakpoint, &index))
        g_ptr_array_remove_index(view->breakpoints, index);
    else
        g_ptr_array_add(view->breakpoints, MESSAGE_COPY(Breakpoint, &breakpoint));
    view_changed(view);
}
