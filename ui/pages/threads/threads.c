/* The Threads page, which is a row of tabs (tab.h). Its links, beyond those that every page has:
 *
 *   run:ID   hold:ID   release:ID     the user as scheduler
 *   unfold:ID:LEVEL                   opens folded frames from that level outwards */
#include "ui/pages/threads/areas.h"
#include "ui/pages/threads/tab.h"

extern const ThreadsTab stacks_tab;
extern const ThreadsTab memory_tab;
extern const ThreadsTab locks_tab;
extern const ThreadsTab concurrent_tab;
extern const ThreadsTab safepoint_tab;

static const ThreadsTab *const tabs[] = {
    &stacks_tab, &memory_tab, &locks_tab, &concurrent_tab, &safepoint_tab,
};

static const ThreadsTab *open_tab(const View *view)
{
    for (gsize i = 0; i < G_N_ELEMENTS(tabs); i++)
        if (g_str_equal(tabs[i]->name, view_get(view, SETTING_THREADS_TAB, "")))
            return tabs[i];
    return tabs[0];
}

ThreadsParams threads_parameters(const View *view)
{
    const char *frame = link_argument(view->selection, LINK_FRAME);
    ThreadsParams params = {0};
    params.name = link_argument(view->selection, LINK_THREAD);
    params.thread = frame ? g_ascii_strtoll(frame, NULL, 10) : 0;
    params.system = view_flag(view, SETTING_THREADS_SYSTEM);
    params.library = view_flag(view, SETTING_LIBRARY);
    params.unfold_thread = view_get_int(view, SETTING_THREADS_UNFOLD_THREAD, 0);
    SET_FIELD(&params, unfold_level, view_get_int(view, SETTING_THREADS_UNFOLD_LEVEL, -1));
    SET_FIELD(&params, periods, view_get_int(view, SETTING_THREADS_PERIODS, USUAL_PERIODS));
    return params;
}

Request *threads_query(const View *view)
{
    ThreadsParams params = threads_parameters(view);
    return QUERY_THREADS(&params);
}

static Request *query(const View *view)
{
    return open_tab(view)->query(view);
}

static bool is_sketch(const Message *answer)
{
    for (gsize i = 0; i < G_N_ELEMENTS(tabs); i++)
        if (tabs[i]->is_sketch && tabs[i]->is_sketch(answer))
            return true;
    return false;
}

/* A tab's sketch says how far its replay has got. */
static Message *fill_in(const View *view, const Message *sketch, const Message *whole)
{
    return message_ref(sketch);
}

static char *narrate(const View *view)
{
    return open_tab(view)->narrate ? open_tab(view)->narrate(view) : NULL;
}

static void add_tabs(Scene *scene, Rect rest, const View *view)
{
    for (gsize i = 0; i < G_N_ELEMENTS(tabs); i++) {
        const char *title = _(tabs[i]->title);
        add_pill(scene, scene_format(scene, "threads/tab:%s", tabs[i]->name),
                 cut_left(&rest, pill_width(title) + GAP, CARD_GAP), HUE_THREAD, title,
                 tabs[i] == open_tab(view),
                 scene_format(scene, LINK_SET SETTING_THREADS_TAB "=%s", tabs[i]->name));
    }
}

/* A recorded page has one tab, and no way to ask for another. */
static void build(Scene *scene, Rect bounds, View *view)
{
    if (!view_flag(view, SETTING_RECORDED))
        add_tabs(scene, cut_top(&bounds, BUTTON_HEIGHT, CARD_GAP), view);
    if (view->answer)
        open_tab(view)->build(scene, bounds, view);
    else
        add_placeholder(scene, "threads/none", bounds, _("No thread"));
}

static void act_on_thread(View *view, ActionKind kind, const char *id, bool held)
{
    Action action = {.kind = kind, .thread = g_ascii_strtoll(id, NULL, 10), .held = held};
    view_move(view, request_action(&action));
}

static void unfold(View *view, const char *thread_and_level)
{
    g_auto(GStrv) parts = g_strsplit(thread_and_level, ":", 2);
    view_set(view, SETTING_THREADS_UNFOLD_THREAD, parts[0]);
    view_set(view, SETTING_THREADS_UNFOLD_LEVEL, parts[1]);
    view_changed(view);
}

static bool activate(View *view, const char *link)
{
    if (open_tab(view)->activate && open_tab(view)->activate(view, link))
        return true;
    /* The pane that filled the page belongs to the tab that is left. */
    if (link_argument(link, LINK_SET SETTING_THREADS_TAB "="))
        view_set(view, "threads" SETTING_FILL, NULL);
    if (link_argument(link, LINK_RUN))
        act_on_thread(view, ACTION_RUN_THREAD, link_argument(link, LINK_RUN), false);
    else if (link_argument(link, LINK_HOLD))
        act_on_thread(view, ACTION_HOLD_THREAD, link_argument(link, LINK_HOLD), true);
    else if (link_argument(link, LINK_RELEASE))
        act_on_thread(view, ACTION_HOLD_THREAD, link_argument(link, LINK_RELEASE), false);
    else if (link_argument(link, LINK_UNFOLD))
        unfold(view, link_argument(link, LINK_UNFOLD));
    else
        return false;
    return true;
}

const Page threads_page = {
    .name = "threads",
    .title = N_("Threads"),
    .query = query,
    .is_sketch = is_sketch,
    .fill_in = fill_in,
    .build = build,
    .narrate = narrate,
    .explain = explain_thread_event,
    .activate = activate,
};
