/* StackWalker. The library reads the stack in batches from inside a callback, so the frames that it
 * has yet to see stay where they are. Its `anchor` names the walk. */
#include "engine/natives/callers.h"
#include "engine/natives/releases.h"
#include "engine/natives/values.h"

enum {
    SHOW_HIDDEN_FRAMES = 0x20,
    SHOW_LIVE_FRAMES = 0x100,
};

/* A walk in progress. It lives on the C stack of the thread that walks. */
typedef struct {
    Frame *next;
    int32_t mode;
} Walk;

static GPtrArray *walks; /* by anchor - 1; a finished walk leaves a NULL for the next to use */

static int64_t walk_begin(Walk *walk)
{
    if (!walks)
        walks = g_ptr_array_new();
    guint index = walks->len;
    if (!g_ptr_array_find(walks, NULL, &index))
        g_ptr_array_add(walks, NULL);
    walks->pdata[index] = walk;
    return index + 1;
}

static void advance(Walk *walk)
{
    walk->next = frame_caller(machine.thread, walk->next);
}

/* `batch` is three arguments: a size, the index to start at, and the buffer. Returns the index
 * after the last frame, or the number of frames if the release wants that. */
static int32_t fill_batch(Walk *walk, const Slot *batch)
{
    int32_t start = batch[1].i, index = start;
    int32_t end = release_walker_counts_frames() ? batch[0].i : start + batch[0].i;
    for (; walk->next && index < MIN(end, batch[2].ref->length); advance(walk)) {
        const Method *method = walk->next->method;
        if (method_is_hidden(method) && !(walk->mode & SHOW_HIDDEN_FRAMES))
            continue;
        HeapSlot *element = element_slot(batch[2].ref, index++);
        if (object_class(batch[2].ref)->component == LIBRARY_CLASS("java/lang/Class"))
            heap_store(element, method->owner->mirror);
        else
            TRY_NULL(release_fill_frame_info(heap_load(element), method, frame_pc(walk->next)));
    }
    return release_walker_counts_frames() ? index - start : index;
}

static bool belongs_to_walker(const Class *class)
{
    return class->name == SYMBOL("java/lang/StackWalker") ||
           class_is_subtype((Class *)class,
                            LIBRARY_CLASS("java/lang/StackStreamFactory$AbstractStackWalker"));
}

/* In every release the mode comes first, and the batch last. */
static const Slot *batch_of(const Slot *args)
{
    return args + machine.thread->frame->method->argument_slots - 3;
}

static Slot call_stack_walk(Slot *args)
{
    Walk walk = {machine.thread->frame, args[1].i};
    if (walk.mode & SHOW_LIVE_FRAMES)
        return native_refuse("LiveStackFrame");
    while (walk.next && belongs_to_walker(walk.next->method->owner))
        advance(&walk);

    const Slot *batch = batch_of(args);
    int32_t filled = TRY(fill_batch(&walk, batch));
    int32_t start = batch[1].i, size = batch[0].i;
    bool counts = release_walker_counts_frames();
    int64_t anchor = walk_begin(&walk);
    Slot result = call_virtual(args[0].ref, "doStackWalk", "(JIIII)Ljava/lang/Object;", anchor, 0,
                               counts ? filled : size, start, counts ? start + filled : filled);
    walks->pdata[anchor - 1] = NULL;
    return result;
}

static Slot fetch_after_long_mode(Slot *args)
{
    return int_slot(fill_batch(walks->pdata[args[3].j - 1], batch_of(args)));
}

static Slot fetch_after_int_mode(Slot *args)
{
    return int_slot(fill_batch(walks->pdata[args[2].j - 1], batch_of(args)));
}

const Native stack_walker_natives[] = {
    {"java/lang/StackStreamFactory", NULL},
    {"checkStackWalkModes()Z", native_true},

    {"java/lang/StackStreamFactory$AbstractStackWalker", NULL},
    {"callStackWalk(JIIIL)L", call_stack_walk},
    {"callStackWalk(JILLIIL)L", call_stack_walk},
    {"callStackWalk(IILLIIL)L", call_stack_walk},
    {"fetchStackFrames(JJIIL)I", fetch_after_long_mode},
    {"fetchStackFrames(IJIIIL)I", fetch_after_int_mode},
    {"setContinuation(JLL)V", native_nothing},
    {0},
};
