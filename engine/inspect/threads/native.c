/* Native method stacks, and what the program holds outside the heap. */
#include "engine/heap/heap.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/threads/threads.h"
#include "engine/jni/binding.h"
#include "engine/jni/libraries.h"
#include "engine/jni/references.h"
#include "engine/jni/table.h"
#include "engine/loader/loading.h"
#include "engine/record_replay/memory.h"

enum {
    MAX_NATIVE_FRAMES = 3,
    MAX_MAKERS = 4,
};

static void put_jni_calls(NativeFrame *record, const NativeCall *call)
{
    uint64_t first = call->request_count - MIN(call->request_count, RECENT_REQUESTS);
    for (uint64_t i = first; i < call->request_count; i++) {
        const RequestSummary *request = &call->recent[i % RECENT_REQUESTS];
        JniCall item = {0};
        item.function = jni_function_name(request->function);
        item.subject = request->subject;
        REPLY_ADD(record->jni_calls, item);
    }
    record->has_jni_calls = true;
    record->jni_call_count = (int64_t)call->request_count;
}

static NativeFrame native_frame_record(const Thread *thread, const Frame *frame)
{
    const JniThread *jni = thread->jni;
    const NativeCall *call = jni ? jni->call : NULL;
    while (call && call->frame != frame)
        call = call->outer;
    Symbol library = call ? call->library : binding_library(frame->method);

    NativeFrame record = {0};
    inspect_put_frame(&record.frame, thread, frame, true);
    record.file = reply_keep(library ? g_path_get_basename(library) : NULL);
    if (call && call->is_users)
        put_jni_calls(&record, call);
    return record;
}

void threads_put_native_stack(ThreadColumn *column, const Thread *thread)
{
    int64_t depth = 0;
    FOR_EACH_FRAME(frame, thread)
        if (frame->method->access & ACC_NATIVE && depth++ < MAX_NATIVE_FRAMES)
            REPLY_ADD(column->native_frames, native_frame_record(thread, frame));
    column->native_depth = depth;
}

/* A static of the class library that is a long or an AtomicLong; 0 while there is none. */
static int64_t library_counter(const char *class_name, const char *name)
{
    const Class *class = class_find_loaded(bootstrap_loader(), symbol_of(class_name));
    const Field *field = class ? class_declared_field(class, symbol_of(name), NULL) : NULL;
    if (!field || !field->address)
        return 0;
    Slot value = value_get(field->address, field->kind);
    if (field->kind == 'J')
        return value.j;
    return value.ref ? FIELD(int64_t, heap_current(value.ref), "value") : 0;
}

typedef struct {
    uint32_t method;
    int64_t count;
} Maker;

static int by_count_descending(const void *a, const void *b)
{
    const Maker *x = a, *y = b;
    return (x->count < y->count) - (x->count > y->count);
}

static void count_for(GArray *makers, uint32_t method)
{
    guint i = 0;
    while (i < makers->len && g_array_index(makers, Maker, i).method != method)
        i++;
    if (i == makers->len)
        g_array_append_vals(makers, &(Maker){method, 0}, 1);
    g_array_index(makers, Maker, i).count++;
}

/* Those of the user's libraries only, with the native methods that made the most of them. */
static void put_global_references(NativeMemory *record)
{
    uint32_t count;
    const GlobalReference *globals = globals_list(&count);
    g_autoptr(GArray) makers = g_array_new(false, false, sizeof(Maker));
    int64_t by_type[JNI_WEAK + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        by_type[globals[i].type] += globals[i].is_users;
        if (globals[i].is_users && globals[i].type == JNI_GLOBAL)
            count_for(makers, globals[i].maker);
    }
    g_array_sort(makers, by_count_descending);
    for (guint i = 0; i < MIN(makers->len, MAX_MAKERS); i++) {
        Maker maker = g_array_index(makers, Maker, i);
        if (!method_table[maker.method])
            continue;
        ReferenceMaker item = {0};
        item.maker = inspect_method(method_table[maker.method]);
        item.count = maker.count;
        REPLY_ADD(record->makers, item);
    }
    record->global_references = by_type[JNI_GLOBAL];
    record->weak_references = by_type[JNI_WEAK];
}

void threads_put_native_memory(ThreadsReply *reply)
{
    NativeMemory native = {0};
    for (int i = 0; library_name_at(i, false); i++)
        REPLY_ADD(native.libraries, library_name_at(i, false));
    native.direct_buffers = library_counter("java/nio/Bits", "COUNT");
    native.direct_used = library_counter("java/nio/Bits", "TOTAL_CAPACITY");
    native.direct_max = library_counter("jdk/internal/misc/VM", "directMemory");
    native.unsafe_bytes = (int64_t)memory_usage().bytes;
    put_global_references(&native);
    reply->native = native;
}
