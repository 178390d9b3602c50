#include "engine/inspect/parking.h"

#include "engine/heap/heap.h"
#include "engine/inspect/values.h"

#define CONCURRENT "java/util/concurrent/"

/* The first row that fits a frame counts. A method is named by how it begins. */
static const struct {
    const char *type, *method, *reason;
} calls[] = {
    {CONCURRENT "ThreadPoolExecutor", "getTask", "task"},
    {CONCURRENT "ThreadPoolExecutor", "awaitTermination", "termination"},
    {CONCURRENT "BlockingQueue", "take", "take"},
    {CONCURRENT "BlockingQueue", "poll", "take"},
    {CONCURRENT "BlockingQueue", "put", "put"},
    {CONCURRENT "BlockingQueue", "offer", "put"},
    {CONCURRENT "BlockingQueue", "transfer", "put"},
    {CONCURRENT "BlockingQueue", "tryTransfer", "put"},
    {CONCURRENT "Semaphore", "acquire", "permit"},
    {CONCURRENT "Semaphore", "tryAcquire", "permit"},
    {CONCURRENT "CountDownLatch", "await", "latch"},
    {CONCURRENT "CyclicBarrier", "await", "barrier"},
    {CONCURRENT "Future", "get", "result"},
    {CONCURRENT "Future", "join", "result"},
    {CONCURRENT "locks/Condition", "await", "signal"},
};

Object *inspect_receiver(const Thread *thread, const Frame *frame)
{
    if (frame->method->access & ACC_STATIC)
        return NULL;
    FrameKinds kinds = frame_kinds(thread, frame);
    return kinds.local_count > 0 && kinds.locals[0] == 'L' ? heap_current(frame->slots[0].ref)
                                                           : NULL;
}

/* A semaphore or a latch is acquired too, but is no lock. */
static bool is_taking_lock(const Frame *frame, const Object *receiver)
{
    const Class *class = object_class(receiver);
    return frame->method->name == SYMBOL("acquire") &&
           g_str_has_prefix(frame->method->owner->name, CONCURRENT "locks/") &&
           (class->is_user || g_str_has_prefix(class->name, CONCURRENT "locks/"));
}

/* Of the library's frames the outermost says most: take() rather than the await() inside it. */
Parking inspect_parking(const Thread *thread)
{
    Parking parking = {0};
    FOR_EACH_FRAME(frame, thread) {
        if (thread->state != THREAD_PARKED || frame->method->owner->is_user ||
            frame->method->name == SYMBOL("run"))
            break;
        Object *receiver = inspect_receiver(thread, frame);
        if (receiver && is_taking_lock(frame, receiver))
            return (Parking){"lock", receiver};
        for (size_t i = 0; receiver && i < G_N_ELEMENTS(calls); i++) {
            if (g_str_has_prefix(frame->method->name, calls[i].method) &&
                inspect_supertype(object_class(receiver), calls[i].type)) {
                parking = (Parking){calls[i].reason, receiver};
                break;
            }
        }
    }
    return parking;
}
