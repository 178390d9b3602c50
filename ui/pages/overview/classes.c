/* The class loaders and the method area in the Overview. */
#include "engine/protocol/event_kinds.h"
#include "ui/pages/graph/values.h"
#include "ui/pages/overview/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    WIDE_AREA = 480,
    TALLEST_LOADER = 60,
    LOADER_GAP = 28,
    MOST_LOADERS = 5,
    NARROWEST_CLASS = 160,
    CLASS_GAP = 20
};

static const char *loader_id(Scene *scene, gint64 id)
{
    return scene_format(scene, "loader#%" G_GINT64_FORMAT, id);
}

static double name_width(const LoaderRecord *loader)
{
    return text_width(FONT_LABEL, loader_title(loader->name)) + 2 * CARD_PADDING + 8;
}

/* A list of names may be cut short; failing that, the classes are only counted. */
static const char *loader_note(Scene *scene, const LoaderRecord *loader, const char *classes,
                               double room)
{
    gint64 own = loader->class_count;
    if (text_width(FONT_SMALL, classes) <= room || (own > 0 && room >= SHORTEST_NOTE))
        return classes;
    return scene_count(scene, own + loader->library_count);
}

static void add_loader(Scene *scene, Rect rect, View *view, const LoaderRecord *loader)
{
    const EventRecord *event = view->overview->event;
    const char *name = loader->name;
    const char *link = scene_format(scene, LINK_LOADER "%s", name),
               *classes = scene_take(scene, loader_classes_text(loader));
    bool is_busy = event && text_is(event->loader, name);
    add_card(scene, rect,
             (Card){.id = loader_id(scene, loader->id),
                    .hue = HUE_LOADER,
                    .title = loader_title(name),
                    .note = loader_note(scene, loader, classes, rect.width - name_width(loader)),
                    .link = link,
                    .tooltip = classes,
                    .current = is_busy,
                    .changed = is_busy,
                    .selected = view_is_selected(view, link)});
}

/* Children stand to the left of their parents. An arrow past other loaders goes underneath. */
static void add_parent_arrow(Scene *scene, const LoaderRecord *child, const LoaderRecord *parent)
{
    const Shape *from = scene_find(scene, loader_id(scene, child->id));
    const Shape *to = scene_find(scene, loader_id(scene, parent->id));
    if (!from || !to)
        return;
    const char *id = scene_format(scene, "%s/parent", from->id);
    Style style = {.stroke = INK(HUE_LOADER), .line_width = 1.5};
    Point start = {rect_right(from->rect), rect_centre(from->rect).y}, end = {to->rect.x, start.y};
    if (end.x - start.x < 2 * LOADER_GAP) {
        scene_arrow(scene, id, (Point[]){start, end}, 2, style);
        return;
    }
    double under = rect_bottom(from->rect) + 5, out = start.x + 8, in = end.x - 18;
    scene_arrow(scene, id,
                (Point[]){start, {out, start.y}, {out, under}, {in, under}, {in, end.y}, end}, 6,
                style);
}

/* Of the room that the names leave. The Platform loader seldom has classes to list. */
static double share_of(const LoaderRecord *loader)
{
    return text_is(loader->name, "platform") ? 0.6 : 1;
}

static void add_loaders(Scene *scene, Rect rest, View *view, gsize shown)
{
    double names = 0, shares = 0, room = rest.width - ((double)shown - 1) * LOADER_GAP;
    FOR_EACH_ITEM(loader, view->overview->loaders)
        if (loader_index < shown) {
            names += name_width(loader);
            shares += share_of(loader);
        }
    FOR_EACH_ITEM(loader, view->overview->loaders) {
        if (loader_index == shown)
            break;
        double width = names > room
                           ? name_width(loader) * room / names
                           : name_width(loader) + (room - names) * share_of(loader) / shares;
        add_loader(scene, cut_right(&rest, floor(width), LOADER_GAP), view, loader);
    }
}

void add_loader_area(Scene *scene, Rect rect, View *view)
{
    gsize total = view->overview->loaders.count, shown = MIN(total, MOST_LOADERS);
    const char *note = total > shown ? scene_more(scene, (gint64)(total - shown))
                                     : _("load → verify → prepare → resolve → initialise");
    bool is_strip = rect.height <= AREA_HEADER + GAP;
    Rect rest = add_strip(
        scene, rect,
        (Area){
            "loaders", HUE_LOADER, is_strip ? _("Class loaders") : _("Class loader subsystem"),
            note, link_to_page(scene, "loaders"),
            _("The specification knows the bootstrap loader and user-defined loaders. Asking the "
              "parent first is a convention of the class library; each arrow points to a "
              "parent.\n\n"
              "Since Java 9 the Platform loader stands where books show the Extension loader.\n\n"
              "jvmscope runs the JDK's own loaders.")});
    add_loaders(scene, rect_inset(rest, 0, MAX((rest.height - TALLEST_LOADER) / 2, -1)), view,
                shown);
    FOR_EACH_ITEM(child, view->overview->loaders)
        FOR_EACH_ITEM(parent, view->overview->loaders)
            if (child_index < shown && parent_index < shown && child->has_parent &&
                child->parent == parent->id)
                add_parent_arrow(scene, child, parent);
}

static void add_class_facts(Scene *scene, Rect rest, const ClassRecord *class)
{
    g_autofree char *fields = items_joined(class->fields, 8);
    const Row facts[] = {
        {.label = *fields ? _("fields") : NULL, .value = fields},
        {.label = _("constant pool"),
         .value =
             scene_format(scene, "%d / %d", (int)class->constants_resolved, (int)class->constants),
         .tooltip = _("How many entries of the run-time constant pool are resolved")},
        {.label = _("methods"), .value = scene_count(scene, class->methods)},
        {.label = _("instance size"), .value = scene_size(scene, class->instance_size)},
    };
    for (guint i = 0; i < G_N_ELEMENTS(facts) && rest.height >= ROW_HEIGHT; i++) {
        Row row = facts[i];
        row.prose = true;
        if (row.label)
            add_row(scene, &rest, row);
    }
}

/* Returns the id of what changed in the class, or NULL. */
static const char *add_class(Scene *scene, Rect rect, View *view, const Changes *changes,
                             const ClassRecord *class)
{
    const EventRecord *event = view->overview->event;
    const char *name = class->name;
    const char *link = scene_format(scene, LINK_CLASS "%s", name), *id = link;
    if (scene_find(scene, id))
        id = scene_format(scene, "%s#%" G_GINT64_FORMAT, link, class->id);
    bool is_busy = event && text_is(event->class, name) && event_is_in_family(event->kind, "class");
    Card card = {.id = id,
                 .hue = HUE_METHOD,
                 .title = simple_class_name(name),
                 .link = link,
                 .note = class_state_title(class->state),
                 .tooltip =
                     scene_format(scene, _("%s, defined by %s"), name, loader_title(class->loader)),
                 .current = is_busy,
                 .changed = is_busy || has_changed(changes, link),
                 .selected = view_is_selected(view, link)};
    const char *news = card.changed || card.selected ? id : NULL;
    Rect rest = add_card(scene, rect, card);
    FOR_EACH_ITEM(field, class->statics) {
        const char *field_link = scene_format(scene, "%s/%s", link, field->name);
        Row row = {.id = scene_format(scene, "%s/%s", id, field->name),
                   .label = field->name,
                   .link = field_link,
                   .tooltip = scene_format(scene, _("The static field %s"), field->name),
                   .arrow = INK(HUE_METHOD),
                   .changed = has_changed(changes, field_link),
                   .selected = g_strcmp0(view->selection, field_link) == 0};
        news = row.changed ? row.id : news;
        row = row_with_value(scene, row, field->value);
        /* An enum's constants are known by their names, and there are many. */
        row.target = text_is(class->super, "java.lang.Enum") ? NULL : row.target;
        row.leftwards = row.target && rect_right(scene_find(scene, row.target)->rect) < rect.x;
        add_row(scene, &rest, row);
    }
    add_class_facts(scene, rest, class);
    return news;
}

static int columns_in(double width)
{
    return MAX((int)((width + CLASS_GAP) / (NARROWEST_CLASS + CLASS_GAP)), 1);
}

double method_area_height(View *view, Point room, int fields)
{
    double frame = AREA_HEADER + AREA_PADDING, inside = room.y - frame;
    while (fields > 2 && card_height(fields) > inside)
        fields--;
    double classes =
        most_so_far(view, "overview.most-classes", (double)view->overview->classes.count);
    double pitch = card_height(fields) + CLASS_GAP;
    double rows = MIN(ceil(classes / columns_in(room.x - 2 * AREA_PADDING)),
                      floor((inside + CLASS_GAP) / pitch));
    return frame + MAX(rows, 1) * pitch - CLASS_GAP;
}

void add_method_area(Scene *scene, Rect rect, View *view, const Changes *changes)
{
    gint64 folded = view->overview->classes_omitted;
    FOR_EACH_ITEM(loader, view->overview->loaders)
        folded += loader->library_count;
    Rect rest = add_area(
        scene, rect,
        (Area){"methods", HUE_METHOD, _("Method area"),
               scene_format(scene,
                            rect.width < WIDE_AREA
                                ? _("%s more classes folded")
                                : _("%s more classes folded · shared by all threads"),
                            scene_count(scene, folded)),
               link_to_page(scene, "methods"),
               _("The specification keeps each class's constant pool, fields and code here.\n\n"
                 "HotSpot calls it Metaspace (PermGen before Java 8), and keeps static fields and "
                 "interned strings in the heap.\n\n"
                 "jvmscope draws static fields with their class, as the textbooks do.")});
    int columns = columns_in(rest.width);
    double width = floor((rest.width + CLASS_GAP) / columns) - CLASS_GAP;
    const char *reveal = NULL;
    Rect card = {rest.x, rest.y, width, rest.height};
    double bottom = rest.y;
    /* The rows of cards share a tall area. */
    gsize rows = MAX((view->overview->classes.count + columns - 1) / columns, 1);
    double shared = floor((rest.height + CLASS_GAP) / (double)rows) - CLASS_GAP;
    double least_height = shared >= card_height(1) ? shared : MIN(rest.height, card_height(4));

    scene_begin_viewport(scene, "overview.classes", rect_inset(rest, -2, -2));
    FOR_EACH_ITEM(class, view->overview->classes) {
        int column = (int)(class_index % columns);
        if (column == 0 && class_index > 0)
            card.y = bottom + CLASS_GAP;
        card.x = rest.x + column * (width + CLASS_GAP);
        card.height = MAX(card_height((int)class->statics.count), least_height);
        bottom = MAX(bottom, rect_bottom(card));
        const char *news = add_class(scene, card, view, changes, class);
        reveal = news ? news : reveal;
    }
    view_end_viewport(view, scene, reveal);
    if (view->overview->classes.count == 0)
        add_placeholder(scene, "methods/empty", rest, _("None of the program's classes"));
}
