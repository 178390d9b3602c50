/* A class's statics, the layout of its instances, its methods and its method table. */
#include "engine/classfile/descriptor.h"
#include "engine/classfile/disassembly.h"
#include "engine/heap/heap.h"
#include "engine/inspect/classes/classes.h"

static StaticRow static_row(const Field *field)
{
    return (StaticRow){
        .name = reply_keep(symbol_text(field->name)),
        .type = reply_keep(descriptor_to_source(field->descriptor)),
        .constant = field->info && field->info->constant_value,
        .value = field->owner->state >= CLASS_PREPARED
                     ? inspect_value_at(field->address, field->kind)
                     : (Value){0},
    };
}

void put_static_rows(ClassesReply *reply, const RowWindow *window, Class *class)
{
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    for (uint32_t i = 0; i < class->field_count; i++)
        if (class->fields[i].access & ACC_STATIC)
            g_ptr_array_add(fields, &class->fields[i]);
    reply->details = REPLY_COPY(rows_in_window(window, fields->len, -1));
    FOR_EACH_ROW(i, reply->details)
        REPLY_ADD(reply->statics, static_row(fields->pdata[i]));
}

/* A range of bytes in an instance. */
typedef struct {
    uint32_t offset, size;
    LayoutPart part;
    const Field *field;
} ByteRange;

static int compare_ranges(const void *a, const void *b)
{
    return (int)((const ByteRange *)a)->offset - (int)((const ByteRange *)b)->offset;
}

static LayoutRow layout_row(const ByteRange *range)
{
    LayoutRow row = {.offset = range->offset, .size = range->size, .part = range->part};
    if (range->field) {
        row.name = reply_keep(symbol_text(range->field->name));
        row.type = reply_keep(descriptor_to_source(range->field->descriptor));
        row.owner = reply_keep(inspect_class_name(range->field->owner));
    }
    return row;
}

void put_layout_rows(ClassesReply *reply, const RowWindow *window, Class *class)
{
    const ByteRange header[] = {{0, sizeof(uint64_t), PART_MARK, NULL},
                                {offsetof(Object, class_id), sizeof(uint32_t), PART_CLASS, NULL}};
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(ByteRange));
    if (!class_is_interface(class))
        g_array_append_vals(ranges, header, G_N_ELEMENTS(header));
    for (const Class *each = class; each; each = each->super)
        for (const Field *field = each->fields; field < each->fields + each->field_count; field++)
            if (!(field->access & ACC_STATIC))
                g_array_append_vals(
                    ranges,
                    &(ByteRange){field->offset, stored_size(field->kind), PART_FIELD, field}, 1);
    g_array_sort(ranges, compare_ranges);

    for (guint i = ranges->len, next = class->instance_size; i-- > 0;) {
        ByteRange range = g_array_index(ranges, ByteRange, i);
        uint32_t end = range.offset + range.size;
        if (end < next)
            g_array_insert_vals(ranges, i + 1, &(ByteRange){end, next - end, PART_PADDING, NULL},
                                1);
        next = range.offset;
    }
    reply->details = REPLY_COPY(rows_in_window(window, ranges->len, -1));
    FOR_EACH_ROW(i, reply->details)
        REPLY_ADD(reply->layout, layout_row(&g_array_index(ranges, ByteRange, i)));
}

static MethodRow method_row(const Method *method)
{
    MethodRow row = {.declared = inspect_method(method)};
    row.access = reply_keep(access_text(method->access, ACCESS_OF_METHOD));
    row.result = reply_keep(descriptor_to_source(descriptor_result(method->descriptor)));
    if (method->info->code) {
        row.code_length = method->info->code_length;
        row.max_stack = method->info->max_stack;
        row.max_locals = method->info->max_locals;
    }
    return row;
}

void put_method_rows(ClassesReply *reply, const RowWindow *window, Class *class)
{
    const Frame *frame = own_frame();
    bool is_running = frame && frame->method->owner == class;
    gint64 current = is_running ? frame->method - class->methods : -1;
    reply->details = REPLY_COPY(rows_in_window(window, class->method_count, current));
    FOR_EACH_ROW(i, reply->details)
        REPLY_ADD(reply->methods, method_row(&class->methods[i]));
}

typedef struct {
    Class *receiver;
    Symbol name, descriptor;
} Dispatch;

/* Without a `callee`, the arguments are still among the operands. */
static Dispatch dispatch_in(const Frame *frame, const Frame *callee)
{
    const Method *method = frame->method;
    if (!method->info->code)
        return (Dispatch){0};
    Instruction call = instruction_decode(method->info->code, frame_pc(frame));
    if (call.opcode != OP_INVOKEVIRTUAL && call.opcode != OP_INVOKEINTERFACE)
        return (Dispatch){0};
    const ClassFile *file = method->owner->file;
    Dispatch dispatch = {NULL, constant_member_name(file, call.index),
                         constant_member_descriptor(file, call.index)};
    uint32_t operands = frame_kinds(machine.thread, frame).operand_count;
    uint32_t arguments = flow_stack_effect(file, &call).pops;
    Object *receiver = NULL;
    if (callee && callee->method->name == dispatch.name)
        receiver = callee->slots[0].ref;
    else if (!callee && !frame->op && operands >= arguments)
        receiver = frame_operands(frame)[operands - arguments].ref;
    dispatch.receiver = receiver ? object_class(heap_current(receiver)) : NULL;
    return dispatch;
}

static Dispatch dispatch_now(void)
{
    const Thread *thread = machine.thread;
    const Frame *frame = frame_at_or_below(thread, thread->frame);
    if (!frame)
        return (Dispatch){0};
    const Frame *caller = frame_below(thread, frame);
    bool has_just_begun = frame_pc(frame) == 0 && caller < thread->stack_end && caller->method &&
                          !(frame->method->access & ACC_STATIC) &&
                          frame_kinds(thread, frame).locals[0] == 'L';
    return has_just_begun ? dispatch_in(caller, frame) : dispatch_in(frame, NULL);
}

Class *dispatch_receiver(void)
{
    return dispatch_now().receiver;
}

static VtableRow vtable_row(const Class *class, guint index)
{
    const Method *method = class->vtable[index];
    VtableRow row = {.target = inspect_method(method)};
    row.abstract = method->access & ACC_ABSTRACT;
    row.inherited = method->owner != class;
    if (!row.inherited && class->super && index < class->super->vtable_length)
        row.overrides = reply_keep(inspect_class_name(class->super->vtable[index]->owner));
    return row;
}

void put_vtable_rows(ClassesReply *reply, const RowWindow *window, Class *class)
{
    Dispatch dispatch = dispatch_now();
    guint length = class_is_interface(class) ? 0 : class->vtable_length;
    gint64 picked = -1;
    for (guint i = 0; dispatch.receiver == class && i < length; i++)
        if (class->vtable[i]->name == dispatch.name &&
            class->vtable[i]->descriptor == dispatch.descriptor)
            picked = i;
    reply->details = REPLY_COPY(rows_in_window(window, length, picked));
    FOR_EACH_ROW(i, reply->details)
        REPLY_ADD(reply->vtable, vtable_row(class, i));
}
