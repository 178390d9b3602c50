#include "engine/jni/references.h"

#include "engine/heap/heap.h"
#include "engine/jni/call.h"
#include "engine/model/upcalls_roots.h"

enum {
    TYPE_BITS = 2
};

static GlobalReference *globals;
static uint32_t global_count, global_capacity;
static uint32_t first_free; /* an index plus one */

static Slot encode(uint64_t index, ReferenceType type)
{
    return (Slot){.bits = index << TYPE_BITS | type};
}

static JniThread *this_thread(void)
{
    return jni_thread(machine.thread);
}

ReferenceType reference_type(uint64_t reference)
{
    ReferenceType type = reference & ((1 << TYPE_BITS) - 1);
    uint64_t index = reference >> TYPE_BITS;
    const GPtrArray *locals = this_thread()->locals;
    bool is_valid = type == JNI_LOCAL ? index < locals->len && locals->pdata[index]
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
        return this_thread()->locals->pdata[reference >> TYPE_BITS];
    Object *object = globals[reference >> TYPE_BITS].object;
    return type == JNI_WEAK ? heap_keep_alive(object) : object;
}

static uint32_t frame_start(const JniThread *thread, uint32_t frame)
{
    return g_array_index(thread->local_frames, uint32_t, frame);
}

static void local_delete(uint32_t index)
{
    JniThread *thread = this_thread();
    GPtrArray *locals = thread->locals;
    locals->pdata[index] = NULL;
    uint32_t start = frame_start(thread, locals_depth() - 1), end = locals->len;
    while (end > start && !locals->pdata[end - 1])
        end--;
    g_ptr_array_set_size(locals, end);
}

void reference_delete(uint64_t reference)
{
    ReferenceType type = reference_type(reference);
    uint32_t index = reference >> TYPE_BITS;
    if (type == JNI_LOCAL) {
        local_delete(index);
    } else if (type != JNI_INVALID) {
        globals[index] = (GlobalReference){.next_free = first_free};
        first_free = index + 1;
    }
}

Slot local_new(Object *object)
{
    if (!object)
        return NO_VALUE;
    GPtrArray *locals = this_thread()->locals;
    g_ptr_array_add(locals, object);
    return encode(locals->len - 1, JNI_LOCAL);
}

static uint32_t take_free_global(void)
{
    if (first_free) {
        uint32_t index = first_free - 1;
        first_free = globals[index].next_free;
        return index;
    }
    if (global_count == global_capacity) {
        global_capacity = MAX(2 * global_capacity, 64);
        globals = g_renew(GlobalReference, globals, global_capacity);
    }
    return global_count++;
}

Slot global_new(Object *object, ReferenceType type)
{
    if (!object)
        return NO_VALUE;
    const NativeCall *call = call_current();
    uint32_t index = take_free_global();
    globals[index] = (GlobalReference){object, type, call->frame->method->id, 0, call->is_users};
    return encode(index, type);
}

uint32_t locals_depth(void)
{
    return this_thread()->local_frames->len;
}

uint32_t locals_push_frame(void)
{
    JniThread *thread = this_thread();
    g_array_append_val(thread->local_frames, thread->locals->len);
    return thread->local_frames->len - 1;
}

void locals_pop_to(uint32_t depth)
{
    JniThread *thread = this_thread();
    g_ptr_array_set_size(thread->locals, frame_start(thread, depth));
    g_array_set_size(thread->local_frames, depth);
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
        for (uint32_t i = 0; jni && i < jni->locals->len; i++)
            if (jni->locals->pdata[i])
                visit(any_root_slot((Object **)&jni->locals->pdata[i]),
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
