#include "ui/pages/loaders/tree.h"

#include "ui/words/names.h"

#include <math.h>

#define VIEWPORT "loaders.tree"

enum {
    TALLEST_LOADER = 96,
    NARROWEST_LOADER = 216,
    WIDEST_LOADER = 430,
    LEAST_GAP = 34,
    GREATEST_GAP = 84,
};

LoaderNode *tree_node(const LoaderTree *tree, int index)
{
    return &g_array_index(tree->nodes, LoaderNode, index);
}

int tree_index(const LoaderTree *tree, gint64 id)
{
    for (int i = 0; i < (int)tree->nodes->len; i++)
        if (tree_node(tree, i)->record->id == id)
            return i;
    return -1;
}

const char *tree_node_id(const LoaderTree *tree, const LoaderNode *node)
{
    return scene_format(tree->scene, "loader#%d", (int)node->record->id);
}

/* Parents come before their children. Each leaf gets a column, and a parent stands over its own. */
static int arrange(LoaderTree *tree)
{
    int levels = 0, columns = 0;
    FOR_EACH_ITEM(loader, loaders_reply(tree->view)->loaders) {
        LoaderNode node = {.record = loader,
                           .parent = tree_index(tree, loader->has_parent ? loader->parent : -2)};
        node.depth = node.parent < 0 ? 0 : tree_node(tree, node.parent)->depth + 1;
        levels = MAX(levels, node.depth + 1);
        g_array_append_val(tree->nodes, node);
    }
    for (int i = (int)tree->nodes->len - 1; i >= 0; i--) {
        LoaderNode *node = tree_node(tree, i);
        node->leaves = MAX(node->leaves, 1);
        if (node->parent >= 0)
            tree_node(tree, node->parent)->leaves += node->leaves;
    }
    for (int i = 0; i < (int)tree->nodes->len; i++) {
        LoaderNode *node = tree_node(tree, i);
        int *next = node->parent < 0 ? &columns : &tree_node(tree, node->parent)->next_column;
        node->first_column = node->next_column = *next;
        *next += node->leaves;
    }
    return levels;
}

/* A parent stands over those of its children that are in view. */
static void place(LoaderTree *tree, Rect room, int levels)
{
    /* Room is kept for one loader of the program's, so that nothing jumps when it appears. */
    levels = MAX(levels, 4);
    room = rect_inset(room, 5, 5);
    double height = CLAMP(floor(room.height / (levels * 1.6 - 0.6)), LOADER_HEIGHT, TALLEST_LOADER);
    double gap =
        CLAMP(floor((room.height - levels * height) / (levels - 1)), LEAST_GAP, GREATEST_GAP);
    int columns = tree_node(tree, 0)->leaves;
    room = rect_inset(room, DETOUR, 0);
    double in_view = room.x + view_scroll(tree->view, VIEWPORT).x;
    double pitch = MAX(floor((room.width + GAP) / columns), NARROWEST_LOADER + GAP);
    for (int i = 0; i < (int)tree->nodes->len; i++) {
        LoaderNode *node = tree_node(tree, i);
        double left = room.x + node->first_column * pitch, span = node->leaves * pitch - GAP;
        double width = MIN(MIN(span, WIDEST_LOADER), MAX(room.width, NARROWEST_LOADER));
        double middle = (MAX(left, in_view) + MIN(left + span, in_view + room.width)) / 2;
        node->rect = (Rect){round(CLAMP(middle - width / 2, left, left + span - width)),
                            room.y + node->depth * (height + gap), width, height};
    }
}

const HopRecord *tree_latest_hop(const LoaderTree *tree, const LoaderDetails *loader)
{
    const HopRecord *latest = NULL;
    gint64 id = loader ? loader->id : -1;
    FOR_EACH_ITEM(hop, tree->request->hops)
        if (!loader || hop->loader == id || hop->from == id)
            latest = hop;
    return latest;
}

static void add_parent_line(const LoaderTree *tree, const LoaderNode *node)
{
    const LoaderNode *parent = tree_node(tree, node->parent);
    Point from = {rect_centre(node->rect).x, node->rect.y};
    Point to = {rect_centre(parent->rect).x, rect_bottom(parent->rect)};
    double turn = to.y + 7;
    scene_path(tree->scene, scene_format(tree->scene, "%s/parent", tree_node_id(tree, node)),
               (Point[]){from, {from.x, turn}, {to.x, turn}, to}, 4,
               STYLE(.stroke = SOFT(HUE_LOADER), .line_width = 2));
}

static Rect add_frame(Scene *scene, Rect rect, const View *view, const RequestDetails *request)
{
    gint64 omitted = loaders_reply(view)->loaders_omitted;
    const char *name = simple_class_name(request ? request->class : "");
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

/* Where the loaders stand depends on the scrolling, so that is settled first. */
static void scroll_to_show(const LoaderTree *tree, Rect room, int index)
{
    if (index >= 0)
        view_reveal(tree->view, VIEWPORT, room, tree_node_id(tree, tree_node(tree, index)),
                    tree_node(tree, index)->rect);
}

void add_loader_tree(Scene *scene, Rect rect, View *view, const RequestDetails *request)
{
    Rect room = add_frame(scene, rect, view, request);
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(LoaderNode));
    const EventRecord *event = view->overview->event;
    LoaderTree tree = {scene, view, OR_EMPTY(RequestDetails, request), nodes,
                       event && request && event->request == request->id};
    int levels = arrange(&tree);
    if (levels == 0)
        return;
    place(&tree, room, levels);

    const HopRecord *newest = tree_latest_hop(&tree, NULL);
    int current = tree_index(&tree, event && event->has_loader_id ? event->loader_id : -1);
    scroll_to_show(&tree, room,
                   current >= 0 ? current : tree_index(&tree, newest ? newest->loader : -1));
    place(&tree, room, levels);
    scene_begin_viewport(scene, VIEWPORT, room);
    for (int i = 0; i < (int)nodes->len; i++) {
        if (tree_node(&tree, i)->parent >= 0)
            add_parent_line(&tree, tree_node(&tree, i));
        add_loader_card(&tree, tree_node(&tree, i), i == current);
    }
    add_hop_arrows(&tree);
    Viewport *viewport = view_end_viewport(view, scene, NULL);
    viewport->built_for = viewport_visible_rect(viewport);
}
