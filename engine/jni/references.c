#include "engine/jni/references.h"

#include "engine/heap/heap.h"
#include "engine/model/upcalls_roots.h"

static GlobalReference *globals;
static uint32_t global_count, global_capacity;
static uint32_t first_free; /* an index plus one */

static JniThread *this_thread(void)
{
    return jni_thread(machine.thread);
}

ReferenceType reference_type(uint64_t reference)
{
    ReferenceType type = reference & ((1 << REFERENCE_TYPE_BITS) - 1);
    uint64_t index = reference >> REFERENCE_TYPE_BITS;
    const JniThread *thread = this_thread();
    bool is_valid = type == JNI_LOCAL ? index < thread->local_count && thread->locals[index]
                                      : index < global_count && globals[index].type == type;
    return is_valid ? type : JNI_INVALID;
}

Object *reference_object(uint64_t reference)
{
    if (!reference)
        return NULL;
    ReferenceType type = reference_type(reference);
    if (type == JNI_INVALID)
        call_fail("used a JNI reference that is not valid, or no longer");
    if (type == JNI_LOCAL)
        return this_thread()->locals[reference >> REFERENCE_TYPE_BITS];
    Object *object = globals[reference >> REFERENCE_TYPE_BITS].object;
    return type == JNI_WEAK ? heap_keep_alive(object) : object;
}

static void local_delete(uint32_t index)
{
    JniThread *thread = this_thread();
    thread->locals[index] = NULL;
    uint32_t start = thread->frame_starts[thread->frame_count - 1];
    while (thread->local_count > start && !thread->locals[thread->local_count - 1])
        thread->local_count--;
}

void reference_delete(uint64_t reference)
{
    ReferenceType type = reference_type(reference);
    uint32_t index = reference >> REFERENCE_TYPE_BITS;
    if (type == JNI_LOCAL) {
        local_delete(index);
    } else if (type != JNI_INVALID) {
        globals[index] = (GlobalReference){.next_free = first_free};
        first_free = index + 1;
    }
}

static uint32_t take_free_global(void)
{
    if (first_free) {
        uint32_t index = first_free - 1;
        first_free = globals[index].next_free;
        return index;
    }
    MAKE_ROOM(globals, global_count, global_capacity);
    return global_count++;
}

Slot global_new(Object *object, ReferenceType type)
{
    if (!object)
        return NO_VALUE;
    const NativeCall *call = call_current();
    uint32_t index = take_free_global();
    globals[index] = (GlobalReference){object, type, call->frame->method->id, 0, call->is_users};
    return reference_encode(index, type);
}

uint32_t locals_depth(void)
{
    return this_thread()->frame_count;
}

const GlobalReference *globals_list(uint32_t *count)
{
    *count = global_count;
    return globals;
}

void jni_roots_visit(RootVisitor visit, void *data)
{
    FOR_EACH_THREAD(thread) {
        const JniThread *jni = thread->jni;
        for (uint32_t i = 0; jni && i < jni->local_count; i++)
            if (jni->locals[i])
                visit(any_root_slot(&jni->locals[i]),
                      &(Root){.kind = ROOT_JNI_LOCAL, .thread = thread, .slot = i}, data);
    }
    for (uint32_t i = 0; i < global_count; i++)
        if (globals[i].type == JNI_GLOBAL)
            visit(any_root_slot(&globals[i].object), &(Root){.kind = ROOT_JNI_GLOBAL, .slot = i},
                  data);
}

void jni_roots_sweep(Survivor survivor, void *data)
{
    for (uint32_t i = 0; i < global_count; i++)
        if (globals[i].type == JNI_WEAK && globals[i].object)
            globals[i].object = survivor(globals[i].object, data);
}
