/* The sentences for the events of java.util.concurrent. */
#include "ui/pages/concurrent/cards.h"
#include "ui/words/events.h"
#include "ui/words/names.h"
#include "ui/words/template.h"

/* The first is used whose word is the event's cause, reason or name, and whose gaps can be filled.
 */
static const struct {
    EventKind kind;
    const char *word, *template;
} sentences[] = {
    {EVENT_ATOMIC_SET, NULL,
     N_("{thread} expected {expected} in {object} and found it, so it wrote {update} in the same "
        "indivisible step.")},
    {EVENT_ATOMIC_FAIL, NULL,
     N_("{thread} expected {expected} in {object}, but found {found}. So {update} is not written, "
        "and the compare-and-set returns false. A loop would read again and retry.")},
    {EVENT_POOL_GROW, "core",
     N_("The pool had fewer workers than corePoolSize, so it has started one for this task.")},
    {EVENT_POOL_GROW, "queue full",
     N_("The pool's queue is full, so it has started an extra worker. That runs the new task "
        "first, "
        "ahead of those in the queue.")},
    {EVENT_POOL_GROW, "no task",
     N_("The pool has started a worker that will get its tasks from the queue.")},
    {EVENT_POOL_REJECT, "shut down",
     N_("The pool has been shut down, so it rejects the task, and hands it to its {name}.")},
    {EVENT_POOL_REJECT, "AbortPolicy",
     N_("The pool and its queue are full, so the task is rejected. AbortPolicy throws "
        "RejectedExecutionException.")},
    {EVENT_POOL_REJECT, "CallerRunsPolicy",
     N_("The pool and its queue are full, so the task is rejected. CallerRunsPolicy has {thread} "
        "run it itself.")},
    {EVENT_POOL_REJECT, "DiscardPolicy",
     N_("The pool and its queue are full, so the task is rejected. DiscardPolicy drops it without "
        "a "
        "word.")},
    {EVENT_POOL_REJECT, "DiscardOldestPolicy",
     N_("The pool and its queue are full, so the task is rejected. DiscardOldestPolicy drops the "
        "first in the queue, and tries again.")},
    {EVENT_POOL_REJECT, NULL,
     N_("The pool and its queue are full, so the task is rejected, and goes to the program's own "
        "handler.")},
    {EVENT_THREAD_STATE, "lock",
     N_("{thread} could not take the lock. It has joined the lock's queue, and parks until the "
        "owner unlocks it.")},
    {EVENT_THREAD_STATE, "signal",
     N_("{thread} has released the lock, and parks in a condition's queue. A signal() will move it "
        "to the lock's queue.")},
    {EVENT_THREAD_STATE, "put",
     N_("The {subject} has no room, so {thread} parks until a consumer takes something.")},
    {EVENT_THREAD_STATE, "take",
     N_("The {subject} has nothing to give, so {thread} parks until it has.")},
    {EVENT_THREAD_STATE, "task", N_("The worker {thread} is idle, and parks until a task comes.")},
    {EVENT_THREAD_STATE, "termination", N_("{thread} parks until the pool has ended.")},
    {EVENT_THREAD_STATE, "permit",
     N_("The semaphore has too few permits, so {thread} parks in its queue.")},
    {EVENT_THREAD_STATE, "latch", N_("{thread} parks until the latch has been counted down to 0.")},
    {EVENT_THREAD_STATE, "barrier",
     N_("{thread} parks at the barrier until the others have come.")},
    {EVENT_THREAD_STATE, "result", N_("{thread} parks until the {subject} has its result.")},
};

static char *fill_gap(const char *gap, gconstpointer data)
{
    const EventRecord *event = data;
    const AttemptRecord *attempt = OR_EMPTY(AttemptRecord, event->attempt);
    if (g_str_equal(gap, "object"))
        return event_object_title(event);
    const Value *value = g_str_equal(gap, "expected") ? &attempt->expected
                         : g_str_equal(gap, "found")  ? &attempt->found
                         : g_str_equal(gap, "update") ? &attempt->update
                                                      : NULL;
    if (value)
        return value->kind ? value_title(*value) : NULL;
    const char *text = event_gap_text(event, gap);
    return text && g_str_equal(gap, "subject") ? g_strdup(class_title(text)) : g_strdup(text);
}

char *explain_concurrent_event(const EventRecord *event)
{
    char *sentence = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(sentences) && !sentence; i++) {
        const char *word = sentences[i].word;
        if (event->kind == sentences[i].kind &&
            (!word || text_is(event->cause, word) || text_is(event->reason, word) ||
             text_is(event->name, word)))
            sentence = fill_template(_(sentences[i].template), fill_gap, event);
    }
    return sentence;
}
