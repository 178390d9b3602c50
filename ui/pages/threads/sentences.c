/* The sentences for the events of threads, exceptions and native calls. */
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
    {EVENT_THREAD_DEADLOCK, NULL,
     N_("Deadlock among {threads}: each waits for the next one, so none can ever go on.")},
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
    const char *text = event_gap_text(event, gap) ?: "";
    if (!*text)
        return NULL;
    if (g_str_equal(gap, "method"))
        return g_strconcat(simple_class_name(event->method_class ?: ""), ".", text, NULL);
    if (g_str_equal(gap, "library"))
        return g_path_get_basename(text);
    return g_strdup(g_str_equal(gap, "class") ? simple_class_name(text) : text);
}

char *explain_thread_event(const EventRecord *event, const View *view)
{
    char *sentence = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(sentences) && !sentence; i++)
        if (event->kind == sentences[i].kind &&
            (!sentences[i].cause || text_is(event->cause, sentences[i].cause)))
            sentence = fill_template(_(sentences[i].template), fill_gap, event);
    return sentence;
}
