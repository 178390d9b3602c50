/* In a very large heap, a step is first answered without a survey. A few steps change nothing that
 * can be seen at that size, so the page keeps the last survey's findings until the next one comes,
 * and does not blink. */
#include "ui/pages/heap/areas.h"

enum {
    MOST_STEPS_APART = 10000
};

static bool agree(GVariant *a, GVariant *b, const char *key)
{
    return record_int(a, key, 0) == record_int(b, key, 0);
}

static bool is_near(GVariant *sketch, GVariant *whole)
{
    return ABS(record_int(sketch, "step", 0) - record_int(whole, "step", 0)) <= MOST_STEPS_APART &&
           agree(sketch, whole, "collections") &&
           g_str_equal(record_string(sketch, "phase", ""), record_string(whole, "phase", ""));
}

static bool maps_same_range(GVariant *sketch, GVariant *whole)
{
    g_autoptr(GVariant) first = item_at(sketch, "areas", 0), earlier = item_at(whole, "areas", 0);
    return item_count(sketch, "areas") == item_count(whole, "areas") &&
           agree(first, earlier, "from") && agree(first, earlier, "to");
}

static void copy_key(Record *record, GVariant *from, const char *key)
{
    g_autoptr(GVariant) value = record_get(from, key);
    record_put(record, key, value);
}

/* Of two equal keys in a record, the first counts. */
GVariant *fill_in_sketch(const View *view, GVariant *sketch, GVariant *whole)
{
    static const char *const findings[] = {"live",    "live_objects",    "ages",
                                           "classes", "classes_omitted", "holders"};
    Record filled = RECORD_INIT;
    if (is_near(sketch, whole)) {
        for (gsize i = 0; i < G_N_ELEMENTS(findings); i++)
            copy_key(&filled, whole, findings[i]);
        if (maps_same_range(sketch, whole))
            copy_key(&filled, whole, "areas");
        g_autoptr(GVariant) selected = record_get(whole, "selected");
        if (record_int(selected, "id", 0) == view_selected_object(view))
            record_put(&filled, "selected", selected);

        g_autoptr(GVariant) fresh = record_get(sketch, "labels"),
                            older = record_get(whole, "labels");
        Record labels = RECORD_INIT;
        record_put_all(&labels, fresh);
        record_put_all(&labels, older);
        record_put(&filled, "labels", record_end(&labels));
    }
    record_put_all(&filled, sketch);
    return record_end(&filled);
}

const char *sketch_note(const View *view)
{
    if (!record_bool(view->answer, "sketch"))
        return NULL;
    return record_has(view->answer, "live") ? _("Tracing the heap again…") : _("Not traced yet");
}
