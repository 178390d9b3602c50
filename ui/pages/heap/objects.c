/* The object graph with its roots, in the colours of marking. */
#include "ui/pages/graph/values.h"
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/panel.h"
#include "ui/pages/magnification.h"
#include "ui/words/names.h"

enum {
    NARROWEST_ROOTS = 172,
    WIDEST_ROOTS = 200,
    LONGEST_SHOWN_ARRAY = 1000,
    MOST_GARBAGE = 4, /* cards; the rest is a number */
};

typedef struct {
    GHashTable *states; /* by id */
    gint64 acted_on;    /* the id of the object that the collector has just dealt with */
    bool is_concurrent; /* marking runs beside the program */
} Marks;

static GHashTable *index_states(const View *view)
{
    GHashTable *states = g_hash_table_new(NULL, NULL);
    FOR_EACH_ITEM(status, heap_reply(view)->states)
        g_hash_table_insert(states, GSIZE_TO_POINTER(status->id), (gpointer)status);
    return states;
}

static const ObjectStatus *state_of(GHashTable *states, const ObjectRecord *object)
{
    return OR_EMPTY(ObjectStatus, g_hash_table_lookup(states, GSIZE_TO_POINTER(object->id)));
}

static bool is_garbage(GHashTable *states, const ObjectRecord *object)
{
    return state_of(states, object)->garbage;
}

static bool is_huge_array(const ObjectRecord *object)
{
    return object->shape == OBJECT_SHAPE_ARRAY && object->length > LONGEST_SHOWN_ARRAY;
}

static void note_count(Scene *scene, const ObjectStatus *state, Card *card)
{
    gint64 count = state->count;
    card->note = scene_format(scene, "← %s", scene_count(scene, count));
    if (count > 0 && state->garbage) {
        card->hue = HUE_ALERT;
        card->ghost = false;
        card->tooltip = _("Garbage that counting would leak: only other garbage refers to it");
    }
}

static void decorate(Scene *scene, const ObjectRecord *object, Card *card, gpointer data)
{
    const Marks *marks = data;
    const ObjectStatus *state = state_of(marks->states, object);
    const BlockLook *look = block_look(state->state);
    /* A long length would crowd out the note. */
    if (is_huge_array(object))
        card->title =
            scene_format(scene, "%s #%" G_GINT64_FORMAT, class_title(object->class), object->id);
    if (state->state >= BLOCK_WHITE && state->state <= BLOCK_BLACK) {
        card->band = look->style.fill;
        card->tooltip = _(look->title);
        /* Faded, either black or white could pass for grey. */
        if (state->garbage && marks->is_concurrent) {
            card->ghost = false;
            card->note = _("garbage");
        }
        if (state->garbage && state->state != BLOCK_WHITE && marks->is_concurrent) {
            card->note = _("floating");
            card->tooltip =
                _("Floating garbage: it died after it was marked, so it outlives this cycle");
        }
    } else if (state->state == BLOCK_SOFT) {
        card->ghost = false;
        card->note = _("soft");
        card->tooltip = _("Only a soft reference leads to it, so it stays until memory runs short");
    } else if (state->state == BLOCK_WEAK) {
        card->ghost = false;
        card->note = _("weak");
        card->tooltip = _("Only a weak, final or phantom reference leads to it");
    }
    if (state->has_count)
        note_count(scene, state, card);
    if (marks->acted_on == object->id) {
        card->current = true;
        card->hue = HUE_ALERT;
        card->ghost = false;
    }
}

/* The answer's objects, with the one in focus, and without the older garbage. */
static ObjectRecordList choose_objects(const View *view, GHashTable *states,
                                       gint64 *garbage_left_out, Arena *arena)
{
    const HeapReply *reply = heap_reply(view);
    gint64 garbage = 0;
    FOR_EACH_ITEM(object, reply->objects)
        garbage += is_garbage(states, object);

    ObjectRecordList chosen = {0};
    bool has_focus = false;
    FOR_EACH_ITEM(object, reply->objects) {
        bool is_focus = reply->selected && object->id == reply->selected->id;
        has_focus |= is_focus;
        if (is_garbage(states, object) && garbage-- > MOST_GARBAGE && !is_focus)
            ++*garbage_left_out;
        else
            LIST_ADD(arena, chosen, *object);
    }
    if (reply->selected && !has_focus)
        LIST_ADD(arena, chosen, reply->selected->object);
    return chosen;
}

static void list_root(Scene *scene, GArray *rows, const View *view, const char *label, Value value)
{
    if (!value_reference(value))
        return;
    Row row = {.id = scene_format(scene, "root:%u", rows->len),
               .label = label,
               .tooltip = label,
               .link = object_link(scene, value_reference(value)),
               .arrow = INK(HUE_THREAD)};
    row = row_with_value(scene, row, value);
    if (!row.target) /* its card is out of sight, and its name would crowd out the label */
        row.value = strrchr(row.value, '#') ?: "…";
    g_array_append_val(rows, row);
}

static void list_slot(Scene *scene, GArray *rows, const View *view, const char *label,
                      const LocalRecord *local)
{
    if (!local->has_fields)
        list_root(scene, rows, view, label, local->value);
    FOR_EACH_ITEM(field, local->fields)
        list_root(scene, rows, view, scene_format(scene, "%s.%s", label, field->name),
                  field->value);
}

static void list_slots(Scene *scene, GArray *rows, const View *view, const FrameRecord *frame)
{
    FOR_EACH_ITEM(local, frame->locals)
        list_slot(scene, rows, view, scene_format(scene, "%s: %s", frame->method, local->name),
                  local);
    FOR_EACH_ITEM(temporary, frame->temporaries) {
        const char *name = scene_format(scene, _("slot %d"), (int)temporary->slot);
        list_slot(scene, rows, view, scene_format(scene, "%s: %s", frame->method, name), temporary);
    }
}

static GArray *list_roots(Scene *scene, const View *view)
{
    GArray *rows = g_array_new(false, false, sizeof(Row));
    FOR_EACH_ITEM(class, view->overview->classes)
        FOR_EACH_ITEM(field, class->statics)
            list_root(scene, rows, view,
                      scene_format(scene, "%s.%s", class_title(class->name), field->name),
                      field->value);
    FOR_EACH_ITEM(thread, view->overview->threads) {
        for (gsize i = thread->frames.count; i-- > 0;) {
            const FrameRecord *frame = &thread->frames.items[i];
            list_slots(scene, rows, view, frame);
            FOR_EACH_ITEM(operand, frame->operands)
                list_root(scene, rows, view, scene_format(scene, _("%s: operand"), frame->method),
                          *operand);
        }
    }
    return rows;
}

static void add_roots(Scene *scene, Rect rect, const View *view)
{
    g_autoptr(GArray) rows = list_roots(scene, view);
    guint room = (guint)MAX((rect.height - card_height(0) - 8) / ROW_HEIGHT, 1);
    guint shown = rows->len > room ? room - 1 : rows->len;
    rect.y += 4;
    rect.height = card_height((int)MIN(rows->len, room));
    Rect rest = add_card(scene, rect,
                         (Card){.id = "heap/roots",
                                .hue = HUE_THREAD,
                                .title = _("GC roots"),
                                .tooltip = _("The program's static fields, local variables and "
                                             "operands. The library has roots of its own.")});
    for (guint i = 0; i < shown; i++)
        add_row(scene, &rest, g_array_index(rows, Row, i));
    if (shown < rows->len)
        scene_text(scene, NULL, cut_top(&rest, ROW_HEIGHT, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   scene_more(scene, rows->len - shown));
}

static const char *footnote(Scene *scene, const View *view, gint64 left_out)
{
    GString *reported = g_string_new(NULL);
    FOR_EACH_ITEM(object, heap_reply(view)->reported)
        g_string_append_printf(reported, "%s%s", object_index ? ", " : "",
                               scene_take(scene, value_title(*object)));
    const char *names = scene_take(scene, g_string_free(reported, false));
    if (*names)
        return scene_format(scene, _("Logged by the snapshot barrier, to be marked next: %s"),
                            names);
    if (view_flag(view, SETTING_HEAP_COUNTS))
        return heap_reply(view)->has_counts
                   ? _("← counts the references to an object. Red ones are garbage that counting "
                       "would never free.")
                   : _("There are too many objects to count their references");
    if (!heap_reply(view)->has_live)
        return "";
    const char *live = scene_format(scene, _("Reachable: %s, in %s"),
                                    scene_count(scene, heap_reply(view)->live_objects),
                                    scene_size(scene, heap_reply(view)->live));
    return left_out && heap_reply(view)->counted_all
               ? scene_format(scene, _("%s\nNot drawn: %s more"), live,
                              scene_count(scene, left_out))
               : live;
}

void add_objects_tab(Scene *scene, Rect rect, View *view)
{
    const CollectorAction *action = heap_reply(view)->action;
    gint64 left_out = heap_reply(view)->objects_omitted;
    g_autoptr(GHashTable) states = index_states(view);
    g_auto(Arena) scratch = {0};
    g_autoptr(Changes) changes = changes_new(view);
    Rect roots = cut_left(&rect, CLAMP((int)rect.width / 5, NARROWEST_ROOTS, WIDEST_ROOTS), GAP);
    gint64 acted_on = action ? action->id : 0;
    graph_free(add_object_graph(
        scene, rect, view,
        (GraphOptions){.id = HEAP_GRAPH,
                       .objects = {.objects = choose_objects(view, states, &left_out, &scratch)},
                       .style = GRAPH_REFERENCES,
                       .is_main_subject = text_is(filling_pane(view, "heap"), "heap/lower"),
                       .keeps_room = magnification_is_held(view, "heap"),
                       .shows_garbage = true,
                       .changes = changes,
                       .reveal = acted_on,
                       .decorate = decorate,
                       .data =
                           &(Marks){states, acted_on, heap_reply(view)->concurrent.count > 0}}));
    const char *note = footnote(scene, view, left_out);
    scene_text(scene, "heap/left-out",
               cut_bottom(&roots, text_height(FONT_SMALL, note, roots.width), 0),
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .wrap = true, .obstacle = true), note);
    add_roots(scene, roots, view);
}
