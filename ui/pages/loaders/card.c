/* One loader's card: its name, how it stands with the request, its path and its classes. */
#include "ui/pages/loaders/tree.h"
#include "ui/words/names.h"

typedef struct {
    const char *text;
    Colour colour;
} Status;

static bool has_found_bytes(const LoaderTree *tree, const LoaderDetails *loader)
{
    FOR_EACH_ITEM(hop, tree->request->hops)
        if (hop->loader == loader->id && hop->kind == EVENT_LOADER_SEARCH && hop->found)
            return true;
    return false;
}

static Status status_of(const LoaderTree *tree, const LoaderDetails *loader)
{
    const HopRecord *hop = tree_latest_hop(tree, loader);
    const HopRecord *newest = tree_latest_hop(tree, NULL);
    Colour busy = INK(HUE_METHOD), good = INK(HUE_HEAP);
    if (loader->dead)
        return (Status){_("✗ collected"), INK(HUE_ALERT)};
    if (!hop)
        return (Status){NULL, COLOUR_DIM};
    if (hop->kind == EVENT_LOADER_MISS)
        return (Status){has_found_bytes(tree, loader) ? _("✗ refused") : _("✗ not found"),
                        INK(HUE_ALERT)};
    if (hop->kind == EVENT_LOADER_ANSWER)
        return text_is(tree->request->definer, loader->name) ? (Status){_("✓ defined it"), good}
                                                             : (Status){_("✓ passes it on"), good};
    if (hop->loader != loader->id)
        return (Status){text_is(hop->cause, "parent") &&
                                !(newest && newest->kind == EVENT_LOADER_MISS)
                            ? _("waiting for its parent")
                            : _("waiting"),
                        COLOUR_DIM};
    if (hop->kind == EVENT_LOADER_ASK)
        return (Status){_("asked"), busy};
    if (hop->kind == EVENT_LOADER_CHECK)
        return hop->found ? (Status){_("✓ loaded already"), good}
                          : (Status){_("not loaded yet"), busy};
    if (hop->found)
        return (Status){_("✓ found the bytes"), good};
    return (Status){text_is(hop->cause, "child-first") ? _("searching first…") : _("searching…"),
                    busy};
}

typedef enum {
    ENTRY_UNTRIED,
    ENTRY_MISSED,
    ENTRY_FOUND,
} Outcome;

static Outcome outcome_of(const LoaderTree *tree, const LoaderDetails *loader, const char *place)
{
    Outcome outcome = ENTRY_UNTRIED;
    FOR_EACH_ITEM(hop, tree->request->hops) {
        const char *searched = hop->place ?: "";
        if (hop->loader == loader->id && hop->kind == EVENT_LOADER_SEARCH &&
            (g_str_equal(searched, place) ||
             (g_str_equal(place, "jrt:/") && g_str_has_prefix(searched, place))))
            outcome = hop->found ? ENTRY_FOUND : ENTRY_MISSED;
    }
    return outcome;
}

static GPtrArray *path_of(const LoaderTree *tree, const LoaderDetails *loader)
{
    GPtrArray *path = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    if (!loader->has_parent)
        g_ptr_array_add(path, g_strdup("jrt:/"));
    FOR_EACH_ITEM(entry, loader->path)
        g_ptr_array_add(path, g_strdup(*entry));
    /* A jar's manifest may add entries that the path does not list. */
    FOR_EACH_ITEM(hop, tree->request->hops) {
        const char *place = hop->place;
        if (place && text_is(hop->cause, "path") && hop->loader == loader->id &&
            !g_ptr_array_find_with_equal_func(path, place, g_str_equal, NULL))
            g_ptr_array_add(path, g_strdup(place));
    }
    return path;
}

static const char *entry_label(const LoaderTree *tree, const LoaderDetails *loader,
                               const char *place)
{
    static const char *const marks[] = {"", "✗ ", "✓ "};
    g_autofree char *title = place_title(place);
    return scene_format(tree->scene, "%s%s", marks[outcome_of(tree, loader, place)], title);
}

/* As many entries as fit, among them the last that was searched. */
static void add_path(const LoaderTree *tree, Rect line, const LoaderDetails *loader)
{
    Scene *scene = tree->scene;
    g_autoptr(GPtrArray) path = path_of(tree, loader);
    if (path->len == 0)
        scene_text(scene, NULL, line, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   loader->dead                        ? _("its classes are being unloaded")
                   : text_is(loader->name, "platform") ? _("the JDK's other modules")
                   : text_is(loader->name, "app")      ? _("the module path")
                                                       : _("finds classes in its own way"));
    guint first = 0, latest = 0;
    FOR_EACH_ITEM(each, tree->request->hops)
        if (each->loader == loader->id && text_is(each->cause, "path"))
            g_ptr_array_find_with_equal_func(path, each->place ?: "", g_str_equal, &latest);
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

void add_loader_card(const LoaderTree *tree, const LoaderNode *node, bool is_current)
{
    Scene *scene = tree->scene;
    const char *name = node->record->name, *id = tree_node_id(tree, node);
    const char *link = scene_format(scene, LINK_LOADER "%s", name);
    Rect rest = add_card(scene, node->rect,
                         (Card){.id = id,
                                .hue = HUE_LOADER,
                                .title = "",
                                .link = link,
                                .tooltip = node->record->class
                                               ?: _("Part of the machine itself: Java code "
                                                    "sees it as null"),
                                .current = is_current,
                                .ghost = node->record->dead,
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
    if (node->record->context &&
        (text_is(tree->request->cause, "context") || view_is_selected(tree->view, link))) {
        const char *note = _("the thread's context loader");
        scene_text(scene, NULL, cut_right(&foot, text_width(FONT_SMALL, note), 8),
                   STYLE(.fill = INK(HUE_THREAD), .font = FONT_SMALL), note);
    }
    scene_text(scene, scene_format(scene, "%s/classes", id), foot, dim,
               scene_take(scene, loader_classes_text(&node->record->loader)));
    if (status.text)
        scene_text(scene, scene_format(scene, "%s/status", id), right,
                   STYLE(.fill = status.colour, .font = FONT_LABEL), status.text);
}
