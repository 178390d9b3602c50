/* "Why is it alive?": the references that lead from a root to the selected object, top to bottom.
 */
#include "ui/pages/heap/areas.h"
#include "ui/words/names.h"

enum {
    HEADING = 20,
    LINK_HEIGHT = 21,
    ARROW_LENGTH = 11,
    PITCH = LINK_HEIGHT + ARROW_LENGTH,
    PADDING = 7,
    FEWEST_LINKS = 4, /* the root, a gap, the last holder and the object */
};

typedef struct {
    const char *title;
    const char *note;   /* dim, after the title */
    const char *member; /* that holds the reference to the next */
    const char *link;
    Hue hue;
    gint64 objects; /* that it stands for */
    bool is_gap, is_weak;
} Link;

const char *root_name_text(Scene *scene, const RootRecord *root)
{
    const char *name = root->name;
    if (!root->has_slot)
        return name;
    return scene_format(scene, "%s: %s", name, scene_format(scene, _("slot %d"), (int)root->slot));
}

const char *root_kind_title(RootSort root)
{
    static const char *const titles[ROOT_SORT_COUNT] = {
        [ROOT_SORT_STATIC] = N_("static field"), [ROOT_SORT_LOCAL] = N_("local variable"),
        [ROOT_SORT_OPERAND] = N_("operand"),     [ROOT_SORT_THREAD] = N_("thread"),
        [ROOT_SORT_MONITOR] = N_("monitor"),     [ROOT_SORT_CLASS] = N_("loaded class"),
        [ROOT_SORT_JNI] = N_("JNI reference"),
    };
    return titles[root] ? _(titles[root]) : _("the VM itself");
}

static Link gap_link(Scene *scene, gint64 objects)
{
    return (Link){scene_more(scene, objects), .objects = objects, .is_gap = true};
}

/* A thread is one link with its object. */
static Link link_of(Scene *scene, const PathStep *step)
{
    gint64 holder = value_reference(step->holder);
    Link link = {.member = step->member,
                 .link = holder ? object_link(scene, holder) : NULL,
                 .hue = HUE_HEAP,
                 .objects = 1 + step->repeats,
                 .is_weak = step->is_weak};
    if (step->root) {
        const char *name = root_name_text(scene, &step->origin);
        link.title = name ?: root_kind_title(step->root);
        link.note = name ? root_kind_title(step->root) : NULL;
        link.hue = step->root == ROOT_SORT_STATIC ? HUE_METHOD : HUE_THREAD;
    } else if (holder) {
        link.title = scene_take(scene, value_title(step->holder));
        link.note = step->repeats ? scene_format(scene, "× %s", scene_count(scene, link.objects))
                    : step->has_null_key ? _("key: null")
                                         : NULL;
    } else {
        return gap_link(scene, step->omitted);
    }
    return link;
}

/* Both ends stay, since they say who is to blame and for what. */
static void fold_middle(Scene *scene, GArray *links, guint most)
{
    if (links->len <= most)
        return;
    guint first = (most - 1) / 2, count = links->len - most + 1;
    gint64 objects = 0;
    for (guint i = first; i < first + count; i++)
        objects += g_array_index(links, Link, i).objects;
    g_array_remove_range(links, first + 1, count - 1);
    g_array_index(links, Link, first) = gap_link(scene, objects);
    scene->hidden.y = MAX(scene->hidden.y, (count - 1) * PITCH);
}

static void add_link(Scene *scene, const char *id, Rect rect, Link link, bool is_last)
{
    if (link.is_gap) {
        add_placeholder(scene, id, rect, link.title);
        return;
    }
    Shape *box = scene_box(scene, id, rect,
                           STYLE(.fill = COLOUR_CARD, .stroke = INK(link.hue), .radius = 6,
                                 .line_width = is_last ? 2 : 1));
    box->link = link.link;
    box->tooltip =
        scene_format(scene, "%s  %s  %s", link.title, link.note ?: "", link.member ?: "");
    Rect rest = rect_inset(rect, PADDING, 0);
    Rect member =
        cut_right(&rest, MIN(text_width(FONT_CODE, link.member), rest.width / 2), PADDING);
    Rect note = cut_right(&rest, MIN(text_width(FONT_SMALL, link.note), rest.width / 2), PADDING);
    /* A nested class is still known without the classes around it. */
    const char *inner = link.hue == HUE_HEAP ? strrchr(link.title, '$') : NULL;
    bool is_long = inner && text_width(FONT_LABEL, link.title) > rest.width;
    Shape *title = scene_text(scene, NULL, rest, STYLE(.fill = INK(link.hue), .font = FONT_LABEL),
                              is_long ? inner + 1 : link.title);
    note.x = rect_right(title->rect) + PADDING;
    scene_text(scene, NULL, note, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), link.note);
    scene_text(scene, NULL, member, STYLE(.font = FONT_CODE), link.member);
}

void add_chain(Scene *scene, Rect *rest, const ObjectDetails *object)
{
    Rect heading = cut_top(rest, HEADING, 2);
    scene_text(scene, "details/path", heading, STYLE(.font = FONT_LABEL),
               object->reachable ? _("Why is it alive?") : _("It is garbage"));
    if (!object->reachable) {
        add_placeholder(scene, "details/path/none", cut_top(rest, PITCH, GAP),
                        _("No path leads here from a root."));
        return;
    }
    if (object->softly || object->weakly)
        scene_text(scene, NULL, heading,
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_RIGHT),
                   object->softly ? _("only softly") : _("only weakly"));

    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    FOR_EACH_ITEM(step, object->path)
        g_array_append_vals(links, (Link[]){link_of(scene, step)}, 1);
    Link last = {scene_take(scene, object_title(&object->object)), .hue = HUE_HEAP, .objects = 1};
    g_array_append_val(links, last);
    fold_middle(scene, links, MAX((int)((rest->height + ARROW_LENGTH) / PITCH), FEWEST_LINKS));

    for (guint i = 0; i < links->len; i++) {
        Link link = g_array_index(links, Link, i);
        Rect rect = cut_top(rest, LINK_HEIGHT, ARROW_LENGTH);
        add_link(scene, scene_format(scene, "details/path/%u", i), rect, link, i + 1 == links->len);
        double x = rect_right(rect) - 3 * PADDING;
        if (i + 1 < links->len)
            scene_arrow(scene, NULL, (Point[]){{x, rect_bottom(rect)}, {x, rest->y}}, 2,
                        STYLE(.stroke = link.is_weak ? COLOUR_DIM : COLOUR_TEXT, .line_width = 1.4,
                              .dashed = link.is_weak));
    }
}
