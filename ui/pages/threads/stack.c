/* One thread's Java stack. It grows upwards, as in the Overview. */
#include "ui/pages/frames/slots.h"
#include "ui/pages/threads/areas.h"
#include "ui/words/names.h"

#include <math.h>

typedef struct {
    Scene *scene;
    View *view;
    const Changes *changes;
    const ThreadColumn *thread;
    int id;
    gsize detailed;  /* the index of the frame that shows its operand stack */
    bool has_data;   /* whether that one shows its frame data too */
    bool is_cramped; /* it would not fit with its unused slots */
} Stack;

static const char *link_of(const Stack *stack, const StackItem *frame)
{
    gint64 outermost = frame->level - frame->count + 1;
    return scene_format(stack->scene, LINK_FRAME "%d:%" G_GINT64_FORMAT, stack->id, outermost);
}

static bool is_open(const StackItem *frame)
{
    return !frame->fold && !frame->native;
}

/* The selected frame, or else the innermost that is open. */
static gsize find_detailed(const Stack *stack)
{
    gsize found = G_MAXSIZE;
    FOR_EACH_ITEM(frame, stack->thread->frames)
        if (is_open(frame) &&
            (found == G_MAXSIZE || view_is_selected(stack->view, link_of(stack, frame))))
            found = frame_index;
    return found;
}

static bool is_frame_selected(const Stack *stack)
{
    const StackItem *frame = LIST_AT(stack->thread->frames, stack->detailed);
    return frame && view_is_selected(stack->view, link_of(stack, frame));
}

static Slots slots_of(const Stack *stack, const StackItem *frame, gsize index)
{
    return (Slots){&frame->frame, stack->changes, index != stack->detailed,
                   .only_used = stack->is_cramped};
}

static bool shows_data(const Stack *stack, gsize index)
{
    return index == stack->detailed && stack->has_data;
}

/* A caller shows only its exception table, which a throw would search next. */
static int data_rows(const Stack *stack, const StackItem *frame, gsize index)
{
    int handlers = (int)frame->handlers.count;
    if (shows_data(stack, index))
        return 2 + MAX(handlers, 1);
    return stack->has_data ? handlers : 0;
}

static double frame_height(const Stack *stack, const StackItem *frame, gsize index)
{
    if (!is_open(frame))
        return card_height(0);
    int rows = data_rows(stack, frame, index);
    return slots_card_height(slots_of(stack, frame, index)) + (rows ? rows * ROW_HEIGHT + 4 : 0);
}

static double stack_height(const Stack *stack)
{
    double height = -CARD_GAP;
    FOR_EACH_ITEM(frame, stack->thread->frames)
        height += frame_height(stack, frame, frame_index) + CARD_GAP;
    return height;
}

static void add_handler(const Stack *stack, Rect *rest, const char *id, const StackItem *frame,
                        const HandlerRecord *handler)
{
    Scene *scene = stack->scene;
    int pc = (int)frame->pc, target = (int)handler->handler;
    int start = (int)handler->start, end = (int)handler->end;
    const char *type = class_title(handler->type ?: _("any exception"));
    bool covers = pc >= start && pc < end;
    add_row(scene, rest,
            (Row){.id = id,
                  .label = scene_format(scene, _("catches %s"), type),
                  .value = scene_format(scene, "%d–%d → %d", start, end, target),
                  .tooltip = scene_format(
                      scene, _("Exception table: %s thrown from %d up to %d goes to %d"), type,
                      start, end, target),
                  .prose = true,
                  .ghost = !covers,
                  .changed = covers && stack->thread->exception.kind});
}

static void add_links(const Stack *stack, Rect *rest, const char *id, const StackItem *frame)
{
    Scene *scene = stack->scene;
    const char *class = frame->class;
    add_row(
        scene, rest,
        (Row){.id = scene_format(scene, "%s/pool", id),
              .label = _("constant pool"),
              .value = scene_format(scene, "%s [%d]", class_title(class), (int)frame->constants),
              .link = scene_format(scene, LINK_CLASS "%s", class),
              .prose = true});
    const ReturnAddress *caller = frame->return_address;
    add_fact(scene, rest, scene_format(scene, "%s/return", id), _("returns to"),
             caller ? pc_text(scene, &(FrameRecord){.running = caller->caller, .pc = caller->pc})
                    : _("native code"));
    if (frame->handlers.count == 0)
        add_fact(scene, rest, scene_format(scene, "%s/handlers", id), _("exception table"),
                 _("empty"));
}

static void add_frame_data(const Stack *stack, Rect rest, const char *id, const StackItem *frame,
                           gsize index)
{
    Scene *scene = stack->scene;
    scene_box(scene, scene_format(scene, "%s/data", id), cut_top(&rest, 1, 3),
              STYLE(.fill = COLOUR_FAINT));
    if (shows_data(stack, index))
        add_links(stack, &rest, id, frame);
    FOR_EACH_ITEM(handler, frame->handlers)
        add_handler(stack, &rest, scene_format(scene, "%s/handler:%d", id, (int)handler_index),
                    frame, handler);
}

static void add_fold(const Stack *stack, Rect rect, const StackItem *frame)
{
    Scene *scene = stack->scene;
    const char *count = scene_count(scene, frame->count);
    bool is_library = frame->fold == FOLD_LIBRARY;
    add_card(
        scene, rect,
        (Card){.id = link_of(stack, frame),
               .hue = is_library ? HUE_NEUTRAL : HUE_THREAD,
               .title = frame->fold == FOLD_REST ? _("More frames")
                                                 : scene_take(scene, method_title(&frame->running)),
               .note = is_library ? scene_format(scene, _("library × %s"), count)
                                  : scene_format(scene, "× %s", count),
               .link =
                   scene_format(scene, LINK_UNFOLD "%d:%" G_GINT64_FORMAT, stack->id, frame->level),
               .tooltip = _("Folded frames. Click to open the innermost."),
               .ghost = !is_library});
}

static void add_frame(const Stack *stack, Rect rect, const StackItem *frame, gsize index)
{
    Scene *scene = stack->scene;
    const char *id = link_of(stack, frame);
    Hue hue = frame->compiled ? HUE_ENGINE : HUE_THREAD;
    Rect inside = add_card(scene, rect,
                           (Card){.id = id,
                                  .link = id,
                                  .hue = is_open(frame) ? hue : HUE_NEUTRAL,
                                  .title = scene_take(scene, method_title(&frame->running)),
                                  .note = frame_place_text(scene, &frame->frame),
                                  .current = index == 0,
                                  .changed = has_changed(stack->changes, id),
                                  .selected = view_is_selected(stack->view, id)});
    if (!is_open(frame))
        return;
    add_slots(scene, &inside, id, slots_of(stack, frame, index));
    if (data_rows(stack, frame, index))
        add_frame_data(stack, inside, id, frame, index);
}

static void add_frames(const Stack *stack, Rect rect, int place)
{
    Scene *scene = stack->scene;
    Rect rest = rect;
    cut_top(&rest, floor(MAX(rect.height - stack_height(stack), 0)), 0);
    const char *reveal = NULL;
    scene_begin_viewport(scene, scene_format(scene, "threads.stack%d", place), rect);
    FOR_EACH_ITEM(frame, stack->thread->frames) {
        Rect card = cut_top(&rest, frame_height(stack, frame, frame_index), CARD_GAP);
        if (frame->fold)
            add_fold(stack, card, frame);
        else
            add_frame(stack, card, frame, frame_index);
        if (frame_index == 0 || frame_index == stack->detailed)
            reveal = link_of(stack, frame);
    }
    view_end_viewport(stack->view, scene, reveal);
}

void add_java_stack_of(Scene *scene, Rect rect, View *view, const ThreadColumn *thread, int place,
                       const Changes *changes)
{
    Stack stack = {scene, view, changes, thread, (int)thread->id, .has_data = true};
    if (thread->frames.count == 0) {
        add_placeholder(scene, thread_part(scene, thread, "empty"), rect, _("no frames"));
        return;
    }
    stack.detailed = find_detailed(&stack);
    /* Threads side by side are there to be compared, so their variables get the room first. */
    stack.has_data = stack_height(&stack) <= rect.height || is_only_column(view) ||
                     thread->exception.kind || is_frame_selected(&stack);
    const StackItem *detailed = LIST_AT(thread->frames, stack.detailed);
    stack.is_cramped = detailed && !is_only_column(view) &&
                       frame_height(&stack, detailed, stack.detailed) > rect.height;
    add_frames(&stack, rect, place);
}
