#include "ui/pages/view.h"

typedef struct {
    GDestroyNotify clear;
    gpointer contents;
} Memory;

View *view_new(const ViewListener *listener, gpointer data)
{
    View *view = g_new0(View, 1);
    view->settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    view->breakpoints = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    view->listener = listener;
    view->listener_data = data;
    return view;
}

void view_reset(View *view)
{
    GVariant **records[] = {&view->overview, &view->answer,   &view->previous,
                            &view->code,     &view->timeline, &view->timeline_detail};
    for (guint i = 0; i < G_N_ELEMENTS(records); i++)
        record_replace(records[i], NULL);
    g_clear_pointer(&view->selection, g_free);
    g_hash_table_remove_all(view->settings);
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

void view_move(View *view, GVariant *request)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(request);
    if (view->listener)
        view->listener->move(view->listener_data, held);
}

const char *link_argument(const char *link, const char *prefix)
{
    return link && g_str_has_prefix(link, prefix) ? link + strlen(prefix) : NULL;
}

static GVariant *journey_of(const char *link)
{
    const char *argument = NULL;
    if (link_argument(link, "go:"))
        return request_go(link_argument(link, "go:"));
    if (link_argument(link, "next:"))
        return request_move_to_event(link_argument(link, "next:"), MOVE_FORWARD);
    if (link_argument(link, "previous:"))
        return request_move_to_event(link_argument(link, "previous:"), MOVE_BACK);
    argument = link_argument(link, "created:");
    if (argument)
        return request_go_to_creation(g_ascii_strtoll(argument, NULL, 10));
    argument = link_argument(link, "written:");
    if (argument && strchr(argument, '/'))
        return request_go_to_last_write(g_ascii_strtoll(argument, NULL, 10),
                                        strchr(argument, '/') + 1);
    return NULL;
}

void view_activate(View *view, const char *link)
{
    GVariant *journey = journey_of(link);
    const char *page = link_argument(link, "page:"), *flag = link_argument(link, "toggle:");
    const char *setting = link_argument(link, "set:");
    if (journey) {
        view_move(view, journey);
    } else if (page) {
        if (view->listener)
            view->listener->open_page(view->listener_data, page);
    } else if (flag) {
        view_set(view, flag, view_flag(view, flag) ? NULL : "1");
        view_changed(view);
    } else if (setting) {
        g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
        view_set(view, parts[0], parts[1]);
        view_changed(view);
    } else {
        view_select(view, g_strcmp0(link, view->selection) == 0 ? NULL : link);
        view_changed(view);
    }
}

static char *link_to_referent(GVariant *value)
{
    gint64 object = value ? value_reference(value) : 0;
    return object ? g_strdup_printf("object:%" G_GINT64_FORMAT, object) : NULL;
}

static char *link_to_local(const View *view, const char *name)
{
    g_autoptr(GVariant) thread = view_thread(view);
    FOR_EACH_ITEM(frame, thread, "frames")
        FOR_EACH_ITEM(local, frame, "locals")
            if (record_is(local, "name", name)) {
                g_autoptr(GVariant) value = record_get(local, "value");
                return link_to_referent(value);
            }
    return NULL;
}

static char *link_to_static(const View *view, const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *owner = g_strndup(path, dot ? dot - path : 0);
    FOR_EACH_ITEM(class, view->overview, "classes")
        if (dot && record_is(class, "name", owner)) {
            g_autoptr(GVariant) statics = record_get(class, "statics");
            g_autoptr(GVariant) value = record_get(statics, dot + 1);
            char *link = link_to_referent(value);
            return link ? link : g_strdup_printf("class:%s/%s", owner, dot + 1);
        }
    return NULL;
}

void view_select(View *view, const char *link)
{
    char *selection = g_strdup(link);
    g_free(view->selection);
    view->selection = selection;
}

static void apply_settings(View *view, const char *settings, bool undo)
{
    g_auto(GStrv) each = g_strsplit(settings, "&", -1);
    for (char **setting = each; *setting; setting++) {
        g_auto(GStrv) pair = g_strsplit(*setting, "=", 2);
        if (pair[0])
            view_set(view, pair[0], undo ? NULL : pair[1]);
    }
}

void view_stage(View *view, const char *wish)
{
    g_autofree char *link = g_strdup(wish ? wish : "");
    char *settings = link + strcspn(link, "?");
    if (*settings)
        *settings++ = '\0';
    apply_settings(view, view_get(view, "staged", ""), true);
    apply_settings(view, settings, false);
    view_set(view, "staged", settings);

    const char *local = link_argument(link, "local:"), *field = link_argument(link, "static:");
    g_autofree char *found = local   ? link_to_local(view, local)
                             : field ? link_to_static(view, field)
                                     : NULL;
    view_select(view, local || field || !*link ? found : link);
}

static bool refers_to(GVariant *value, gint64 object)
{
    return value && value_reference(value) == object;
}

char *view_portable_selection(const View *view)
{
    gint64 object = view_selected_object(view);
    if (!object) {
        bool is_portable = view->selection && !link_argument(view->selection, "frame:");
        return is_portable ? g_strndup(view->selection, strcspn(view->selection, "/")) : NULL;
    }
    g_autoptr(GVariant) frame = view_frame(view);
    FOR_EACH_ITEM(local, frame, "locals") {
        g_autoptr(GVariant) value = record_get(local, "value");
        if (refers_to(value, object))
            return g_strconcat("local:", record_string(local, "name", ""), NULL);
    }
    FOR_EACH_ITEM(class, view->overview, "classes")
        FOR_EACH_ENTRY(name, value, class, "statics")
            if (refers_to(value, object))
                return g_strconcat("static:", record_string(class, "name", ""), ".", name, NULL);
    return NULL;
}

bool view_is_selected(const View *view, const char *link)
{
    const char *rest = link ? link_argument(view->selection, link) : NULL;
    return rest && (*rest == '\0' || *rest == '/');
}

char *view_selected(const View *view, const char *prefix)
{
    const char *rest = link_argument(view->selection, prefix);
    return rest ? g_strndup(rest, strcspn(rest, "/")) : NULL;
}

gint64 view_selected_object(const View *view)
{
    const char *id = link_argument(view->selection, "object:");
    return id ? g_ascii_strtoll(id, NULL, 10) : 0;
}

GVariant *view_thread(const View *view)
{
    const char *name = link_argument(view->selection, "thread:");
    const char *frame = link_argument(view->selection, "frame:");
    FOR_EACH_ITEM(thread, view->overview, "threads")
        if ((name && record_is(thread, "name", name)) ||
            (frame && record_int(thread, "id", -1) == g_ascii_strtoll(frame, NULL, 10)))
            return g_variant_ref(thread);
    return item_with_id(view->overview, "threads", record_int(view->overview, "thread", -1));
}

char *frame_link(GVariant *thread, gsize index)
{
    gint64 depth = record_int(thread, "depth", (gint64)item_count(thread, "frames"));
    return g_strdup_printf("frame:%" G_GINT64_FORMAT ":%" G_GINT64_FORMAT,
                           record_int(thread, "id", 0), depth - 1 - (gint64)index);
}

static int compare_slots(gconstpointer a, gconstpointer b)
{
    return (int)(record_int(*(GVariant *const *)a, "slot", 0) -
                 record_int(*(GVariant *const *)b, "slot", 0));
}

GPtrArray *frame_slots(GVariant *frame)
{
    GPtrArray *slots = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    FOR_EACH_ITEM(local, frame, "locals")
        g_ptr_array_add(slots, g_variant_ref(local));
    FOR_EACH_ITEM(temporary, frame, "temporaries")
        g_ptr_array_add(slots, g_variant_ref(temporary));
    g_ptr_array_sort(slots, compare_slots);
    return slots;
}

GVariant *view_frame(const View *view)
{
    g_autoptr(GVariant) thread = view_thread(view);
    FOR_EACH_ITEM(frame, thread, "frames") {
        g_autofree char *link = frame_link(thread, frame_index);
        if (view_is_selected(view, link))
            return g_variant_ref(frame);
    }
    FOR_EACH_ITEM(frame, thread, "frames")
        if (!record_bool(frame, "native") &&
            (!record_bool(frame, "library") || view_flag(view, "library")))
            return g_variant_ref(frame);
    return NULL;
}

GVariant *view_overview_parameters(const View *view)
{
    RecordList unfolded = RECORD_LIST_INIT;
    GHashTableIter settings;
    gpointer key;
    g_hash_table_iter_init(&settings, view->settings);
    while (g_hash_table_iter_next(&settings, &key, NULL)) {
        const char *id = link_argument(key, "unfold.");
        if (id)
            record_list_add(&unfolded, g_variant_new_int64(g_ascii_strtoll(id, NULL, 10)));
    }
    Record parameters = RECORD_INIT;
    record_put_bool(&parameters, "library", view_flag(view, "library"));
    record_put_list(&parameters, "unfold", &unfolded);
    return record_end(&parameters);
}

GVariant *view_code_query(const View *view)
{
    g_autoptr(GVariant) frame = view_frame(view);
    if (!frame || record_bool(frame, "native"))
        return NULL;
    return request_query(
        "code", g_variant_new_parsed("{'method_id': <%x>}", record_int(frame, "method_id", 0)));
}

static void lines_clear(gpointer lines)
{
    g_strfreev(*(GStrv *)lines);
}

const char *const *view_source(View *view, GVariant *method)
{
    const char *class = record_string(method, "class", "");
    g_autofree char *key = g_strconcat("source.", class, NULL);
    GStrv *lines = view_memory(view, key, sizeof(GStrv), lines_clear);
    if (!*lines) {
        const SourceReader *reader = &view->sources;
        g_autofree char *text =
            reader->read && *class ? reader->read(class, record_string(method, "source", NULL),
                                                  reader->data)
                                   : NULL;
        *lines = g_strsplit(text ? text : "", "\n", -1);
    }
    return (const char *const *)*lines;
}

const char *view_source_line(View *view, GVariant *method, int line)
{
    const char *const *lines = view_source(view, method);
    return line >= 1 && (guint)line <= g_strv_length((GStrv)lines) ? lines[line - 1] : NULL;
}

static void read_timeline(GVariant **slot, Session *session, gint64 from, gint64 to)
{
    g_autoptr(GVariant) timeline =
        g_variant_take_ref(session_get_timeline(session, from, to, VIEW_TIMELINE_BINS));
    record_replace(slot, timeline);
}

void view_read_timeline(View *view, Session *session)
{
    /* The first reading tells how long the run is. */
    read_timeline(&view->timeline, session, 0, 1);
    gint64 begin = view_get_int(view, "begin", 0);
    gint64 end =
        MAX(record_int(view->timeline, "newest", 0), record_int(view->overview, "step", 0)) + 1;
    read_timeline(&view->timeline, session, 0, end);
    record_replace(&view->timeline_detail, NULL);
    if (view_get(view, "timeline.to", NULL))
        read_timeline(&view->timeline_detail, session, view_get_int(view, "timeline.from", 0),
                      view_get_int(view, "timeline.to", 0));
    else if (begin > 0 && begin <= record_int(view->overview, "step", 0) &&
             !view_flag(view, "timeline.whole"))
        read_timeline(&view->timeline_detail, session, begin, end);
}

Point view_scroll(const View *view, const char *viewport)
{
    g_autofree char *x = g_strconcat(viewport, ".x", NULL), *y = g_strconcat(viewport, ".y", NULL);
    return (Point){(double)view_get_int(view, x, 0), (double)view_get_int(view, y, 0)};
}

void view_set_scroll(View *view, const char *viewport, Point offset)
{
    g_autofree char *x = g_strconcat(viewport, ".x", NULL), *y = g_strconcat(viewport, ".y", NULL);
    view_set_int(view, x, (gint64)offset.x);
    view_set_int(view, y, (gint64)offset.y);
}

void view_end_viewport(View *view, Scene *scene, const char *reveal)
{
    const Viewport *open = &g_array_index(scene->viewports, Viewport, scene->viewports->len - 1);
    Point offset = view_scroll(view, open->id);
    const Shape *wanted = scene_find(scene, reveal);
    if (wanted) {
        const char *key = scene_format(scene, "%s.revealed", open->id);
        const char *occasion =
            scene_format(scene, "%s %" G_GINT64_FORMAT ".%" G_GINT64_FORMAT " %d", reveal,
                         record_int(view->overview, "step", 0),
                         record_int(view->overview, "substep", 0), (int)open->rect.height);
        if (g_strcmp0(view_get(view, key, NULL), occasion) != 0) {
            /* The shapes have not been scrolled yet. */
            Viewport scrolled = {.rect = open->rect, .offset = offset};
            scrolled.rect.x += offset.x;
            scrolled.rect.y += offset.y;
            offset = viewport_offset_to_show(&scrolled, wanted->rect);
        }
        view_set(view, key, occasion);
    }
    const Viewport *viewport = scene_end_viewport(scene, offset);
    view_set_scroll(view, viewport->id, viewport->offset);
}

static gboolean same_breakpoint(gconstpointer known, gconstpointer wanted)
{
    GVariant *first = (GVariant *)known, *second = (GVariant *)wanted;
    if (g_variant_n_children(first) - record_has(first, "hit") != g_variant_n_children(second))
        return FALSE;
    g_autoptr(GVariant) value = NULL;
    const char *key = NULL;
    for (gsize i = 0; next_item(second, i, &value, &key); i++) {
        g_autoptr(GVariant) other = record_get(first, key);
        if (!other || !g_variant_equal(value, other))
            return FALSE;
    }
    return TRUE;
}

bool view_has_breakpoint(const View *view, GVariant *breakpoint)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(breakpoint);
    return g_ptr_array_find_with_equal_func(view->breakpoints, held, same_breakpoint, NULL);
}

void view_toggle_breakpoint(View *view, GVariant *breakpoint)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(breakpoint);
    guint index;
    if (g_ptr_array_find_with_equal_func(view->breakpoints, held, same_breakpoint, &index))
        g_ptr_array_remove_index(view->breakpoints, index);
    else
        g_ptr_array_add(view->breakpoints, g_steal_pointer(&held));
    view_changed(view);
}
