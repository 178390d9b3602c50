/* The sentences for the events of threads, locks, exceptions and native calls. */
#include "ui/pages/concurrent/cards.h"
#include "ui/pages/threads/areas.h"
#include "ui/words/events.h"
#include "ui/words/names.h"
#include "ui/words/template.h"

/* The first whose cause fits, and whose gaps the event can fill, is used. */
static const struct {
    EventKind kind;
    const char *cause, *template;
} sentences[] = {
    {EVENT_THREAD_STATE, "runnable", N_("The thread {thread} can run again, when its turn comes.")},
    {EVENT_THREAD_STATE, "blocked",
     N_("The thread {thread} is blocked: it joins the entry queue of a monitor that another thread "
        "owns.")},
    {EVENT_THREAD_STATE, "waiting",
     N_("The thread {thread} has released the monitor, and waits in its wait set to be notified.")},
    {EVENT_THREAD_STATE, "parked",
     N_("The thread {thread} parks until another thread lets it go on.")},
    {EVENT_THREAD_STATE, "sleeping",
     N_("The thread {thread} sleeps. Unlike wait(), sleep() never releases a lock.")},
    {EVENT_THREAD_STATE, "outside",
     N_("The thread {thread} waits for input or output. Java still calls that runnable.")},
    {EVENT_THREAD_SWITCH, NULL,
     N_("The scheduler gives {thread} a turn. It goes on from where its PC register points.")},
    {EVENT_THREAD_IDLE, NULL,
     N_("Every thread is waiting. Unless a timeout or some input wakes one, none will ever run "
        "again.")},
    {EVENT_GC_SAFEPOINT, "requested",
     N_("The collector asks for a safepoint. It cannot begin until each thread that can run has "
        "gone on to its next poll.")},
    {EVENT_GC_SAFEPOINT, "arrived",
     N_("The thread {thread} has reached a poll in {method}, and stops there for the collector.")},
    {EVENT_THREAD_DEADLOCK, NULL,
     N_("Deadlock among {threads}: each waits for the next one, so none can ever go on.")},
    {EVENT_LOCK_ENTER, "lightweight",
     N_("{thread} takes a lightweight lock on {object}. The header moves to a lock record in the "
        "frame, and the mark word points there, ending in 00.")},
    {EVENT_LOCK_ENTER, "recursive",
     N_("{thread} holds {object} already. It enters again with a second lock record, whose header "
        "is 0; the mark word stays as it is.")},
    {EVENT_LOCK_ENTER, "monitor", N_("{thread} enters the monitor of {object}, and is its owner.")},
    {EVENT_LOCK_EXIT, "lightweight",
     N_("{thread} unlocks {object}. The header returns from the lock record, and the mark word "
        "ends "
        "in 01 again.")},
    {EVENT_LOCK_EXIT, "recursive",
     N_("{thread} drops a lock record whose header is 0, so it still holds {object}.")},
    {EVENT_LOCK_EXIT, "monitor",
     N_("{thread} exits the monitor of {object}. The lock stays heavyweight until a collection "
        "finds the monitor idle.")},
    {EVENT_LOCK_INFLATE, "contention",
     N_("{thread} wants {object}, which another thread holds. A lock record has no queue, so the "
        "lock is inflated: the mark word points to a monitor, ending in 10.")},
    {EVENT_LOCK_INFLATE, "wait",
     N_("{thread} calls wait() on {object}. Only a monitor has a wait set, so the lock is "
        "inflated, and the mark word ends in 10.")},
    {EVENT_LOCK_INFLATE, "hash",
     N_("{object} needs an identity hash while its header lies in a lock record. The lock is "
        "inflated, and the monitor will keep the hash.")},
    {EVENT_LOCK_INFLATE, "no frame",
     N_("{object} is locked where there is no lock record for it, as by native code. So it gets a "
        "monitor, and its mark word ends in 10.")},
    {EVENT_NATIVE_LIBRARY, NULL,
     N_("The native library {name} is loaded. Its JNI_OnLoad runs now, if it has one.")},
    {EVENT_NATIVE_CALL, NULL,
     N_("{method} is native: a C function in {library} runs, and the PC register is undefined "
        "meanwhile.")},
    {EVENT_NATIVE_JNI, NULL,
     N_("The C code of {method} calls the JNI function {name} for “{subject}”.")},
    {EVENT_NATIVE_JNI, NULL, N_("The C code of {method} calls the JNI function {name}.")},
    {EVENT_EXCEPTION_UNWIND, NULL,
     N_("The exception table of {method} has no entry for {class} here, so its frame is removed "
        "and the search goes on in the caller.")},
    {EVENT_EXCEPTION_CATCH, NULL,
     N_("The exception table of {method} has an entry for {class}. The operand stack now holds "
        "only the exception, and the handler runs next.")},
};

static char *fill_gap(const char *gap, gconstpointer data)
{
    const EventRecord *event = data;
    if (g_str_equal(gap, "threads"))
        return items_joined(event->threads, 6);
    if (g_str_equal(gap, "object"))
        return event_object_title(event);
    const char *text = event_gap_text(event, gap) ?: "";
    if (!*text)
        return NULL;
    if (g_str_equal(gap, "method"))
        return g_strconcat(class_title(event->method_class ?: ""), ".", text, NULL);
    if (g_str_equal(gap, "library"))
        return g_path_get_basename(text);
    return g_strdup(g_str_equal(gap, "class") ? class_title(text) : text);
}

char *explain_thread_event(const EventRecord *event, const View *view)
{
    char *sentence = explain_concurrent_event(event);
    for (gsize i = 0; i < G_N_ELEMENTS(sentences) && !sentence; i++)
        if (event->kind == sentences[i].kind &&
            (!sentences[i].cause || text_is(event->cause, sentences[i].cause)))
            sentence = fill_template(_(sentences[i].template), fill_gap, event);
    return sentence;
}
