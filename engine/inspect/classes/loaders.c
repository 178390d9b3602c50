/* The topic "loaders": the tree of loaders, and one request's way through it. */
#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/inspect/class_counts.h"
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
    if (stop_context.event && stop_context.event->kind == EVENT_CLASS_UNLOAD)
        return NULL;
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

static void put_request(LoadRequest *record, const ClassRequest *request)
{
    const Hop *first = &g_array_index(request->hops, Hop, 0);
    record->id = request->id;
    record->class = reply_keep(name_with_dots(request->name));
    record->depth = request->depth;
    record->open = request->is_open;
    record->definer = request->definer;
    record->at = (Moment){(gint64)first->step, (gint64)first->substep};
}

static HopRecord hop_record(const Hop *hop)
{
    HopRecord record = {0};
    record.kind = hop->kind;
    record.loader = hop->loader;
    record.from = hop->from;
    record.cause = hop->cause;
    record.place = hop->place;
    record.found = hop->found;
    record.at = (Moment){(gint64)hop->step, (gint64)hop->substep};
    return record;
}

static RequestDetails request_record(const ClassRequest *request)
{
    RequestDetails record = {0};
    put_request(&record.request, request);
    record.cause = request->cause;
    if (request->needed_by)
        record.needed_by = reply_keep(name_with_dots(request->needed_by));
    const Method *method = method_table[request->method];
    if (method && method->info->code) {
        RequestOrigin origin = {0};
        origin.running = inspect_method(method);
        origin.pc = request->pc;
        origin.line = method_line(method, request->pc);
        origin.opcode = opcode_info[method->info->code[request->pc]].name;
        record.origin = REPLY_COPY(origin);
    }
    for (guint i = 0; i < request->hops->len; i++)
        REPLY_ADD(record.hops, hop_record(&g_array_index(request->hops, Hop, i)));
    return record;
}

static void put_requests(LoadersReply *reply)
{
    const GPtrArray *requests = delegation_requests();
    for (guint i = MAX(requests->len, MAX_REQUESTS) - MAX_REQUESTS; i < requests->len; i++) {
        LoadRequest record = {0};
        put_request(&record, requests->pdata[i]);
        REPLY_ADD(reply->requests, record);
    }
}

/* The JDK's loaders and URLClassLoader keep their path alike. Others' paths are their own secret.
 */
static void put_path(LoaderDetails *record, const Loader *loader)
{
    for (const char *const *entry = bootstrap_path(); loader->id == 0 && *entry; entry++)
        REPLY_ADD(record->path, *entry);

    static const char *const way[] = {"ucp", "path"};
    Object *list = heap_current(loader_object(loader));
    for (size_t i = 0; list && i < G_N_ELEMENTS(way); i++)
        list = inspect_field(list, way[i]);
    bool is_list = list && object_class(list)->name == SYMBOL("java/util/ArrayList");
    const Object *urls = is_list ? inspect_field(list, "elementData") : NULL;
    for (int32_t i = 0; urls && i < MIN(urls->length, MAX_PATH_ENTRIES); i++) {
        const Object *url = heap_peek(element_slot(urls, i));
        if (url && object_class(url)->name == SYMBOL("java/net/URL"))
            REPLY_ADD(record->path, reply_keep(url_to_text(url)));
    }
}

/* The JDK has written it, but at the program's wish, so it is not folded here. */
static void name_proxy(LoaderRecord *record, const Class *proxy)
{
    if (!proxy || record->class_count > (gint64)record->classes.count)
        return;
    REPLY_ADD(record->classes, reply_keep(inspect_class_name(proxy)));
    record->class_count++;
    record->library_count--;
}

static LoaderDetails loader_record(const Loader *loader)
{
    LoaderDetails record = {0};
    inspect_put_loader(&record.loader, loader, MAX_NAMES);
    name_proxy(&record.loader, class_counts_of(loader)->proxy);
    put_path(&record, loader);
    record.dead = loader_is_dead(loader);
    Object *thread = heap_current(machine.thread->object);
    record.context =
        thread && loader_object(loader) &&
        inspect_field(thread, "contextClassLoader") == heap_current(loader_object(loader));
    return record;
}

static int compare_ids(const void *a, const void *b)
{
    return (int)(*(Loader *const *)a)->id - (int)(*(Loader *const *)b)->id;
}

/* Those that the request meets are always there, and then the built-in ones and the newest. */
static void put_loaders(LoadersReply *reply, const ClassRequest *request, const Class *class)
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
    for (guint i = 0; i < shown->len; i++)
        REPLY_ADD(reply->loaders, loader_record(shown->pdata[i]));
    reply->loaders_omitted = (gint64)MAX(total, shown->len) - shown->len;
}

LoadersReply inspect_loaders(const ClassChoice *params)
{
    Class *selected = class_selected(params);
    const ClassRequest *request = request_to_show(selected);
    Class *class = class_of_event();
    if (!class)
        class = request ? class_table[request->class] : selected;

    LoadersReply reply = {0};
    put_loaders(&reply, request, class);
    if (request)
        reply.request = REPLY_COPY(request_record(request));
    if (class && class->file)
        reply.class = REPLY_COPY(class_summary(class));
    put_requests(&reply);
    return reply;
}
