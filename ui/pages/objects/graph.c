#include "ui/pages/objects/graph.h"

#include "ui/pages/objects/figures.h"

#include <math.h>

enum {
    NARROWEST_CARD = 128,
    MARGIN = 24,      /* room for arrows that come from the left */
    LANES_BELOW = 16, /* and for those that pass under a card */
};

/* The places of the figures that get a card, in the order in which they were reached. */
typedef struct {
    const Sheet *sheet;
    Placed *places;
    const Figure **figures;
    guint count;
} Choice;

static gint64 latest_of_class(const Choice *choice, const Figure *figure)
{
    gint64 latest = 0;
    for (guint i = 0; i < choice->count; i++) {
        const Figure *other = choice->figures[i];
        if (other->id > latest && other->id < figure->id &&
            g_str_equal(other->class, figure->class))
            latest = other->id;
    }
    return latest;
}

/* The links of a doubly linked list are no branches. */
static bool is_branch_of(const Figure *referrer, const Figure *figure)
{
    int references = 0;
    for (guint i = 0; i < referrer->values->len; i++)
        references += value_reference(g_array_index(referrer->values, Value, i)) ||
                      g_array_index(referrer->values, Value, i).kind == VALUE_NULL;
    for (guint i = 0; i < figure->values->len; i++)
        references -= value_reference(g_array_index(figure->values, Value, i)) == referrer->id;
    return references > 1;
}

static bool has_card(const Sheet *sheet, gint64 id)
{
    const Figure *figure = figure_with_id(sheet, id);
    return figure && figure->place;
}

/* Depth first, so that an object comes right after the one that leads to it. */
static void visit(Choice *choice, Figure *figure, const Figure *referrer)
{
    if (!figure || figure->place)
        return;
    Placed place = {.id = figure->id,
                    .linked_to = referrer ? referrer->id : 0,
                    .is_branch = referrer && is_branch_of(referrer, figure),
                    .sibling = latest_of_class(choice, figure)};
    const GArray *values = figure->values;
    for (guint i = 0; i < values->len && !place.linked_to; i++)
        if (has_card(choice->sheet, value_reference(g_array_index(values, Value, i))))
            place.linked_to = value_reference(g_array_index(values, Value, i));
    choice->figures[choice->count] = figure;
    figure->place = &choice->places[choice->count++];
    *figure->place = place;
    figure_measure(choice->sheet, figure);
    for (guint i = 0; i < values->len; i++)
        visit(choice, figure_target(choice->sheet, figure, g_array_index(values, Value, i)),
              figure);
}

static void visit_root(Choice *choice, Value value)
{
    if (value.kind)
        visit(choice, figure_with_id(choice->sheet, value_reference(value)), NULL);
}

static void visit_roots(Choice *choice)
{
    const Overview *overview = choice->sheet->view->overview;
    FOR_EACH_ITEM(class, overview->classes)
        FOR_EACH_ITEM(field, class->statics)
            visit_root(choice, field->value);
    FOR_EACH_ITEM(thread, overview->threads)
        for (gsize i = thread->system ? 0 : thread->frames.count; i-- > 0;) {
            const FrameRecord *frame = &thread->frames.items[i];
            g_autoptr(GPtrArray) locals = frame_slots(frame);
            for (guint slot = 0; slot < locals->len; slot++) {
                const LocalRecord *local = locals->pdata[slot];
                visit_root(choice, local->value);
            }
            FOR_EACH_ITEM(operand, frame->operands)
                visit_root(choice, *operand);
        }
}

static GHashTable *find_shown_in_place(const Sheet *sheet)
{
    GHashTable *shown = g_hash_table_new(NULL, NULL);
    g_autoptr(GList) figures = g_hash_table_get_values(sheet->figures);
    for (const GList *each = figures; each; each = each->next) {
        const Figure *figure = each->data;
        for (guint i = 0; i < figure->values->len; i++) {
            Value value = g_array_index(figure->values, Value, i);
            if (!figure_target(sheet, figure, value))
                g_hash_table_add(shown, figure_with_id(sheet, value_reference(value)));
        }
    }
    return shown;
}

static void choose_figures(Choice *choice)
{
    const Sheet *sheet = choice->sheet;
    g_autoptr(GHashTable) shown_in_place = find_shown_in_place(sheet);
    visit_roots(choice);
    FOR_EACH_ITEM(object, sheet->graph.objects) {
        /* Unfolding the library lists the system threads' objects, which nothing here points at. */
        gint64 id = object->id;
        Figure *figure = figure_with_id(sheet, id);
        if (!g_hash_table_contains(shown_in_place, figure) &&
            (id > 0 || !view_flag(sheet->view, SETTING_LIBRARY)))
            visit(choice, figure, NULL);
    }
}

static Placement *placement_of(View *view, const char *id)
{
    return view_memory(view, id, sizeof(Placement), (GDestroyNotify)placement_clear);
}

void object_graph_tidy(View *view, const char *id)
{
    placement_clear(placement_of(view, id));
}

/* Of the objects in a list of values or locals, the last that has a card; otherwise `fallback`. */
static gint64 last_in(const Sheet *sheet, ValueList values, gint64 fallback)
{
    FOR_EACH_ITEM(value, values)
        if (has_card(sheet, value_reference(*value)))
            fallback = value_reference(*value);
    return fallback;
}

/* What the last bytecode handled; after a jump, failing that, what the frame holds. */
static gint64 object_in_hand(const Sheet *sheet)
{
    const View *view = sheet->view;
    const Executed *ran = OR_EMPTY(Executed, view->overview->ran);
    gint64 id = last_in(sheet, ran->outputs, last_in(sheet, ran->inputs, 0));
    if (id || (view->previous && view->overview->reason == REASON_STEP))
        return id;
    const FrameRecord *frame = OR_EMPTY(FrameRecord, view_frame(view));
    FOR_EACH_ITEM(local, frame->locals)
        if (has_card(sheet, value_reference(local->value)))
            id = value_reference(local->value);
    return last_in(sheet, frame->operands, id);
}

static const Figure *figure_to_reveal(const Sheet *sheet)
{
    const Changes *changes = sheet->graph.changes;
    const char *link = sheet->graph.reveal                 ? sheet->graph.reveal
                       : view_selected_object(sheet->view) ? sheet->view->selection
                       : changes                           ? changes->object
                                                           : NULL;
    const char *id = link_argument(link, LINK_OBJECT);
    return figure_with_id(sheet, id ? g_ascii_strtoll(id, NULL, 10) : object_in_hand(sheet));
}

static Rect card_rect(const Sheet *sheet, Rect room, const Placed *place)
{
    double pitch = sheet->card_width + GUTTER;
    return (Rect){room.x + MARGIN + place->column * pitch, room.y + 4 + place->y,
                  place->span * pitch - GUTTER, place->height};
}

/* Scrolls, and returns the part of the graph that is then in view. */
static Rect scroll(const Sheet *sheet, Rect room, const Choice *choice)
{
    const Figure *wanted = figure_to_reveal(sheet);
    if (wanted && wanted->place) {
        Rect card = card_rect(sheet, room, wanted->place);
        view_reveal(sheet->view, sheet->graph.id, room, object_link(sheet->scene, wanted->id),
                    (Rect){room.x, card.y - 4, 1, card.height + LANES_BELOW});
    }
    double bottom = 0;
    for (guint i = 0; i < choice->count; i++)
        bottom = MAX(bottom, choice->places[i].y + choice->places[i].height + LANES_BELOW);
    scene_box(sheet->scene, scene_format(sheet->scene, "%s/all", sheet->graph.id),
              (Rect){room.x, room.y, 1, bottom}, (Style){0});
    room.y += CLAMP(view_scroll(sheet->view, sheet->graph.id).y, 0, MAX(bottom - room.height, 0));
    return room;
}

void add_object_graph(Scene *scene, Rect rect, View *view, ObjectGraph graph)
{
    g_autoptr(GHashTable) figures = figures_new(graph.objects);
    double room = rect.width - MARGIN - GAP + GUTTER;
    int columns = MAX((int)(room / (NARROWEST_CARD + GUTTER)), 1);
    Sheet sheet = {scene, view, graph, figures, columns, floor(room / columns) - GUTTER};

    g_autofree Placed *places = g_new(Placed, g_hash_table_size(figures));
    g_autofree const Figure **chosen = g_new(const Figure *, g_hash_table_size(figures));
    Choice choice = {&sheet, places, chosen, 0};
    choose_figures(&choice);
    placement_arrange(placement_of(view, graph.id), places, choice.count, columns, rect.height - 4);

    scene_begin_viewport(scene, graph.id, rect);
    Rect in_view = scroll(&sheet, rect, &choice);
    for (guint i = 0; i < choice.count; i++) {
        Rect card = card_rect(&sheet, rect, &places[i]);
        figure_add(&sheet, chosen[i], card, rect_overlaps(card, in_view));
    }
    Viewport *viewport = view_end_viewport(view, scene, NULL);
    viewport->built_for = viewport_visible_rect(viewport);
}
