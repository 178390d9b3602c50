/* The overview: the whole machine at a glance, with the library folded. Every list is bounded, so
 * its cost follows the screen. */
#include "engine/heap/collection.h"
#include "engine/heap/gc_log.h"
#include "engine/heap/heap.h"
#include "engine/heap/tlab.h"
#include "engine/inspect/accesses.h"
#include "engine/inspect/answers/answers.h"
#include "engine/inspect/class_counts.h"
#include "engine/inspect/events.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/jit/jit.h"
#include "engine/inspect/loader_tree.h"
#include "engine/inspect/picture/picture.h"
#include "engine/inspect/recent.h"
#include "engine/inspect/topics.h"
#include "engine/jni/libraries.h"

enum {
    MAX_THREADS = 32,
    MAX_MEMBERS = 64,
};

static void put_threads(Overview *reply, const OverviewParams *params)
{
    bool library = params->library;
    const Thread *shown = inspect_shown_thread(library);
    int64_t max_frames = params->max_frames;
    int count = 0, omitted = 0;
    FOR_EACH_THREAD(thread) {
        if (++count > MAX_THREADS && thread != shown) {
            omitted++;
            continue;
        }
        bool unfolded = library || !thread->is_system || thread == shown;
        ThreadRecord record = {0};
        inspect_put_thread(&record.identity, thread);
        inspect_put_frames(&record.stack, thread, 0, unfolded ? max_frames : 0, library);
        if (params->for_picture)
            picture_put_indexes(&record.stack, thread);
        REPLY_ADD(reply->threads, record);
    }
    reply->thread = shown->id;
    reply->threads_omitted = omitted;
}

static void put_loaders(Overview *reply)
{
    g_autoptr(GPtrArray) loaders = g_ptr_array_new();
    for (guint id = 0; id < loader_table->len; id++) {
        const Loader *loader = loader_table->pdata[id];
        if (loader && loader->kind != LOADER_INTERNAL)
            inspect_add_after_parents(loaders, loader);
    }
    for (guint i = 0; i < loaders->len; i++) {
        LoaderRecord record = {0};
        inspect_put_loader(&record, loaders->pdata[i], CLASS_COUNTS_NAMED);
        REPLY_ADD(reply->loaders, record);
    }
}

static void put_members(ClassRecord *record, const Class *class)
{
    int static_count = 0, field_count = 0;
    for (uint32_t i = 0; i < class->field_count; i++) {
        const Field *field = &class->fields[i];
        if (!(field->access & ACC_STATIC) && field_count++ < MAX_MEMBERS)
            REPLY_ADD(record->fields, field->name);
        else if (field->address && static_count++ < MAX_MEMBERS)
            REPLY_ADD(record->statics,
                      (NamedValue){field->name, inspect_value_at(field->address, field->kind)});
    }
    record->statics_omitted = MAX(0, static_count - MAX_MEMBERS);
}

/* Only the entries that name something can be resolved. */
static void put_constants(ClassRecord *record, const Class *class)
{
    int symbolic = 0, resolved = 0;
    for (uint32_t i = 1; i < class->file->constant_count; i++) {
        ConstantTag tag = constant_tag(class->file, i);
        if (tag >= CONSTANT_CLASS && tag <= CONSTANT_DYNAMIC && tag != CONSTANT_NAME_AND_TYPE) {
            symbolic++;
            resolved += class->resolved && class->resolved[i].any;
        }
    }
    record->constants = symbolic;
    record->constants_resolved = resolved;
}

static ClassRecord class_record(const Class *class)
{
    ClassRecord record = {0};
    record.id = class->id;
    record.name = reply_keep(inspect_class_name(class));
    record.loader = reply_keep(loader_label(class->loader));
    record.state = inspect_class_state(class);
    record.super = reply_keep(class->super ? inspect_class_name(class->super) : NULL);
    record.source = reply_keep(inspect_source_path(class));
    put_members(&record, class);
    record.instance_size = class->instance_size;
    record.methods = class->file->method_count;
    put_constants(&record, class);
    return record;
}

static void put_classes(Overview *reply)
{
    const ClassCounts *class_counts = class_counts_of(NULL);
    uint32_t shown = MIN(class_counts->own_count, CLASS_COUNTS_NAMED);
    for (uint32_t i = 0; i < shown; i++)
        REPLY_ADD(reply->classes, class_record(class_counts->own[i]));
    reply->classes_omitted = class_counts->own_count - shown;
    reply->library_classes = class_counts->library_count;
}

static HeapRecord heap_record(const OverviewParams *params)
{
    SpaceUsage spaces[MAX_SPACES];
    int count = heap_spaces(spaces);
    HeapRecord record = {0};
    for (int i = 0; i < count; i++) {
        SpaceRecord space = {0};
        space.name = spaces[i].name;
        space.used = spaces[i].used;
        space.capacity = spaces[i].capacity;
        REPLY_ADD(record.spaces, space);
    }
    record.collector = heap_collector_name();
    if (tlabs.are_on)
        SET_FIELD(&record, tlabs, true);
    bool ends_pause = stop_context.event && stop_context.event->kind == EVENT_GC_END;
    record.log_id = collection.is_active || ends_pause ? collection.stats.id : gc_log_current_id();
    record.used = heap_used();
    record.capacity = heap_capacity();
    record.max = heap_max_capacity();
    record.system_used = heap_system_usage().used;
    picture_put_graph(&record.graph, &params->graph);
    return record;
}

static void put_libraries(Overview *reply)
{
    for (int i = 0; library_name_at(i, true); i++)
        REPLY_ADD(reply->native_libraries, library_name_at(i, true));
}

Overview inspect_overview(const OverviewParams *params)
{
    const Event *event = stop_context.event;
    Overview reply = {.at = stop_context.moment};
    if (stop_context.ended) {
        SET_FIELD(&reply, ended, true);
        SET_FIELD(&reply, exit_status, stop_context.exit_status);
    }
    /* The graph shows what these mention, so they come first. */
    put_threads(&reply, params);
    put_loaders(&reply);
    put_classes(&reply);
    if (event && event->object && event->kind >= EVENT_EXCEPTION_THROW)
        inspect_mention(event->object);
    reply.heap = heap_record(params);
    put_libraries(&reply);
    reply.execution = inspect_execution(params->library);

    if (event) {
        inspect_mention(event->object);
        if (event->kind == EVENT_GC_MARK || event->kind == EVENT_GC_MOVE)
            inspect_mention(collection.edge.holder);
        reply.event = REPLY_COPY(inspect_event(event, stop_context.moment));
    } else if (!stop_context.ended) {
        reply.ran = inspect_recent();
        if (params->for_picture)
            reply.accesses = inspect_accesses();
    }
    reply.labels = inspect_labels();
    return reply;
}
