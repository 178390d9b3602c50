/* One thread's Java stack, with library calls and recursion folded. */
#include "engine/classfile/instruction.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/threads/threads.h"
#include "engine/inspect/topics.h"

enum {
    MAX_OPEN_FRAMES = 24,
    MAX_ITEMS = 2 * MAX_OPEN_FRAMES,
    CALLS_BEFORE_FOLDING = 4, /* of one method */
    UNFOLDED_FRAMES = 8,
    MAX_HANDLERS = 8,
};

/* One open frame, or several folded ones. */
typedef struct {
    FrameFold fold;
    Frame *outermost;
    int64_t level, count; /* the level is the innermost frame's; the stack's bottom is 0 */
} Item;

typedef struct {
    Item items[MAX_ITEMS];
    int count;
    bool with_library;
    int64_t unfolded_level; /* the user has opened the frames from here outwards; or -1 */
} Outline;

static int open_frames_of(const Outline *outline, const Method *method)
{
    int count = 0;
    for (int i = 0; i < outline->count; i++)
        count += outline->items[i].fold == FOLD_NONE &&
                 (!method || outline->items[i].outermost->method == method);
    return count;
}

static FrameFold choose_fold(const Outline *outline, const Frame *frame, int64_t level)
{
    if (outline->count >= MAX_ITEMS - 1)
        return FOLD_REST;
    if (level <= outline->unfolded_level && level > outline->unfolded_level - UNFOLDED_FRAMES)
        return FOLD_NONE;
    if (open_frames_of(outline, frame->method) >= CALLS_BEFORE_FOLDING)
        return FOLD_RECURSION;
    if (!outline->with_library && !frame->method->owner->is_user) {
        bool in_recursion =
            outline->count > 0 && outline->items[outline->count - 1].fold == FOLD_RECURSION;
        return in_recursion ? FOLD_RECURSION : FOLD_LIBRARY;
    }
    return level > 0 && open_frames_of(outline, NULL) >= MAX_OPEN_FRAMES ? FOLD_REST : FOLD_NONE;
}

static void outline_add(Outline *outline, Frame *frame, int64_t level)
{
    FrameFold fold = choose_fold(outline, frame, level);
    if (fold == FOLD_NONE || outline->count == 0 || outline->items[outline->count - 1].fold != fold)
        outline->items[outline->count++] = (Item){.fold = fold, .level = level};
    outline->items[outline->count - 1].outermost = frame;
    outline->items[outline->count - 1].count++;
}

static void put_frame_data(StackItem *record, const Thread *thread, Frame *frame)
{
    record->constants = frame->method->owner->file->constant_count - 1;
    record->handlers = inspect_handlers(frame->method, MAX_HANDLERS);
    const Frame *caller = frame_below(thread, frame);
    if (caller == thread->stack_end || !caller->method || !caller->method->info->code)
        return;
    ReturnAddress address = {0};
    address.caller = inspect_method(caller->method);
    address.pc = instruction_decode(caller->method->info->code, frame_pc(caller)).next;
    record->return_address = REPLY_COPY(address);
}

static StackItem item_record(const Thread *thread, const Item *item)
{
    StackItem record = {0};
    inspect_put_frame(&record.frame, thread, item->outermost, item->fold == FOLD_NONE);
    record.level = item->level;
    record.count = item->count;
    record.fold = item->fold;
    if (item->fold == FOLD_NONE && item->outermost->method->info->code)
        put_frame_data(&record, thread, item->outermost);
    return record;
}

/* Slots from one end and frame records from the other: see engine/model/thread.h. */
static int64_t stack_used(const Thread *thread, const Frame *top)
{
    const Slot *end = top ? top->slots + top->method->frame_slots : thread->stack_start;
    return ((char *)end - (char *)thread->stack_start) +
           ((char *)thread->stack_end - (char *)thread->frame);
}

void threads_put_stack(ThreadColumn *column, const Thread *thread, const ThreadsParams *params)
{
    int64_t depth = 0;
    FOR_EACH_FRAME(frame, thread)
        depth++;
    bool is_unfolded = params->unfold_thread == thread->id;
    Outline outline = {.with_library = params->library,
                       .unfolded_level = is_unfolded ? params->unfold_level : -1};
    int64_t level = depth;
    FOR_EACH_FRAME(frame, thread)
        outline_add(&outline, frame, --level);

    for (int i = 0; i < outline.count; i++)
        REPLY_ADD(column->frames, item_record(thread, &outline.items[i]));
    const Frame *top = frame_at_or_below(thread, thread->frame);
    column->has_frames = true;
    if (top) {
        FrameRecord place = {0};
        inspect_put_frame(&place, thread, top, false);
        column->top = REPLY_COPY(place);
    }
    column->depth = depth;
    column->stack_used = stack_used(thread, top);
    column->stack_size = (char *)thread->stack_end - (char *)thread->stack_start;
}
