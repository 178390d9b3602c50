/* CMS: how near its old space is to a cycle, how far the cycle has come, and what it costs in
 * floating garbage and holes. */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/tabs.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    TALLEST_METER = 30,
    METERS = 4,
};

static const Sentence sentences[] = {
    {EVENT_GC_START, NULL, "initial-mark",
     N_("The old space is filling up, so a CMS cycle starts. Its first pause marks only what the "
        "roots and the young objects refer to directly.")},
    {EVENT_GC_START, NULL, "remark",
     N_("Nothing grey is left, but the program has been changing references meanwhile. It stops, "
        "so that marking can catch up.")},
    {EVENT_GC_START, "Concurrent Mode Failure", NULL,
     N_("The old space is full before the cycle has freed it: a concurrent mode failure. The cycle "
        "is given up, and the program stops for a full collection.")},
    {EVENT_GC_START, "Promotion Failure", NULL,
     N_("{title} starts because no hole in the old space was large enough for a survivor: a "
        "promotion failure.")},
    {EVENT_GC_PHASE, "roots", "initial-mark",
     N_("The old objects that local variables and static fields refer to turn grey.")},
    {EVENT_GC_PHASE, "roots", "remark",
     N_("No barrier watches the roots, so they are scanned again.")},
    {EVENT_GC_PHASE, "young", NULL,
     N_("CMS marks only old objects, so every young object counts as a root, dead or not.")},
    {EVENT_GC_PHASE, "cards", "remark",
     N_("Incremental update: each card that was stored into is read again, for references from "
        "black objects to white ones.")},
    {EVENT_GC_PHASE, "remark", NULL,
     N_("What has just turned grey is scanned. After that, whatever is white is garbage.")},
    {EVENT_GC_PHASE, "concurrent-mark", NULL,
     N_("Concurrent mark: the CMS thread scans the grey objects, taking turns with the program.")},
    {EVENT_GC_PHASE, "concurrent-sweep", NULL,
     N_("Concurrent sweep: while the program runs, each white object becomes a hole on the free "
        "lists. Nothing moves.")},
    {EVENT_GC_PHASE, "concurrent-reset", NULL,
     N_("The marks are cleared. An object that died after it was marked is floating garbage, and "
        "stays until the next cycle.")},
    {EVENT_GC_PHASE, "plan", "full-sweep",
     N_("This full collection does not compact: the white objects become holes, and only young "
        "objects are given new addresses.")},
    {EVENT_GC_MARK, "no room", NULL,
     N_("{object} must be promoted, but no hole in the old space is large enough for it. It stays "
        "where it is, and a full collection has to follow.")},
    {EVENT_GC_BARRIER, NULL, NULL,
     N_("White {object} was stored in black {referrer}. The store made the card dirty, so remark "
        "finds it, and it turns grey.")},
    {EVENT_GC_END, NULL, "initial-mark",
     N_("The program goes on. Each reference that it stores makes a card dirty, as always, and "
        "remark will read those cards.")},
    {EVENT_GC_END, NULL, "remark", N_("Marking is complete, and the program goes on.")},
    {0},
};

static const NamedTitle phases[] = {
    {"initial-mark", N_("Initial mark")},         {"final-mark", N_("Remark")},
    {"concurrent-sweep", N_("Concurrent sweep")}, {"concurrent-reset", N_("Reset")},
    {"young", N_("Scan young objects")},          {0},
};

static const NamedTitle collections[] = {{"full-sweep", N_("Full collection")}, {0}};

typedef struct {
    Rect rest;
    double label_width, height;
} Meters;

static Rect add_meter_label(Scene *scene, Meters *meters, const char *id, const char *label)
{
    Rect line = cut_top(&meters->rest, meters->height, 6);
    scene_text(scene, id, cut_left(&line, meters->label_width, GAP), STYLE(.font = FONT_LABEL),
               label);
    return line;
}

static double share(gint64 part, gint64 whole)
{
    return (double)part / (double)MAX(whole, 1);
}

/* A line across a meter, which stands out above and below its words. */
static void add_tick(Scene *scene, const char *id, Rect meter, double fraction, Colour colour)
{
    Rect tick = {meter.x + (meter.width - 3) * MIN(fraction, 1), meter.y - 2, 3, 7};
    scene_box(scene, id, tick, STYLE(.fill = colour));
    tick.y = rect_bottom(meter) - 5;
    scene_box(scene, NULL, tick, STYLE(.fill = colour));
}

static void add_occupancy(Scene *scene, Rect line, const CmsRecord *cms)
{
    add_meter(scene, "cms/used", line, HUE_METHOD, share(cms->used, cms->capacity),
              scene_format(scene, _("%s of %s · a cycle starts by %s"),
                           scene_size(scene, cms->used), scene_size(scene, cms->capacity),
                           scene_size(scene, cms->initiating)));
    add_tick(scene, "cms/initiating", line, share(cms->initiating, cms->capacity), COLOUR_TEXT);
}

static void add_holes(Scene *scene, Rect line, const CmsRecord *cms)
{
    gint64 free = cms->capacity - cms->used;
    bool is_refused = cms->refused > cms->largest_hole;
    const char *holes =
        scene_format(scene, _("%s free · holes: %s · largest: %s"), scene_size(scene, free),
                     scene_count(scene, cms->holes), scene_size(scene, cms->largest_hole));
    add_meter(scene, "cms/holes", line, is_refused ? HUE_ALERT : HUE_HEAP,
              share(cms->largest_hole, free),
              is_refused ? scene_format(scene, _("%s · needed: %s"), holes,
                                        scene_size(scene, cms->refused))
                         : holes);
    if (is_refused)
        add_tick(scene, "cms/refused", line, share(cms->refused, free), INK(HUE_ALERT));
}

static void add_colours(Scene *scene, Rect line, const CmsRecord *cms)
{
    const struct {
        const char *id, *text;
        gint64 count;
        Colour fill, ink;
    } parts[] = {
        {"cms/black", _("%s black"), cms->black, COLOUR_BLACK, COLOUR_WHITE},
        {"cms/grey", _("%s grey"), cms->grey, COLOUR_GREY, COLOUR_WHITE},
        {"cms/white", _("%s white"), cms->white, COLOUR_WHITE, COLOUR_BLACK},
    };
    const char *texts[G_N_ELEMENTS(parts)];
    double spare = line.width;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        texts[i] = scene_format(scene, parts[i].text, scene_count(scene, parts[i].count));
        spare -= parts[i].count ? pill_width(texts[i]) : 0;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!parts[i].count)
            continue;
        double part = share(parts[i].count, cms->black + cms->grey + cms->white);
        Rect rect = cut_left(&line, pill_width(texts[i]) + spare * part, 0);
        scene_box(scene, parts[i].id, rect,
                  STYLE(.fill = parts[i].fill, .stroke = COLOUR_GREY, .radius = 3));
        scene_text(scene, NULL, rect,
                   STYLE(.fill = parts[i].ink, .font = FONT_SMALL, .align = ALIGN_CENTRE),
                   texts[i]);
    }
}

static const char *cycle_note(Scene *scene, const CmsRecord *cms, bool is_marked)
{
    if (!is_marked)
        return scene_format(scene, _("Cycles finished: %s · given up: %s"),
                            scene_count(scene, cms->cycles), scene_count(scene, cms->abandoned));
    const char *floating =
        scene_format(scene, _("Floating garbage: %s, in %s"), scene_count(scene, cms->floating),
                     scene_size(scene, cms->floating_bytes));
    if (cms->has_swept)
        return scene_format(scene, _("%s · swept up to 0x%llx"), floating,
                            (unsigned long long)cms->swept);
    return cms->changed_cards ? scene_format(scene, _("%s · cards for remark: %s"), floating,
                                             scene_count(scene, cms->changed_cards))
                              : floating;
}

static void add_cms_tab(Scene *scene, Rect rect, View *view)
{
    const CmsRecord *cms = OR_EMPTY(CmsRecord, heap_reply(view)->cms);
    const char *labels[] = {_("Old space"), _("Free lists"), _("Marks")};
    Meters meters = {rect, .height = MIN(floor((rect.height + 6) / METERS) - 6, TALLEST_METER)};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        meters.label_width = MAX(meters.label_width, text_width(FONT_LABEL, labels[i]));
    add_occupancy(scene, add_meter_label(scene, &meters, "cms/old", labels[0]), cms);
    if (!cms->has_floating)
        return;
    add_holes(scene, add_meter_label(scene, &meters, "cms/lists", labels[1]), cms);
    Rect marks = add_meter_label(scene, &meters, "cms/marks", labels[2]);
    bool is_marked = cms->black + cms->grey + cms->white > 0;
    if (is_marked)
        add_colours(scene, marks, cms);
    else
        add_placeholder(scene, "cms/idle", marks, _("Nothing is being marked"));
    scene_text(scene, "cms/note", (Rect){marks.x, meters.rest.y, marks.width, meters.height},
               STYLE(.font = FONT_SMALL), cycle_note(scene, cms, is_marked));
}

const HeapTab cms_tab = {
    .name = "cms",
    .title = N_("CMS"),
    .collectors = COLLECTORS("cms"),
    .add = add_cms_tab,
    .sentences = sentences,
    .phases = phases,
    .collections = collections,
};
