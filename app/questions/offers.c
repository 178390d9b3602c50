#include "app/questions/offers.h"

#include "app/questions/vocabulary.h"

enum {
    MOST_MEMBERS = 12, /* offered of one object or class */
};

G_GNUC_PRINTF(2, 3) static void offer(GPtrArray *offers, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *subject = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (subject_is_valid(subject) && !subject_is_claim(subject) &&
        !g_ptr_array_find_with_equal_func(offers, subject, g_str_equal, NULL))
        g_ptr_array_add(offers, g_steal_pointer(&subject));
}

/* A breadth-first search from the variables, which gives each object its shortest subject. */
typedef struct {
    GHashTable *subjects; /* by id */
    GQueue waiting;       /* of ids */
} Search;

static void reach(Search *search, Value value, char *subject)
{
    gpointer id = GSIZE_TO_POINTER(value_reference(value));
    if (!id || g_hash_table_contains(search->subjects, id)) {
        g_free(subject);
        return;
    }
    g_hash_table_insert(search->subjects, id, subject);
    g_queue_push_tail(&search->waiting, id);
}

static const char *path_of(const char *subject)
{
    return strchr(subject, '.') + 1;
}

static void reach_members(Search *search, const ObjectRecord *object, const char *path)
{
    FOR_EACH_ITEM(field, object->fields)
        reach(search, field->value, g_strdup_printf("field.%s.%s", path, field->name));
    FOR_EACH_ITEM(element, object->elements)
        reach(search, *element,
              g_strdup_printf("field.%s[%d]", path, (int)(object->first + element_index)));
}

/* NULL if no variable leads to the object through what is on screen. */
static char *subject_of_object(const View *view, gint64 wanted)
{
    g_autoptr(GHashTable) subjects = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Search search = {subjects, G_QUEUE_INIT};
    FOR_EACH_ITEM(frame, OR_EMPTY(ThreadRecord, view_thread(view))->frames)
        FOR_EACH_ITEM(local, frame->locals)
            reach(&search, local->value, g_strconcat("local.", local->name, NULL));
    FOR_EACH_ITEM(class, view->overview->classes)
        FOR_EACH_ITEM(field, class->statics)
            reach(&search, field->value, g_strdup_printf("static.%s.%s", class->name, field->name));
    for (gpointer id; (id = g_queue_pop_head(&search.waiting));) {
        const ObjectRecord *object = LIST_WITH_ID(view->overview->heap.objects, (gint64)id);
        if (object)
            reach_members(&search, object, path_of(g_hash_table_lookup(subjects, id)));
    }
    return g_strdup(g_hash_table_lookup(subjects, GSIZE_TO_POINTER(wanted)));
}

/* The field or index in a selection such as "object:7/next"; or NULL. */
static const char *selected_member(const View *view)
{
    const char *slash = strchr(view->selection, '/');
    return slash ? slash + 1 : NULL;
}

static void offer_object(GPtrArray *offers, const View *view, gint64 id)
{
    g_autofree char *subject = subject_of_object(view, id);
    if (!subject)
        return;
    const ObjectRecord *object =
        OR_EMPTY(ObjectRecord, LIST_WITH_ID(view->overview->heap.objects, id));
    const char *path = path_of(subject), *member = selected_member(view);
    if (member && g_ascii_isdigit(*member))
        offer(offers, "field.%s[%s]", path, member);
    else if (member && value_named(object->fields, member).kind)
        offer(offers, "field.%s.%s", path, member);
    if (object->shape != OBJECT_SHAPE_OBJECT)
        offer(offers, "%s", subject);
    FOR_EACH_ITEM(field, object->fields)
        if (field_index < MOST_MEMBERS)
            offer(offers, "field.%s.%s", path, field->name);
    if (object->has_length)
        offer(offers, "object.%s.length", path);
    offer(offers, "object.%s.space", path);
    offer(offers, "object.%s.age", path);
    offer(offers, "object.%s.size", path);
    offer(offers, "object.%s.class", path);
    offer(offers, "header.%s.lock", path);
    if (object->class && !object->library)
        offer(offers, "count.%s", object->class);
}

static void offer_statics(GPtrArray *offers, const View *view, const char *name)
{
    FOR_EACH_ITEM(class, view->overview->classes)
        FOR_EACH_ITEM(field, class->statics)
            if (text_is(name, class->name) && field_index < MOST_MEMBERS && *field->name != '$')
                offer(offers, "static.%s.%s", name, field->name);
}

static void offer_class(GPtrArray *offers, const char *name)
{
    offer(offers, "loader.%s", name);
    offer(offers, "class.%s", name);
}

/* A local's row is selected as "frame:THREAD:DEPTH/local:SLOT". */
static void offer_local(GPtrArray *offers, const View *view)
{
    const char *slot = link_argument(selected_member(view), LINK_LOCAL);
    FOR_EACH_ITEM(local, OR_EMPTY(FrameRecord, view_frame(view))->locals)
        if (slot && local->slot == g_ascii_strtoll(slot, NULL, 10))
            offer(offers, "local.%s", local->name);
}

static void offer_selection(GPtrArray *offers, const View *view)
{
    g_autofree char *class = view_selected(view, LINK_CLASS);
    g_autofree char *thread = view_selected(view, LINK_THREAD);
    if (view_selected_object(view))
        offer_object(offers, view, view_selected_object(view));
    if (link_argument(view->selection, LINK_FRAME))
        offer_local(offers, view);
    if (thread)
        offer(offers, "state.%s", thread);
    if (!class)
        return;
    if (selected_member(view))
        offer(offers, "static.%s.%s", class, selected_member(view));
    offer_class(offers, class);
    offer_statics(offers, view, class);
    offer(offers, "count.%s", class);
    offer(offers, "garbage.%s", class);
}

/* Variables that have no value yet, and classes that may not be loaded yet. */
static void offer_code_ahead(GPtrArray *offers, const View *view, const FrameRecord *frame)
{
    guint limit = offers->len + MOST_MEMBERS;
    FOR_EACH_ITEM(instruction, OR_EMPTY(CodeReply, view->code)->instructions) {
        if (instruction->pc < frame->pc || offers->len >= limit)
            continue;
        if (g_str_has_prefix(instruction->opcode + 1, "store"))
            offer(offers, "local.%s", instruction->comment);
        g_autofree char *class = g_strdup(link_argument(instruction->comment, "class "));
        if (class && g_str_equal(instruction->opcode, "new") && !g_str_has_prefix(class, "java/"))
            offer_class(offers, g_strdelimit(class, "/", '.'));
    }
}

GPtrArray *offers_list(const View *view)
{
    static const char *const always[] = {"operands", "printed", "line",  "next",
                                         "method",   "depth",   "thread"};
    GPtrArray *offers = g_ptr_array_new_with_free_func(g_free);
    if (!view->overview)
        return offers;
    offer_selection(offers, view);
    const EventRecord *event = view->overview->event;
    if (event && event->class && event->loader)
        offer_class(offers, event->class);
    const FrameRecord *frame = OR_EMPTY(FrameRecord, view_frame(view));
    FOR_EACH_ITEM(local, frame->locals)
        if (!g_str_equal(local->name, "this"))
            offer(offers, "local.%s", local->name);
    offer_code_ahead(offers, view, frame);
    offer_statics(offers, view, frame->class);
    for (gsize i = 0; i < G_N_ELEMENTS(always); i++)
        offer(offers, "%s", always[i]);
    return offers;
}

char *offers_suggest_choices(const View *view, const char *subject)
{
    const Overview *overview = OR_EMPTY(Overview, view->overview);
    switch (vocabulary_of(subject)) {
    case VOCABULARY_LOADER:
        return g_strdup("bootstrap; platform; app");
    case VOCABULARY_SPACE:
        FOR_EACH_ITEM(space, overview->heap.spaces)
            if (g_str_equal(space->name, "eden"))
                return g_strdup("eden; survivor; old");
        return NULL;
    case VOCABULARY_CLASS_STATE:
        return g_strdup("absent; loaded; initialised");
    case VOCABULARY_THREAD_STATE:
        return g_strdup("RUNNABLE; BLOCKED; WAITING; TIMED_WAITING");
    default:
        return NULL;
    }
}
