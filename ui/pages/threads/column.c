/* One thread: what it is doing, its PC register, and its Java stack and its native one. */
#include "ui/pages/frames/slots.h"
#include "ui/pages/threads/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    LINE = 26,
    METER_HEIGHT = 20,
    WIDE_COLUMN = 560,
};

typedef struct {
    Scene *scene;
    const View *view;
    const ThreadColumn *thread;
    int id;
} Column;

static const char *part(const Column *column, const char *name)
{
    return thread_part(column->scene, column->thread, name);
}

/* NULL where the object that it waits for says more. */
static const char *parking_text(const char *reason)
{
    static const struct {
        const char *reason, *text;
    } texts[] = {
        {"put", N_("waits for room in a queue")}, {"take", N_("waits at an empty queue")},
        {"task", N_("idle: waits for a task")},   {"termination", N_("waits for a pool to end")},
        {"permit", N_("waits for a permit")},     {"latch", N_("waits at a latch")},
        {"barrier", N_("waits at a barrier")},    {"result", N_("waits for a result")},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (text_is(reason, texts[i].reason))
            return _(texts[i].text);
    return NULL;
}

static const char *doing_text(const Column *column)
{
    static const struct {
        const char *doing, *alone, *with_object;
    } texts[] = {
        {"running", N_("running"), NULL},
        {"runnable", N_("ready to run"), NULL},
        {"blocked", N_("blocked"), N_("wants %s")},
        {"waiting", N_("waiting"), N_("waits in %s")},
        {"parked", N_("parked"), N_("parked for %s")},
        {"sleeping", N_("sleeping"), NULL},
        {"outside", N_("waits for input or output"), NULL},
        {"idle", N_("waits for the machine"), NULL},
    };
    Value object = column->thread->awaits;
    Value exception = column->thread->exception;
    if (exception.kind)
        return scene_format(column->scene, _("throws %s"),
                            scene_take(column->scene, value_title(exception)));
    if (column->thread->held)
        return _("held by you");
    if (parking_text(column->thread->parks_for))
        return parking_text(column->thread->parks_for);
    if (column->thread->on_condition)
        return _("waits on a condition");
    if (column->thread->joins)
        return scene_format(column->scene, _("waits for %s to end"), column->thread->joins);
    if (column->thread->initializer)
        /* Translators: a thread, and a class. */
        return scene_format(column->scene, _("waits for %s to initialise %s"),
                            column->thread->initializer,
                            class_title(column->thread->awaited_class ?: ""));
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (text_is(column->thread->doing, texts[i].doing))
            return object.kind && texts[i].with_object
                       ? scene_format(column->scene, _(texts[i].with_object),
                                      awaited_title(column->scene, column->view, object))
                       : _(texts[i].alone);
    return "";
}

void add_scheduler_buttons(Scene *scene, Rect *rest, const char *prefix, int thread, bool can_run,
                           bool is_held)
{
    if (can_run || is_held)
        add_button(scene, rest, scene_format(scene, "%shold", prefix), _("Hold"), is_held,
                   scene_format(scene, is_held ? LINK_RELEASE "%d" : LINK_HOLD "%d", thread))
            ->tooltip = _("Keep this thread from running, or let it go");
    if (can_run && !is_held)
        add_button(scene, rest, scene_format(scene, "%srun", prefix), _("Step"), false,
                   scene_format(scene, LINK_RUN "%d", thread))
            ->tooltip = _("Let this thread take the next step");
}

/* The scheduler's buttons act on the newest moment, so the past has none. Nor has a thread that
 * is alone, unless it is held. */
static void add_status(const Column *column, Rect rest)
{
    Scene *scene = column->scene;
    const ThreadColumn *thread = column->thread;
    const Overview *overview = column->view->overview;
    bool is_held = thread->held;
    bool can_run = text_is(thread->doing, "running") || text_is(thread->doing, "runnable");
    if (overview->live && !overview->ended && (is_held || !is_only_column(column->view)))
        add_scheduler_buttons(scene, &rest, part(column, ""), column->id, can_run, is_held);
    bool is_alarming = thread->deadlocked || thread->exception.kind;
    bool is_running = text_is(thread->doing, "running");
    const char *text = doing_text(column);
    scene_text(scene, part(column, "doing"), rest,
               STYLE(.fill = is_alarming ? INK(HUE_ALERT) : COLOUR_TEXT,
                     .font = is_running || is_alarming ? FONT_LABEL : FONT_SMALL),
               text)
        ->tooltip = text;
}

static void add_group(const Column *column, Rect rest, const ThreadGroup *group)
{
    Scene *scene = column->scene;
    add_button(scene, &rest, part(column, "next"), "›", false,
               scene_format(scene, LINK_FRAME "%d:-1", (int)group->next))
        ->tooltip = _("The next thread of this group");
    add_button(scene, &rest, part(column, "previous"), "‹", false,
               scene_format(scene, LINK_FRAME "%d:-1", (int)group->previous))
        ->tooltip = _("The previous thread of this group");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s / %s", scene_count(scene, group->position + 1),
                    scene_count(scene, group->size));
    FOR_EACH_ITEM(each, group->states)
        g_string_append_printf(text, " · %s %s", thread_state_title(each->state),
                               scene_count(scene, each->count));
    const char *summary = scene_take(scene, g_string_free(text, false));
    scene_text(scene, part(column, "group"), rest, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
               summary)
        ->tooltip = summary;
}

static void add_stack_meter(const Column *column, Rect rect)
{
    Scene *scene = column->scene;
    gint64 used = column->thread->stack_used;
    gint64 size = MAX(column->thread->stack_size, 1);
    double fraction = (double)used / (double)size;
    /* Translators: the number of frames, then the bytes used and the size set by -Xss. */
    const char *label = scene_format(scene, _("Java stack: depth %s · %s of %s"),
                                     scene_count(scene, column->thread->depth),
                                     scene_size(scene, used), scene_size(scene, size));
    add_meter(scene, part(column, "meter"), rect, fraction > 0.9 ? HUE_ALERT : HUE_THREAD, fraction,
              label)
        ->tooltip = _("A call that would pass the size set by -Xss throws StackOverflowError");
}

void add_thread_column(Scene *scene, Rect rect, View *view, const ThreadColumn *thread, int place,
                       const Changes *changes)
{
    Column column = {scene, view, thread, (int)thread->id};
    const char *name = thread->name;
    const char *state = thread_state_title(thread->state);
    Rect rest = add_area(
        scene, rect,
        (Area){part(&column, "area"), thread->deadlocked ? HUE_ALERT : HUE_THREAD,
               *name ? name : _("unnamed"),
               thread->daemon ? scene_format(scene, _("daemon · %s"), state) : state,
               scene_format(scene, LINK_THREAD "%s", name),
               _("The specification gives each frame local variables, an operand stack and a "
                 "reference to its class's constant pool. A long or double takes two slots.\n\n"
                 "HotSpot's frames are of other sizes, so the same -Xss holds another number "
                 "of calls there.\n\n"
                 "jvmscope runs one thread at a time and may switch between any two bytecodes. "
                 "--seed picks the order; Step and Hold let you pick it.")});
    const ThreadGroup *group = thread->group;
    const FrameRecord *top = thread->top;
    if (group)
        add_group(&column, cut_top(&rest, BUTTON_HEIGHT, 4), group);
    /* A wide column has the PC register and the native stack beside the Java stack. */
    bool is_wide = rect.width >= WIDE_COLUMN;
    Rect beside = is_wide ? cut_right(&rest, floor(rest.width * 0.44), 2 * GAP) : rest;
    Rect *others = is_wide ? &beside : &rest;
    add_status(&column, cut_top(others, BUTTON_HEIGHT, 4));
    add_pc_register(scene, part(&column, "pc"), cut_top(others, LINE, 4), top);
    add_stack_meter(&column, cut_top(&rest, METER_HEIGHT, CARD_GAP));
    add_native_stack_of(scene, others, is_wide ? beside.height : rest.height / 2, view, thread);
    add_java_stack_of(scene, rest, view, thread, place, changes);
}
