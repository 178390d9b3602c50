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
} PhaseProgress;

typedef struct {
    PhaseProgress progress;
    const char *detail;
} PhaseStatus;

static const struct {
    const char *title;
    EventKind event;
} phases[PHASE_COUNT] = {
    {NC_("phase", "Load"), EVENT_CLASS_DEFINE},     {NC_("phase", "Verify"), EVENT_CLASS_VERIFY},
    {NC_("phase", "Prepare"), EVENT_CLASS_PREPARE}, {NC_("phase", "Resolve"), EVENT_CLASS_RESOLVE},
    {NC_("phase", "Initialise"), EVENT_CLASS_INIT},
};

static PhaseStatus loading(Scene *scene, const RequestDetails *request, const ClassSummary *class)
{
    if (class)
        return (PhaseStatus){PROGRESS_DONE,
                             scene_format(scene, _("%s, defined by %s"),
                                          scene_size(scene, class->file_size),
                                          simple_class_name(loader_title(class->loader)))};
    if (request && request->open)
        return (PhaseStatus){PROGRESS_BEGUN, _("finding the bytes")};
    if (request && request->definer)
        return (PhaseStatus){PROGRESS_NONE, _("it has been unloaded since")};
    return request ? (PhaseStatus){PROGRESS_FAILED, _("no loader could define it")}
                   : (PhaseStatus){PROGRESS_NONE, _("find the bytes, and make a Class object")};
}

static PhaseStatus verifying(Scene *scene, const ClassSummary *class, const EventRecord *event)
{
    if (event && event->kind == EVENT_CLASS_REJECT)
        return (PhaseStatus){PROGRESS_FAILED,
                          event->found_type && *event->found_type ? scene_format(scene, _("expected %s, found %s"), event->expected ?: "", event->found_type) : event->problem ?: ""};
    if (!class)
        return (PhaseStatus){PROGRESS_NONE, _("prove the bytecode type-safe")};
    if (class->state == STAGE_LOADED)
        return (PhaseStatus){PROGRESS_NONE, _("nothing has needed it linked yet")};
    return (PhaseStatus){PROGRESS_DONE, text_is(class->loader, "bootstrap")
                                            ? _("skipped: the bootstrap loader is trusted")
                                            : _("the bytecode is type-safe")};
}

static PhaseStatus preparing(Scene *scene, const ClassSummary *class)
{
    if (!class || class->state == STAGE_LOADED || class->state == STAGE_VERIFIED)
        return (PhaseStatus){PROGRESS_NONE, _("give static fields their default values")};
    gint64 count = class->statics;
    return (PhaseStatus){PROGRESS_DONE, count
                                            ? scene_format(scene, _("static fields given room: %s"),
                                                           scene_count(scene, count))
                                            : _("it has no static fields")};
}

static PhaseStatus resolving(Scene *scene, const ClassSummary *class)
{
    gint64 resolved = class ? class->resolved : 0, all = class ? class->symbolic : 0;
    if (resolved == 0)
        return (PhaseStatus){PROGRESS_NONE, class ? _("no entry has been used yet")
                                                  : _("entry by entry, on first use")};
    return (PhaseStatus){resolved == all ? PROGRESS_DONE : PROGRESS_BEGUN,
                         scene_format(scene, _("%s of %s entries, each on first use"),
                                      scene_count(scene, resolved), scene_count(scene, all))};
}

static PhaseStatus initialising(Scene *scene, const RequestDetails *request,
                                const ClassSummary *class)
{
    if (class && class->state == STAGE_FAILED)
        return (PhaseStatus){PROGRESS_FAILED, _("its static initialiser threw")};
    if (class && class->init_cause)
        return (PhaseStatus){class->state == STAGE_INITIALISED ? PROGRESS_DONE : PROGRESS_BEGUN,
                             scene_take(scene, initialisation_reason(class->init_cause))};
    return (PhaseStatus){PROGRESS_NONE, (request && text_is(request->cause, "loadClass"))
                                            ? _("loadClass does not trigger it")
                                        : class ? _("nothing has triggered it yet")
                                                : _("run the static initialisers")};
}

static Phase phase_of(const EventRecord *event, const RequestDetails *request)
{
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        if (event && event->kind == phases[phase].event)
            return phase;
    return (event && event->kind == EVENT_CLASS_REJECT)  ? PHASE_VERIFY
           : (event && event->kind == EVENT_CLASS_READY) ? PHASE_INITIALISE
           : (request && request->open)                  ? PHASE_LOAD
                                                         : PHASE_COUNT;
}

static void add_phase(Scene *scene, Rect rect, Phase phase, PhaseStatus status, bool is_current,
                      const char *link)
{
    static const char *const marks[] = {"○", "◐", "✓", "✗"};
    Colour ink = status.progress == PROGRESS_FAILED ? INK(HUE_ALERT)
                 : status.progress == PROGRESS_NONE ? COLOUR_DIM
                                                    : INK(HUE_METHOD);
    Shape *box = scene_box(
        scene, scene_format(scene, "phase:%s", event_kind_name(phases[phase].event)), rect,
        STYLE(.fill = is_current ? COLOUR_HIGHLIGHT : COLOUR_CARD, .radius = 7,
              .stroke = is_current ? ink : COLOUR_FAINT, .line_width = is_current ? 2 : 1));
    box->link = link;
    box->tooltip = scene_format(scene, "%s", status.detail);
    Rect rest = rect_inset(rect, CARD_PADDING, 3);
    scene_text(scene, NULL, cut_left(&rest, 18, 6),
               STYLE(.fill = ink, .font = FONT_CODE_BOLD, .align = ALIGN_CENTRE),
               marks[status.progress]);
    scene_text(scene, NULL, cut_top(&rest, rest.height / 2, 0),
               STYLE(.fill = ink, .font = FONT_LABEL),
               g_dpgettext2(NULL, "phase", phases[phase].title));
    scene_text(scene, NULL, rest,
               STYLE(.fill = is_current ? COLOUR_TEXT : COLOUR_DIM, .font = FONT_SMALL),
               status.detail);
}

double class_life_height(void)
{
    return AREA_HEADER + PHASE_COUNT * (PHASE_HEIGHT + PHASE_GAP) - PHASE_GAP + AREA_PADDING;
}

void add_class_life(Scene *scene, Rect rect, View *view, const RequestDetails *request,
                    const ClassSummary *class)
{
    const EventRecord *event = view->overview->event;
    const char *name = class ? class->name : request ? request->class : NULL;
    Rect rest = add_area(
        scene, rect,
        (Area){"life", HUE_METHOD,
               name ? scene_format(scene, _("Life of %s"), simple_class_name(name))
                    : _("Life of a class"),
               NULL, class ? scene_format(scene, LINK_CLASS "%s", name) : NULL,
               _("The specification calls verifying, preparing and resolving together linking. It "
                 "says exactly when a class is initialised, but lets linking happen early or "
                 "late.\n\n"
                 "HotSpot and jvmscope link a class when it is first needed, and resolve each "
                 "constant-pool entry when a bytecode first uses it.")});
    const PhaseStatus statuses[PHASE_COUNT] = {
        loading(scene, request, class), verifying(scene, class, event), preparing(scene, class),
        resolving(scene, class), initialising(scene, request, class)};
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        bool can_visit = class && !class->library && statuses[phase].progress != PROGRESS_NONE &&
                         !(phase == PHASE_VERIFY && text_is(class->loader, "bootstrap"));
        add_phase(scene, cut_top(&rest, PHASE_HEIGHT, PHASE_GAP), phase, statuses[phase],
                  phase == phase_of(event, request),
                  can_visit ? scene_format(scene, LINK_GO "%s[%s]",
                                           event_kind_name(phases[phase].event), name)
                            : NULL);
    }
}
