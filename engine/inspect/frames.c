#include "engine/inspect/frames.h"

#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/inspect/objects.h"
#include "engine/interpreter/profile.h"
#include "engine/model/text.h"
#include "engine/thread/scheduler.h"

#include <inttypes.h>

enum {
    MAX_NAME = 200,
    MAX_FOLDED_FRAMES = 200, /* these cost little, so they do not count against `max_frames` */
};

char *inspect_thread_name(const Thread *thread)
{
    const Object *object = heap_current(thread->object), *name = inspect_field(object, "name");
    g_autofree char *text = name ? string_to_utf8(name, MAX_NAME) : g_strdup("");
    if (!name || *text)
        return g_steal_pointer(&text);
    /* A virtual thread has no name unless it is given one. This is how its toString() begins. */
    const Class *class = object_class(object);
    return g_strdup_printf(
        "%s[#%" PRId64 "]",
        g_str_has_suffix(class->name, "VirtualThread") ? "VirtualThread" : "Thread",
        value_load(object_at(object, class_instance_field(class, "tid")->offset), 'J').j);
}

const char *inspect_thread_state(const Thread *thread)
{
    switch (thread->state) {
    case THREAD_RUNNABLE:
    case THREAD_OUTSIDE:
        return "RUNNABLE";
    case THREAD_BLOCKED:
        return "BLOCKED";
    case THREAD_TERMINATED:
        return "TERMINATED";
    default:
        return thread->deadline == NO_DEADLINE ? "WAITING" : "TIMED_WAITING";
    }
}

void inspect_put_thread(Record *record, const Thread *thread)
{
    record_put_int(record, "id", thread->id);
    record_take_string(record, "name", inspect_thread_name(thread));
    record_put_string(record, "state", inspect_thread_state(thread));
    record_put_bool(record, "daemon", thread->is_daemon);
    record_put_bool(record, "system", thread->is_system);
    record_put_bool(record, "current", thread == machine.thread);
    record_put_bool(record, "held", thread->will_be_held);
}

static const char *type_of_kind(char kind)
{
    return kind == 'L'                   ? "reference"
           : kind == SLOT_RETURN_ADDRESS ? "returnAddress"
                                         : kind_name(kind);
}

/* Which parameter starts at a slot, or -1. */
static int parameter_at(const Method *method, uint32_t slot, const char **type)
{
    uint32_t at = !(method->access & ACC_STATIC);
    int number = 0;
    for (*type = method->descriptor + 1; **type != ')'; *type = descriptor_next(*type), number++) {
        if (at == slot)
            return number;
        at += kind_slots(**type);
    }
    *type = NULL;
    return -1;
}

static bool is_declared(const Method *method, uint32_t pc, uint32_t slot, Symbol *name,
                        Symbol *type)
{
    return method->info->code &&
           method_info_local(method->owner->file, method->info, pc, slot, name, type);
}

char *inspect_local_name(const Method *method, uint32_t pc, uint32_t slot)
{
    Symbol name, type;
    if (is_declared(method, pc, slot, &name, &type))
        return g_strdup(name);
    if (slot == 0 && !(method->access & ACC_STATIC))
        return g_strdup("this");
    int parameter = parameter_at(method, slot, &type);
    return parameter >= 0 ? g_strdup_printf("arg%d", parameter) : g_strdup_printf("local%u", slot);
}

bool inspect_is_temporary(const Method *method, uint32_t pc, uint32_t slot)
{
    Symbol name, type;
    return method->info->code && !is_declared(method, pc, slot, &name, &type) &&
           attribute_find(method->owner->file, method->info->code_attributes,
                          SYMBOL("LocalVariableTable"))
               .bytes;
}

static GVariant *local_record(const Frame *frame, uint32_t slot, char kind)
{
    Symbol name, type;
    if (!is_declared(frame->method, frame_pc(frame), slot, &name, &type))
        parameter_at(frame->method, slot, &type);
    /* The code decides what a slot holds: debug information may lie. */
    bool agrees = type && kind_on_stack(type[0]) == kind;

    Record local = RECORD_INIT;
    record_put_int(&local, "slot", slot);
    record_take_string(&local, "name", inspect_local_name(frame->method, frame_pc(frame), slot));
    record_take_string(&local, "type",
                       agrees ? descriptor_to_source(type) : g_strdup(type_of_kind(kind)));
    record_put(&local, "value", inspect_value(frame->slots[slot], agrees ? type[0] : kind));
    /* An object that escape analysis has removed is nothing but its fields, in this frame. */
    if (kind == 'L' && object_is_local(frame->slots[slot].ref))
        inspect_put_fields(&local, frame->slots[slot].ref, true);
    return record_end(&local);
}

static bool holds_value(char kind)
{
    return kind != SLOT_UNUSABLE && kind != SLOT_SECOND_HALF;
}

/* A list of the values in `count` slots whose kinds are those of flow.h. */
static GVariant *inspect_slots(const Slot *slots, const char *kinds, uint32_t count)
{
    RecordList values = RECORD_LIST_INIT;
    for (uint32_t i = 0; i < count; i++)
        if (holds_value(kinds[i]))
            record_list_add(&values, inspect_value(slots[i], kinds[i]));
    return g_variant_builder_end(&values);
}

static void put_slots(Record *record, const Thread *thread, const Frame *frame)
{
    const Method *method = frame->method;
    FrameKinds kinds = frame_kinds(thread, frame);
    RecordList locals = RECORD_LIST_INIT;
    RecordList temporaries = RECORD_LIST_INIT;
    for (uint32_t slot = 0; slot < kinds.local_count; slot++)
        if (holds_value(kinds.locals[slot]))
            record_list_add(inspect_is_temporary(method, frame_pc(frame), slot) ? &temporaries
                                                                                : &locals,
                            local_record(frame, slot, kinds.locals[slot]));
    RecordList types = RECORD_LIST_INIT;
    for (uint32_t i = 0; i < kinds.operand_count; i++)
        if (holds_value(kinds.operands[i]))
            record_list_add(&types, g_variant_new_string(type_of_kind(kinds.operands[i])));

    record_put_int(record, "max_locals", kinds.local_count);
    record_put_int(record, "max_stack", method->info->max_stack);
    record_put_list(record, "locals", &locals);
    record_put_list(record, "temporaries", &temporaries);
    record_put(record, "operands",
               inspect_slots(frame_operands(frame), kinds.operands, kinds.operand_count));
    record_put_list(record, "operand_types", &types);
}

void inspect_put_frame(Record *record, const Thread *thread, const Frame *frame, bool with_slots)
{
    bool is_native = !frame->method->info->code;
    inspect_put_method(record, frame->method);
    record_put_int(record, "pc", is_native ? -1 : (int64_t)frame_pc(frame));
    record_put_int(record, "line", is_native ? -1 : method_line(frame->method, frame_pc(frame)));
    record_put_bool(record, "native", is_native);
    record_put_bool(record, "compiled", frame_is_compiled(frame));
    if (with_slots)
        put_slots(record, thread, frame);
}

void inspect_put_frames(Record *record, const Thread *thread, int64_t first, int64_t max_frames,
                        bool library)
{
    RecordList frames = RECORD_LIST_INIT;
    int64_t depth = 0, open = 0, folded = 0;
    FOR_EACH_FRAME(frame, thread) {
        if (depth++ < first || open >= max_frames || folded >= MAX_FOLDED_FRAMES)
            continue;
        bool with_slots = library || frame->method->owner->is_user;
        *(with_slots ? &open : &folded) += 1;
        Record item = RECORD_INIT;
        inspect_put_frame(&item, thread, frame, with_slots);
        record_list_add(&frames, record_end(&item));
    }
    record_put_int(record, "depth", depth);
    record_put_list(record, "frames", &frames);
    record_put_int(record, "frames_omitted", depth - open - folded);
}

GVariant *inspect_frames(GVariant *params)
{
    const Thread *thread = thread_by_id(record_int(params, "thread", machine.thread->id));
    Record reply = RECORD_INIT;
    if (thread)
        inspect_put_frames(&reply, thread, record_int(params, "first", 0),
                           record_int(params, "max_frames", DEFAULT_MAX_FRAMES), true);
    return record_end(&reply);
}
