/* java.lang.ref. The collector clears references; the library's own threads do the rest. */
#include "engine/memory_model/synchronization.h"
#include "engine/model/upcalls_library.h"
#include "engine/natives/natives.h"
#include "engine/thread/scheduler.h"

void finalizer_register(Object *object)
{
    /* The library's list of finalizable objects is bookkeeping, not the program's data. */
    ALLOCATE_IN(heap.system);
    call_static("java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", object);
}

static Slot refers_to(Slot *args)
{
    return int_slot(PEEK_REF(args[0].ref, "referent") == args[1].ref);
}

static Slot clear(Slot *args)
{
    heap_clear_weak(REF_SLOT(args[0].ref, "referent"));
    return NO_VALUE;
}

static Slot take_pending(Slot *args)
{
    if (memory_model.is_observed)
        sync_references_taken();
    return ref_slot(heap_take_pending_references());
}

static Slot has_pending(Slot *args)
{
    return int_slot(heap_has_pending_references());
}

static Slot await_pending(Slot *args)
{
    while (!heap_has_pending_references())
        thread_await(&heap);
    return NO_VALUE;
}

const Native reference_natives[] = {
    {"java/lang/ref/Reference", NULL},
    {"clear0()V", clear},
    {"getAndClearReferencePendingList()L", take_pending},
    {"hasReferencePendingList()Z", has_pending},
    {"refersTo0(L)Z", refers_to},
    {"waitForReferencePendingList()V", await_pending},

    {"java/lang/ref/PhantomReference", NULL},
    {"clear0()V", clear},
    {"refersTo0(L)Z", refers_to},

    {"java/lang/ref/Finalizer", NULL},
    {"isFinalizationEnabled()Z", native_true},
    {"reportComplete(L)V", native_nothing},
    {0},
};
