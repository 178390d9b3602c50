/* The object graph with its roots, in the colours of marking. */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/panel.h"
#include "ui/pages/objects/graph.h"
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
} Marks;

static GHashTable *index_states(const View *view)
{
    GHashTable *states = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_variant_unref);
    FOR_EACH_ENTRY(id, state, view->answer, "states")
        g_hash_table_insert(states, GSIZE_TO_POINTER(g_ascii_strtoll(id, NULL, 10)),
                            g_variant_ref(state));
    return states;
}

static GVariant *state_of(GHashTable *states, GVariant *object)
{
    return g_hash_table_lookup(states, GSIZE_TO_POINTER(record_int(object, "id", 0)));
}

static bool is_garbage(GHashTable *states, GVariant *object)
{
    return record_bool(state_of(states, object), "garbage");
}

static bool is_huge_array(GVariant *object)
{
    return record_is(object, "shape", "array") &&
           record_int(object, "length", 0) > LONGEST_SHOWN_ARRAY;
}

static void note_count(Scene *scene, GVariant *state, Card *card)
{
    gint64 count = record_int(state, "count", 0);
    card->note = scene_format(scene, "← %s", scene_count(scene, count));
    if (count > 0 && record_bool(state, "garbage")) {
        card->hue = HUE_ALERT;
        card->ghost = false;
        card->tooltip = _("Garbage that counting would leak: only other garbage refers to it");
    }
}

static void decorate(Scene *scene, GVariant *object, Card *card, gpointer data)
{
    const Marks *marks = data;
    GVariant *state = state_of(marks->states, object);
    const BlockLook *look = block_look(record_string(state, "state", ""));
    /* A long length would crowd out the note. */
    if (is_huge_array(object))
        card->title = scene_format(scene, "%s #%" G_GINT64_FORMAT,
                                   simple_class_name(record_string(object, "class", "")),
                                   record_int(object, "id", 0));
    if (g_ascii_isupper(look->letter)) {
        card->band = look->style.fill;
        card->tooltip = _(look->title);
    } else if (record_is(state, "state", "soft")) {
        card->ghost = false;
        card->note = _("soft");
        card->tooltip = _("Only a soft reference leads to it, so it stays until memory runs short");
    } else if (record_is(state, "state", "weak")) {
        card->ghost = false;
        card->note = _("weak");
        card->tooltip = _("Only a weak, final or phantom reference leads to it");
    }
    if (record_has(state, "count"))
        note_count(scene, state, card);
    if (marks->acted_on == record_int(object, "id", 0)) {
        card->current = true;
        card->hue = HUE_ALERT;
        card->ghost = false;
    }
}

/* Of a huge array of numbers, the first few say nothing and take much room. */
static GVariant *without_bulk(GVariant *object)
{
    if (!is_huge_array(object))
        return object;
    FOR_EACH_ITEM(element, object, "elements")
        if (value_reference(element))
            return object;
    GVariantDict dictionary;
    g_variant_dict_init(&dictionary, object);
    g_variant_dict_remove(&dictionary, "elements");
    g_autofree char *size = format_size(record_int(object, "size", 0));
    g_variant_dict_insert(&dictionary, "text", "s", size);
    return g_variant_dict_end(&dictionary);
}

/* The answer's objects, with the one in focus, and without the older garbage. */
static GVariant *choose_objects(const View *view, GHashTable *states, gint64 *garbage_left_out)
{
    g_autoptr(GVariant) focus = record_get(view->answer, "selected");
    gint64 focus_id = record_int(focus, "id", 0), garbage = 0;
    FOR_EACH_ITEM(object, view->answer, "objects")
        garbage += is_garbage(states, object);

    RecordList list = RECORD_LIST_INIT;
    bool has_focus = !focus;
    FOR_EACH_ITEM(object, view->answer, "objects") {
        bool is_focus = record_int(object, "id", 0) == focus_id;
        has_focus |= is_focus;
        if (is_garbage(states, object) && garbage-- > MOST_GARBAGE && !is_focus)
            ++*garbage_left_out;
        else
            record_list_add(&list, without_bulk(object));
    }
    if (!has_focus)
        record_list_add(&list, without_bulk(focus));
    Record chosen = RECORD_INIT;
    record_put_list(&chosen, "objects", &list);
    return g_variant_ref_sink(record_end(&chosen));
}

static void list_root(Scene *scene, GArray *rows, const View *view, const char *label,
                      GVariant *value)
{
    if (!value || !value_reference(value))
        return;
    Row row = {.id = scene_format(scene, "root:%u", rows->len),
               .label = label,
               .tooltip = label,
               .link = object_link(scene, value_reference(value)),
               .arrow = INK(HUE_THREAD)};
    row = row_with_value(scene, row, value, view->overview);
    if (!row.target) /* its card is out of sight, and its name would crowd out the label */
        row.value = strrchr(row.value, '#') ?: "…";
    g_array_append_val(rows, row);
}

static void list_slots(Scene *scene, GArray *rows, const View *view, GVariant *frame,
                       const char *key)
{
    FOR_EACH_ITEM(local, frame, key) {
        g_autoptr(GVariant) value = record_get(local, "value");
        const char *name =
            g_str_equal(key, "locals")
                ? record_string(local, "name", "")
                : scene_format(scene, _("slot %d"), (int)record_int(local, "slot", 0));
        const char *label = scene_format(scene, "%s: %s", record_string(frame, "method", ""), name);
        if (!record_has(local, "fields"))
            list_root(scene, rows, view, label, value);
        FOR_EACH_ENTRY(field_name, field, local, "fields")
            list_root(scene, rows, view, scene_format(scene, "%s.%s", label, field_name), field);
    }
}

static GArray *list_roots(Scene *scene, const View *view)
{
    GArray *rows = g_array_new(false, false, sizeof(Row));
    FOR_EACH_ITEM(class, view->overview, "classes")
        FOR_EACH_ENTRY(name, value, class, "statics")
            list_root(scene, rows, view,
                      scene_format(scene, "%s.%s",
                                   simple_class_name(record_string(class, "name", "")), name),
                      value);
    FOR_EACH_ITEM(thread, view->overview, "threads") {
        for (gsize i = item_count(thread, "frames"); i-- > 0;) {
            g_autoptr(GVariant) frame = item_at(thread, "frames", i);
            list_slots(scene, rows, view, frame, "locals");
            list_slots(scene, rows, view, frame, "temporaries");
            FOR_EACH_ITEM(operand, frame, "operands")
                list_root(scene, rows, view,
                          scene_format(scene, _("%s: operand"), record_string(frame, "method", "")),
                          operand);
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
                   scene_format(scene, _("… and %s more"), scene_count(scene, rows->len - shown)));
}

static const char *footnote(Scene *scene, const View *view, gint64 left_out)
{
    GString *reported = g_string_new(NULL);
    FOR_EACH_ITEM(object, view->answer, "reported")
        g_string_append_printf(reported, "%s%s", object_index ? ", " : "",
                               scene_take(scene, value_text(object, view->answer)));
    const char *names = scene_take(scene, g_string_free(reported, false));
    if (*names)
        return scene_format(scene, _("Logged by the snapshot barrier, to be marked next: %s"),
                            names);
    if (view_flag(view, "heap.counts"))
        return record_bool(view->answer, "has_counts")
                   ? _("← counts the references to an object. Red ones are garbage that counting "
                       "would never free.")
                   : _("There are too many objects to count their references");
    if (!record_has(view->answer, "live"))
        return "";
    const char *live = scene_format(scene, _("Reachable: %s, in %s"),
                                    scene_count(scene, record_int(view->answer, "live_objects", 0)),
                                    scene_size(scene, record_int(view->answer, "live", 0)));
    return left_out && record_bool(view->answer, "counted_all")
               ? scene_format(scene, _("%s\nNot drawn: %s more"), live,
                              scene_count(scene, left_out))
               : live;
}

void add_objects_tab(Scene *scene, Rect rect, View *view)
{
    g_autoptr(GVariant) action = record_get(view->answer, "action");
    gint64 left_out = record_int(view->answer, "objects_omitted", 0);
    g_autoptr(GHashTable) states = index_states(view);
    g_autoptr(GVariant) chosen = choose_objects(view, states, &left_out);
    g_autoptr(Changes) changes = changes_new(view);
    Rect roots = cut_left(&rect, CLAMP((int)rect.width / 5, NARROWEST_ROOTS, WIDEST_ROOTS), GAP);
    add_object_graph(
        scene, rect, view,
        (ObjectGraph){.id = HEAP_GRAPH,
                      .owner = chosen,
                      .reply = view->answer,
                      .changes = changes,
                      .reveal = action ? object_link(scene, record_int(action, "id", 0)) : NULL,
                      .decorate = decorate,
                      .data = &(Marks){states, record_int(action, "id", 0)}});
    const char *note = footnote(scene, view, left_out);
    scene_text(scene, "heap/left-out",
               cut_bottom(&roots, text_height(FONT_SMALL, note, roots.width), 0),
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .wrap = true, .obstacle = true), note);
    add_roots(scene, roots, view);
}
