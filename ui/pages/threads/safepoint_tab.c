/* The Safepoint tab: where each thread stands, the roots in its frames, and the lanes below. */
#include "ui/pages/graph/values.h"
#include "ui/pages/threads/areas.h"
#include "ui/pages/threads/tab.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    NARROWEST_COLUMN = 185,
    WIDEST_COLUMN = 400,
    SUMMARY_HEIGHT = 20,
};

static const char *standing_text(Scene *scene, const SafepointThread *thread)
{
    static const char *const texts[STANDING_COUNT] = {
        [STANDING_BETWEEN] = N_("Between polls, before %s: it cannot stop here for a collection."),
        [STANDING_LOOP] = N_("At a poll: %s may jump back."),
        [STANDING_CALL] = N_("At a poll: %s calls a method."),
        [STANDING_RETURN] = N_("At a poll: %s leaves the method."),
        [STANDING_RUNTIME] = N_("At a poll: %s may need the runtime."),
    };
    switch (thread->standing) {
    case STANDING_INSIDE:
        return _("Inside the runtime, so it is at a safepoint already.");
    case STANDING_BLOCKED:
        return _("Not runnable, so it is at a safepoint already.");
    case STANDING_HELD:
        return _("Held by you, so it is at a safepoint already.");
    default:
        return scene_format(scene, _(texts[thread->standing]), thread->next ?: "");
    }
}

static const char *roots_text(Scene *scene, gint64 count)
{
    return scene_format(scene, ngettext("%s root", "%s roots", count), scene_count(scene, count));
}

static void add_slot(Scene *scene, Rect *rest, const char *id, const FrameSlot *slot)
{
    if (slot->root)
        scene_box(scene, scene_format(scene, "%s/root", id),
                  rect_inset((Rect){rest->x, rest->y, rest->width, ROW_HEIGHT}, -5, 1),
                  STYLE(.fill = SOFT(HUE_HEAP), .radius = 4, .fade = 0.45));
    const char *value = scene_take(scene, value_title(slot->value));
    add_row(scene, rest,
            (Row){.id = id,
                  .label = slot->name ?: _("operand"),
                  .value = value,
                  .tooltip = value,
                  .ghost = !slot->root,
                  .prose = !slot->name});
}

static void add_frame(Scene *scene, Rect *rest, const char *id, const RootFrame *frame)
{
    const char *title =
        frame->library
            ? scene_format(scene, ngettext("%s library frame", "%s library frames", frame->count),
                           scene_count(scene, frame->count))
            : scene_take(scene, method_name_title(&frame->running));
    Rect inside = add_card(scene, cut_top(rest, card_height((int)frame->slots.count), CARD_GAP),
                           (Card){.id = id,
                                  .hue = frame->library ? HUE_NEUTRAL : HUE_THREAD,
                                  .title = title,
                                  .note = roots_text(scene, frame->roots)});
    /* The roots come first, as they are the subject. */
    for (int pass = 0; pass < 2; pass++)
        FOR_EACH_ITEM(slot, frame->slots)
            if (slot->root == (pass == 0))
                add_slot(scene, &inside, scene_format(scene, "%s/%zu", id, slot_index), slot);
}

static void add_column(Scene *scene, Rect rect, View *view, const SafepointThread *thread)
{
    const char *id = scene_format(scene, "safepoint#%d", (int)thread->id);
    bool is_awaited =
        thread->standing == STANDING_BETWEEN && threads_reply(view)->safepoint->cause != NULL;
    const char *ran_on =
        scene_format(scene, ngettext("ran on %s step", "ran on %s steps", thread->ran_on),
                     scene_count(scene, thread->ran_on));
    Rect rest = add_area(scene, rect,
                         (Area){.id = id,
                                .hue = is_awaited ? HUE_ALERT : HUE_THREAD,
                                .title = thread->name,
                                .note = thread->ran_on ? ran_on : NULL,
                                .link = scene_format(scene, LINK_THREAD "%s", thread->name)});
    /* Room for the longest, so that the frames stay put. */
    double height = text_height(
        FONT_SMALL,
        standing_text(scene, &(SafepointThread){.standing = STANDING_BETWEEN, .next = "getstatic"}),
        rest.width);
    scene_text(scene, scene_format(scene, "%s/standing", id), cut_top(&rest, height, CARD_GAP),
               STYLE(.font = FONT_SMALL, .wrap = true), standing_text(scene, thread));
    scene_begin_viewport(scene, scene_format(scene, "threads.roots#%d", (int)thread->id),
                         rect_inset(rest, -2, -1));
    FOR_EACH_ITEM(frame, thread->frames)
        add_frame(scene, &rest, scene_format(scene, "%s/%zu", id, frame_index), frame);
    if (thread->frames_omitted)
        scene_text(scene, NULL, cut_top(&rest, ROW_HEIGHT, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   scene_more(scene, thread->frames_omitted));
    view_end_viewport(view, scene, NULL);
}

static const char *summary_text(Scene *scene, const SafepointRecord *safepoint)
{
    if (!safepoint->cause)
        return _("No safepoint is under way. A collection would find the green roots.");
    if (safepoint->awaited == 0)
        return _("The world is stopped, and the green slots are roots.");
    return scene_format(scene,
                        ngettext("The collector waits for %s thread to reach a poll.",
                                 "The collector waits for %s threads to reach a poll.",
                                 safepoint->awaited),
                        scene_count(scene, safepoint->awaited));
}

static void add_summary(Scene *scene, Rect line, const SafepointRecord *safepoint, gint64 hidden)
{
    add_button(scene, &line, "safepoint/next", "›", false, LINK_NEXT "gc.safepoint,gc.start")
        ->tooltip = _("Run to the next safepoint, or the next arrival at a poll");
    const char *more = scene_format(scene, _("More threads: %s"), scene_count(scene, hidden));
    if (hidden > 0)
        scene_text(scene, "safepoint/more", cut_right(&line, text_width(FONT_SMALL, more) + 4, GAP),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), more);
    scene_text(scene, "safepoint/summary", line, STYLE(.font = FONT_LABEL),
               summary_text(scene, safepoint));
}

static void add_columns(Scene *scene, Rect rest, View *view)
{
    const SafepointRecord *safepoint = threads_reply(view)->safepoint;
    const ThreadColumn *focus = column_at(view, threads_reply(view)->focus);
    gsize count = safepoint->threads.count, first = 0;
    gsize shown = MIN(count, (gsize)MAX(1, (rest.width + GAP) / (NARROWEST_COLUMN + GAP)));
    FOR_EACH_ITEM(thread, safepoint->threads)
        if (focus && thread->id == focus->id)
            first = MIN(thread_index - thread_index % shown, count - shown);
    add_summary(scene, cut_top(&rest, SUMMARY_HEIGHT, CARD_GAP), safepoint,
                safepoint->threads_omitted + (gint64)(count - shown));
    if (count == 0)
        add_placeholder(scene, "threads/none", rest, _("The program's threads have all ended."));
    double width = MIN(floor((rest.width + GAP) / (double)MAX(shown, 1)) - GAP, WIDEST_COLUMN);
    for (gsize i = first; i < first + shown; i++)
        add_column(scene, cut_left(&rest, width, GAP), view, &safepoint->threads.items[i]);
}

static Request *query(const View *view)
{
    ThreadsParams params = threads_parameters(view);
    params.safepoint = true;
    return QUERY_THREADS(&params);
}

static void build(Scene *scene, Rect bounds, View *view)
{
    if (!threads_reply(view)->safepoint)
        return;
    double height = whole_lanes_height(view);
    Pane roots = {
        "roots", _("Roots"), HUE_THREAD, {2 * NARROWEST_COLUMN + GAP, 220}, .importance = 2};
    Pane lanes = {"lanes",
                  _("Turns"),
                  HUE_NEUTRAL,
                  {580, MIN(height, 120)},
                  .wanted = MIN(height, bounds.height * 0.4),
                  .importance = 1};
    arrange_panes(scene, bounds, view, "threads", PANE_COLUMN(0, &roots, &lanes));
    if (roots.is_shown)
        add_columns(scene, roots.rect, view);
    if (lanes.is_shown)
        add_lanes_area(scene, lanes.rect, view);
}

const ThreadsTab safepoint_tab = {
    .name = "safepoint",
    .title = N_("Safepoint"),
    .query = query,
    .build = build,
};
