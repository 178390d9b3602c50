#include "engine/inspect/accesses.h"

#include "engine/heap/heap.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/topics.h"
#include "engine/inspect/values.h"
#include "engine/protocol/moment.h"
#include "engine/thread/scheduler.h"

#define NEVER INT64_MAX

enum {
    MOST_ACCESSES = 64
};

typedef struct {
    int64_t step;
    uint32_t thread; /* 0 in a note that was never written */
    uint32_t depth, method_id, pc;
    ObjectAccess access; /* its object is 0 if there is none */
} Note;

static Note notes[ACCESS_HORIZON]; /* by step */

static struct {
    Coverage coverage;
    int64_t since;        /* the step from which that thread's frames have all been recorded */
    int64_t others_since; /* and those of the other threads */
    uint32_t thread;
} recording = {.coverage = {0, INT64_MAX}};

Indexing instruction_indexing(const ClassFile *file, const Instruction *instruction)
{
    uint8_t opcode = instruction->opcode;
    if (opcode >= OP_IALOAD && opcode <= OP_SALOAD)
        return INDEXING_READ;
    if (opcode >= OP_IASTORE && opcode <= OP_SASTORE)
        return INDEXING_WRITE;
    if (opcode != OP_INVOKEVIRTUAL && opcode != OP_INVOKEINTERFACE)
        return INDEXING_NONE;
    Symbol name = constant_member_name(file, instruction->index);
    Symbol descriptor = constant_member_descriptor(file, instruction->index);
    if ((name == SYMBOL("get") && descriptor == SYMBOL("(I)Ljava/lang/Object;")) ||
        (name == SYMBOL("charAt") && descriptor == SYMBOL("(I)C")))
        return INDEXING_READ;
    if ((name == SYMBOL("set") &&
         descriptor == SYMBOL("(ILjava/lang/Object;)Ljava/lang/Object;")) ||
        (name == SYMBOL("setCharAt") && descriptor == SYMBOL("(IC)V")))
        return INDEXING_WRITE;
    return INDEXING_NONE;
}

bool object_is_indexable(const Object *object)
{
    const Class *class = object_class(object);
    return class->element_kind || inspect_supertype(class, "java/util/List") ||
           inspect_supertype(class, "java/lang/CharSequence");
}

static int64_t depth_of(const Thread *thread, const Frame *frame)
{
    return thread->stack_end - frame;
}

/* A step over a call records nothing of the frames that the call pushes. */
static int64_t recorded_since(const Thread *thread)
{
    const Coverage *coverage = &recording.coverage;
    if (!thread || depth_of(thread, thread->frame) > coverage->max_depth)
        return NEVER;
    return thread->id == recording.thread ? recording.since : recording.others_since;
}

void accesses_set_coverage(Coverage coverage)
{
    if (coverage.thread == recording.coverage.thread &&
        coverage.max_depth == recording.coverage.max_depth)
        return;
    int64_t now = (int64_t)machine.steps;
    const Thread *thread = coverage.thread ? thread_by_id(coverage.thread) : machine.thread;
    int64_t since = recorded_since(thread), others_since = MAX(recording.others_since, since);
    recording.coverage = coverage;
    recording.thread = thread ? thread->id : 0;
    recording.since = coverage.max_depth > 0 ? MIN(since, now) : NEVER;
    recording.others_since = coverage.max_depth == INT64_MAX ? MIN(others_since, now) : NEVER;
}

static ObjectAccess access_by(const ClassFile *file, const Instruction *instruction,
                              const Slot *inputs)
{
    bool is_field = instruction->opcode == OP_GETFIELD || instruction->opcode == OP_PUTFIELD;
    Indexing indexing = instruction_indexing(file, instruction);
    const Object *object = is_field || indexing != INDEXING_NONE ? inputs[0].ref : NULL;
    if (object && is_field)
        return (ObjectAccess){.object = object_id(object),
                              .field = constant_member_name(file, instruction->index),
                              .is_write = instruction->opcode == OP_PUTFIELD};
    if (!object || !object_is_indexable(object) || inputs[1].i < 0 ||
        (object_class(object)->element_kind && inputs[1].i >= object->length))
        return (ObjectAccess){0};
    return (ObjectAccess){
        .object = object_id(object), .index = inputs[1].i, .is_write = indexing == INDEXING_WRITE};
}

void accesses_record(const Instruction *instruction, const Slot *inputs)
{
    const Thread *thread = machine.thread;
    const Method *method = thread->frame->method;
    if (method->owner->is_user)
        notes[machine.steps % ACCESS_HORIZON] = (Note){
            .step = (int64_t)machine.steps,
            .thread = thread->id,
            .depth = depth_of(thread, thread->frame),
            .method_id = method->id,
            .pc = instruction->pc,
            .access = access_by(method->owner->file, instruction, inputs),
        };
}

static void add_once(ObjectAccessList *list, ObjectAccess access)
{
    FOR_EACH_ITEM(known, *list)
        if (known->object == access.object && known->field == access.field &&
            known->index == access.index && known->is_write == access.is_write)
            return;
    if (access.object && list->count < MOST_ACCESSES)
        REPLY_ADD(*list, access);
}

/* Reads the notes backwards to the start of the line, passing over the calls that it made. A frame
 * that has yet to run anything gives its caller's line. False if notes are missing. */
static bool read_line(ObjectAccessList *list)
{
    const Thread *thread = machine.thread;
    const Frame *frame = thread ? innermost_own_frame(thread) : NULL;
    if (!frame)
        return true;
    int64_t now = stop_context.moment.step, horizon = MAX(0, now - ACCESS_HORIZON);
    int64_t since = recorded_since(thread), depth = depth_of(thread, frame);
    const Note *last = NULL;
    for (int64_t step = now - 1; step >= MAX(horizon, since); step--) {
        const Note *note = &notes[step % ACCESS_HORIZON];
        const Method *method = method_table[note->method_id];
        if (note->step != step || note->thread != thread->id || note->depth > depth || !method)
            continue;
        /* The library may call one method after another at the same depth. */
        if (opcode_info[method->info->code[note->pc]].family == FAMILY_RETURN)
            return true;
        if (last && (note->depth != last->depth || note->method_id != last->method_id ||
                     method_line(method, note->pc) != method_line(method, last->pc)))
            return true;
        last = note;
        depth = note->depth;
        if (list)
            add_once(list, note->access);
        if (note->pc == 0 || inspect_starts_line(method, note->pc))
            return true;
    }
    return since <= horizon;
}

bool accesses_are_known(void)
{
    return read_line(NULL);
}

ObjectAccessList inspect_accesses(void)
{
    ObjectAccessList newest_first = {0}, in_order = {0};
    if (read_line(&newest_first))
        for (gsize i = newest_first.count; i-- > 0;)
            REPLY_ADD(in_order, newest_first.items[i]);
    return in_order;
}
