/* Variables as tags on what they refer to, and index variables on their cells.
 * A solid tag is a variable of the running frame or a root; a hollow one is a caller's. */
#include "ui/pages/graph/drawing.h"

#include <math.h>

enum {
    TAG_PADDING = 6,
    EDGE_CLEARANCE = 4, /* half an arrowhead */
    MOST_DOT_TAGS = 24,
    LONGEST_TAG = 18,    /* characters */
    LEGIBLE_COUNT = 400, /* a tag keeps off the nodes of a figure of up to this many */
};

double tag_width(const char *text)
{
    return fmax(text_width(FONT_CODE_BOLD, text) + 2 * TAG_PADDING, TAG_HEIGHT);
}

/* All the names of a node in one tag, which takes the colour of the one that matters most. */
static Tag tag_of(const Graph *graph, const Node *node)
{
    Tag tag = {.kind = VARIABLE_UNNAMED, .link = object_link(graph->scene, node->id)};
    GString *names = g_string_new(NULL);
    FOR_EACH_NAMED(variable, node) {
        bool is_full =
            names->len > 0 &&
            g_utf8_strlen(names->str, -1) + g_utf8_strlen(variable->name, -1) > LONGEST_TAG;
        g_string_append_printf(names, "%s%s", names->len ? " " : "",
                               is_full ? "…" : variable->name);
        /* Named after the variable, a tag slides from node to node with it. */
        if (variable->kind < tag.kind) {
            tag.kind = variable->kind;
            tag.id = variable->kind == VARIABLE_RUNNING || variable->kind == VARIABLE_STATIC
                         ? scene_format(graph->scene, "tag:%d:%s", variable->kind, variable->name)
                         : scene_format(graph->scene, "tag:%s", tag.link);
        }
        if (is_full)
            break;
    }
    tag.text = scene_take(graph->scene, g_string_free(names, FALSE));
    return tag;
}

static bool hides_an_edge(const Figure *figure, Rect rect)
{
    enum {
        SAMPLES = 8
    };
    if (figure->scale < 1 || figure->nodes->len > LEGIBLE_COUNT)
        return false;
    rect = transform_rect(transform_inverse(figure_transform(figure)),
                          rect_inset(rect, -EDGE_CLEARANCE, 0));
    FOR_EACH_FIGURE_ITEM(item, figure)
        if (item->kind == ITEM_EDGE && !item->is_curve)
            for (int i = 0; i < SAMPLES * (item->point_count - 1); i++) {
                const Point *ends = &item->points[i / SAMPLES];
                if (rect_contains(rect, point_mix(ends[0], ends[1], (i % SAMPLES + 0.5) / SAMPLES)))
                    return true;
            }
    return false;
}

static bool is_clear(const Figure *figure, const GArray *tags, Rect rect)
{
    for (guint i = 0; i < tags->len; i++)
        if (rect_overlaps(rect_inset(g_array_index(tags, Tag, i).rect, -1, 0), rect))
            return false;
    if (figure->has_heading && rect.y < figure->rect.y + TAG_HEIGHT)
        return false;
    if (figure->scale < 1 || figure->nodes->len > LEGIBLE_COUNT)
        return true;
    FOR_EACH_FIGURE_ITEM(item, figure)
        if (item->kind != ITEM_EDGE && item->kind != ITEM_OUTLINE &&
            !(item->kind == ITEM_CARD && item->node == figure->head && !figure->is_linked) &&
            rect_overlaps(transform_rect(figure_transform(figure), item->rect), rect))
            return false;
    return true;
}

/* A tag may stick out to the right, but not into the margin where the next figure's tags may. */
static bool crowds_a_neighbour(const Graph *graph, const Figure *figure, Rect rect)
{
    if (rect_right(rect) <= rect_right(figure->rect))
        return false;
    FOR_EACH_FIGURE(other, graph)
        if (other->rect.x >= rect_right(figure->rect) &&
            rect_overlaps(rect_inset(other->rect, -GRAPH_MARGIN - 1, 0), rect))
            return true;
    return false;
}

/* Above the node if there is room, on the side away from its parent's arrow; otherwise round it. */
static bool find_room(const Graph *graph, const Figure *figure, const GArray *tags,
                      const Node *node, Tag *tag)
{
    Rect at = transform_rect(figure_transform(figure), node->rect);
    double width = tag_width(tag->text), middle = rect_centre(at).x;
    int parent = figure->parents ? figure->parents[node->place] : -1;
    double away = parent < 0                                                      ? 0
                  : ((Node *)figure->nodes->pdata[parent])->rect.x > node->rect.x ? -1
                                                                                  : 1;
    double above = at.y - TAG_HEIGHT - 2, below = rect_bottom(at) + 2,
           level = rect_centre(at).y - TAG_HEIGHT / 2.0;
    const Point centres[] = {{middle + away * (width / 2 + EDGE_CLEARANCE + 2), above},
                             {middle, above},
                             {at.x + width / 2, above},
                             {rect_right(at) - width / 2, above},
                             {middle, below},
                             {rect_right(at) + width / 2 + 2, level},
                             {at.x - width / 2 - 2, level},
                             {at.x + width / 2, below},
                             {rect_right(at) - width / 2, below}};
    for (guint trial = 0; trial < 2 * G_N_ELEMENTS(centres); trial++) {
        guint i = trial % G_N_ELEMENTS(centres); /* the second time round, it may lie on an edge */
        double x = fmax(centres[i].x - width / 2, figure->rect.x - GRAPH_MARGIN);
        tag->rect = (Rect){round(x), round(centres[i].y), width, TAG_HEIGHT};
        if (is_clear(figure, tags, tag->rect) && (trial > i || !hides_an_edge(figure, tag->rect)) &&
            rect_bottom(tag->rect) <= rect_bottom(figure->rect) + GAP &&
            rect_right(tag->rect) <= rect_right(figure->rect) + 2 * GAP &&
            !crowds_a_neighbour(graph, figure, tag->rect))
            return true;
    }
    return false;
}

static void place_node_tags(Graph *graph, const Figure *figure, GArray *tags, bool has_words)
{
    /* The running frame's variables choose first. */
    for (VariableKind kind = VARIABLE_RUNNING; kind < VARIABLE_UNNAMED; kind++)
        FOR_EACH_NODE(node, figure->nodes) {
            if (!node->family || !next_named(node->variables))
                continue;
            Tag tag = tag_of(graph, node);
            if (tag.kind != kind)
                continue;
            if (!has_words)
                tag.text = scene_format(graph->scene, "%s: %s", tag.text,
                                        node_label(graph, node, NULL).main);
            /* In a crowd, a tag keeps only its first letter. */
            const char *shorter = scene_format(
                graph->scene, "%.*s…", (int)(g_utf8_next_char(tag.text) - tag.text), tag.text);
            if (find_room(graph, figure, tags, node, &tag) ||
                (tag.text = shorter, find_room(graph, figure, tags, node, &tag)))
                g_array_append_val(tags, tag);
        }
}

/* A dot has no words, so one that is selected or found says them in a tag. */
static void place_dot_tags(Graph *graph, const Figure *figure, GArray *tags)
{
    FOR_EACH_FIGURE_ITEM(item, figure) {
        if (item->kind != ITEM_LABEL || next_named(item->node->variables) ||
            tags->len >= MOST_DOT_TAGS ||
            !(item->node->id == graph->selected || graph_finds(graph, item->text)))
            continue;
        const char *link = object_link(graph->scene, item->node->id);
        Tag tag = {scene_format(graph->scene, "tag:%s", link), item->text, link,
                   .kind = VARIABLE_FIELD};
        if (find_room(graph, figure, tags, item->node, &tag))
            g_array_append_val(tags, tag);
    }
}

/* A column's caption belongs to no node, and stands for that element of every row. */
static bool marks(const IndexMarker *marker, const Figure *figure, const Item *caption)
{
    return marker->index == caption->index &&
           (caption->node ? marker->array == caption->node
                          : marker->array->figure == figure && marker->array != figure->head);
}

static Tag tag_of_caption(Graph *graph, const Figure *figure, const Item *caption)
{
    const Node *row = caption->member && caption->member->showing == SHOWN_BY_FIGURE
                          ? caption->member->target
                          : NULL;
    Tag tag = row && row->variables && graph_has_tags(graph)
                  ? tag_of(graph, row)
                  : (Tag){.text = "", .kind = VARIABLE_UNNAMED};
    for (guint i = 0; i < graph->markers->len; i++) {
        const IndexMarker *marker = &g_array_index(graph->markers, IndexMarker, i);
        g_auto(GStrv) known = marks(marker, figure, caption) ? g_strsplit(tag.text, " ", -1) : NULL;
        if (!known || g_strv_contains((const char *const *)known, marker->name))
            continue;
        if (!*tag.text)
            tag.id = scene_format(graph->scene, "tag:%" G_GINT64_FORMAT ":%s:%d:%d", figure->key,
                                  marker->name, caption->node != NULL, marker->kind);
        tag.text =
            scene_format(graph->scene, "%s%s%s", tag.text, *tag.text ? " " : "", marker->name);
        tag.kind = MIN(tag.kind, marker->kind);
    }
    return tag;
}

static void cover_captions(Figure *figure, Rect tag)
{
    FOR_EACH_FIGURE_ITEM(item, figure) {
        if (item->kind != ITEM_CAPTION)
            continue;
        double spare = item->rect.width - text_width(FONT_CODE_SMALL, item->text);
        Rect words = {item->rect.x + spare * item->align / ALIGN_RIGHT, item->rect.y,
                      item->rect.width - spare, item->rect.height};
        item->is_covered |=
            rect_overlaps(rect_inset(transform_rect(figure_transform(figure), words), 0, 2), tag);
    }
}

/* Two tags that would overlap move apart, the first only as far as it stays over its cell. */
static void separate(Tag *left, Tag *right, double least_x)
{
    double overlap = rect_right(left->rect) + 1 - right->rect.x;
    double most =
        fmin(rect_right(left->rect) - left->points_at - TAG_HEIGHT / 2.0, left->rect.x - least_x);
    left->rect.x -= round(CLAMP(overlap / 2, 0, fmax(most, 0)));
    right->rect.x = rect_right(left->rect) + 1;
}

/* Such a tag takes the place of its index. */
static void place_caption_tags(Graph *graph, Figure *figure, GArray *tags)
{
    FOR_EACH_FIGURE_ITEM(item, figure) {
        if (item->kind != ITEM_CAPTION || item->index < 0)
            continue;
        Tag tag = tag_of_caption(graph, figure, item);
        if (!*tag.text)
            continue;
        Rect at = transform_rect(figure_transform(figure), item->rect);
        double width = tag_width(tag.text);
        double x =
            item->align == ALIGN_RIGHT ? rect_right(at) + 3 - width : rect_centre(at).x - width / 2;
        tag.rect = (Rect){round(fmax(x, figure->rect.x - GRAPH_MARGIN)),
                          round(rect_centre(at).y - TAG_HEIGHT / 2.0), width, TAG_HEIGHT - 1};
        tag.points_at = rect_centre(at).x;
        tag.has_pointer = item->align == ALIGN_CENTRE && width > at.width;
        Tag *last = tags->len > 0 ? &g_array_index(tags, Tag, tags->len - 1) : NULL;
        if (last && last->rect.y == tag.rect.y && rect_right(last->rect) >= tag.rect.x &&
            last->points_at < tag.points_at) {
            bool has_third = tags->len > 1 && last[-1].rect.y == tag.rect.y;
            separate(last, &tag,
                     has_third ? rect_right(last[-1].rect) + 1 : figure->rect.x - GRAPH_MARGIN);
            last->has_pointer = tag.has_pointer = true;
        }
        g_array_append_val(tags, tag);
    }
    for (guint i = 0; i < tags->len; i++)
        cover_captions(figure, g_array_index(tags, Tag, i).rect);
}

GArray *place_tags(Graph *graph, Figure *figure, bool has_words)
{
    GArray *tags = g_array_new(FALSE, FALSE, sizeof(Tag));
    place_caption_tags(graph, figure, tags);
    if (graph_has_tags(graph))
        place_node_tags(graph, figure, tags, has_words);
    if (!has_words)
        place_dot_tags(graph, figure, tags);
    return tags;
}

void draw_tag(Graph *graph, const Tag *tag, Point origin)
{
    static const Hue hues[] = {[VARIABLE_RUNNING] = HUE_THREAD,
                               [VARIABLE_STATIC] = HUE_METHOD,
                               [VARIABLE_FIELD] = HUE_HEAP,
                               [VARIABLE_CALLER] = HUE_THREAD};
    Colour ink = INK(hues[tag->kind]);
    bool is_hollow = tag->kind == VARIABLE_CALLER;
    Rect rect = transform_rect((Transform){1, origin}, tag->rect);
    if (tag->has_pointer) {
        Point tip = {tag->points_at + origin.x, rect_bottom(rect) + 5};
        double x = CLAMP(tip.x, rect.x + TAG_HEIGHT / 2.0, rect_right(rect) - TAG_HEIGHT / 2.0);
        scene_path(graph->scene, scene_format(graph->scene, "%s/pointer", tag->id),
                   (Point[]){{x - 5, tip.y - 7}, tip, {x + 5, tip.y - 7}}, 3, STYLE(.fill = ink));
    }
    Shape *pill = scene_box(graph->scene, tag->id, rect,
                            STYLE(.fill = is_hollow ? COLOUR_CARD : ink,
                                  .stroke = is_hollow ? ink : COLOUR_NONE, .radius = TAG_HEIGHT));
    pill->link = tag->link;
    scene_text(
        graph->scene, NULL, rect,
        STYLE(.fill = is_hollow ? ink : COLOUR_CARD, .font = FONT_CODE_BOLD, .align = ALIGN_CENTRE),
        tag->text);
    if (graph_finds(graph, tag->text))
        scene_box(graph->scene, NULL, rect_inset(rect, -2, -2),
                  STYLE(.stroke = INK(HUE_LOADER), .line_width = 2.5, .radius = TAG_HEIGHT));
}

void draw_tags(Graph *graph, const GArray *tags, Point origin)
{
    for (guint i = 0; i < tags->len; i++)
        draw_tag(graph, &g_array_index(tags, Tag, i), origin);
}

double row_caption_width(Graph *graph, const Figure *figure)
{
    NodeHistory *history = history_add(graph->history, figure->key);
    FOR_EACH_MEMBER(member, figure->head) {
        Item caption = {.node = figure->head, .member = member, .index = member->index};
        const char *text = tag_of_caption(graph, figure, &caption).text;
        if (*text)
            history->tag_width = fmax(history->tag_width, tag_width(text) - GRAPH_MARGIN + TAG_GAP);
    }
    double width = fmax(history->tag_width, TAG_HEIGHT + TAG_PADDING);
    FOR_EACH_MEMBER(member, figure->head)
        width = fmax(width, text_width(FONT_CODE_SMALL, member_caption(graph, member)));
    return width;
}
