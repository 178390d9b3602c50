#include "engine/inspect/events.h"

#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/inspect/compare_and_set.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/parking.h"
#include "engine/interpreter/interpreter.h"
#include "engine/jit/compiler.h"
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

static void put_cycle(EventRecord *record, const Thread *first)
{
    const Thread *thread = first;
    do {
        REPLY_ADD(record->threads, reply_keep(inspect_thread_name(thread)));
        thread = thread_wait_edge(thread).holder;
    } while (thread != first);
    record->has_threads = true;
}

static void put_parking(EventRecord *record, const Thread *thread)
{
    Parking parking = inspect_parking(thread);
    record->reason = parking.reason;
    record->subject =
        parking.reason ? inspect_lasting_class_name(object_class(parking.object)) : NULL;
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

static void put_fact(EventRecord *record, const EventFact *fact)
{
    const SchemaField *field = SCHEMA_OF(EventRecord)->fields;
    while (field->offset != fact->field)
        field++;
    void *place = schema_add_field(field, record, &reply_arena);
    if (field->type->kind == SCHEMA_TEXT)
        *(const char **)place = fact->text;
    else if (field->type->kind == SCHEMA_BOOL)
        *(bool *)place = fact->number != 0;
    else
        *(gint64 *)place = fact->number;
}

EventRecord inspect_event(const Event *event, Moment moment)
{
    EventRecord record = {.at = moment, .kind = event->kind};
    record.class = reply_keep(class_concerned(event));
    record.name = names_a_class(event) ? NULL : event->name;
    record.cause = event->cause;
    if (event->class)
        SET_FIELD(&record, class_id, event->class->id);

    const Loader *loader = event->loader;
    if (loader) {
        record.loader = reply_keep(loader_label(loader));
        SET_FIELD(&record, loader_id, loader->id);
    }
    if (event->method) {
        record.method = event->method->name;
        record.descriptor = event->method->descriptor;
        record.method_class = reply_keep(inspect_class_name(event->method->owner));
        SET_FIELD(&record, method_id, event->method->id);
    }
    if (heap_current(event->object))
        SET_FIELD(&record, object, object_id(heap_current(event->object)));
    if (event->kind == EVENT_EXCEPTION_THROW)
        record.message = reply_keep(message_of(event->object));
    if (event->thread) {
        record.thread = reply_keep(inspect_thread_name(event->thread));
        SET_FIELD(&record, thread_id, event->thread->id);
    }
    if (event->kind == EVENT_THREAD_DEADLOCK)
        put_cycle(&record, event->thread);
    if (event->kind == EVENT_THREAD_STATE)
        put_parking(&record, event->thread);
    if (event_is_in_family(event->kind, "atomic"))
        record.attempt = REPLY_COPY(inspect_compare_and_set());
    if (event->kind == EVENT_JIT_COMPILE && jit_options.runs_machine_code)
        SET_FIELD(&record, bytes, compilation_code(event->method->profile->latest)->bytes->len);
    for (size_t i = 0; i < G_N_ELEMENTS(event->facts) && event->facts[i].field; i++)
        put_fact(&record, &event->facts[i]);
    return record;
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
    /* Loaders raise events only for the requests of the program. */
    if (event_is_in_family(event->kind, "loader") || event_is_in_family(event->kind, "gc"))
        return true;
    if (event_is_in_family(event->kind, "exception"))
        return reaches_own_code(event);
    if (event_is_in_family(event->kind, "thread"))
        return event->kind != EVENT_THREAD_IDLE && !(event->thread && event->thread->is_system);
    if (event_is_in_family(event->kind, "pool"))
        return event->method != NULL;
    if (event->kind == EVENT_LOCK_DEFLATE)
        return event->facts[0].number;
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
