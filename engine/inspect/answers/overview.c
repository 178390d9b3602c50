/* The overview: the whole machine at a glance, with the library folded. Every list is bounded, so
 * its cost follows the screen. */
#include "engine/heap/collection.h"
#include "engine/heap/heap.h"
#include "engine/inspect/answers/answers.h"
#include "engine/inspect/class_counts.h"
#include "engine/inspect/events.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/graph.h"
#include "engine/inspect/jit/jit.h"
#include "engine/inspect/loader_tree.h"
#include "engine/inspect/recent.h"
#include "engine/inspect/topics.h"
#include "engine/jni/libraries.h"

enum {
    MAX_THREADS = 32,
    MAX_MEMBERS = 64,
};

static void put_threads(Record *reply, GVariant *params)
{
    bool library = record_bool(params, "library");
    const Thread *shown = inspect_shown_thread(library);
    int64_t max_frames = record_int(params, "max_frames", DEFAULT_MAX_FRAMES);
    RecordList list = RECORD_LIST_INIT;
    int count = 0, omitted = 0;
    FOR_EACH_THREAD(thread) {
        if (++count > MAX_THREADS && thread != shown) {
            omitted++;
            continue;
        }
        bool unfolded = library || !thread->is_system || thread == shown;
        Record record = RECORD_INIT;
        inspect_put_thread(&record, thread);
        inspect_put_frames(&record, thread, 0, unfolded ? max_frames : 0, library);
        record_list_add(&list, record_end(&record));
    }
    record_put_int(reply, "thread", shown->id);
    record_put_list(reply, "threads", &list);
    record_put_int(reply, "threads_omitted", omitted);
}

static void put_loaders(Record *reply)
{
    g_autoptr(GPtrArray) loaders = g_ptr_array_new();
    for (guint id = 0; id < loader_table->len; id++) {
        const Loader *loader = loader_table->pdata[id];
        if (loader && loader->kind != LOADER_INTERNAL)
            inspect_add_after_parents(loaders, loader);
    }
    RecordList list = RECORD_LIST_INIT;
    for (guint i = 0; i < loaders->len; i++) {
        Record record = RECORD_INIT;
        inspect_put_loader(&record, loaders->pdata[i], CLASS_COUNTS_NAMED);
        record_list_add(&list, record_end(&record));
    }
    record_put_list(reply, "loaders", &list);
}

static void put_members(Record *record, const Class *class)
{
    Record statics = RECORD_INIT;
    RecordList fields = RECORD_LIST_INIT;
    int static_count = 0, field_count = 0;
    for (uint32_t i = 0; i < class->field_count; i++) {
        const Field *field = &class->fields[i];
        if (!(field->access & ACC_STATIC) && field_count++ < MAX_MEMBERS)
            record_list_add(&fields, record_text(g_strdup(field->name)));
        else if (field->address && static_count++ < MAX_MEMBERS)
            record_put(&statics, field->name, inspect_value_at(field->address, field->kind));
    }
    record_put(record, "statics", record_end(&statics));
    record_put_int(record, "statics_omitted", MAX(0, static_count - MAX_MEMBERS));
    record_put_list(record, "fields", &fields);
}

/* Only the entries that name something can be resolved. */
static void put_constants(Record *record, const Class *class)
{
    int symbolic = 0, resolved = 0;
    for (uint32_t i = 1; i < class->file->constant_count; i++) {
        ConstantTag tag = constant_tag(class->file, i);
        if (tag >= CONSTANT_CLASS && tag <= CONSTANT_DYNAMIC && tag != CONSTANT_NAME_AND_TYPE) {
            symbolic++;
            resolved += class->resolved && class->resolved[i].any;
        }
    }
    record_put_int(record, "constants", symbolic);
    record_put_int(record, "constants_resolved", resolved);
}

static GVariant *class_record(const Class *class)
{
    Record record = RECORD_INIT;
    record_put_int(&record, "id", class->id);
    record_take_string(&record, "name", inspect_class_name(class));
    record_take_string(&record, "loader", loader_label(class->loader));
    record_put_string(&record, "state", inspect_class_state(class));
    record_take_string(&record, "super", class->super ? inspect_class_name(class->super) : NULL);
    record_take_string(&record, "source", inspect_source_path(class));
    put_members(&record, class);
    record_put_int(&record, "instance_size", class->instance_size);
    record_put_int(&record, "methods", class->file->method_count);
    put_constants(&record, class);
    return record_end(&record);
}

static void put_classes(Record *reply)
{
    RecordList list = RECORD_LIST_INIT;
    const ClassCounts *class_counts = class_counts_of(NULL);
    uint32_t shown = MIN(class_counts->own_count, CLASS_COUNTS_NAMED);
    for (uint32_t i = 0; i < shown; i++)
        record_list_add(&list, class_record(class_counts->own[i]));
    record_put_list(reply, "classes", &list);
    record_put_int(reply, "classes_omitted", class_counts->own_count - shown);
    record_put_int(reply, "library_classes", class_counts->library_count);
}

static GVariant *heap_record(GVariant *params)
{
    SpaceUsage spaces[MAX_SPACES];
    int count = heap_spaces(spaces);
    RecordList list = RECORD_LIST_INIT;
    for (int i = 0; i < count; i++) {
        Record space = RECORD_INIT;
        record_put_string(&space, "name", spaces[i].name);
        record_put_int(&space, "used", spaces[i].used);
        record_put_int(&space, "capacity", spaces[i].capacity);
        record_list_add(&list, record_end(&space));
    }
    Record record = RECORD_INIT;
    record_put_string(&record, "collector", heap_collector_name());
    record_put_int(&record, "used", heap_used());
    record_put_int(&record, "capacity", heap_capacity());
    record_put_int(&record, "max", heap_max_capacity());
    record_put_int(&record, "system_used", heap_system_usage().used);
    record_put_list(&record, "spaces", &list);
    inspect_put_graph(&record, params);
    return record_end(&record);
}

static void put_libraries(Record *reply)
{
    RecordList list = RECORD_LIST_INIT;
    for (int i = 0; library_name_at(i, true); i++)
        record_list_add(&list, record_text(g_strdup(library_name_at(i, true))));
    record_put_list(reply, "native_libraries", &list);
}

GVariant *inspect_overview(GVariant *params)
{
    const Event *event = stop_context.event;
    Record reply = RECORD_INIT;
    if (stop_context.ended) {
        record_put_bool(&reply, "ended", true);
        record_put_int(&reply, "exit_status", stop_context.exit_status);
    }
    /* The graph shows what these mention, so they come first. */
    put_threads(&reply, params);
    put_loaders(&reply);
    put_classes(&reply);
    if (event && event->object && event->kind >= EVENT_EXCEPTION_THROW)
        g_variant_unref(inspect_reference(event->object));
    record_put(&reply, "heap", heap_record(params));
    put_libraries(&reply);
    record_put(&reply, "execution", inspect_execution(params));

    if (event) {
        g_variant_unref(inspect_reference(event->object));
        if (event->kind == EVENT_GC_MARK || event->kind == EVENT_GC_MOVE)
            g_variant_unref(inspect_reference(collection.edge.holder));
        record_put(&reply, "event", inspect_event(event, stop_context.moment));
    } else if (!stop_context.ended) {
        record_put(&reply, "ran", inspect_recent());
    }
    return record_end(&reply);
}
