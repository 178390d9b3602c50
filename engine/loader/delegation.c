#include "engine/loader/delegation.h"

#include "engine/loader/modules.h"
#include "engine/loader/visit.h"

enum {
    MAX_REQUESTS = 200,
    MAX_HOPS = 400,
};

static GSList *visits; /* of all threads, the latest first */
static GPtrArray *requests;

Visit *visit_innermost(void)
{
    for (const GSList *link = visits; link; link = link->next)
        if (((Visit *)link->data)->thread == machine.thread)
            return link->data;
    return NULL;
}

static void request_free(void *data)
{
    ClassRequest *request = data;
    g_array_unref(request->hops);
    g_free(request);
}

const GPtrArray *delegation_requests(void)
{
    if (!requests)
        requests = g_ptr_array_new_with_free_func(request_free);
    return requests;
}

static void keep_request(ClassRequest *request)
{
    for (guint i = 0; delegation_requests()->len >= MAX_REQUESTS && i < requests->len;) {
        if (((ClassRequest *)requests->pdata[i])->is_open)
            i++;
        else
            g_ptr_array_remove_index(requests, i);
    }
    g_ptr_array_add(requests, request);
}

Loader *loader_parent(const Loader *loader)
{
    const Object *object = heap_current(loader_object(loader));
    if (!object)
        return loader->object ? g_ptr_array_index(loader_table, loader->last_parent) : NULL;
    const Object *parent = heap_peek(REF_SLOT(object, "parent"));
    uint32_t id = parent ? FIELD(uint32_t, parent, "vm_loader") : 0;
    return g_ptr_array_index(loader_table, id);
}

char *url_to_text(const Object *url)
{
    const Object *protocol = heap_peek(REF_SLOT(url, "protocol"));
    const Object *file = heap_peek(REF_SLOT(url, "file"));
    if (!protocol || !file)
        return g_strdup("");
    g_autofree char *scheme = string_to_utf8(protocol, 32);
    g_autofree char *path = string_to_utf8(file, 4096);
    if (!g_str_equal(scheme, "file"))
        return g_strconcat(scheme, ":", path, NULL);
    g_autofree char *plain = g_uri_unescape_string(path, NULL);
    return g_utf8_make_valid(plain ? plain : path, -1);
}

static void deliver(const Visit *visit, const Hop *hop)
{
    const ClassRequest *request = visit->request;
    Event event = {
        .kind = hop->kind, .name = visit->name, .loader = visit->loader, .cause = hop->cause};
    g_autofree char *other = NULL;
    EventFact *fact = event.facts;
    *fact++ = (EventFact){FACT(request), .number = request->id};
    if (hop->kind == EVENT_LOADER_ASK && hop->from != hop->loader) {
        other = loader_label(g_ptr_array_index(loader_table, hop->from));
        *fact++ = (EventFact){FACT(from), .text = other};
        if (hop->place)
            *fact = (EventFact){FACT(module), .text = hop->place};
    } else if (hop->kind == EVENT_LOADER_ASK && request->needed_by) {
        other = name_with_dots(request->needed_by);
        *fact = (EventFact){FACT(needed_by), .text = other};
    } else if (hop->kind == EVENT_LOADER_CHECK || hop->place) {
        *fact++ = (EventFact){FACT(found), .number = hop->found};
        if (hop->place)
            *fact = (EventFact){FACT(place), .text = hop->place};
    } else if (hop->kind == EVENT_LOADER_MISS || hop->kind == EVENT_LOADER_ANSWER) {
        *fact++ = (EventFact){FACT(last), .number = visit->is_first};
        if (hop->found)
            *fact = (EventFact){FACT(definer), .text = request->definer};
    }
    event_deliver(&event);
}

/* The hop is on record before its event, so that a query at that event finds it. */
static void report(const Visit *visit, Hop hop)
{
    ClassRequest *request = visit->request;
    if (!request)
        return;
    bool is_wanted = event_count(hop.kind, 1);
    hop.loader = visit->loader->id;
    hop.from = hop.kind == EVENT_LOADER_ASK ? hop.from : hop.loader;
    hop.step = MAX(machine.steps, 1) - 1;
    hop.substep = events.count;
    if (request->hops->len < MAX_HOPS || hop.kind != EVENT_LOADER_SEARCH)
        g_array_append_val(request->hops, hop);
    if (is_wanted)
        deliver(visit, &hop);
}

/* Looks down the stack, through the library's frames, for what has led to a request. Returns
 * whether the program itself named the loader. */
static bool find_origin(ClassRequest *request, const Frame *skipped)
{
    bool is_direct = true;
    FOR_EACH_FRAME(frame, machine.thread) {
        const Class *owner = frame->method->owner;
        if (frame == skipped)
            continue;
        if (owner->is_user) {
            request->method = frame->method->id;
            request->pc = frame_pc(frame);
            break;
        }
        is_direct &= owner->name == SYMBOL("java/lang/Class") ||
                     owner->name == SYMBOL("java/lang/ClassLoader");
        if (request->needed_by)
            continue;
        if (owner->name == SYMBOL("sun/launcher/LauncherHelper") &&
            g_str_equal(request->cause, "forName"))
            request->cause = "main";
        if (owner->name == SYMBOL("java/util/ServiceLoader$LazyClassPathLookupIterator"))
            request->cause = "service";
    }
    return is_direct;
}

static bool is_context_loader(const Loader *loader)
{
    return machine.thread->object &&
           REF(machine.thread->object, "contextClassLoader") == loader_object(loader);
}

/* All that is asked of the program's loaders is followed. Of the JDK's own two, only what the
 * program asks by name, and what concerns classes that it has put on their paths. */
static bool is_followed(Loader *loader, const ClassRequest *request, const Visit *outer,
                        bool is_direct)
{
    if (!machine.booted || loader->kind == LOADER_INTERNAL || !request->cause[0])
        return false;
    if (loader->kind > LOADER_PLATFORM)
        return true;
    if (request->needed_by)
        return outer && outer->request &&
               !package_of_class_name(loader, request->needed_by)->module->name;
    bool by_name =
        g_str_equal(request->cause, "forName") || g_str_equal(request->cause, "loadClass");
    return is_direct && (by_name || !package_of_class_name(loader, request->name)->module->name);
}

static ClassRequest *start_request(const Visit *outer, Loader *loader, Symbol name,
                                   LoadReason reason, const Frame *skipped)
{
    static uint32_t count;
    ClassRequest request = {
        .name = name, .cause = reason.cause, .needed_by = reason.needed_by, .is_open = true};
    if (!is_followed(loader, &request, outer, machine.booted && find_origin(&request, skipped)))
        return NULL;
    if (g_str_equal(request.cause, "service") && is_context_loader(loader))
        request.cause = "context";
    request.id = ++count;
    request.depth = outer && outer->request ? outer->request->depth + 1 : 0;
    request.hops = g_array_new(FALSE, FALSE, sizeof(Hop));
    ClassRequest *kept = g_memdup2(&request, sizeof request);
    keep_request(kept);
    return kept;
}

static Hop delegating_hop(const Visit *outer, Loader *loader)
{
    Hop hop = {.kind = EVENT_LOADER_ASK, .from = outer->loader->id};
    if (outer->knows_module)
        hop.place = package_of_class_name(loader, outer->name)->module->name;
    hop.cause = hop.place ? "module" : loader_parent(outer->loader) == loader ? "parent" : "other";
    return hop;
}

void visit_begin(Loader *loader, Symbol name, LoadReason reason, const Frame *skipped)
{
    Visit *outer = visit_innermost();
    bool continues = outer && outer->name == name;
    if (continues && outer->loader == loader) {
        outer->calls++;
        return;
    }
    Visit *visit = g_new(Visit, 1);
    *visit = (Visit){.thread = machine.thread,
                     .loader = loader,
                     .name = name,
                     .request = continues ? outer->request
                                          : start_request(outer, loader, name, reason, skipped),
                     .calls = 1,
                     .is_first = !continues};
    visits = g_slist_prepend(visits, visit);
    if (continues)
        outer->has_delegated = true;
    if (visit->request)
        report(visit, continues ? delegating_hop(outer, loader)
                                : (Hop){.kind = EVENT_LOADER_ASK,
                                        .from = loader->id,
                                        .cause = visit->request->cause});
}

void delegation_ask(Loader *loader, Symbol name, LoadReason reason)
{
    visit_begin(loader, name, reason, NULL);
}

void delegation_check(bool found)
{
    report(visit_innermost(), (Hop){.kind = EVENT_LOADER_CHECK, .found = found});
}

void delegation_search(const char *cause, Symbol place, bool found)
{
    report(visit_innermost(),
           (Hop){.kind = EVENT_LOADER_SEARCH, .cause = cause, .place = place, .found = found});
}

void delegation_answer(const Class *class)
{
    Visit *visit = visit_innermost();
    if (--visit->calls > 0)
        return;
    ClassRequest *request = visit->request;
    if (request && class) {
        g_autofree char *definer = loader_label(class->loader);
        request->class = class->id;
        request->definer = symbol_of(definer);
    }
    if (request)
        request->is_open = !visit->is_first;
    report(visit, (Hop){.kind = class ? EVENT_LOADER_ANSWER : EVENT_LOADER_MISS, .found = class});
    visits = g_slist_remove(visits, visit);
    g_free(visit);
}
