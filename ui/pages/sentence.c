#include "ui/pages/sentence.h"

#include "ui/pages/page.h"
#include "ui/words/bytecodes.h"
#include "ui/words/events.h"
#include "ui/words/names.h"
#include "ui/words/statements.h"

/* As a stack trace starts: the class, and the message if there is one. */
static char *exception_words(const EventRecord *event, const Overview *overview)
{
    const ObjectRecord *exception = LIST_WITH_ID(overview->heap.objects, event->object);
    const char *class = class_title(event->class ?: "");
    const char *message = event->message ?: OR_EMPTY(ObjectRecord, exception)->text ?: "";
    return *message ? g_strdup_printf("%s (%s)", class, message) : g_strdup(class);
}

/* The library refuses if it sees no display, and otherwise the machine does. */
static bool refuses_windows(const EventRecord *event)
{
    return text_is(event->class, "java.awt.HeadlessException") ||
           strstr(event->message ?: "", "(AWT and Swing)");
}

static char *explain_stop_at_event(const EventRecord *event, const View *view)
{
    if (refuses_windows(event))
        return g_strdup(_("This program opens a window, and Swing is not supported, nor is AWT. "
                          "jvmscope runs console programs."));
    if (view->overview->reason == REASON_EXCEPTION) {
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
    return explain_event(event);
}

/* The picture shows the thread that runs next, which need not be the one that just ran. */
static char *explain_step(const Executed *ran, const Overview *overview)
{
    const ThreadRecord *before = LIST_WITH_ID(overview->threads, ran->thread);
    bool is_stuck =
        text_is(ran->opcode, "monitorenter") && before && before->state == JAVA_THREAD_BLOCKED;
    g_autofree char *sentence =
        is_stuck ? g_strdup(_("monitorenter found the lock taken, and has to wait."))
                 : explain_bytecode(ran);
    gint64 next = overview->thread;
    const ThreadRecord *thread = LIST_WITH_ID(overview->threads, next);
    if (!thread || ran->thread == next)
        return g_steal_pointer(&sentence);
    return g_strdup_printf(_("The thread %s runs next. Before that, on another thread: %s"),
                           thread->name, sentence);
}

static char *explain_state(const View *view)
{
    const Overview *overview = view->overview;
    const EventRecord *event = overview->event;
    const Executed *ran = overview->ran;
    const FrameRecord *frame = view_frame(view);
    if (overview->fault)
        return g_strdup_printf(_("%s. You can still go back through the run."),
                               overview->fault ?: "");
    if (overview->ended)
        return g_strdup_printf(_("The program has ended with exit status %d."),
                               (int)overview->exit_status);
    if (event)
        return explain_stop_at_event(event, view);
    for (const Page *const *page = pages; *page; page++) {
        char *sentence = (*page)->narrate ? (*page)->narrate(view) : NULL;
        if (sentence)
            return sentence;
    }
    char *in_java = view->statement ? explain_statement(view->statement) : NULL;
    if (in_java)
        return in_java;
    if (ran)
        return explain_step(ran, overview);
    if (!frame)
        return g_strdup(_("The machine has started, and is loading the main class."));
    g_autofree char *method = method_title(&frame->running);
    if (view_flag(view, SETTING_RECORDED))
        return g_strdup_printf(_("Paused in %s."), method);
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
    if (view->overview->reason == REASON_BREAKPOINT)
        return g_strdup_printf(_("Breakpoint. %s"), sentence);
    if (view->overview->reason == REASON_START)
        return g_strdup_printf(_("History begins here. %s"), sentence);
    return g_steal_pointer(&sentence);
}
