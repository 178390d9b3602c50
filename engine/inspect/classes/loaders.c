/* The topic "loaders": the tree of loaders, and one request's way through it. */
#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/inspect/classes/classes.h"
#include "engine/inspect/loader_tree.h"
#include "engine/inspect/topics.h"
#include "engine/loader/bootstrap.h"
#include "engine/loader/delegation.h"

enum {
    MAX_LOADERS = 12,
    MAX_NAMES = 12,
    MAX_PATH_ENTRIES = 500,
    MAX_REQUESTS = 100,
};

static Loader *loader_with_id(uint32_t id)
{
    return g_ptr_array_index(loader_table, id);
}

static bool is_busy(const ClassRequest *request)
{
    const Event *event = stop_context.event;
    return event && event->kind <= EVENT_LOADER_ANSWER && event->facts[0].number == request->id;
}

/* The higher, the more reason to show it. Of equals, the latest wins. */
static int interest_of(const ClassRequest *request, const Class *busy, const Class *selected)
{
    if (is_busy(request))
        return 6;
    if (busy && request->is_open && request->name == busy->name)
        return 5;
    /* Of the requests that one class has answered, the one that made it. */
    const Class *class = busy ? busy : selected;
    if (class && request->class == class->id)
        return request->has_defined ? 4 : 3;
    if (class)
        return 0;
    bool is_news = request->depth == 0 && (request->has_defined || !request->class);
    return request->is_open ? 3 : is_news ? 2 : 1;
}

static const ClassRequest *request_to_show(const Class *selected)
{
    const GPtrArray *requests = delegation_requests();
    const ClassRequest *best = NULL;
    int most = 1;
    for (guint i = 0; i < requests->len; i++) {
        int interest = interest_of(requests->pdata[i], class_of_event(), selected);
        if (interest >= most) {
            most = interest;
            best = requests->pdata[i];
        }
    }
    return best;
}

static void put_request(Record *record, const ClassRequest *request)
{
    const Hop *first = &g_array_index(request->hops, Hop, 0);
    record_put_int(record, "id", request->id);
    record_take_string(record, "class", name_with_dots(request->name));
    record_put_int(record, "depth", request->depth);
    record_put_bool(record, "open", request->is_open);
    record_put_string(record, "definer", request->definer);
    record_put_moment(record, (Moment){(gint64)first->step, (gint64)first->substep});
}

static GVariant *hop_record(const Hop *hop)
{
    Record record = RECORD_INIT;
    record_put_string(&record, "kind", event_kind_name(hop->kind));
    record_put_int(&record, "loader", hop->loader);
    record_put_int(&record, "from", hop->from);
    record_put_string(&record, "cause", hop->cause);
    record_put_string(&record, "place", hop->place);
    record_put_bool(&record, "found", hop->found);
    record_put_moment(&record, (Moment){(gint64)hop->step, (gint64)hop->substep});
    return record_end(&record);
}

static GVariant *request_record(const ClassRequest *request)
{
    Record record = RECORD_INIT;
    put_request(&record, request);
    record_put_string(&record, "cause", request->cause);
    if (request->needed_by)
        record_take_string(&record, "needed_by", name_with_dots(request->needed_by));
    const Method *method = method_table[request->method];
    if (method && method->info->code) {
        Record origin = RECORD_INIT;
        inspect_put_method(&origin, method);
        record_put_int(&origin, "pc", request->pc);
        record_put_int(&origin, "line", method_line(method, request->pc));
        record_put_string(&origin, "opcode", opcode_info[method->info->code[request->pc]].name);
        record_put(&record, "origin", record_end(&origin));
    }
    RecordList hops = RECORD_LIST_INIT;
    for (guint i = 0; i < request->hops->len; i++)
        record_list_add(&hops, hop_record(&g_array_index(request->hops, Hop, i)));
    record_put_list(&record, "hops", &hops);
    return record_end(&record);
}

static void put_requests(Record *reply)
{
    const GPtrArray *requests = delegation_requests();
    RecordList list = RECORD_LIST_INIT;
    for (guint i = MAX(requests->len, MAX_REQUESTS) - MAX_REQUESTS; i < requests->len; i++) {
        Record record = RECORD_INIT;
        put_request(&record, requests->pdata[i]);
        record_list_add(&list, record_end(&record));
    }
    record_put_list(reply, "requests", &list);
}

/* The JDK's loaders and URLClassLoader keep their path alike. Others' paths are their own secret.
 */
static void put_path(Record *record, const Loader *loader)
{
    RecordList path = RECORD_LIST_INIT;
    for (const char *const *entry = bootstrap_path(); loader->id == 0 && *entry; entry++)
        record_list_add(&path, record_text(g_strdup(*entry)));

    static const char *const way[] = {"ucp", "path"};
    Object *list = heap_current(loader_object(loader));
    for (size_t i = 0; list && i < G_N_ELEMENTS(way); i++)
        list = inspect_field(list, way[i]);
    bool is_list = list && object_class(list)->name == SYMBOL("java/util/ArrayList");
    const Object *urls = is_list ? inspect_field(list, "elementData") : NULL;
    for (int32_t i = 0; urls && i < MIN(urls->length, MAX_PATH_ENTRIES); i++) {
        const Object *url = heap_current(ELEMENTS(Object *, urls)[i]);
        if (url && object_class(url)->name == SYMBOL("java/net/URL"))
            record_list_add(&path, record_text(url_to_text(url)));
    }
    record_put_list(record, "path", &path);
}

static GVariant *loader_record(const Loader *loader)
{
    Record record = RECORD_INIT;
    inspect_put_loader(&record, loader, MAX_NAMES);
    put_path(&record, loader);
    Object *thread = heap_current(machine.thread->object);
    record_put_bool(&record, "context",
                    thread && loader->object &&
                        inspect_field(thread, "contextClassLoader") ==
                            heap_current(loader_object(loader)));
    return record_end(&record);
}

static int compare_ids(const void *a, const void *b)
{
    return (int)(*(Loader *const *)a)->id - (int)(*(Loader *const *)b)->id;
}

/* Those that the request meets are always there, and then the built-in ones and the newest. */
static void put_loaders(Record *reply, const ClassRequest *request, const Class *class)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    guint total = 0;
    for (guint id = 0; id < loader_table->len; id++) {
        const Loader *loader = loader_with_id(id);
        total += loader && loader->kind != LOADER_INTERNAL;
        if (loader && loader->kind <= LOADER_APP)
            inspect_add_after_parents(shown, loader);
    }
    for (guint i = 0; request && i < request->hops->len; i++)
        inspect_add_after_parents(shown,
                                  loader_with_id(g_array_index(request->hops, Hop, i).loader));
    inspect_add_after_parents(shown, class ? class->loader : NULL);
    for (guint id = loader_table->len; id-- > 0 && shown->len < MAX_LOADERS;)
        if (loader_with_id(id) && loader_with_id(id)->kind == LOADER_CUSTOM)
            inspect_add_after_parents(shown, loader_with_id(id));

    g_ptr_array_sort(shown, compare_ids);
    RecordList list = RECORD_LIST_INIT;
    for (guint i = 0; i < shown->len; i++)
        record_list_add(&list, loader_record(shown->pdata[i]));
    record_put_list(reply, "loaders", &list);
    record_put_int(reply, "loaders_omitted", (gint64)MAX(total, shown->len) - shown->len);
}

GVariant *inspect_loaders(GVariant *params)
{
    Class *selected = class_selected(params);
    const ClassRequest *request = request_to_show(selected);
    Class *class = class_of_event();
    if (!class)
        class = request ? class_table[request->class] : selected;

    Record reply = RECORD_INIT;
    put_loaders(&reply, request, class);
    if (request)
        record_put(&reply, "request", request_record(request));
    if (class && class->file)
        record_put(&reply, "class", class_summary(class));
    put_requests(&reply);
    return record_end(&reply);
}
