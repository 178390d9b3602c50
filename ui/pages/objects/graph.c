#include "ui/pages/objects/graph.h"

#include "ui/pages/objects/placement.h"
#include "ui/words/names.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    NARROWEST_CARD = 128,
    GUTTER = 40,
    MARGIN = 18, /* room for arrows that come from the left */
    CELL_HEIGHT = 24,
    INDEX_HEIGHT = 15,
    NARROWEST_CELL = 26,
    NAMED_CELL = 46,
    WIDEST_CELL = 110,
    MOST_ROWS = 12,
    MOST_ARROWS = 8, /* from one array; later elements are named instead */
};

typedef struct {
    Scene *scene;
    View *view;
    ObjectGraph graph;
    Rect rect;
    int columns;
    double card_width;
    GHashTable *records;  /* an object's id to its record */
    GHashTable *position; /* an object's id to its index in `items`, plus one */
    GArray *items;        /* of Placed */
    GHashTable *cells;    /* one of `records` to its Cells, once measured */
} Layout;

typedef struct {
    double width;
    bool have_arrows;
} Cells;

static gpointer key_of(gint64 id)
{
    return GSIZE_TO_POINTER(id);
}

static const char *object_id(Scene *scene, gint64 id)
{
    return scene_format(scene, "object:%" G_GINT64_FORMAT, id);
}

static GVariant *record_of(const Layout *layout, gint64 id)
{
    return g_hash_table_lookup(layout->records, key_of(id));
}

static Placed *placed(const Layout *layout, gint64 id)
{
    gsize position = GPOINTER_TO_SIZE(g_hash_table_lookup(layout->position, key_of(id)));
    return position ? &g_array_index(layout->items, Placed, position - 1) : NULL;
}

static bool is_plain_value(GVariant *object)
{
    return record_is(object, "shape", "string") || record_is(object, "shape", "box");
}

/* A folded list or map shows its strings and numbers in place. Unfolded, they get arrows. */
static bool shows_in_place(const Layout *layout, GVariant *owner, GVariant *value)
{
    return !record_has(owner, "fields") && !record_is(owner, "shape", "array") &&
           is_plain_value(record_of(layout, value_reference(value)));
}

static GPtrArray *values_of(GVariant *object)
{
    GPtrArray *values = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    FOR_EACH_ENTRY(name, value, object, "fields")
        g_ptr_array_add(values, g_variant_ref(value));
    if (record_has(object, "fields"))
        return values;
    FOR_EACH_ITEM(element, object, "elements")
        g_ptr_array_add(values, g_variant_ref(element));
    FOR_EACH_ITEM(entry, object, "entries") {
        g_ptr_array_add(values, record_get(entry, "key"));
        g_ptr_array_add(values, record_get(entry, "value"));
    }
    return values;
}

static const char *short_text(const Layout *layout, GVariant *value)
{
    g_autoptr(GVariant) boxed = record_get(record_of(layout, value_reference(value)), "boxed");
    return scene_take(layout->scene, value_text(boxed ? boxed : value, layout->graph.reply));
}

static bool gets_arrow(const Layout *layout, GVariant *owner, GVariant *value)
{
    return record_of(layout, value_reference(value)) && !shows_in_place(layout, owner, value);
}

static bool has_cells(GVariant *object)
{
    return !record_has(object, "fields") && item_count(object, "elements") > 0;
}

static double span_width(const Layout *layout, int span)
{
    return span * (layout->card_width + GUTTER) - GUTTER;
}

static int span_for(const Layout *layout, double width)
{
    int span = (int)ceil((width + 2 * CARD_PADDING + GUTTER) / (layout->card_width + GUTTER));
    return CLAMP(span, 1, layout->columns);
}

static const Cells *cells_of(const Layout *layout, GVariant *object)
{
    Cells *cells = g_hash_table_lookup(layout->cells, object);
    if (cells)
        return cells;
    cells = g_new(Cells, 1);
    *cells = (Cells){.width = NARROWEST_CELL};
    FOR_EACH_ITEM(element, object, "elements") {
        bool is_arrow = gets_arrow(layout, object, element);
        double width = !is_arrow ? text_width(FONT_CODE, short_text(layout, element)) + 9
                       : element_index < MOST_ARROWS ? 0
                                                     : NAMED_CELL;
        cells->width = CLAMP(width, cells->width, WIDEST_CELL);
        cells->have_arrows |= is_arrow && !record_has(object, "fields");
    }
    g_hash_table_insert(layout->cells, object, cells);
    return cells;
}

static int cells_per_line(const Layout *layout, GVariant *object, int span)
{
    double room = span_width(layout, span) - 2 * CARD_PADDING;
    return MAX((int)(room / cells_of(layout, object)->width), 1);
}

/* Arrows leave cells downwards, so cells with arrows have one line, and nothing below them. */
static int cells_shown(const Layout *layout, GVariant *object)
{
    int count = (int)item_count(object, "elements");
    return cells_of(layout, object)->have_arrows
               ? MIN(count, cells_per_line(layout, object, layout->columns))
               : count;
}

static const char *omission_note(const Layout *layout, GVariant *object)
{
    gint64 hidden = record_int(object, "length", 0) - cells_shown(layout, object) -
                    (gint64)MIN(item_count(object, "entries"), MOST_ROWS);
    if (hidden <= 0 || record_has(object, "fields") || record_has(object, "text"))
        return NULL;
    return scene_format(layout->scene, _("… and %s more"), scene_count(layout->scene, hidden));
}

static const char *contents_text(const Layout *layout, GVariant *object)
{
    g_autoptr(GVariant) boxed = record_get(object, "boxed");
    if (boxed)
        return short_text(layout, boxed);
    const char *text = record_string(object, "text", NULL);
    if (!text || !record_is(object, "shape", "string"))
        return text;
    return scene_take(layout->scene, quoted_text(text));
}

static double widest_row(const Layout *layout, GVariant *object)
{
    const char *contents = contents_text(layout, object);
    double width = contents ? text_width(FONT_CODE, contents) : 0;
    FOR_EACH_ENTRY(name, value, object, "fields")
        width = MAX(width, text_width(FONT_CODE, name) + 8 +
                               (gets_arrow(layout, object, value)
                                    ? 14
                                    : text_width(FONT_CODE, short_text(layout, value))));
    return width;
}

static Placed measure(const Layout *layout, GVariant *object)
{
    Placed item = {.id = record_int(object, "id", 0)};
    int rows = contents_text(layout, object) != NULL;
    if (has_cells(object)) {
        int count = cells_shown(layout, object);
        item.span = span_for(layout, count * cells_of(layout, object)->width);
        int per_line = cells_per_line(layout, object, item.span);
        int lines = (count + per_line - 1) / per_line;
        item.height = lines * (CELL_HEIGHT + INDEX_HEIGHT) + 7;
    } else {
        /* A little shortening is better than a card twice as wide. */
        item.span = MIN(span_for(layout, widest_row(layout, object) * 0.85), 2);
        rows += (int)(record_has(object, "fields") ? item_count(object, "fields")
                                                   : MIN(item_count(object, "entries"), MOST_ROWS));
    }
    if (omission_note(layout, object))
        item.span = MAX(item.span, 2);
    item.height += card_height(rows);
    return item;
}

static gint64 latest_of_class(const Layout *layout, GVariant *object)
{
    gint64 latest = 0, id = record_int(object, "id", 0);
    for (guint i = 0; i < layout->items->len; i++) {
        gint64 other = g_array_index(layout->items, Placed, i).id;
        if (other > latest && other < id &&
            record_is(record_of(layout, other), "class", record_string(object, "class", "")))
            latest = other;
    }
    return latest;
}

/* The links of a doubly linked list are no branches. */
static bool is_branch_of(GVariant *referrer, GVariant *object)
{
    g_autoptr(GPtrArray) siblings = values_of(referrer), values = values_of(object);
    int references = 0;
    for (guint i = 0; i < siblings->len; i++)
        references += value_reference(siblings->pdata[i]) || value_is_null(siblings->pdata[i]);
    for (guint i = 0; i < values->len; i++)
        references -= value_reference(values->pdata[i]) == record_int(referrer, "id", 0);
    return references > 1;
}

/* Depth first, so that an object comes right after the one that leads to it. */
static void visit(Layout *layout, gint64 id, gint64 referrer)
{
    GVariant *object = record_of(layout, id);
    if (!object || placed(layout, id))
        return;
    Placed item = measure(layout, object);
    item.linked_to = referrer;
    item.is_branch = referrer && is_branch_of(record_of(layout, referrer), object);
    item.sibling = latest_of_class(layout, object);
    g_autoptr(GPtrArray) values = values_of(object);
    for (guint i = 0; i < values->len && !item.linked_to; i++)
        if (placed(layout, value_reference(values->pdata[i])))
            item.linked_to = value_reference(values->pdata[i]);
    g_array_append_val(layout->items, item);
    g_hash_table_insert(layout->position, key_of(id), GSIZE_TO_POINTER(layout->items->len));
    for (guint i = 0; i < values->len; i++)
        if (gets_arrow(layout, object, values->pdata[i]))
            visit(layout, value_reference(values->pdata[i]), id);
}

static void visit_if_referent(Layout *layout, GVariant *value)
{
    if (value)
        visit(layout, value_reference(value), 0);
}

static void visit_roots(Layout *layout)
{
    GVariant *overview = layout->view->overview;
    FOR_EACH_ITEM(class, overview, "classes")
        FOR_EACH_ENTRY(name, value, class, "statics")
            visit_if_referent(layout, value);
    FOR_EACH_ITEM(thread, overview, "threads")
        for (gsize i = record_bool(thread, "system") ? 0 : item_count(thread, "frames"); i-- > 0;) {
            g_autoptr(GVariant) frame = item_at(thread, "frames", i);
            g_autoptr(GPtrArray) locals = frame_slots(frame);
            for (guint slot = 0; slot < locals->len; slot++) {
                g_autoptr(GVariant) value = record_get(locals->pdata[slot], "value");
                visit_if_referent(layout, value);
            }
            FOR_EACH_ITEM(operand, frame, "operands")
                visit_if_referent(layout, operand);
        }
}

static void choose_objects(Layout *layout)
{
    FOR_EACH_ITEM(object, layout->graph.owner, "objects")
        g_hash_table_insert(layout->records, key_of(record_int(object, "id", 0)),
                            g_variant_ref(object));
    g_autoptr(GHashTable) shown_in_place = g_hash_table_new(NULL, NULL);
    FOR_EACH_ITEM(object, layout->graph.owner, "objects") {
        g_autoptr(GPtrArray) values = values_of(object);
        for (guint i = 0; i < values->len; i++)
            if (shows_in_place(layout, object, values->pdata[i]))
                g_hash_table_add(shown_in_place, key_of(value_reference(values->pdata[i])));
    }
    visit_roots(layout);
    FOR_EACH_ITEM(object, layout->graph.owner, "objects") {
        /* Unfolding the library lists the system threads' objects, which nothing here points at. */
        gint64 id = record_int(object, "id", 0);
        if (!g_hash_table_contains(shown_in_place, key_of(id)) &&
            (id > 0 || !view_flag(layout->view, "library")))
            visit(layout, id, 0);
    }
}

static bool is_garbage(GVariant *object)
{
    return record_has(object, "reachable") && !record_bool(object, "reachable");
}

static Row member_row(const Layout *layout, GVariant *object, const char *name, GVariant *value)
{
    Scene *scene = layout->scene;
    gint64 owner = record_int(object, "id", 0);
    const char *id = scene_format(scene, "%s/%s", object_id(scene, owner), name);
    Row row = {.id = id,
               .link = id,
               .label = name,
               .value = short_text(layout, value),
               .ghost = is_garbage(object),
               .changed = has_changed(layout->graph.changes, id),
               .selected = g_strcmp0(layout->view->selection, id) == 0};
    const Placed *target = placed(layout, value_reference(value));
    if (target && gets_arrow(layout, object, value)) {
        row.target = object_id(scene, target->id);
        row.leftwards = target->column + target->span <= placed(layout, owner)->column;
    }
    return row;
}

static void add_cells(const Layout *layout, Rect *rest, GVariant *object, int span)
{
    Scene *scene = layout->scene;
    int per_line = cells_per_line(layout, object, span);
    int count = cells_shown(layout, object);
    double width =
        floor(MIN(rest->width / MIN(per_line, count), cells_of(layout, object)->width + 16));
    Rect line = {0};
    FOR_EACH_ITEM(element, object, "elements") {
        if ((int)element_index == count)
            break;
        if (element_index % per_line == 0)
            line = cut_top(rest, CELL_HEIGHT + INDEX_HEIGHT, 0);
        const char *index = scene_format(scene, "%" G_GINT64_FORMAT,
                                         record_int(object, "first", 0) + (gint64)element_index);
        Rect cell = cut_left(&line, width, 0);
        Rect label = cut_top(&cell, INDEX_HEIGHT, 0);
        scene_text(scene, NULL, label,
                   STYLE(.fill = COLOUR_DIM, .font = FONT_CODE_SMALL, .align = ALIGN_CENTRE),
                   index);
        Row row = member_row(layout, object, index, element);
        if (row.target && element_index >= MOST_ARROWS && !row.changed && !row.selected) {
            row.target = NULL;
            row.tooltip = row.value;
            row.value = strrchr(row.value, '#') ?: row.value;
        }
        add_value_cell(scene, rect_inset(cell, 1, 0), is_garbage(object) ? HUE_NEUTRAL : HUE_HEAP,
                       row);
    }
}

static void add_entries(const Layout *layout, Rect *rest, GVariant *object)
{
    FOR_EACH_ITEM(entry, object, "entries") {
        if (entry_index == MOST_ROWS)
            break;
        g_autoptr(GVariant) key = record_get(entry, "key"), value = record_get(entry, "value");
        Row row = member_row(layout, object, short_text(layout, key), value);
        row.link = NULL;
        add_row(layout->scene, rest, row);
    }
}

static void add_contents(const Layout *layout, Rect rest, GVariant *object, int span)
{
    Scene *scene = layout->scene;
    const char *contents = contents_text(layout, object);
    if (contents)
        scene_text(scene, NULL, cut_top(&rest, ROW_HEIGHT, 0),
                   STYLE(.font = FONT_CODE, .fill = is_garbage(object) ? COLOUR_DIM : COLOUR_TEXT),
                   contents);
    FOR_EACH_ENTRY(name, value, object, "fields")
        add_row(scene, &rest, member_row(layout, object, name, value));
    if (record_has(object, "fields") || contents)
        return;
    add_cells(layout, &rest, object, span);
    add_entries(layout, &rest, object);
}

static void add_object(const Layout *layout, const Placed *item)
{
    Scene *scene = layout->scene;
    GVariant *object = record_of(layout, item->id);
    const char *id = object_id(scene, item->id);
    Card card = {.id = id,
                 .link = id,
                 .hue = HUE_HEAP,
                 .title = scene_take(scene, object_title(object)),
                 .ghost = is_garbage(object),
                 .note = is_garbage(object) ? _("garbage") : omission_note(layout, object),
                 .tooltip = is_garbage(object) ? _("Unreachable, but not yet collected") : NULL,
                 .changed = has_changed(layout->graph.changes, id),
                 .selected = view_is_selected(layout->view, id)};
    if (layout->graph.decorate)
        layout->graph.decorate(scene, object, &card, layout->graph.data);
    Rect rect = {layout->rect.x + MARGIN + item->column * (layout->card_width + GUTTER),
                 layout->rect.y + 4 + item->y, span_width(layout, item->span), item->height};
    add_contents(layout, add_card(scene, rect, card), object, item->span);
}

static Placement *placement_of(View *view, const char *id)
{
    return view_memory(view, id, sizeof(Placement), (GDestroyNotify)placement_clear);
}

void object_graph_tidy(View *view, const char *id)
{
    placement_clear(placement_of(view, id));
}

/* Of the objects in a list of values or locals, the newest one that is drawn; at least `newest`. */
static gint64 newest_in(const Layout *layout, GVariant *record, const char *key, gint64 newest)
{
    FOR_EACH_ITEM(item, record, key) {
        g_autoptr(GVariant) value =
            g_str_equal(key, "locals") ? record_get(item, "value") : g_variant_ref(item);
        if (placed(layout, value_reference(value)))
            newest = MAX(newest, value_reference(value));
    }
    return newest;
}

/* What the last bytecode handled; after a jump, failing that, what the frame holds. */
static const char *object_in_hand(const Layout *layout)
{
    const View *view = layout->view;
    g_autoptr(GVariant) ran = record_get(view->overview, "ran"), frame = view_frame(view);
    gint64 id = newest_in(layout, ran, "outputs", newest_in(layout, ran, "inputs", 0));
    if (!id && (!view->previous || !record_is(view->overview, "reason", "step")))
        id = newest_in(layout, frame, "operands", newest_in(layout, frame, "locals", 0));
    return id ? object_id(layout->scene, id) : NULL;
}

static const char *what_to_reveal(const Layout *layout)
{
    const Changes *changes = layout->graph.changes;
    if (layout->graph.reveal)
        return layout->graph.reveal;
    if (view_selected_object(layout->view))
        return object_id(layout->scene, view_selected_object(layout->view));
    return changes && changes->object ? changes->object : object_in_hand(layout);
}

void add_object_graph(Scene *scene, Rect rect, View *view, ObjectGraph graph)
{
    g_autoptr(GHashTable) records =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_variant_unref);
    g_autoptr(GHashTable) position = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Placed));
    g_autoptr(GHashTable) cells = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    double room = rect.width - MARGIN - GAP + GUTTER;
    int columns = MAX((int)(room / (NARROWEST_CARD + GUTTER)), 1);
    Layout layout = {scene,   view,     graph, rect, columns, floor(room / columns) - GUTTER,
                     records, position, items, cells};
    choose_objects(&layout);
    placement_arrange(placement_of(view, graph.id), (Placed *)items->data, items->len, columns);

    scene_begin_viewport(scene, graph.id, rect);
    for (guint i = 0; i < items->len; i++)
        add_object(&layout, &g_array_index(items, Placed, i));
    /* What is revealed brings along the lanes below it, for its arrows. */
    const Shape *wanted = scene_find(scene, what_to_reveal(&layout));
    const char *lanes = wanted ? scene_format(scene, "%s/room", wanted->id) : NULL;
    if (wanted)
        scene_box(scene, lanes,
                  (Rect){wanted->rect.x, wanted->rect.y - 4, 1, wanted->rect.height + MARGIN},
                  (Style){0});
    view_end_viewport(view, scene, lanes);
}

Row row_with_value(Scene *scene, Row row, GVariant *value, GVariant *reply)
{
    const char *target = value ? object_id(scene, value_reference(value)) : NULL;
    row.value = scene_take(scene, value_text(value, reply));
    const Shape *card = scene_find(scene, target);
    if (card)
        row.link = row.link ? row.link : target;
    if (card && shape_visible_rect(card).height >= MIN(card->rect.height, CARD_HEADER / 2.0))
        row.target = target;
    return row;
}

void add_value_cell(Scene *scene, Rect rect, Hue hue, Row row)
{
    Shape *cell = scene_box(scene, row.id, rect,
                            STYLE(.fill = row.changed ? COLOUR_HIGHLIGHT : TINT(hue), .radius = 4,
                                  .stroke = row.selected ? COLOUR_SELECTION : SOFT(hue),
                                  .line_width = row.selected ? 2 : 1));
    cell->link = row.link;
    cell->tooltip = row.tooltip;
    const char *value_id = scene_format(scene, "%s/value", row.id);
    if (row.target)
        add_reference(scene, value_id, rect_centre(rect), row.target, row.value,
                      row.ghost ? COLOUR_DIM : row.arrow, row.changed)
            ->leaves = HEADING_DOWN;
    else
        scene_text(scene, value_id, rect_inset(rect, 2, 0),
                   STYLE(.font = FONT_CODE, .align = ALIGN_CENTRE), row.value);
}
