/* One thread's areas in the Overview: PC register, Java stack and native method stack.
 *
 * The stack stands on the area's bottom edge and grows upwards, and a frame has a row for each of
 * its slots from the start, so that nothing moves when a call is made or a variable comes into
 * scope.
 */
#include "ui/pages/frames/slots.h"
#include "ui/pages/overview/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    FRAME_GAP = 6,
    CAPTION = 20,
    LINE = 28,
    LOW_AREA = 310,
    MOST_OTHER_THREADS = 3,
};

typedef struct {
    Scene *scene;
    View *view;
    const Changes *changes;
    const ThreadRecord *thread;
    bool crowded; /* callers then leave out their empty parts */
} Stack;

static bool is_folded(const FrameRecord *frame)
{
    return !frame->has_locals || frame->native;
}

/* In a deep recursion, only the two ends of the stack keep their arrows. */
static Slots slots_of(const Stack *stack, const FrameRecord *frame, gsize index)
{
    bool brief = stack->crowded && index > 0;
    return (Slots){frame, stack->changes, brief,
                   .quiet = brief && index + 1 < stack->thread->frames.count};
}

static double frame_height(const Stack *stack, const FrameRecord *frame, gsize index)
{
    if (is_folded(frame))
        return card_height(0);
    return slots_card_height(slots_of(stack, frame, index));
}

/* How many frames from `index` on are drawn as one: consecutive library frames are folded. */
static gsize folded_count(const Stack *stack, gsize index)
{
    gsize end = index;
    FOR_EACH_ITEM(frame, stack->thread->frames)
        if (frame_index == end && is_folded(frame) && frame->library)
            end++;
    return MAX(end - index, 1);
}

static double stack_height(const Stack *stack)
{
    double height = stack->thread->frames_omitted ? LINE : -FRAME_GAP;
    for (gsize i = 0; i < stack->thread->frames.count; i += folded_count(stack, i)) {
        const FrameRecord *frame = &stack->thread->frames.items[i];
        height += frame_height(stack, frame, i) + FRAME_GAP;
    }
    return height;
}

static const char *frame_note(Scene *scene, const FrameRecord *frame, gsize count)
{
    if (count > 1)
        return scene_format(scene, ngettext("%d library frame", "%d library frames", count),
                            (int)count);
    return is_folded(frame) && !frame->native ? _("library") : frame_place_text(scene, frame);
}

/* Folded library frames are named after the call that the program made. */
static void add_frame(const Stack *stack, Rect *rest, gsize index, gsize count)
{
    Scene *scene = stack->scene;
    const FrameRecord *frame = &stack->thread->frames.items[index + count - 1];
    const char *id = scene_take(scene, frame_link(stack->thread, index + count - 1));
    Hue hue = is_folded(frame) ? HUE_NEUTRAL : HUE_THREAD;
    Card card = {.id = id,
                 .link = id,
                 .title = scene_take(scene, method_title(&frame->running)),
                 .hue = frame->compiled ? HUE_ENGINE : hue,
                 .note = frame_note(scene, frame, count),
                 .current = index == 0,
                 .changed = has_changed(stack->changes, id),
                 .selected = view_is_selected(stack->view, id)};
    Rect inside =
        add_card(scene, cut_top(rest, frame_height(stack, frame, index), FRAME_GAP), card);
    if (!is_folded(frame))
        add_slots(scene, &inside, id, slots_of(stack, frame, index));
}

static void add_java_stack(Stack *stack, Rect rect)
{
    Scene *scene = stack->scene;
    if (stack->thread->frames.count == 0) {
        add_placeholder(scene, "stack/empty", rect, _("no frames"));
        return;
    }
    stack->crowded = stack_height(stack) > rect.height;
    Rect rest = rect;
    cut_top(&rest, floor(MAX(rect.height - stack_height(stack), 0)), 0);
    scene_box(scene, "java-stack", rect, STYLE(.fill = SOFT(HUE_THREAD), .radius = 7, .fade = 0.8));
    scene_begin_viewport(scene, "overview.stack", rect);
    for (gsize i = 0; i < stack->thread->frames.count; i += folded_count(stack, i))
        add_frame(stack, &rest, i, folded_count(stack, i));
    gint64 omitted = stack->thread->frames_omitted;
    if (omitted)
        add_placeholder(scene, "stack/omitted", cut_top(&rest, LINE, 0),
                        scene_more(scene, omitted));
    view_end_viewport(stack->view, scene,
                      scene_take(scene, frame_link(stack->thread, folded_count(stack, 0) - 1)));
}

static const char *thread_pc_text(Scene *scene, const ThreadRecord *thread)
{
    const FrameRecord *top = LIST_AT(thread->frames, 0);
    return top && top->native ? _("native") : pc_text(scene, top);
}

static void add_caption(Scene *scene, const char *id, Rect rect, const char *text)
{
    scene_text(scene, id, rect, STYLE(.fill = COLOUR_DIM, .font = FONT_LABEL), text);
}

static void add_native_stack(Scene *scene, Rect rect, const ThreadRecord *thread)
{
    const char *caption = _("Native method stack");
    scene_box(scene, "native-stack", rect_inset(rect, -3, 0), STYLE(.radius = 7));
    add_caption(scene, "native-stack/title", cut_left(&rect, text_width(FONT_LABEL, caption), GAP),
                caption);
    FOR_EACH_ITEM(frame, OR_EMPTY(ThreadRecord, thread)->frames)
        if (frame->native) {
            const char *signature = frame->signature;
            bool fits = text_width(FONT_LABEL, signature) <= rect.width - 2 * CARD_PADDING;
            add_card(scene, rect,
                     (Card){.id = "native-stack/top",
                            .hue = HUE_NEUTRAL,
                            .title = fits ? signature : frame->method});
            return;
        }
    add_placeholder(scene, "native-stack/empty", rect, _("empty"));
}

static void add_other_threads(Scene *scene, Rect *rest, const View *view, const ThreadRecord *shown)
{
    int drawn = 0;
    gint64 more = view->overview->threads_omitted;
    FOR_EACH_ITEM(thread, view->overview->threads) {
        if (thread->system || thread->id == (shown ? shown->id : -1))
            continue;
        if (drawn++ >= MOST_OTHER_THREADS) {
            more++;
            continue;
        }
        const char *link = scene_format(scene, LINK_THREAD "%s", thread->name);
        const char *note = scene_format(scene, "%s · %s", thread_state_title(thread->state),
                                        thread_pc_text(scene, thread));
        Rect line = cut_bottom(rest, LINE, 4);
        const char *id = scene_format(scene, "thread#%d", (int)thread->id);
        scene_box(scene, id, line, STYLE(.fill = TINT(HUE_THREAD), .radius = 9))->link = link;
        line = rect_inset(line, AREA_PADDING, 0);
        Shape *name = scene_text(scene, NULL, line,
                                 STYLE(.fill = INK(HUE_THREAD), .font = FONT_LABEL), thread->name);
        cut_left(&line, name->rect.width, GAP);
        scene_text(scene, NULL, line,
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_RIGHT), note);
    }
    if (more > 0)
        scene_text(scene, "threads/more", cut_bottom(rest, CAPTION, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_CENTRE),
                   scene_format(scene, _("More threads: %s"), scene_count(scene, more)))
            ->link = link_to_page(scene, "threads");
}

void add_thread_area(Scene *scene, Rect rect, View *view, const Changes *changes)
{
    const ThreadRecord *thread = view_thread(view);
    add_other_threads(scene, &rect, view, thread);
    Rect rest = add_area(
        scene, rect,
        (Area){"thread", HUE_THREAD,
               thread ? scene_format(scene, _("Thread %s"), thread->name) : _("No thread"),
               view->overview->ended ? thread_state_title(JAVA_THREAD_TERMINATED)
               : thread              ? thread_state_title(thread->state)
                                     : "",
               link_to_page(scene, "threads"),
               _("The specification gives each thread a PC register and a stack with a frame for "
                 "each call. A frame holds local variables and an operand stack.\n\n"
                 "HotSpot keeps Java and native frames on one stack, in a thread of the operating "
                 "system.\n\n"
                 "jvmscope lets its threads take turns, so that every run can be replayed.")});
    const FrameRecord *top = LIST_AT(OR_EMPTY(ThreadRecord, thread)->frames, 0);
    if (rest.height >= LOW_AREA) {
        add_pc_register(scene, "pc", cut_top(&rest, LINE, 4), top);
        add_native_stack(scene, cut_bottom(&rest, LINE - 2, GAP), thread);
        add_caption(scene, "stack", cut_top(&rest, CAPTION, 2), _("Java stack"));
    } else {
        /* The frames get the room, and the native stack is left out while it is empty. */
        add_pc_register(scene, "pc", cut_top(&rest, LINE, FRAME_GAP), top);
        if ((top && top->native) || view_is_selected(view, LINK_AREA "native-stack"))
            add_native_stack(scene, cut_bottom(&rest, LINE - 2, FRAME_GAP), thread);
    }
    add_java_stack(&(Stack){scene, view, changes, OR_EMPTY(ThreadRecord, thread), false}, rest);
}
