/* One thread's Java stack, with library calls and recursion folded. */
#include "engine/classfile/descriptor.h"
#include "engine/classfile/instruction.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/threads/threads.h"

enum {
    MAX_OPEN_FRAMES = 24,
    MAX_ITEMS = 2 * MAX_OPEN_FRAMES,
    CALLS_BEFORE_FOLDING = 4, /* of one method */
    UNFOLDED_FRAMES = 8,
    MAX_HANDLERS = 8,
};

typedef enum {
    FOLD_NONE,
    FOLD_LIBRARY,
    FOLD_RECURSION,
    FOLD_REST,
} Fold;

/* One open frame, or a run of folded ones. */
typedef struct {
    Fold fold;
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

static Fold choose_fold(const Outline *outline, const Frame *frame, int64_t level)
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
    Fold fold = choose_fold(outline, frame, level);
    if (fold == FOLD_NONE || outline->count == 0 || outline->items[outline->count - 1].fold != fold)
        outline->items[outline->count++] = (Item){.fold = fold, .level = level};
    outline->items[outline->count - 1].outermost = frame;
    outline->items[outline->count - 1].count++;
}

static void put_handlers(Record *record, const Frame *frame)
{
    const MethodInfo *info = frame->method->info;
    RecordList handlers = RECORD_LIST_INIT;
    for (int i = 0; i < MIN(info->handler_count, MAX_HANDLERS); i++) {
        const Handler *handler = &info->handlers[i];
        const Constant *type = &frame->method->owner->file->constants[handler->catch_type];
        Record item = RECORD_INIT;
        record_put_int(&item, "start", handler->start);
        record_put_int(&item, "end", handler->end);
        record_put_int(&item, "handler", handler->handler);
        record_take_string(&item, "type", handler->catch_type ? name_with_dots(type->text) : NULL);
        record_list_add(&handlers, record_end(&item));
    }
    record_put_list(record, "handlers", &handlers);
}

static GVariant *place_record(const Thread *thread, const Frame *frame)
{
    Record place = RECORD_INIT;
    inspect_put_frame(&place, thread, frame, false);
    return record_end(&place);
}

static void put_frame_data(Record *record, const Thread *thread, Frame *frame)
{
    record_put_int(record, "constants", frame->method->owner->file->constant_count - 1);
    put_handlers(record, frame);
    const Frame *caller = frame + 1;
    if (caller == thread->stack_end || !caller->method || !caller->method->info->code)
        return;
    Record address = RECORD_INIT;
    inspect_put_method(&address, caller->method);
    record_put_int(&address, "pc",
                   instruction_decode(caller->method->info->code, frame_pc(caller)).next);
    record_put(record, "return_address", record_end(&address));
}

static GVariant *item_record(const Thread *thread, const Item *item)
{
    static const char *const folds[] = {NULL, "library", "recursion", "rest"};
    Record record = RECORD_INIT;
    inspect_put_frame(&record, thread, item->outermost, item->fold == FOLD_NONE);
    record_put_int(&record, "level", item->level);
    record_put_int(&record, "count", item->count);
    record_put_string(&record, "fold", folds[item->fold]);
    if (item->fold == FOLD_NONE && item->outermost->method->info->code)
        put_frame_data(&record, thread, item->outermost);
    return record_end(&record);
}

/* Slots from one end and frame records from the other: see engine/model/thread.h. */
static int64_t stack_used(const Thread *thread, const Frame *top)
{
    const Slot *end = top ? top->slots + top->method->frame_slots : thread->stack_start;
    return ((char *)end - (char *)thread->stack_start) +
           ((char *)thread->stack_end - (char *)thread->frame);
}

void threads_put_stack(Record *column, const Thread *thread, GVariant *params)
{
    int64_t depth = 0;
    FOR_EACH_FRAME(frame, thread)
        depth++;
    bool is_unfolded = record_int(params, "unfold_thread", 0) == thread->id;
    Outline outline = {.with_library = record_bool(params, "library"),
                       .unfolded_level = is_unfolded ? record_int(params, "unfold_level", -1) : -1};
    int64_t level = depth;
    FOR_EACH_FRAME(frame, thread)
        outline_add(&outline, frame, --level);

    RecordList frames = RECORD_LIST_INIT;
    for (int i = 0; i < outline.count; i++)
        record_list_add(&frames, item_record(thread, &outline.items[i]));
    const Frame *top = frame_at_or_below(thread, thread->frame);
    record_put_list(column, "frames", &frames);
    record_put(column, "top", top ? place_record(thread, top) : NULL);
    record_put_int(column, "depth", depth);
    record_put_int(column, "stack_used", stack_used(thread, top));
    record_put_int(column, "stack_size", (char *)thread->stack_end - (char *)thread->stack_start);
}
