#include "engine/inspect/events.h"

#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/inspect/frames.h"
#include "engine/interpreter/interpreter.h"
#include "engine/model/text.h"
#include "engine/natives/null_pointer.h"
#include "engine/thread/locks.h"
#include "engine/thread/scheduler.h"

static bool names_a_class(const Event *event)
{
    return event->name && event->kind <= EVENT_CLASS_UNLOAD;
}

/* NULL if it is about no class. */
static char *class_concerned(const Event *event)
{
    if (names_a_class(event))
        return name_with_dots(event->name);
    if (event->class)
        return inspect_class_name(event->class);
    if (heap_current(event->object))
        return inspect_class_name(object_class(heap_current(event->object)));
    return event->method ? inspect_class_name(event->method->owner) : NULL;
}

char *inspect_event_subject(const Event *event)
{
    char *class = class_concerned(event);
    if (class)
        return class;
    if (event->name)
        return g_strdup(event->name);
    return event->thread ? inspect_thread_name(event->thread)
                         : g_strdup(event->cause ? event->cause : "");
}

static void put_cycle(Record *record, const Thread *first)
{
    RecordList names = RECORD_LIST_INIT;
    const Thread *thread = first;
    do {
        record_list_add(&names, g_variant_new_take_string(inspect_thread_name(thread)));
        thread = thread_obstacle(thread).holder;
    } while (thread != first);
    record_put_list(record, "threads", &names);
}

static char *message_of(const Object *exception)
{
    enum {
        MAX_MESSAGE = 500
    };
    const Object *message = inspect_field(exception, "detailMessage");
    if (message)
        return string_to_utf8(message, MAX_MESSAGE);
    /* This one has no message, and only its cause says what went wrong. */
    const Object *cause =
        object_class(exception)->name == SYMBOL("java/lang/ExceptionInInitializerError")
            ? inspect_field(exception, "cause")
            : NULL;
    message = cause ? inspect_field(cause, "detailMessage") : NULL;
    if (message)
        return string_to_utf8(message, MAX_MESSAGE);
    bool is_null_pointer =
        object_class(exception)->name == SYMBOL("java/lang/NullPointerException");
    return is_null_pointer ? null_pointer_message(exception) : NULL;
}

GVariant *inspect_event(const Event *event, Moment moment)
{
    Record record = RECORD_INIT;
    record_put_moment(&record, moment);
    record_put_string(&record, "kind", event_kind_name(event->kind));
    record_take_string(&record, "class", class_concerned(event));
    record_put_string(&record, "name", names_a_class(event) ? NULL : event->name);
    record_put_string(&record, "cause", event->cause);
    if (event->class)
        record_put_int(&record, "class_id", event->class->id);

    const Loader *loader = event->loader;
    if (loader) {
        record_take_string(&record, "loader", loader_label(loader));
        record_put_int(&record, "loader_id", loader->id);
    }
    if (event->method) {
        record_put_string(&record, "method", event->method->name);
        record_put_string(&record, "descriptor", event->method->descriptor);
        record_take_string(&record, "method_class", inspect_class_name(event->method->owner));
        record_put_int(&record, "method_id", event->method->id);
    }
    if (heap_current(event->object))
        record_put_int(&record, "object", object_id(heap_current(event->object)));
    if (event->kind == EVENT_EXCEPTION_THROW)
        record_take_string(&record, "message", message_of(event->object));
    if (event->thread) {
        record_take_string(&record, "thread", inspect_thread_name(event->thread));
        record_put_int(&record, "thread_id", event->thread->id);
    }
    if (event->kind == EVENT_THREAD_DEADLOCK)
        put_cycle(&record, event->thread);
    for (size_t i = 0; i < G_N_ELEMENTS(event->facts) && event->facts[i].key; i++) {
        if (event->facts[i].text)
            record_put_string(&record, event->facts[i].key, event->facts[i].text);
        else if (event->kind == EVENT_JIT_COMPILE && g_str_equal(event->facts[i].key, "osr"))
            record_put_bool(&record, "osr", event->facts[i].number != 0);
        else
            record_put_int(&record, event->facts[i].key, event->facts[i].number);
    }
    return record_end(&record);
}

bool inspect_has_own_frame(const Thread *thread)
{
    FOR_EACH_FRAME(frame, thread)
        if (frame->method->owner->is_user)
            return true;
    return false;
}

/* The library throws and catches exceptions of its own, above all while it loads classes. */
static bool reaches_own_code(const Event *event)
{
    const Thread *thread = machine.thread;
    if (event->kind != EVENT_EXCEPTION_THROW)
        return event->method && event->method->owner->is_user;
    const Frame *catcher = interpreter_find_catcher(thread, event->object);
    FOR_EACH_FRAME(frame, thread) {
        if (frame->method->owner->is_user)
            return true;
        if (frame == catcher)
            break;
    }
    return false;
}

bool inspect_event_is_own(const Event *event)
{
    const char *kind = event_kind_name(event->kind);
    /* Loaders raise events only for the requests of the program. */
    if (g_str_has_prefix(kind, "loader.") || g_str_has_prefix(kind, "gc."))
        return true;
    if (g_str_has_prefix(kind, "exception."))
        return reaches_own_code(event);
    if (g_str_has_prefix(kind, "thread."))
        return event->kind != EVENT_THREAD_IDLE && !(event->thread && event->thread->is_system);
    if (event->method)
        return event->method->owner->is_user;
    if (event->class)
        return event->class->is_user;

    /* The rest belong to whoever called the native method that raised them. */
    FOR_EACH_FRAME(frame, machine.thread)
        if (frame->method->info->code || frame->method->owner->is_user)
            return frame->method->owner->is_user;
    return false;
}

const Thread *inspect_shown_thread(bool library)
{
    const Thread *current = machine.thread;
    if (thread_by_id(current->id) &&
        (library || !current->is_system || inspect_has_own_frame(current)))
        return current;
    FOR_EACH_THREAD(thread)
        if (!thread->is_system)
            return thread;
    return current;
}

GVariant *inspect_event_kinds(GVariant *params)
{
    Record reply = RECORD_INIT;
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        const char *name = event_kind_name(kind);
        g_autofree char *family = event_kind_family(kind);
        record_put_bool(&reply, name, true);
        if (kind == 0 || !g_str_has_prefix(event_kind_name(kind - 1), family))
            record_put_bool(&reply, family, true);
    }
    return record_end(&reply);
}
