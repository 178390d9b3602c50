/* Turns the figures' items into shapes. */
#include "ui/pages/graph/drawing.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    NOTE_GAP = 6,
    MOST_TOOLTIPS = 1000, /* objects; beyond this, making them all would slow each step */
};

/* Words are dropped rather than drawn smaller than this share of their size. */
static const double LEGIBLE = 0.96;

typedef struct {
    Graph *graph;
    Scene *scene;
    const Figure *figure;
    Point origin; /* of the figure */
    bool has_words;
} Pen;

static bool is_selected(const Pen *pen, const Node *node)
{
    return node && node->id == pen->graph->selected;
}

static bool member_has_changed(const Pen *pen, const Member *member, const char *id)
{
    const Changes *changes = pen->graph->options.changes;
    const Node *target = member->target;
    bool is_written_here = target && !target->figure && member->showing == SHOWN_IN_PLACE;
    return !member->owner->is_garbage &&
           (has_changed(changes, id) ||
            (is_written_here && has_changed_member(changes, target->id)));
}

static Card look_of(const Pen *pen, const Node *node)
{
    const GraphOptions *options = &pen->graph->options;
    const char *id = object_link(pen->scene, node->id);
    Card card = {.id = id,
                 .link = id,
                 .hue = HUE_HEAP,
                 .title = node->title,
                 .note = node->is_garbage ? _("garbage") : NULL,
                 .ghost = node->is_garbage,
                 .changed = has_changed(options->changes, id),
                 .selected = is_selected(pen, node)};
    if (options->decorate)
        options->decorate(pen->scene, node->record, &card, options->data);
    if (!card.tooltip && pen->graph->nodes->len <= MOST_TOOLTIPS)
        card.tooltip = node_tooltip(pen->graph, node);
    return card;
}

static void mark_if_found(const Pen *pen, const char *text, Rect rect)
{
    if (graph_finds(pen->graph, text))
        scene_box(pen->scene, NULL, rect_inset(rect, -1, -1),
                  STYLE(.stroke = INK(HUE_LOADER),
                        .line_width = pen->has_words ? 2.5 : 2.5 / pen->figure->scale,
                        .radius = 5));
}

static void add_halo(const Pen *pen, const char *id, Rect rect)
{
    scene_box(pen->scene, scene_format(pen->scene, "%s/selected", id), rect_inset(rect, -3, -3),
              STYLE(.stroke = COLOUR_SELECTION, .line_width = 3, .radius = 9, .fade = 0.2));
}

/* A label has no rows, so a change to any of its fields lights it. */
static bool label_has_changed(const Pen *pen, const Node *node)
{
    const Changes *changes = pen->graph->options.changes;
    return !node->is_garbage && (has_changed_member(changes, node->id) ||
                                 (node->keys && has_changed_member(changes, node->keys->id)));
}

static void draw_label(const Pen *pen, const Item *item, Rect rect)
{
    const Node *node = item->node;
    Card look = look_of(pen, node);
    Colour band = look.band ?: node->colour;
    bool has_changed = look.changed || label_has_changed(pen, node);
    if (look.selected)
        add_halo(pen, look.id, rect);
    /* A black node is square and a red one round, so that colour does not say it alone. */
    Style style = {.fill = band
                               ?: has_changed  ? COLOUR_HIGHLIGHT
                              : pen->has_words ? COLOUR_CARD
                                               : SOFT(look.hue),
                   .stroke = band && has_changed    ? COLOUR_CHANGE
                             : look.ghost           ? COLOUR_DIM
                             : band == COLOUR_BLACK ? COLOUR_GREY
                                                    : INK(look.hue),
                   .line_width = item->is_heavy || look.current || (band && has_changed) ? 3 : 1.2,
                   .radius = node->colour == COLOUR_BLACK ? 2
                             : node->colour               ? rect.height
                                                          : 7,
                   .dashed = look.ghost,
                   .fade = look.ghost ? 0.4 : 0,
                   .obstacle = pen->has_words};
    if (node->colour == INK(HUE_ALERT) && !has_changed)
        style.stroke = node->colour;
    if (!pen->has_words && has_changed)
        style.fill = COLOUR_CHANGE;
    if (!pen->has_words && !look.ghost && !band)
        style = (Style){.fill = has_changed ? COLOUR_CHANGE : INK(look.hue), .radius = rect.height};
    Shape *box = scene_box(pen->scene, look.id, rect, style);
    box->is_tagged = graph_has_tags(pen->graph);
    box->link = look.link;
    box->tooltip = look.tooltip;
    if (pen->has_words) {
        Colour ink = band == COLOUR_WHITE     ? COLOUR_BLACK
                     : band == INK(HUE_ALERT) ? COLOUR_CARD
                     : band                   ? COLOUR_WHITE
                     : look.ghost             ? COLOUR_DIM
                                              : COLOUR_TEXT;
        double main = text_width(FONT_CODE, item->text),
               note = item->note ? NOTE_GAP + text_width(FONT_CODE, item->note) : 0;
        Rect line = rect_inset(rect, floor((rect.width - main - note) / 2), 0);
        scene_text(pen->scene, NULL, cut_left(&line, main, NOTE_GAP),
                   STYLE(.fill = ink, .font = FONT_CODE), item->text);
        if (item->note)
            scene_text(pen->scene, NULL, line,
                       STYLE(.fill = band ? ink : COLOUR_DIM, .font = FONT_CODE), item->note);
    }
    mark_if_found(pen, item->text, rect);
}

/* What is written in place has no shape of its own, so the place stands for it. */
static void stand_for_target(const Pen *pen, const Member *member, Rect rect)
{
    const Node *target = member->target;
    if (target && !target->figure && target->owned_by == member &&
        (target->variables || target->referrers > 1 || is_selected(pen, target)))
        scene_box(pen->scene, object_link(pen->scene, target->id), rect,
                  STYLE(.stroke = is_selected(pen, target) ? COLOUR_SELECTION : COLOUR_NONE,
                        .line_width = 2.5, .radius = 4))
            ->is_tagged = true;
}

/* A click on a reference follows it. A click beside it selects the field or element. */
static void draw_value(const Pen *pen, const Member *member, const char *id, Rect rect, Align align,
                       const char *text)
{
    Scene *scene = pen->scene;
    const Node *target = member->target;
    const char *value_id = scene_format(scene, "%s/value", id);
    Shape *shape;
    if (member_has_dot(member)) {
        Point port = {pen->origin.x + member->port.x, pen->origin.y + member->port.y};
        Colour colour = member_has_changed(pen, member, id) ? COLOUR_CHANGE
                        : member->owner->is_garbage         ? COLOUR_DIM
                                                            : COLOUR_TEXT;
        shape = scene_box(scene, value_id, (Rect){port.x - 3.5, port.y - 3.5, 7, 7},
                          STYLE(.fill = colour, .radius = 7));
        shape->text = scene_format(scene, "→ %s", node_name(pen->graph, target));
        shape = scene_box(scene, NULL, rect_inset(shape->rect, -5, -5), (Style){0});
    } else {
        bool is_name = member->showing == SHOWN_AS_NAME;
        bool is_false = member->is_boolean && member->number == 0 && !member->name;
        Colour colour = is_name                                                    ? INK(HUE_HEAP)
                        : member->is_null || is_false || member->owner->is_garbage ? COLOUR_DIM
                                                                                   : COLOUR_TEXT;
        shape = scene_text(scene, value_id, rect,
                           STYLE(.fill = colour, .font = FONT_CODE, .align = align), text);
        mark_if_found(pen, text, rect_inset(shape->rect, -2, 1));
    }
    if (target &&
        (!node_is_plain(target) || target->figure || !node_text_is_whole(pen->graph, target))) {
        shape->link = object_link(scene, target->id);
        shape->refers_to = target->figure && !target->is_in_place ? shape->link : NULL;
        shape->arrow =
            member_has_dot(member) ? scene_format(scene, "%s->%s", value_id, shape->link) : NULL;
    }
    stand_for_target(pen, member, rect_inset(rect, -3, 0));
}

static Colour fill_of(const Pen *pen, const Member *member, const char *id, Colour otherwise)
{
    return member_has_changed(pen, member, id)         ? COLOUR_HIGHLIGHT
           : was_read(pen->graph->options.changes, id) ? SOFT(HUE_THREAD)
                                                       : otherwise;
}

static Shape *add_member_box(const Pen *pen, const Member *member, Rect rect, Style style)
{
    const char *id = member_id(pen->graph, member);
    style.fill = fill_of(pen, member, id, style.fill);
    if (g_strcmp0(pen->graph->view->selection, id) == 0) {
        style.stroke = COLOUR_SELECTION;
        style.line_width = 2.5;
    }
    Shape *box = scene_box(pen->scene, id, rect, style);
    box->link = box->id;
    return box;
}

static void draw_row(const Pen *pen, const Item *item, Rect rect)
{
    const Member *member = item->member;
    const char *id =
        add_member_box(pen, member, rect_inset(rect, 3 - CARD_PADDING, 0.5), STYLE(.radius = 4))
            ->id;
    if (member_has_dot(member) && member->heading == HEADING_LEFT)
        cut_left(&rect, REFERENCE_WIDTH, 0);
    double room = fmax(rect.width - value_width(pen->graph, member) - 8, rect.width / 3);
    Shape *label = scene_text(pen->scene, NULL, (Rect){rect.x, rect.y, room, rect.height},
                              STYLE(.fill = COLOUR_DIM, .font = FONT_CODE), item->text);
    cut_left(&rect, label->rect.width, 8);
    draw_value(pen, member, id, rect, ALIGN_RIGHT, member_text(pen->graph, member));
}

/* Without words, a cell still says whether it holds anything. */
static bool is_blank(const Member *member)
{
    return member->is_null ||
           (!member->target && member->number == 0 && (member->is_number || member->is_boolean)) ||
           g_strcmp0(member->literal, "' '") == 0 || g_strcmp0(member->literal, "'.'") == 0;
}

static void draw_cell(const Pen *pen, const Item *item, Rect rect)
{
    const Member *member = item->member;
    bool is_dead = member->owner->is_garbage;
    bool is_true = member->is_boolean && member->number != 0;
    Style style = {.fill = !pen->has_words && !is_blank(member) ? INK(HUE_HEAP)
                           : is_true                            ? SOFT(HUE_HEAP)
                                                                : COLOUR_CARD,
                   .stroke = !pen->has_words ? COLOUR_NONE
                             : is_dead       ? COLOUR_FAINT
                                             : INK(HUE_HEAP),
                   .radius = item->is_round ? 9 : 0};
    /* Neighbours share their borders. */
    Shape *box =
        add_member_box(pen, member, (Rect){rect.x, rect.y, rect.width + 1, rect.height + 1}, style);
    if (!pen->has_words)
        return;
    const char *text = member_cell_text(pen->graph, member);
    if ((member->is_number || member->is_boolean) &&
        !g_str_equal(text, member_text(pen->graph, member)))
        box->tooltip = member_text(pen->graph, member);
    draw_value(pen, member, box->id, rect, ALIGN_CENTRE, text);
}

static void draw_bar(const Pen *pen, const Item *item, Rect rect)
{
    Shape *bar = add_member_box(pen, item->member, rect_inset(rect, rect.width > 4 ? 0.5 : 0, 0),
                                STYLE(.fill = SOFT(HUE_HEAP)));
    bar->style.fill = bar->style.fill == COLOUR_HIGHLIGHT   ? COLOUR_CHANGE
                      : bar->style.fill == SOFT(HUE_THREAD) ? INK(HUE_THREAD)
                                                            : bar->style.fill;
    bar->tooltip = scene_format(pen->scene, "[%s] = %s", member_caption(pen->graph, item->member),
                                member_text(pen->graph, item->member));
}

static void draw_vertex(const Pen *pen, const Item *item, Rect rect)
{
    add_member_box(pen, item->member, rect,
                   STYLE(.fill = COLOUR_CARD, .stroke = INK(HUE_HEAP), .radius = rect.height));
    if (pen->has_words)
        scene_text(pen->scene, NULL, rect, STYLE(.font = FONT_CODE, .align = ALIGN_CENTRE),
                   item->text);
}

static void draw_outline(const Pen *pen, const Item *item, Rect rect)
{
    Card look = look_of(pen, item->node);
    if (look.selected)
        add_halo(pen, look.id, rect);
    bool is_table = item->kind == ITEM_TABLE, is_empty = item->is_empty;
    Shape *box = scene_box(
        pen->scene, look.id, rect,
        STYLE(.fill = is_table ? COLOUR_CARD : COLOUR_NONE, .radius = is_table ? 7 : 0,
              .stroke = is_table   ? (look.ghost ? COLOUR_DIM : INK(look.hue))
                        : is_empty ? COLOUR_FAINT
                                   : COLOUR_NONE,
              .dashed = is_empty || look.ghost, .obstacle = item->node == pen->figure->head));
    box->is_tagged = graph_has_tags(pen->graph);
    box->link = look.link;
}

static void draw_rule(const Pen *pen, const Item *item, Rect rect)
{
    scene_path(pen->scene,
               scene_format(pen->scene, "%s/rule%" G_GINT64_FORMAT,
                            object_link(pen->scene, item->node->id), item->index),
               (Point[]){{rect.x + 1, rect.y + 0.5}, {rect_right(rect) - 1, rect.y + 0.5}}, 2,
               STYLE(.stroke = item->is_heavy ? INK(HUE_HEAP) : TINT(HUE_HEAP)));
}

static void draw_table_row(const Pen *pen, const Item *item, Rect rect)
{
    Card look = look_of(pen, item->node);
    draw_rule(pen, item, rect);
    Shape *row =
        scene_box(pen->scene, look.id, rect,
                  STYLE(.fill = look.changed ? COLOUR_HIGHLIGHT : COLOUR_NONE, .radius = 5,
                        .line_width = 2.5, .stroke = look.selected ? COLOUR_SELECTION : COLOUR_NONE,
                        .fade = look.changed ? 0.2 : 0));
    row->is_tagged = true;
    row->link = look.link;
    row->tooltip = look.tooltip;
}

static void draw_table_cell(const Pen *pen, const Item *item, Rect rect)
{
    Shape *box = add_member_box(pen, item->member, rect_inset(rect, -4, 1), STYLE(.radius = 4));
    box->tooltip = member_text(pen->graph, item->member);
    draw_value(pen, item->member, box->id, rect, item->align,
               member_column_text(pen->graph, item->member));
}

static void draw_caption(const Pen *pen, const Item *item, Rect rect)
{
    if (!*item->text || item->is_covered)
        return;
    const Member *member = item->member;
    const char *id =
        item->node ? scene_format(pen->scene, LINK_OBJECT "%" G_GINT64_FORMAT "/#%" G_GINT64_FORMAT,
                                  item->node->id, item->index)
                   : NULL;
    Shape *text = scene_text(
        pen->scene, id, rect,
        STYLE(.fill = item->node && item->node->kind == NODE_MAP ? COLOUR_TEXT : COLOUR_DIM,
              .font = FONT_CODE_SMALL, .align = item->align),
        item->text);
    if (member && member->target && !node_is_plain(member->target))
        text->link = object_link(pen->scene, member->target->id);
    if (item->node && item->node->kind == NODE_MAP)
        mark_if_found(pen, item->text, text->rect);
}

static void draw_text(const Pen *pen, const Item *item, Rect rect)
{
    const char *id =
        scene_format(pen->scene, LINK_OBJECT "%" G_GINT64_FORMAT "/text", item->node->id);
    if (has_changed(pen->graph->options.changes, id))
        scene_box(pen->scene, scene_format(pen->scene, "%s/changed", id), rect_inset(rect, -3, 0),
                  STYLE(.fill = COLOUR_HIGHLIGHT, .radius = 4));
    scene_text(pen->scene, id, rect,
               STYLE(.fill = item->node->is_garbage ? COLOUR_DIM : COLOUR_TEXT, .font = FONT_CODE,
                     .wrap = item->wraps),
               item->text);
    mark_if_found(pen, item->text, rect);
}

static void draw_edge(const Pen *pen, const Item *item, Rect rect)
{
    Scene *scene = pen->scene;
    Point points[6];
    for (int i = 0; i < item->point_count; i++)
        points[i] = (Point){item->points[i].x + pen->origin.x, item->points[i].y + pen->origin.y};
    const char *id =
        item->member ? arrow_id(pen->graph, item->member, item->node ? item->node->id : 0) : NULL;
    Style style = arrow_style(pen->graph, item->member, item->edge);
    if (!pen->has_words) {
        style.line_width /= 1.6 * pen->figure->scale;
        style.fade = 0.35;
    }
    if (item->is_curve)
        scene_curve(scene, id, points, style);
    else if (item->edge == EDGE_PLAIN || !pen->has_words)
        scene_path(scene, id, points, item->point_count, style);
    else
        scene_arrow(scene, id, points, item->point_count, style);
    if (item->text && pen->has_words) {
        Point middle =
            item->has_opposite ? point_mix(points[0], points[1], 0.7) : rect_centre(rect);
        double width = text_width(FONT_CODE_SMALL, item->text) + 4;
        Rect label = {middle.x - width / 2, middle.y - 8, width, 16};
        scene_box(scene, NULL, label, STYLE(.fill = TINT(HUE_HEAP), .radius = 4));
        scene_text(scene, NULL, label, STYLE(.font = FONT_CODE_SMALL, .align = ALIGN_CENTRE),
                   item->text);
    }
}

static void draw_card(const Pen *pen, const Item *item, Rect rect)
{
    Card look = look_of(pen, item->node);
    look.band = look.band ?: item->node->colour;
    add_card(pen->scene, rect, look);
    scene_find(pen->scene, look.id)->is_tagged = graph_has_tags(pen->graph);
}

static void draw_column(const Pen *pen, const Item *item, Rect rect)
{
    scene_text(pen->scene, NULL, rect,
               STYLE(.fill = INK(HUE_HEAP), .font = FONT_LABEL, .align = item->align), item->text);
}

static void draw_button(const Pen *pen, const Item *item, Rect rect)
{
    add_pill(pen->scene, NULL, rect, HUE_HEAP, item->text, false, item->note);
}

static void draw_items(const Pen *pen, Rect part)
{
    static const struct {
        void (*draw)(const Pen *pen, const Item *item, Rect rect);
        bool is_words;
    } kinds[] = {
        [ITEM_CARD] = {draw_card, false},           [ITEM_ROW] = {draw_row, true},
        [ITEM_OUTLINE] = {draw_outline, false},     [ITEM_LABEL] = {draw_label, false},
        [ITEM_CELL] = {draw_cell, false},           [ITEM_BAR] = {draw_bar, false},
        [ITEM_VERTEX] = {draw_vertex, false},       [ITEM_TABLE] = {draw_outline, false},
        [ITEM_TABLE_ROW] = {draw_table_row, false}, [ITEM_TABLE_CELL] = {draw_table_cell, true},
        [ITEM_RULE] = {draw_rule, false},           [ITEM_COLUMN] = {draw_column, true},
        [ITEM_CAPTION] = {draw_caption, true},      [ITEM_TEXT] = {draw_text, true},
        [ITEM_EDGE] = {draw_edge, false},           [ITEM_BUTTON] = {draw_button, false},
    };
    /* An arc may have to pass nodes, and goes behind them. */
    for (int arcs = 1; arcs >= 0; arcs--)
        FOR_EACH_FIGURE_ITEM(item, pen->figure) {
            if ((item->is_curve && pen->figure->is_linked) != arcs)
                continue;
            Rect rect = transform_rect((Transform){1, pen->origin}, item->rect);
            /* Arrows and selections need their targets, in view or not. */
            bool is_anchor = item_stands_for_node(item) &&
                             (item->node->variables || is_selected(pen, item->node) ||
                              pen->graph->nodes->len <= MOST_TOOLTIPS);
            if ((pen->has_words || !kinds[item->kind].is_words) &&
                (is_anchor || rect_overlaps(rect_inset(rect, -1, -1), part)))
                kinds[item->kind].draw(pen, item, rect);
        }
}

/* A figure that is shrunk to fit has a viewport of its own, and gets its words back when the user
 * zooms in far enough. */
static void draw_figure(Graph *graph, Figure *figure, Viewport *outer)
{
    Transform transform = figure_to_viewport(graph, figure);
    double legible_from = figure->scale < 1 ? LEGIBLE / figure->scale : 0;
    Pen pen = {graph, graph->scene, figure, transform.offset, outer->zoom >= legible_from};
    if (pen.has_words)
        outer->built_from_zoom = fmax(outer->built_from_zoom, legible_from);
    else
        outer->built_to_zoom = fmin(outer->built_to_zoom, legible_from);

    Rect part = transform_rect(transform_inverse(transform), outer->built_for);
    part = transform_rect((Transform){1, pen.origin}, part);
    g_autoptr(GArray) tags = place_tags(graph, figure, pen.has_words);
    if (figure->scale < 1) {
        Rect frame = transform_rect(transform, (Rect){0, 0, figure->size.x, figure->size.y});
        Viewport *inner = scene_begin_viewport(
            graph->scene, scene_format(graph->scene, "figure:%" G_GINT64_FORMAT, figure->key),
            frame);
        inner->zoom = inner->least_zoom = inner->most_zoom = figure->scale;
        draw_items(&pen, part);
        scene_end_viewport(graph->scene);
    } else {
        draw_items(&pen, part);
    }
    draw_heading(graph, figure, graph->origin);
    draw_tags(graph, tags, graph->origin);
}

void draw_figures(Graph *graph, Viewport *viewport)
{
    FOR_EACH_FIGURE(figure, graph) {
        Rect rect = transform_rect((Transform){1, graph->origin}, figure->rect);
        if (rect_overlaps(rect, viewport->built_for) || graph->figures->len <= MOST_TOOLTIPS)
            draw_figure(graph, figure, viewport);
    }
    draw_arrows(graph, viewport->built_for);
}
