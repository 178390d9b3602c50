/* The phase strip: where the collection stands, and buttons that move through it. */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/tabs.h"

enum {
    BUTTON_WIDTH = 28
};

static const NamedTitle phases[] = {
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
    {"concurrent-mark", N_("Concurrent mark")},
    {"remark", N_("Finish marking")},
    {"cleanup", N_("Clean up")},
    {0},
};

static const NamedTitle collections[] = {
    {"young", N_("Minor collection")}, {"mixed", N_("Mixed collection")},
    {"full", N_("Full collection")},   {"initial-mark", N_("Initial mark")},
    {"remark", N_("Remark")},          {0},
};

static const char *find_title(const NamedTitle *titles, const char *name)
{
    for (; titles && titles->name; titles++)
        if (g_str_equal(titles->name, name))
            return _(titles->title);
    return NULL;
}

static const char *phase_title(const View *view, const char *name)
{
    for (const HeapTab *const *tab = heap_tabs; *tab; tab++)
        if (heap_tab_applies(*tab, view) && find_title((*tab)->phases, name))
            return find_title((*tab)->phases, name);
    return find_title(phases, name) ?: name;
}

static const char *collection_title(const char *name)
{
    const char *title = find_title(collections, name);
    for (const HeapTab *const *tab = heap_tabs; *tab && !title; tab++)
        title = find_title((*tab)->collections, name);
    return title ?: _("Collection");
}

char *numbered_collection_title(const CollectionRecord *collection)
{
    /* Translators: the kind of a collection, and its name in the log, which counts from 0. */
    return g_strdup_printf(_("%s [GC(%d)]"), collection_title(collection->collection),
                           (int)collection->log_id);
}

static void add_button(Scene *scene, Rect rect, const char *text, const char *link,
                       const char *tooltip)
{
    add_pill(scene, scene_format(scene, "heap/%s", link), rect, HUE_HEAP, text, false, link)
        ->tooltip = tooltip;
}

static const char *phase_label(Scene *scene, const View *view, gsize index, gsize named)
{
    const char *name = heap_reply(view)->phases.items[index];
    return index < named || text_is(heap_reply(view)->phase, name)
               ? phase_title(view, name)
               : scene_count(scene, (gint64)index + 1);
}

static double phases_width(Scene *scene, const View *view, gsize named)
{
    double width = -4;
    for (gsize i = 0; i < heap_reply(view)->phases.count; i++)
        width += pill_width(phase_label(scene, view, i, named)) + 4;
    return width;
}

static bool is_pause_in_cycle(const View *view, const char *name)
{
    FOR_EACH_ITEM(phase, heap_reply(view)->concurrent)
        if (text_is(*phase, name))
            return false;
    return heap_reply(view)->concurrent.count > 0;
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

    /* Where the room is short, the later phases give their numbers instead of their names. */
    gsize named = heap_reply(view)->phases.count;
    while (named > 0 && phases_width(scene, view, named) > rect.width)
        named--;
    double spare = (rect.width - phases_width(scene, view, named)) /
                   (double)MAX(heap_reply(view)->phases.count, 1);

    bool is_past = current != NULL;
    FOR_EACH_ITEM(phase, heap_reply(view)->phases) {
        const char *label = phase_label(scene, view, phase_index, named);
        bool is_current = text_is(current, *phase);
        Shape *pill = add_pill(scene, scene_format(scene, "phase:%s", *phase),
                               cut_left(&rect, pill_width(label) + spare, 4),
                               is_past ? HUE_HEAP : HUE_NEUTRAL, label, is_current, NULL);
        pill->tooltip = label == phase_title(view, *phase) ? NULL : phase_title(view, *phase);
        if (is_pause_in_cycle(view, *phase)) {
            pill->style.stroke = INK(HUE_ALERT);
            pill->style.radius = 3;
            pill->tooltip =
                scene_format(scene, _("%s: the program stops"), phase_title(view, *phase));
        }
        is_past &= !is_current;
    }
}
