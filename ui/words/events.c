#include "ui/words/events.h"

#include "engine/protocol/record.h"
#include "ui/scene/parts.h"
#include "ui/words/names.h"
#include "ui/words/template.h"

#include <glib/gi18n.h>

/* A gap is a key of the event. Of two sentences for a kind, the first that can be filled wins. */
static const struct {
    const char *kind, *sentence;
} event_sentences[] = {
    {"loader.ask", N_("The {loader} loader is asked for {class}.")},
    {"loader.check", N_("The {loader} loader checks whether it has loaded {class} already.")},
    {"loader.search", N_("The {loader} loader searches its own path for {class}.")},
    {"loader.miss", N_("The {loader} loader did not find {class}, and hands the request back.")},
    {"loader.answer", N_("The {loader} loader answers the request for {class}.")},
    {"class.define",
     N_("The {loader} loader has turned the bytes of {class} into a class in the method area.")},
    {"class.verify",
     N_("The bytecode of {class} is verified, so that it cannot break the machine's rules.")},
    {"class.prepare", N_("{class} is prepared: its static fields get their default values.")},
    {"class.resolve",
     N_("An entry in the constant pool of {class} turns from a name into a reference.")},
    {"class.init",
     N_("{class} is being initialised: its static initialisers run in textual order.")},
    {"class.ready", N_("{class} is initialised and ready for use.")},
    {"class.reject", N_("{class} is rejected: it breaks the rules for class files.")},
    {"class.unload", N_("{class} is unloaded, because its loader is no longer reachable.")},
    {"string.intern", N_("A string is looked up in the string pool.")},
    {"gc.start", N_("A garbage collection starts, with {used} of the heap in use.")},
    {"gc.phase", N_("The collector goes on to its next phase.")},
    {"gc.mark", N_("The collector has reached {object}, so it is alive.")},
    {"gc.scan", N_("The collector follows the references in {object}.")},
    {"gc.move", N_("The collector moves {object} to a new address.")},
    {"gc.free", N_("Nothing reaches {object}, so its memory is freed.")},
    {"gc.reference", N_("The collector deals with a soft, weak or phantom reference.")},
    {"gc.barrier", N_("The write barrier tells the collector that a reference has changed.")},
    {"gc.end", N_("The collection has ended, with {used} of the heap in use.")},
    {"gc.exhausted",
     N_("The heap is full even after a collection, so OutOfMemoryError is thrown.")},
    {"thread.start", N_("The thread {thread} starts, with a PC register and a stack of its own.")},
    {"thread.state", N_("The thread {thread} changes its state.")},
    {"thread.switch", N_("The scheduler lets another thread run.")},
    {"thread.end", N_("The thread {thread} has ended, and its stack is gone.")},
    {"thread.deadlock",
     N_("Deadlock: these threads wait for each other's locks, and none can go on.")},
    {"native.library", N_("A native library is loaded.")},
    {"native.call", N_("A native method is called. Meanwhile the PC register is undefined.")},
    {"native.jni", N_("Native code calls back into the machine through JNI.")},
    {"jit.compile",
     N_("{class}.{method} has become hot, and is compiled to {bytes} of machine code.")},
    {"jit.compile", N_("{class}.{method} has become hot, and now counts as compiled.")},
    {"jit.deopt",
     N_("The compiled code of {class}.{method} is given up, and the interpreter takes over.")},
    {"exception.throw",
     N_("{class} is thrown. The machine looks for a handler, innermost frame first.")},
    {"exception.unwind", N_("This frame has no handler for the exception, so it is removed.")},
    {"exception.catch", N_("A handler catches the exception, and execution goes on there.")},
};

typedef struct {
    GVariant *event, *overview;
} Facts;

static char *fill_gap(const char *gap, gconstpointer data)
{
    const Facts *facts = data;
    const char *text = record_string(facts->event, gap, NULL);
    g_autoptr(GVariant) value = record_get(facts->event, gap);
    if (text)
        return g_strdup(g_str_equal(gap, "loader") ? loader_title(text) : text);
    if (value && (g_str_equal(gap, "used") || g_str_equal(gap, "bytes")))
        return format_size(record_int(facts->event, gap, 0));
    if (value && g_str_equal(gap, "object") && !value_reference(value))
        return g_strdup_printf("%s #%" G_GINT64_FORMAT,
                               simple_class_name(record_string(facts->event, "class", "")),
                               record_int(facts->event, gap, 0));
    return value ? value_text(value, facts->overview) : NULL;
}

char *explain_event(GVariant *event, GVariant *overview)
{
    const char *kind = record_string(event, "kind", "");
    for (guint i = 0; i < G_N_ELEMENTS(event_sentences); i++) {
        if (!g_str_equal(event_sentences[i].kind, kind))
            continue;
        char *sentence =
            fill_template(_(event_sentences[i].sentence), fill_gap, &(Facts){event, overview});
        if (sentence)
            return sentence;
    }
    return g_strdup(event_title(kind));
}
