#include "ui/words/events.h"

#include "ui/scene/parts.h"
#include "ui/words/names.h"
#include "ui/words/template.h"

#include <glib/gi18n.h>

/* A gap is a field of the event. Of two sentences for a kind, the first that can be filled wins. */
static const struct {
    EventKind kind;
    const char *sentence;
} event_sentences[] = {
    {EVENT_LOADER_ASK, N_("The {loader} loader is asked for {class}.")},
    {EVENT_LOADER_CHECK, N_("The {loader} loader checks whether it has loaded {class} already.")},
    {EVENT_LOADER_SEARCH, N_("The {loader} loader searches its own path for {class}.")},
    {EVENT_LOADER_MISS,
     N_("The {loader} loader did not find {class}, and hands the request back.")},
    {EVENT_LOADER_ANSWER, N_("The {loader} loader answers the request for {class}.")},
    {EVENT_CLASS_DEFINE,
     N_("The {loader} loader has turned the bytes of {class} into a class in the method area.")},
    {EVENT_CLASS_VERIFY,
     N_("The bytecode of {class} is verified, so that it cannot break the machine's rules.")},
    {EVENT_CLASS_PREPARE, N_("{class} is prepared: its static fields get their default values.")},
    {EVENT_CLASS_RESOLVE,
     N_("An entry in the constant pool of {class} turns from a name into a reference.")},
    {EVENT_CLASS_INIT,
     N_("{class} is being initialised: its static initialisers run in textual order.")},
    {EVENT_CLASS_READY, N_("{class} is initialised and ready for use.")},
    {EVENT_CLASS_REJECT, N_("{class} is rejected: it breaks the rules for class files.")},
    {EVENT_CLASS_UNLOAD, N_("{class} is unloaded, because its loader is no longer reachable.")},
    {EVENT_STRING_INTERN, N_("A string is looked up in the string pool.")},
    {EVENT_GC_START, N_("A garbage collection starts, with {used} of the heap in use.")},
    {EVENT_GC_PHASE, N_("The collector goes on to its next phase.")},
    {EVENT_GC_MARK, N_("The collector has reached {object}, so it is alive.")},
    {EVENT_GC_SCAN, N_("The collector follows the references in {object}.")},
    {EVENT_GC_MOVE, N_("The collector moves {object} to a new address.")},
    {EVENT_GC_FREE, N_("Nothing reaches {object}, so its memory is freed.")},
    {EVENT_GC_REFERENCE, N_("The collector deals with a soft, weak or phantom reference.")},
    {EVENT_GC_BARRIER, N_("The write barrier tells the collector that a reference has changed.")},
    {EVENT_GC_END, N_("The collection has ended, with {used} of the heap in use.")},
    {EVENT_GC_EXHAUSTED,
     N_("The heap is full even after a collection, so OutOfMemoryError is thrown.")},
    {EVENT_THREAD_START,
     N_("The thread {thread} starts, with a PC register and a stack of its own.")},
    {EVENT_THREAD_STATE, N_("The thread {thread} changes its state.")},
    {EVENT_THREAD_SWITCH, N_("The scheduler lets another thread run.")},
    {EVENT_THREAD_END, N_("The thread {thread} has ended, and its stack is gone.")},
    {EVENT_THREAD_DEADLOCK,
     N_("Deadlock: these threads wait for each other's locks, and none can go on.")},
    {EVENT_LOCK_ENTER, N_("The thread {thread} locks {object}.")},
    {EVENT_LOCK_EXIT, N_("The thread {thread} unlocks {object}.")},
    {EVENT_LOCK_INFLATE, N_("The lock of {object} is inflated to a monitor.")},
    {EVENT_LOCK_DEFLATE, N_("Nobody uses the monitor of {object} any more, so it is deflated: the "
                            "header returns to the "
                            "mark word, which ends in 01 again.")},
    {EVENT_OBJECT_HASH,
     N_("The identity hash of {object} is asked for the first time. It is written into the header, "
        "so that it stays the same when the object moves.")},
    {EVENT_THREAD_RACE, N_("Two threads access {field}, and nothing orders the two: a data race.")},
    {EVENT_ATOMIC_SET, N_("A compare-and-set on {object} succeeds.")},
    {EVENT_ATOMIC_FAIL, N_("A compare-and-set on {object} fails, and writes nothing.")},
    {EVENT_POOL_GROW, N_("A thread pool starts a worker.")},
    {EVENT_POOL_REJECT, N_("A thread pool rejects a task.")},
    {EVENT_NATIVE_LIBRARY, N_("A native library is loaded.")},
    {EVENT_NATIVE_CALL, N_("A native method is called. Meanwhile the PC register is undefined.")},
    {EVENT_NATIVE_JNI, N_("Native code calls back into the machine through JNI.")},
    {EVENT_JIT_COMPILE,
     N_("{class}.{method} has become hot, and is compiled to {bytes} of machine code.")},
    {EVENT_JIT_COMPILE, N_("{class}.{method} has become hot, and now counts as compiled.")},
    {EVENT_JIT_DEOPT,
     N_("The compiled code of {class}.{method} is given up, and the interpreter takes over.")},
    {EVENT_EXCEPTION_THROW,
     N_("{class} is thrown. The machine looks for a handler, innermost frame first.")},
    {EVENT_EXCEPTION_UNWIND, N_("This frame has no handler for the exception, so it is removed.")},
    {EVENT_EXCEPTION_CATCH, N_("A handler catches the exception, and execution goes on there.")},
};

static const void *gap_contents(const EventRecord *event, const char *gap, SchemaKind kind)
{
    const Schema *type = SCHEMA_OF(EventRecord);
    for (const SchemaField *field = type->fields; field < type->fields + type->count; field++)
        if (field->type->kind == kind && !field->is_list && g_str_equal(field->name, gap))
            return schema_field_contents(field, event);
    return NULL;
}

const char *event_gap_text(const EventRecord *event, const char *gap)
{
    const char *const *text = gap_contents(event, gap, SCHEMA_TEXT);
    return text ? *text : NULL;
}

const gint64 *event_gap_number(const EventRecord *event, const char *gap)
{
    return gap_contents(event, gap, SCHEMA_INT);
}

char *event_object_title(const EventRecord *event)
{
    return event->has_object ? g_strdup_printf("%s #%" G_GINT64_FORMAT,
                                               class_title(event->class ?: ""), event->object)
                             : NULL;
}

static char *fill_gap(const char *gap, gconstpointer data)
{
    const EventRecord *event = data;
    if (g_str_equal(gap, "loader"))
        return event->loader ? g_strdup(loader_title(event->loader)) : NULL;
    const gint64 *number = event_gap_number(event, gap);
    if (number && (g_str_equal(gap, "used") || g_str_equal(gap, "bytes")))
        return format_size(*number);
    if (g_str_equal(gap, "object"))
        return event_object_title(event);
    /* Loaders deal in binary names. */
    if (g_str_equal(gap, "class") && event->class && event->kind > EVENT_CLASS_UNLOAD)
        return g_strdup(class_title(event->class));
    return g_strdup(event_gap_text(event, gap));
}

char *explain_event(const EventRecord *event)
{
    for (guint i = 0; i < G_N_ELEMENTS(event_sentences); i++) {
        if (event_sentences[i].kind != event->kind)
            continue;
        char *sentence = fill_template(_(event_sentences[i].sentence), fill_gap, event);
        if (sentence)
            return sentence;
    }
    return g_strdup(event_title(event_kind_name(event->kind)));
}
