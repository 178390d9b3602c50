/* Main memory: the newest value of each variable that the threads have used lately. */
#include "ui/pages/threads/memory/areas.h"
#include "ui/words/names.h"

enum {
    BOX_HEIGHT = 28,
    BOX_PADDING = 10,
    WIDEST_BOX = 260,
    BAND_PADDING = 8,
};

static const SharedVariable *variable_at(const View *view, gint64 index)
{
    return OR_EMPTY(SharedVariable, LIST_AT(memory_reply(view)->variables, index));
}

const char *variable_label(Scene *scene, const View *view, gint64 index)
{
    const SharedVariable *variable = variable_at(view, index);
    if (!variable->field)
        return scene_format(scene, "#%" G_GINT64_FORMAT "[%d]", variable->object,
                            (int)variable->index);
    FOR_EACH_ITEM(other, memory_reply(view)->variables)
        if (other != variable && text_is(other->field, variable->field))
            return variable->object ? scene_format(scene, "%s #%" G_GINT64_FORMAT, variable->field,
                                                   variable->object)
                                    : variable->name;
    return variable->field;
}

const char *variable_id(Scene *scene, const View *view, gint64 index)
{
    const SharedVariable *variable = variable_at(view, index);
    return scene_format(scene, "variable:%" G_GINT64_FORMAT ":%s", variable->object,
                        variable->name);
}

static const char *box_text(Scene *scene, const View *view, gint64 index)
{
    const SharedVariable *variable = variable_at(view, index);
    return scene_format(scene, "%s%s = %s", variable->is_volatile ? "volatile " : "",
                        variable_label(scene, view, index),
                        scene_take(scene, value_title(variable->value)));
}

static double title_width(void)
{
    return text_width(FONT_HEADING, _("Main memory")) + 2 * AREA_PADDING;
}

/* The boxes fill rows beside the title. Returns their height, and draws them if there is a `real`
 * scene. */
static double lay_out_boxes(Scene *scene, bool is_real, Rect rect, const View *view)
{
    const LatestAccess *latest = access_just_made(view);
    Rect room = {rect.x + title_width(), rect.y + BAND_PADDING,
                 rect.width - title_width() - AREA_PADDING, BOX_HEIGHT};
    Rect row = room;
    FOR_EACH_ITEM(variable, memory_reply(view)->variables) {
        gint64 index = (gint64)variable_index;
        const char *text = box_text(scene, view, index);
        double width =
            MIN(text_width(FONT_CODE, text) + 2 * BOX_PADDING, MIN(WIDEST_BOX, room.width));
        if (width > row.width) {
            room.y += BOX_HEIGHT + CARD_GAP;
            row = room;
        }
        Rect box = cut_left(&row, width, GAP);
        if (!is_real)
            continue;
        bool is_written = latest && latest->writes && latest->variable == index;
        Shape *shape = scene_box(scene, variable_id(scene, view, index), box,
                                 STYLE(.fill = is_written ? COLOUR_HIGHLIGHT : COLOUR_CARD,
                                       .stroke = INK(HUE_HEAP), .radius = 7));
        shape->tooltip = scene_format(scene, "%s", variable->name);
        if (variable->object)
            shape->link = object_link(scene, variable->object);
        scene_text(scene, NULL, rect_inset(box, 2, 0),
                   STYLE(.font = FONT_CODE, .align = ALIGN_CENTRE), text);
    }
    return rect_bottom(room) + BAND_PADDING - rect.y;
}

double main_memory_height(const View *view, double width)
{
    g_autoptr(Scene) scratch = scene_new(width, 0);
    return lay_out_boxes(scratch, false, (Rect){.width = width}, view);
}

void add_main_memory(Scene *scene, Rect rect, View *view)
{
    scene_box(scene, "main-memory", rect, STYLE(.fill = TINT(HUE_HEAP), .radius = 12));
    scene_text(scene, NULL,
               (Rect){rect.x + AREA_PADDING, rect.y + BAND_PADDING, title_width(), BOX_HEIGHT},
               STYLE(.fill = INK(HUE_HEAP), .font = FONT_HEADING), _("Main memory"));
    lay_out_boxes(scene, true, rect, view);
}
