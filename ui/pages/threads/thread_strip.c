/* A tab for each column, lit for those on screen. Where not all fit, they spread out from those,
 * and a button at either end counts the rest. */
#include "ui/pages/threads/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    WIDEST_TAB = 190,
    TAB_GAP = 4,
    MORE_WIDTH = 46,
};

static const char *tab_title(Scene *scene, const ThreadColumn *column)
{
    const ThreadGroup *group = column->group;
    if (!group)
        return column->name;
    return scene_format(scene, "%s × %s", group->name, scene_count(scene, group->size));
}

static double tab_width(Scene *scene, const View *view, gint64 number)
{
    const ThreadColumn *column = column_at(view, number);
    return column ? MIN(pill_width(tab_title(scene, column)), WIDEST_TAB) + TAB_GAP : INFINITY;
}

static const char *column_link(Scene *scene, const ThreadColumn *column)
{
    return scene_format(scene, LINK_FRAME "%d:-1", (int)column->id);
}

/* It leads to the column with this number, the nearest of `count` that have no tab. */
static void add_more(Scene *scene, Rect *rest, const char *id, const View *view, gint64 number,
                     gint64 count)
{
    const ThreadColumn *column = column_at(view, number);
    if (count > 0 && column)
        add_pill(scene, id, cut_left(rest, MORE_WIDTH - TAB_GAP, TAB_GAP), HUE_NEUTRAL,
                 scene_format(scene, "+%s", scene_count(scene, count)), false,
                 column_link(scene, column))
            ->tooltip = scene_format(scene, _("More threads: %s"), scene_count(scene, count));
}

static double strip_width(Scene *scene, const View *view, gint64 from, gint64 to)
{
    double width = ((from > 0) + (to < threads_reply(view)->column_count)) * MORE_WIDTH;
    for (gint64 number = from; number < to; number++)
        width += tab_width(scene, view, number);
    return width;
}

void add_thread_strip(Scene *scene, Rect rest, const View *view, gint64 first, gint64 end)
{
    add_button(
        scene, &rest, "threads/system",
        scene_format(scene, _("System threads: %d"), (int)threads_reply(view)->system_threads),
        view_flag(view, SETTING_THREADS_SYSTEM), LINK_TOGGLE SETTING_THREADS_SYSTEM);
    gint64 from = first, to = first;
    for (bool has_grown = true; has_grown;) {
        bool grows_right = strip_width(scene, view, from, to + 1) <= rest.width;
        to += grows_right;
        bool grows_left =
            to >= end && from > 0 && strip_width(scene, view, from - 1, to) <= rest.width;
        from -= grows_left;
        has_grown = grows_left || grows_right;
    }
    add_more(scene, &rest, "threads/earlier", view, from - 1, from);
    for (gint64 number = from; number < to; number++) {
        const ThreadColumn *column = column_at(view, number);
        add_pill(scene, scene_format(scene, LINK_TAB "%d", (int)column->id),
                 cut_left(&rest, tab_width(scene, view, number) - TAB_GAP, TAB_GAP),
                 column->deadlocked ? HUE_ALERT : HUE_THREAD, tab_title(scene, column),
                 number >= first && number < end, column_link(scene, column))
            ->tooltip = thread_state_title(column->state);
    }
    add_more(scene, &rest, "threads/later", view, to, threads_reply(view)->column_count - to);
}
