/* The five phases of one class's life: which are done, which is under way, and which nothing has
 * called for yet. */
#include "ui/pages/loaders/loaders.h"

#include "ui/words/names.h"

enum {
    PHASE_HEIGHT = 42,
    PHASE_GAP = 5,
};

typedef enum {
    PHASE_LOAD,
    PHASE_VERIFY,
    PHASE_PREPARE,
    PHASE_RESOLVE,
    PHASE_INITIALISE,
    PHASE_COUNT,
} Phase;

typedef enum {
    PROGRESS_NONE,
    PROGRESS_BEGUN,
    PROGRESS_DONE,
    PROGRESS_FAILED,
} Progress;

typedef struct {
    Progress progress;
    const char *detail;
} Standing;

static const struct {
    const char *title, *event;
} phases[PHASE_COUNT] = {
    {NC_("phase", "Load"), "class.define"},     {NC_("phase", "Verify"), "class.verify"},
    {NC_("phase", "Prepare"), "class.prepare"}, {NC_("phase", "Resolve"), "class.resolve"},
    {NC_("phase", "Initialise"), "class.init"},
};

static Standing loading(Scene *scene, GVariant *request, GVariant *class)
{
    if (class)
        return (Standing){
            PROGRESS_DONE,
            scene_format(scene, _("%s, defined by %s"),
                         scene_size(scene, record_int(class, "file_size", 0)),
                         simple_class_name(loader_title(record_string(class, "loader", ""))))};
    if (record_bool(request, "open"))
        return (Standing){PROGRESS_BEGUN, _("finding the bytes")};
    if (record_has(request, "definer"))
        return (Standing){PROGRESS_NONE, _("it has been unloaded since")};
    return request ? (Standing){PROGRESS_FAILED, _("no loader could define it")}
                   : (Standing){PROGRESS_NONE, _("find the bytes, and make a Class object")};
}

static Standing verifying(Scene *scene, GVariant *class, GVariant *event)
{
    if (record_is(event, "kind", "class.reject"))
        return (Standing){PROGRESS_FAILED, *record_string(event, "found", "")
                                               ? scene_format(scene, _("expected %s, found %s"),
                                                              record_string(event, "expected", ""),
                                                              record_string(event, "found", ""))
                                               : record_string(event, "problem", "")};
    if (!class)
        return (Standing){PROGRESS_NONE, _("prove the bytecode type-safe")};
    if (record_is(class, "state", "loaded"))
        return (Standing){PROGRESS_NONE, _("nothing has needed it linked yet")};
    return (Standing){PROGRESS_DONE, record_is(class, "loader", "bootstrap")
                                         ? _("skipped: the bootstrap loader is trusted")
                                         : _("the bytecode is type-safe")};
}

static Standing preparing(Scene *scene, GVariant *class)
{
    if (!class || record_is(class, "state", "loaded") || record_is(class, "state", "verified"))
        return (Standing){PROGRESS_NONE, _("give static fields their default values")};
    gint64 count = record_int(class, "statics", 0);
    return (Standing){PROGRESS_DONE, count ? scene_format(scene, _("static fields given room: %s"),
                                                          scene_count(scene, count))
                                           : _("it has no static fields")};
}

static Standing resolving(Scene *scene, GVariant *class)
{
    gint64 resolved = record_int(class, "resolved", 0), all = record_int(class, "symbolic", 0);
    if (resolved == 0)
        return (Standing){PROGRESS_NONE, class ? _("no entry has been used yet")
                                               : _("entry by entry, on first use")};
    return (Standing){resolved == all ? PROGRESS_DONE : PROGRESS_BEGUN,
                      scene_format(scene, _("%s of %s entries, each on first use"),
                                   scene_count(scene, resolved), scene_count(scene, all))};
}

static Standing initialising(Scene *scene, GVariant *request, GVariant *class)
{
    if (record_is(class, "state", "failed"))
        return (Standing){PROGRESS_FAILED, _("its static initialiser threw")};
    if (record_has(class, "init_cause"))
        return (Standing){
            record_is(class, "state", "initialised") ? PROGRESS_DONE : PROGRESS_BEGUN,
            scene_take(scene, initialisation_reason(record_string(class, "init_cause", "")))};
    return (Standing){PROGRESS_NONE, record_is(request, "cause", "loadClass")
                                         ? _("loadClass does not trigger it")
                                     : class ? _("nothing has triggered it yet")
                                             : _("run the static initialisers")};
}

static Phase phase_of(GVariant *event, GVariant *request)
{
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        if (record_is(event, "kind", phases[phase].event))
            return phase;
    return record_is(event, "kind", "class.reject")  ? PHASE_VERIFY
           : record_is(event, "kind", "class.ready") ? PHASE_INITIALISE
           : record_bool(request, "open")            ? PHASE_LOAD
                                                     : PHASE_COUNT;
}

static void add_phase(Scene *scene, Rect rect, Phase phase, Standing standing, bool is_current,
                      const char *link)
{
    static const char *const marks[] = {"○", "◐", "✓", "✗"};
    Colour ink = standing.progress == PROGRESS_FAILED ? INK(HUE_ALERT)
                 : standing.progress == PROGRESS_NONE ? COLOUR_DIM
                                                      : INK(HUE_METHOD);
    Shape *box = scene_box(scene, scene_format(scene, "phase:%s", phases[phase].event), rect,
                           STYLE(.fill = is_current ? COLOUR_HIGHLIGHT : COLOUR_CARD, .radius = 7,
                                 .stroke = is_current ? ink : COLOUR_FAINT,
                                 .line_width = is_current ? 2 : 1));
    box->link = link;
    box->tooltip = scene_format(scene, "%s", standing.detail);
    Rect rest = rect_inset(rect, CARD_PADDING, 3);
    scene_text(scene, NULL, cut_left(&rest, 18, 6),
               STYLE(.fill = ink, .font = FONT_CODE_BOLD, .align = ALIGN_CENTRE),
               marks[standing.progress]);
    scene_text(scene, NULL, cut_top(&rest, rest.height / 2, 0),
               STYLE(.fill = ink, .font = FONT_LABEL),
               g_dpgettext2(NULL, "phase", phases[phase].title));
    scene_text(scene, NULL, rest,
               STYLE(.fill = is_current ? COLOUR_TEXT : COLOUR_DIM, .font = FONT_SMALL),
               standing.detail);
}

double class_life_height(void)
{
    return AREA_HEADER + PHASE_COUNT * (PHASE_HEIGHT + PHASE_GAP) - PHASE_GAP + AREA_PADDING;
}

void add_class_life(Scene *scene, Rect rect, View *view, GVariant *request, GVariant *class)
{
    g_autoptr(GVariant) event = record_get(view->overview, "event");
    const char *name = record_string(class, "name", record_string(request, "class", NULL));
    Rect rest = add_area(
        scene, rect,
        (Area){"life", HUE_METHOD,
               name ? scene_format(scene, _("Life of %s"), simple_class_name(name))
                    : _("Life of a class"),
               NULL, class ? scene_format(scene, "class:%s", name) : NULL,
               _("The specification calls verifying, preparing and resolving together linking. It "
                 "says exactly when a class is initialised, but lets linking happen early or "
                 "late.\n\n"
                 "HotSpot and jvmscope link a class when it is first needed, and resolve each "
                 "constant-pool entry when a bytecode first uses it.")});
    const Standing standings[PHASE_COUNT] = {
        loading(scene, request, class), verifying(scene, class, event), preparing(scene, class),
        resolving(scene, class), initialising(scene, request, class)};
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        bool can_visit = class && !record_bool(class, "library") &&
                         standings[phase].progress != PROGRESS_NONE &&
                         !(phase == PHASE_VERIFY && record_is(class, "loader", "bootstrap"));
        add_phase(scene, cut_top(&rest, PHASE_HEIGHT, PHASE_GAP), phase, standings[phase],
                  phase == phase_of(event, request),
                  can_visit ? scene_format(scene, "go:%s[%s]", phases[phase].event, name) : NULL);
    }
}
