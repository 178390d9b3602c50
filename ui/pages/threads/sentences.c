/* The sentences for the events of threads, exceptions and native calls. */
#include "ui/pages/threads/areas.h"
#include "ui/words/names.h"
#include "ui/words/template.h"

/* The first whose cause fits, and whose gaps the event can fill, is used. */
static const struct {
    const char *kind, *cause, *template;
} sentences[] = {
    {"thread.state", "runnable", N_("The thread {thread} can run again, when its turn comes.")},
    {"thread.state", "blocked",
     N_("The thread {thread} is blocked: it joins the entry queue of a monitor that another thread "
        "owns.")},
    {"thread.state", "waiting",
     N_("The thread {thread} has released the monitor, and waits in its wait set to be notified.")},
    {"thread.state", "parked", N_("The thread {thread} parks until another thread lets it go on.")},
    {"thread.state", "sleeping",
     N_("The thread {thread} sleeps. Unlike wait(), sleep() never releases a lock.")},
    {"thread.state", "outside",
     N_("The thread {thread} waits for input or output. Java still calls that runnable.")},
    {"thread.switch", NULL,
     N_("The scheduler gives {thread} a turn. It goes on from where its PC register points.")},
    {"thread.deadlock", NULL,
     N_("Deadlock among {threads}: each waits for the next one, so none can ever go on.")},
    {"native.library", NULL,
     N_("The native library {name} is loaded. Its JNI_OnLoad runs now, if it has one.")},
    {"native.call", NULL,
     N_("{method} is native: a C function in {library} runs, and the PC register is undefined "
        "meanwhile.")},
    {"native.jni", NULL,
     N_("The C code of {method} calls the JNI function {name} for “{subject}”.")},
    {"native.jni", NULL, N_("The C code of {method} calls the JNI function {name}.")},
    {"exception.unwind", NULL,
     N_("The exception table of {method} has no entry for {class} here, so its frame is removed "
        "and the search goes on in the caller.")},
    {"exception.catch", NULL,
     N_("The exception table of {method} has an entry for {class}. The operand stack now holds "
        "only the exception, and the handler runs next.")},
};

static char *fill_gap(const char *gap, gconstpointer data)
{
    GVariant *event = (GVariant *)data;
    if (g_str_equal(gap, "threads"))
        return items_joined(event, gap, 6);
    const char *text = record_string(event, gap, "");
    if (!*text)
        return NULL;
    if (g_str_equal(gap, "method"))
        return g_strconcat(simple_class_name(record_string(event, "method_class", "")), ".", text,
                           NULL);
    if (g_str_equal(gap, "library"))
        return g_path_get_basename(text);
    return g_strdup(g_str_equal(gap, "class") ? simple_class_name(text) : text);
}

char *explain_thread_event(GVariant *event, const View *view)
{
    char *sentence = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(sentences) && !sentence; i++)
        if (record_is(event, "kind", sentences[i].kind) &&
            (!sentences[i].cause || record_is(event, "cause", sentences[i].cause)))
            sentence = fill_template(_(sentences[i].template), fill_gap, event);
    return sentence;
}
