#include "ui/pages/sentence.h"

#include "ui/pages/page.h"
#include "ui/words/bytecodes.h"
#include "ui/words/events.h"
#include "ui/words/names.h"

/* As a stack trace starts: the class, and the message if there is one. */
static char *exception_words(GVariant *event, GVariant *overview)
{
    g_autoptr(GVariant) heap = record_get(overview, "heap");
    g_autoptr(GVariant) exception = item_with_id(heap, "objects", record_int(event, "object", 0));
    const char *class = simple_class_name(record_string(event, "class", ""));
    const char *message = record_string(event, "message", record_string(exception, "text", ""));
    return *message ? g_strdup_printf("%s (%s)", class, message) : g_strdup(class);
}

/* The library refuses if it sees no display, and otherwise the machine does. */
static bool refuses_windows(GVariant *event)
{
    return record_is(event, "class", "java.awt.HeadlessException") ||
           strstr(record_string(event, "message", ""), "(AWT and Swing)");
}

static char *explain_stop_at_event(GVariant *event, const View *view)
{
    if (refuses_windows(event))
        return g_strdup(_("This program opens a window, and Swing is not supported, nor is AWT. "
                          "jvmscope runs console programs."));
    if (record_is(view->overview, "reason", "exception")) {
        g_autofree char *exception = exception_words(event, view->overview);
        return g_strdup_printf(
            _("%s is thrown, and no frame has a handler for it. Stepping on ends the thread; "
              "step back to see how it came to this."),
            exception);
    }
    for (const Page *const *page = pages; *page; page++) {
        char *sentence = (*page)->explain ? (*page)->explain(event, view) : NULL;
        if (sentence)
            return sentence;
    }
    return explain_event(event, view->overview);
}

/* The picture shows the thread that runs next, which need not be the one that just ran. */
static char *explain_step(GVariant *ran, GVariant *overview)
{
    g_autofree char *sentence = explain_bytecode(ran, overview);
    gint64 next = record_int(overview, "thread", -1);
    g_autoptr(GVariant) thread = item_with_id(overview, "threads", next);
    if (!thread || record_int(ran, "thread", -1) == next)
        return g_steal_pointer(&sentence);
    return g_strdup_printf(_("The thread %s runs next. Before that, on another thread: %s"),
                           record_string(thread, "name", ""), sentence);
}

static char *explain_state(const View *view)
{
    GVariant *overview = view->overview;
    g_autoptr(GVariant) event = record_get(overview, "event"), ran = record_get(overview, "ran");
    g_autoptr(GVariant) frame = view_frame(view);
    if (record_has(overview, "fault"))
        return g_strdup_printf(_("%s. You can still go back through the run."),
                               record_string(overview, "fault", ""));
    if (record_bool(overview, "ended"))
        return g_strdup_printf(_("The program has ended with exit status %d."),
                               (int)record_int(overview, "exit_status", 0));
    if (event)
        return explain_stop_at_event(event, view);
    if (ran)
        return explain_step(ran, overview);
    if (!frame)
        return g_strdup(_("The machine has started, and is loading the main class."));
    g_autofree char *method = method_title(frame);
    return g_strdup_printf(_("Paused in %s. Press F7 to run one step."), method);
}

/* The program's own words may hold line breaks, or marks that would turn the rest round. */
static char *on_one_line(char *words)
{
    g_autofree char *given = words, *valid = g_utf8_make_valid(given, -1);
    g_autoptr(GRegex) breaks = g_regex_new("[\\p{Cc}\\x{2028}-\\x{202e}\\x{2066}-\\x{2069}]+",
                                           G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
    return g_regex_replace_literal(breaks, valid, -1, 0, " ", G_REGEX_MATCH_DEFAULT, NULL);
}

char *explain_moment(const View *view)
{
    if (!view->overview)
        return g_strdup("");
    g_autofree char *sentence = on_one_line(explain_state(view));
    if (record_is(view->overview, "reason", "breakpoint"))
        return g_strdup_printf(_("Breakpoint. %s"), sentence);
    if (record_is(view->overview, "reason", "start"))
        return g_strdup_printf(_("History begins here. %s"), sentence);
    return g_steal_pointer(&sentence);
}
