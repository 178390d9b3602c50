/* The tree of loaders, parents above their children, with one request's hops drawn on it. */
#include "ui/pages/loaders/loaders.h"

#include "ui/words/names.h"

#include <math.h>

#define VIEWPORT "loaders.tree"

enum {
    LOADER_HEIGHT = 74,
    TALLEST_LOADER = 96,
    NARROWEST_LOADER = 216,
    WIDEST_LOADER = 430,
    LEAST_GAP = 34,
    GREATEST_GAP = 84,
    DETOUR = 26, /* how far to the side an arrow goes that passes other loaders */
};

typedef struct {
    GVariant *record;
    int parent; /* its index, or -1 */
    int depth;
    int leaves;
    int first_column, next_column;
    Rect rect;
} Node;

typedef struct {
    Scene *scene;
    View *view;
    GVariant *request;
    GArray *nodes;
    bool is_live; /* the machine is stopped at the request's latest hop */
} Tree;

static void node_clear(void *node)
{
    g_variant_unref(((Node *)node)->record);
}

static Node *node_at(const Tree *tree, int index)
{
    return &g_array_index(tree->nodes, Node, index);
}

static int index_of(const Tree *tree, gint64 id)
{
    for (int i = 0; i < (int)tree->nodes->len; i++)
        if (record_int(node_at(tree, i)->record, "id", -1) == id)
            return i;
    return -1;
}

/* Parents come before their children. Each leaf gets a column, and a parent stands over its own. */
static int arrange(Tree *tree)
{
    int levels = 0, columns = 0;
    FOR_EACH_ITEM(loader, tree->view->answer, "loaders") {
        Node node = {.record = g_variant_ref(loader),
                     .parent = index_of(tree, record_int(loader, "parent", -2))};
        node.depth = node.parent < 0 ? 0 : node_at(tree, node.parent)->depth + 1;
        levels = MAX(levels, node.depth + 1);
        g_array_append_val(tree->nodes, node);
    }
    for (int i = (int)tree->nodes->len - 1; i >= 0; i--) {
        Node *node = node_at(tree, i);
        node->leaves = MAX(node->leaves, 1);
        if (node->parent >= 0)
            node_at(tree, node->parent)->leaves += node->leaves;
    }
    for (int i = 0; i < (int)tree->nodes->len; i++) {
        Node *node = node_at(tree, i);
        int *next = node->parent < 0 ? &columns : &node_at(tree, node->parent)->next_column;
        node->first_column = node->next_column = *next;
        *next += node->leaves;
    }
    return levels;
}

/* A parent stands over those of its children that are in view. */
static void place(Tree *tree, Rect room, int levels)
{
    /* Room is kept for one loader of the program's, so that nothing jumps when it appears. */
    levels = MAX(levels, 4);
    room = rect_inset(room, 5, 5);
    double height = CLAMP(floor(room.height / (levels * 1.6 - 0.6)), LOADER_HEIGHT, TALLEST_LOADER);
    double gap =
        CLAMP(floor((room.height - levels * height) / (levels - 1)), LEAST_GAP, GREATEST_GAP);
    int columns = node_at(tree, 0)->leaves;
    room = rect_inset(room, DETOUR, 0);
    double in_view = room.x + view_scroll(tree->view, VIEWPORT).x;
    double pitch = MAX(floor((room.width + GAP) / columns), NARROWEST_LOADER + GAP);
    for (int i = 0; i < (int)tree->nodes->len; i++) {
        Node *node = node_at(tree, i);
        double left = room.x + node->first_column * pitch, span = node->leaves * pitch - GAP;
        double width = MIN(MIN(span, WIDEST_LOADER), MAX(room.width, NARROWEST_LOADER));
        double middle = (MAX(left, in_view) + MIN(left + span, in_view + room.width)) / 2;
        node->rect = (Rect){round(CLAMP(middle - width / 2, left, left + span - width)),
                            room.y + node->depth * (height + gap), width, height};
    }
}

/* The loader's latest hop, or the latest of all if `loader` is NULL. */
static GVariant *latest_hop(const Tree *tree, GVariant *loader)
{
    GVariant *latest = NULL;
    gint64 id = record_int(loader, "id", -1);
    FOR_EACH_ITEM(hop, tree->request, "hops")
        if (!loader || record_int(hop, "loader", -1) == id || record_int(hop, "from", -1) == id)
            record_replace(&latest, hop);
    return latest;
}

typedef struct {
    const char *text;
    Colour colour;
} Status;

static Status status_of(const Tree *tree, GVariant *loader)
{
    g_autoptr(GVariant) hop = latest_hop(tree, loader), newest = latest_hop(tree, NULL);
    Colour busy = INK(HUE_METHOD), good = INK(HUE_HEAP);
    if (!hop)
        return (Status){NULL, COLOUR_DIM};
    if (record_is(hop, "kind", "loader.miss"))
        return (Status){_("✗ not found"), INK(HUE_ALERT)};
    if (record_is(hop, "kind", "loader.answer"))
        return record_is(tree->request, "definer", record_string(loader, "name", ""))
                   ? (Status){_("✓ defined it"), good}
                   : (Status){_("✓ passes it on"), good};
    if (record_int(hop, "loader", -1) != record_int(loader, "id", -1))
        return (Status){record_is(hop, "cause", "parent") &&
                                !record_is(newest, "kind", "loader.miss")
                            ? _("waiting for its parent")
                            : _("waiting"),
                        COLOUR_DIM};
    if (record_is(hop, "kind", "loader.ask"))
        return (Status){_("asked"), busy};
    if (record_is(hop, "kind", "loader.check"))
        return record_bool(hop, "found") ? (Status){_("✓ loaded already"), good}
                                         : (Status){_("not loaded yet"), busy};
    if (record_bool(hop, "found"))
        return (Status){_("✓ found the bytes"), good};
    return (Status){
        record_is(hop, "cause", "child-first") ? _("searching first…") : _("searching…"), busy};
}

typedef enum {
    ENTRY_UNTRIED,
    ENTRY_MISSED,
    ENTRY_FOUND,
} Outcome;

static Outcome outcome_of(const Tree *tree, GVariant *loader, const char *place)
{
    Outcome outcome = ENTRY_UNTRIED;
    FOR_EACH_ITEM(hop, tree->request, "hops") {
        const char *searched = record_string(hop, "place", "");
        if (record_int(hop, "loader", -1) == record_int(loader, "id", -2) &&
            record_is(hop, "kind", "loader.search") &&
            (g_str_equal(searched, place) ||
             (g_str_equal(place, "jrt:/") && g_str_has_prefix(searched, place))))
            outcome = record_bool(hop, "found") ? ENTRY_FOUND : ENTRY_MISSED;
    }
    return outcome;
}

static GPtrArray *path_of(const Tree *tree, GVariant *loader)
{
    GPtrArray *path = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    if (!record_has(loader, "parent"))
        g_ptr_array_add(path, g_strdup("jrt:/"));
    FOR_EACH_ITEM(entry, loader, "path")
        g_ptr_array_add(path, g_variant_dup_string(entry, NULL));
    /* A jar's manifest may add entries that the path does not list. */
    FOR_EACH_ITEM(hop, tree->request, "hops") {
        const char *place = record_string(hop, "place", NULL);
        if (record_is(hop, "cause", "path") &&
            record_int(hop, "loader", -1) == record_int(loader, "id", -2) &&
            !g_ptr_array_find_with_equal_func(path, place, g_str_equal, NULL))
            g_ptr_array_add(path, g_strdup(place));
    }
    return path;
}

static const char *entry_label(const Tree *tree, GVariant *loader, const char *place)
{
    static const char *const marks[] = {"", "✗ ", "✓ "};
    g_autofree char *title = place_title(place);
    return scene_format(tree->scene, "%s%s", marks[outcome_of(tree, loader, place)], title);
}

/* As many entries as fit, among them the last that was searched. */
static void add_path(const Tree *tree, Rect line, GVariant *loader)
{
    Scene *scene = tree->scene;
    g_autoptr(GPtrArray) path = path_of(tree, loader);
    if (path->len == 0)
        scene_text(scene, NULL, line, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   record_is(loader, "name", "platform") ? _("the JDK's other modules")
                   : record_is(loader, "name", "app")    ? _("the module path")
                                                         : _("finds classes in its own way"));
    guint first = 0, latest = 0;
    FOR_EACH_ITEM(each, tree->request, "hops")
        if (record_int(each, "loader", -1) == record_int(loader, "id", -2) &&
            record_is(each, "cause", "path"))
            g_ptr_array_find_with_equal_func(path, record_string(each, "place", ""), g_str_equal,
                                             &latest);
    double needed = 2 * GAP + 30;
    for (first = MIN(latest + 1, path->len); first > 0; first--) {
        needed += text_width(FONT_CODE, entry_label(tree, loader, path->pdata[first - 1])) + 14;
        if (needed > line.width && first <= latest)
            break;
    }
    if (first > 0)
        scene_text(scene, NULL, cut_left(&line, 2 * GAP, 0), STYLE(.fill = COLOUR_DIM), "…");
    for (guint i = first; i < path->len; i++) {
        const char *label = entry_label(tree, loader, path->pdata[i]);
        double width = text_width(FONT_CODE, label), spare = i + 1 < path->len ? 30 : 0;
        if (i > latest && width + spare > line.width) {
            scene_text(scene, NULL, line, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                       scene_format(scene, "+%u", path->len - i));
            return;
        }
        Outcome outcome = outcome_of(tree, loader, path->pdata[i]);
        Colour colour = outcome == ENTRY_FOUND    ? INK(HUE_HEAP)
                        : outcome == ENTRY_MISSED ? INK(HUE_ALERT)
                                                  : COLOUR_TEXT;
        scene_text(scene, NULL, cut_left(&line, MIN(width, line.width - spare), 14),
                   STYLE(.fill = colour, .font = FONT_CODE), label)
            ->tooltip = scene_format(scene, "%s", (const char *)path->pdata[i]);
    }
}

static const char *classes_text(Scene *scene, GVariant *loader)
{
    gint64 library = record_int(loader, "library_count", 0);
    gint64 more = record_int(loader, "class_count", 0) - (gint64)item_count(loader, "classes");
    const char *own = scene_take(scene, items_joined(loader, "classes", G_MAXSIZE));
    if (more > 0)
        return scene_format(scene, _("%s classes: %s…"),
                            scene_count(scene, record_int(loader, "class_count", 0)), own);
    if (*own && record_has(loader, "parent"))
        return own;
    if (library == 0)
        return _("no classes");
    return scene_format(scene, "%s%s%s", own, *own ? ", " : "",
                        scene_format(scene,
                                     ngettext("%s library class", "%s library classes", library),
                                     scene_count(scene, library)));
}

static const char *node_id(const Tree *tree, const Node *node)
{
    return scene_format(tree->scene, "loader#%d", (int)record_int(node->record, "id", 0));
}

static void add_loader(const Tree *tree, const Node *node, bool is_current)
{
    Scene *scene = tree->scene;
    const char *name = record_string(node->record, "name", ""), *id = node_id(tree, node);
    const char *link = scene_format(scene, "loader:%s", name);
    Rect rest = add_card(scene, node->rect,
                         (Card){.id = id,
                                .hue = HUE_LOADER,
                                .title = "",
                                .link = link,
                                .tooltip = record_string(node->record, "class",
                                                         _("Part of the machine itself: Java code "
                                                           "sees it as null")),
                                .current = is_current,
                                .selected = view_is_selected(tree->view, link)});
    double spare = node->rect.height - LOADER_HEIGHT;
    rest = rect_inset(node->rect, AREA_PADDING, 5 + spare / 4);
    Rect header = cut_top(&rest, 26, spare / 4);
    if (is_current)
        scene_box(scene, "loaders/current", rect_inset(header, -7, 0),
                  STYLE(.fill = COLOUR_HIGHLIGHT, .radius = 5));
    Status status = status_of(tree, node->record);
    Rect right = cut_right(&header, status.text ? text_width(FONT_LABEL, status.text) : 0, 8);
    const char *title = simple_class_name(loader_title(name));
    Font font = text_width(FONT_LARGE, title) <= header.width ? FONT_LARGE : FONT_LABEL;
    scene_text(scene, scene_format(scene, "%s/name", id), header,
               STYLE(.fill = INK(HUE_LOADER), .font = font), title);
    add_path(tree, cut_top(&rest, 20, spare / 4), node->record);

    Rect foot = cut_top(&rest, 18, 0);
    Style dim = {.fill = COLOUR_DIM, .font = FONT_SMALL};
    if (record_bool(node->record, "context") && record_is(tree->request, "cause", "context")) {
        const char *note = _("the thread's context loader");
        scene_text(scene, NULL, cut_right(&foot, text_width(FONT_SMALL, note), 8),
                   STYLE(.fill = INK(HUE_THREAD), .font = FONT_SMALL), note);
    }
    scene_text(scene, scene_format(scene, "%s/classes", id), foot, dim,
               classes_text(scene, node->record));
    if (status.text)
        scene_text(scene, scene_format(scene, "%s/status", id), right,
                   STYLE(.fill = status.colour, .font = FONT_LABEL), status.text);
}

static void add_parent_line(const Tree *tree, const Node *node)
{
    const Node *parent = node_at(tree, node->parent);
    Point from = {rect_centre(node->rect).x, node->rect.y};
    Point to = {rect_centre(parent->rect).x, rect_bottom(parent->rect)};
    double turn = to.y + 7;
    scene_path(tree->scene, scene_format(tree->scene, "%s/parent", node_id(tree, node)),
               (Point[]){from, {from.x, turn}, {to.x, turn}, to}, 4,
               STYLE(.stroke = SOFT(HUE_LOADER), .line_width = 2));
}

/* A request going from one loader to another, or its outcome coming back. */
typedef struct {
    const Node *asker, *asked;
    int number;
    bool is_return, is_latest;
    const char *words;
    Colour colour;
    GVariant *hop;
} Passage;

typedef struct {
    Point points[5];
    int count;
    Rect label; /* with no width yet */
    bool label_on_left;
} Way;

/* To a parent. `side` is -1 for the left, where requests go up, and 1 for the right. */
static Way direct_way(Rect low, Rect high, double side)
{
    double x = rect_centre(low).x + side * 14, top = rect_bottom(high);
    if (x > high.x + GAP && x < rect_right(high) - GAP)
        return (Way){
            {{x, low.y}, {x, top}}, 2, {x + 7 * side, top + 7, 0, low.y - top - 7}, side < 0};
    double end = CLAMP(rect_centre(low).x, high.x + 40, rect_right(high) - 40) + side * 14;
    double turn = top + ((side < 0) == (x > end) ? 17 : 12);
    return (Way){{{x, low.y}, {x, turn}, {end, turn}, {end, top}},
                 4,
                 {x + 7 * side, low.y - 18, 0, 18},
                 side < 0};
}

/* Past the loaders in between, and closely if they have neighbours. */
static Way way_round(const Node *asker, const Node *asked, double side)
{
    Rect low = asker->rect, high = asked->rect;
    double edge = side > 0 ? rect_right(low) : low.x, start = edge - side * 24, y = low.y - 12;
    double out = edge + side * (asked->leaves > asker->leaves ? GAP / 2.0 : DETOUR - 6);
    Way way = {{{start, low.y}, {start, y}, {out, y}, {out, rect_bottom(high)}},
               4,
               {start - 7 * side, low.y - 22, 0, 20},
               side > 0};
    if (out < high.x || out > rect_right(high)) {
        double middle = way.points[3].y = rect_centre(high).y;
        way.points[way.count++] = (Point){out < high.x ? high.x : rect_right(high), middle};
    }
    return way;
}

static void add_passage(const Tree *tree, Passage passage)
{
    Scene *scene = tree->scene;
    double side = passage.is_return ? 1 : -1;
    Way way = passage.asker->depth == passage.asked->depth + 1
                  ? direct_way(passage.asker->rect, passage.asked->rect, side)
                  : way_round(passage.asker, passage.asked, side);
    Point points[G_N_ELEMENTS(way.points)];
    for (int i = 0; i < way.count; i++)
        points[i] = way.points[passage.is_return ? way.count - 1 - i : i];

    const char *id =
        scene_format(scene, "hop:%d:%d", (int)record_int(tree->request, "id", 0), passage.number);
    const char *text = scene_format(scene, "%d · %s", passage.number, passage.words);
    Rect label = way.label;
    label.width = text_width(FONT_LABEL, text);
    label.x -= way.label_on_left ? label.width : 0;
    scene_arrow(scene, id, points, way.count,
                STYLE(.stroke = passage.colour, .line_width = passage.is_latest ? 3.2 : 1.8,
                      .dashed = record_is(passage.hop, "kind", "loader.miss")));
    scene_text(scene, NULL, label, STYLE(.fill = passage.colour, .font = FONT_LABEL), text)->link =
        scene_format(scene, "go:%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT,
                     record_int(passage.hop, "step", 0), record_int(passage.hop, "substep", 0));
}

static void add_passages(const Tree *tree)
{
    g_autofree const Node **askers = g_new0(const Node *, tree->nodes->len);
    int number = 0;
    FOR_EACH_ITEM(hop, tree->request, "hops") {
        int asked = index_of(tree, record_int(hop, "loader", -1));
        int asker = index_of(tree, record_int(hop, "from", -1));
        bool asks = record_is(hop, "kind", "loader.ask"),
             misses = record_is(hop, "kind", "loader.miss");
        if (asked < 0 || asker < 0 || !(asks || misses || record_is(hop, "kind", "loader.answer")))
            continue;
        if (asks)
            askers[asked] = asker == asked ? NULL : node_at(tree, asker);
        if (!askers[asked])
            continue;
        const char *words = misses                              ? _("hands back")
                            : !asks                             ? _("answers")
                            : record_is(hop, "cause", "module") ? _("straight to the module")
                            : record_is(hop, "cause", "parent") ? _("delegates")
                                                                : _("asks");
        add_passage(tree,
                    (Passage){askers[asked], node_at(tree, asked), ++number, !asks,
                              tree->is_live && hop_index + 1 == item_count(tree->request, "hops"),
                              words,
                              INK(asks     ? HUE_THREAD
                                  : misses ? HUE_ALERT
                                           : HUE_HEAP),
                              hop});
    }
}

static Rect add_frame(Scene *scene, Rect rect, const View *view, GVariant *request)
{
    gint64 omitted = record_int(view->answer, "loaders_omitted", 0);
    const char *name = simple_class_name(record_string(request, "class", ""));
    Rect rest = add_area(
        scene, rect,
        (Area){"loaders", HUE_LOADER,
               request ? scene_format(scene, _("Who loads %s?"), name) : _("Class loaders"),
               request ? scene_take(scene, request_reason(request))
                       : _("ask the parent first, search only if it fails"),
               NULL,
               _("The specification leaves it to each loader how it finds a class. Asking the "
                 "parent first is a convention of ClassLoader.loadClass.\n\n"
                 "Since Java 9 the JDK's own loaders take a shortcut: a class whose package is in "
                 "a module goes straight to that module's loader.\n\n"
                 "jvmscope draws the calls that really happen.")});
    if (omitted > 0)
        scene_text(
            scene, "loaders/omitted", cut_bottom(&rest, 16, 6),
            STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_RIGHT),
            scene_format(scene, _("Older loaders not shown: %s"), scene_count(scene, omitted)));
    return rest;
}

/* Where the loaders stand depends on the scrolling, so that is settled first, on a rough copy. */
static void scroll_to_show(const Tree *tree, Rect room, int index)
{
    g_autoptr(Scene) rough = scene_new(tree->scene->width, tree->scene->height);
    scene_begin_viewport(rough, VIEWPORT, room);
    for (int i = 0; i < (int)tree->nodes->len; i++)
        scene_box(rough, node_id(tree, node_at(tree, i)), node_at(tree, i)->rect, (Style){0});
    view_end_viewport(tree->view, rough, index >= 0 ? node_id(tree, node_at(tree, index)) : NULL);
}

void add_loader_tree(Scene *scene, Rect rect, View *view, GVariant *request)
{
    Rect room = add_frame(scene, rect, view, request);
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(Node));
    g_autoptr(GVariant) event = record_get(view->overview, "event");
    g_array_set_clear_func(nodes, node_clear);
    Tree tree = {scene, view, request, nodes,
                 record_int(event, "request", -1) == record_int(request, "id", -2)};
    int levels = arrange(&tree);
    if (levels == 0)
        return;
    place(&tree, room, levels);

    g_autoptr(GVariant) newest = latest_hop(&tree, NULL);
    int current = index_of(&tree, record_int(event, "loader_id", -1));
    scroll_to_show(&tree, room,
                   current >= 0 ? current : index_of(&tree, record_int(newest, "loader", -1)));
    place(&tree, room, levels);
    scene_begin_viewport(scene, VIEWPORT, room);
    for (int i = 0; i < (int)nodes->len; i++) {
        if (node_at(&tree, i)->parent >= 0)
            add_parent_line(&tree, node_at(&tree, i));
        add_loader(&tree, node_at(&tree, i), i == current);
    }
    add_passages(&tree);
    view_end_viewport(view, scene, NULL);
}
