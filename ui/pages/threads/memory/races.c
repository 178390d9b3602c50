/* The list of data races. A click on either access goes to it. */
#include "ui/pages/threads/memory/areas.h"

#include <math.h>

enum {
    MOST_ROWS = 200
};

static void forget(gpointer known)
{
    message_unref(*(MemoryReply **)known);
}

/* Going back to a race's first access must not take the race off the list, so the list is the
 * longest that this run has shown. */
static RaceRecordList known_races(View *view)
{
    MemoryReply **known = view_memory(view, "memory.races", sizeof *known, forget);
    if (!*known || memory_reply(view)->races.count > (*known)->races.count)
        MESSAGE_REPLACE(known, MESSAGE_AS(MemoryReply, view->answer));
    return OR_EMPTY(MemoryReply, *known)->races;
}

static const char *subject_text(Scene *scene, const RaceRecord *race)
{
    return race->collection
               ? scene_format(scene, "%s #%" G_GINT64_FORMAT, race->collection, race->object)
               : race->field;
}

static const char *access_text(Scene *scene, const RaceRecord *race, const AccessRecord *access)
{
    const char *place = access_place(scene, access);
    if (race->collection && access->call)
        /* Translators: a thread, a method and a line. */
        return scene_format(scene, _("%s calls %s(), %s"), access->thread, access->call, place);
    return scene_format(scene, access->writes ? _("%s writes, %s") : _("%s reads, %s"),
                        access->thread, place);
}

static void add_access(Scene *scene, Rect rect, const View *view, const RaceRecord *race,
                       const AccessRecord *access, const char *id)
{
    gint64 now = view->overview->step;
    Shape *back =
        scene_box(scene, id, rect_inset(rect, -4, 0.5),
                  STYLE(.fill = access->step == now ? COLOUR_HIGHLIGHT : COLOUR_NONE, .radius = 4));
    const char *text = access_text(scene, race, access);
    back->link = link_to_access(scene, access);
    back->tooltip = scene_format(scene, "%s\n%s", text, _("Go to this access"));
    scene_text(scene, NULL, rect,
               STYLE(.fill = access->step > now ? COLOUR_DIM : COLOUR_TEXT, .font = FONT_SMALL),
               text);
}

double races_height(View *view)
{
    return AREA_HEADER + (double)CLAMP(known_races(view).count, 1, MOST_ROWS) * ROW_HEIGHT + GAP;
}

void add_races(Scene *scene, Rect rect, View *view)
{
    RaceRecordList races = known_races(view);
    const char *note = memory_reply(view)->is_incomplete ? _("some arrays were too large to follow")
                       : races.count > 0                 ? _("a click goes to an access")
                                                         : NULL;
    Rect rest = add_area(
        scene, rect,
        (Area){
            "races", races.count > 0 ? HUE_ALERT : HUE_NEUTRAL,
            races.count > 0
                ? scene_format(scene, _("Data races: %s"), scene_count(scene, (gint64)races.count))
                : _("Data races"),
            note,
            .help = _("Two accesses to one variable race if at least one writes, and neither "
                      "happens before the other. A program without data races behaves as if its "
                      "threads took turns.\n\n"
                      "jvmscope finds those of this run by replaying it, and lists the first for "
                      "each pair of lines. Another schedule may have others.")});
    rest.height += AREA_PADDING - GAP;
    if (races.count == 0) {
        scene_text(scene, "races/none", cut_top(&rest, ROW_HEIGHT, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), _("None in this run so far."));
        return;
    }
    races.count = MIN(races.count, MOST_ROWS);
    double subject_width = 0;
    FOR_EACH_ITEM(race, races)
        subject_width = MAX(subject_width, text_width(FONT_CODE, subject_text(scene, race)) + 1);
    subject_width = MIN(subject_width, floor(rest.width * 0.3));
    double access_width = floor((rest.width - subject_width) / 2) - 2 * GAP;

    const char *current = NULL;
    scene_begin_viewport(scene, "threads.races", rest);
    FOR_EACH_ITEM(race, races) {
        const char *id = scene_format(scene, "race:%d", (int)race_index);
        Rect row = cut_top(&rest, ROW_HEIGHT, 0);
        scene_text(scene, id, cut_left(&row, subject_width, 2 * GAP), STYLE(.font = FONT_CODE),
                   subject_text(scene, race))
            ->tooltip = scene_format(scene, "%s", race->field);
        add_access(scene, cut_left(&row, access_width, GAP), view, race, &race->first,
                   scene_format(scene, "%s/first", id));
        add_access(scene, cut_left(&row, access_width, 0), view, race, &race->second,
                   scene_format(scene, "%s/second", id));
        if (race->second.step == view->overview->step)
            current = id;
    }
    view_end_viewport(view, scene, current);
}
