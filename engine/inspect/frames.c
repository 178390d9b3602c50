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
    return inspect_thread_object_name(heap_current(thread->object));
}

char *inspect_thread_object_name(const Object *object)
{
    const Object *name = inspect_field(object, "name");
    g_autofree char *text = name ? string_to_utf8(name, MAX_NAME) : g_strdup("");
    if (!name || *text)
        return g_steal_pointer(&text);
    /* A virtual thread has no name unless it is given one. This is how its toString() begins. */
    const Class *class = object_class(object);
    return g_strdup_printf(
        "%s[#%" PRId64 "]",
        g_str_has_suffix(class->name, "VirtualThread") ? "VirtualThread" : "Thread",
        value_get(object_at(object, class_instance_field(class, "tid")->offset), 'J').j);
}

JavaThreadState inspect_thread_state(const Thread *thread)
{
    switch (thread->state) {
    case THREAD_RUNNABLE:
    case THREAD_OUTSIDE:
        return JAVA_THREAD_RUNNABLE;
    case THREAD_BLOCKED:
        return JAVA_THREAD_BLOCKED;
    case THREAD_TERMINATED:
        return JAVA_THREAD_TERMINATED;
    default:
        return thread->deadline == NO_DEADLINE ? JAVA_THREAD_WAITING : JAVA_THREAD_TIMED_WAITING;
    }
}

void inspect_put_thread(ThreadIdentity *record, const Thread *thread)
{
    record->id = thread->id;
    record->name = reply_keep(inspect_thread_name(thread));
    record->state = inspect_thread_state(thread);
    record->daemon = thread->is_daemon;
    record->system = thread->is_system;
    record->current = thread == machine.thread;
    record->held = thread->will_be_held;
}

const Frame *innermost_own_frame(const Thread *thread)
{
    FOR_EACH_FRAME(frame, thread)
        if (frame->method->owner->is_user)
            return frame;
    return NULL;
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

const char *inspect_local_type(const Frame *frame, uint32_t slot, char kind)
{
    Symbol name, type;
    if (!is_declared(frame->method, frame_pc(frame), slot, &name, &type))
        parameter_at(frame->method, slot, &type);
    /* The code decides what a slot holds: debug information may lie. */
    return type && kind_on_stack(type[0]) == kind ? type : NULL;
}

static LocalRecord local_record(const Frame *frame, uint32_t slot, char kind)
{
    const char *type = inspect_local_type(frame, slot, kind);
    LocalRecord local = {0};
    local.slot = slot;
    local.name = reply_keep(inspect_local_name(frame->method, frame_pc(frame), slot));
    local.type = reply_keep(type ? descriptor_to_source(type) : g_strdup(type_of_kind(kind)));
    local.value = inspect_value(frame->slots[slot], type ? type[0] : kind);
    /* An object that escape analysis has removed is nothing but its fields, in this frame. */
    if (kind == 'L' && object_is_local(frame->slots[slot].ref))
        SET_FIELD(&local, fields, inspect_fields(frame->slots[slot].ref, true));
    return local;
}

static bool holds_value(char kind)
{
    return kind != SLOT_UNUSABLE && kind != SLOT_SECOND_HALF;
}

static void put_slots(FrameRecord *record, const Thread *thread, const Frame *frame)
{
    FrameKinds kinds = frame_kinds(thread, frame);
    SET_FIELD(record, max_locals, kinds.local_count);
    SET_FIELD(record, max_stack, frame->method->info->max_stack);
    record->has_locals = record->has_temporaries = true;
    record->has_operands = record->has_operand_types = true;
    for (uint32_t slot = 0; slot < kinds.local_count; slot++) {
        if (!holds_value(kinds.locals[slot]))
            continue;
        LocalRecord local = local_record(frame, slot, kinds.locals[slot]);
        if (inspect_is_temporary(frame->method, frame_pc(frame), slot))
            REPLY_ADD(record->temporaries, local);
        else
            REPLY_ADD(record->locals, local);
    }
    for (uint32_t i = 0; i < kinds.operand_count; i++) {
        if (!holds_value(kinds.operands[i]))
            continue;
        REPLY_ADD(record->operands, inspect_value(frame_operands(frame)[i], kinds.operands[i]));
        REPLY_ADD(record->operand_types, type_of_kind(kinds.operands[i]));
    }
}

void inspect_put_frame(FrameRecord *record, const Thread *thread, const Frame *frame,
                       bool with_slots)
{
    bool is_native = !frame->method->info->code;
    record->running = inspect_method(frame->method);
    record->pc = is_native ? -1 : (int64_t)frame_pc(frame);
    record->line = is_native ? -1 : method_line(frame->method, frame_pc(frame));
    record->native = is_native;
    record->compiled = frame_is_compiled(frame);
    if (with_slots)
        put_slots(record, thread, frame);
}

void inspect_put_frames(StackRecord *record, const Thread *thread, int64_t first,
                        int64_t max_frames, bool library)
{
    int64_t depth = 0, open = 0, folded = 0;
    FOR_EACH_FRAME(frame, thread) {
        if (depth++ < first || open >= max_frames || folded >= MAX_FOLDED_FRAMES)
            continue;
        bool with_slots = library || frame->method->owner->is_user;
        *(with_slots ? &open : &folded) += 1;
        FrameRecord item = {0};
        inspect_put_frame(&item, thread, frame, with_slots);
        REPLY_ADD(record->frames, item);
    }
    record->depth = depth;
    record->frames_omitted = depth - open - folded;
}

StackRecord inspect_frames(const FramesParams *params)
{
    const Thread *thread = thread_by_id(params->has_thread ? params->thread : machine.thread->id);
    StackRecord reply = {0};
    if (thread)
        inspect_put_frames(&reply, thread, params->first, params->max_frames, true);
    return reply;
}
