/* The phase strip: where the collection stands, and buttons that move through it. */
#include "ui/pages/heap/areas.h"

enum {
    BUTTON_WIDTH = 28
};

typedef struct {
    const char *name, *title;
} Title;

static const Title phases[] = {
    {"stop", N_("Stop the world")},
    {"choose", N_("Choose regions")},
    {"roots", N_("Scan roots")},
    {"cards", N_("Scan dirty cards")},
    {"copy", N_("Copy survivors")},
    {"mark", N_("Mark live objects")},
    {"references", N_("Clear references")},
    {"swap", N_("Swap survivors")},
    {"flip", N_("Swap halves")},
    {"release", N_("Free regions")},
    {"sweep", N_("Sweep")},
    {"plan", N_("Plan addresses")},
    {"slide", N_("Slide objects")},
    {"snapshot", N_("Initial mark")},
    {"concurrent", N_("Concurrent marking")},
    {"remark", N_("Final mark")},
    {"cleanup", N_("Clean up")},
};

static const Title collections[] = {
    {"young", N_("Minor collection")}, {"mixed", N_("Mixed collection")},
    {"full", N_("Full collection")},   {"initial-mark", N_("Initial mark")},
    {"remark", N_("Final mark")},
};

static const char *phase_title(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(phases); i++)
        if (g_str_equal(phases[i].name, name))
            return _(phases[i].title);
    return name;
}

const char *collection_title(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(collections); i++)
        if (g_str_equal(collections[i].name, name))
            return _(collections[i].title);
    return _("Collection");
}

char *numbered_collection_title(const CollectionRecord *collection)
{
    /* Translators: the kind of a collection, and its name in the log, which counts from 0. */
    return g_strdup_printf(_("%s [GC(%d)]"), collection_title(collection->collection),
                           (int)collection->number - 1);
}

static void add_button(Scene *scene, Rect rect, const char *text, const char *link,
                       const char *tooltip)
{
    add_pill(scene, scene_format(scene, "heap/%s", link), rect, HUE_HEAP, text, false, link)
        ->tooltip = tooltip;
}

void add_phase_strip(Scene *scene, Rect rect, const View *view)
{
    const char *current = heap_reply(view)->phase;
    add_button(scene, cut_left(&rect, BUTTON_WIDTH, 4), "«", LINK_PREVIOUS "gc.start",
               _("Back to the start of a collection"));
    add_button(scene, cut_left(&rect, BUTTON_WIDTH, 6), "‹", LINK_PREVIOUS "gc",
               _("Back to the collector's previous action"));
    add_button(scene, cut_right(&rect, BUTTON_WIDTH, 4), "»", LINK_NEXT "gc.start",
               _("Run to the next collection"));
    add_button(scene, cut_right(&rect, BUTTON_WIDTH, 6), "›", LINK_NEXT "gc",
               _("Run to the collector's next action"));

    double spare = rect.width + 4;
    FOR_EACH_ITEM(phase, heap_reply(view)->phases)
        spare -= pill_width(phase_title(*phase)) + 4;
    spare /= (double)MAX(heap_reply(view)->phases.count, 1);

    bool is_past = current != NULL;
    FOR_EACH_ITEM(phase, heap_reply(view)->phases) {
        const char *name = *phase, *title = phase_title(name);
        bool is_current = g_strcmp0(name, current) == 0;
        add_pill(scene, scene_format(scene, "phase:%s", name),
                 cut_left(&rect, pill_width(title) + spare, 4), is_past ? HUE_HEAP : HUE_NEUTRAL,
                 title, is_current, NULL);
        is_past &= !is_current;
    }
}
