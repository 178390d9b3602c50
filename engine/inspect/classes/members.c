/* A class's statics, the layout of its instances, its methods and its method table. */
#include "engine/classfile/descriptor.h"
#include "engine/classfile/disassembly.h"
#include "engine/heap/heap.h"
#include "engine/inspect/classes/classes.h"

static void put_field(Record *row, const Field *field)
{
    record_take_string(row, "name", symbol_text(field->name));
    record_take_string(row, "type", descriptor_to_source(field->descriptor));
}

static void write_static(Record *row, guint index, void *fields)
{
    const Field *field = g_ptr_array_index((GPtrArray *)fields, index);
    put_field(row, field);
    record_put_bool(row, "constant", field->info && field->info->constant_value);
    if (field->owner->state >= CLASS_PREPARED)
        record_put(row, "value", inspect_value_at(field->address, field->kind));
}

GVariant *statics_rows(GVariant *window, Class *class)
{
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    for (uint32_t i = 0; i < class->field_count; i++)
        if (class->fields[i].access & ACC_STATIC)
            g_ptr_array_add(fields, &class->fields[i]);
    return rows_record(window, fields->len, -1, write_static, fields);
}

/* A run of bytes in an instance. */
typedef struct {
    uint32_t offset, size;
    const char *part; /* "mark", "class", "field" or "padding" */
    const Field *field;
} ByteRange;

static int compare_ranges(const void *a, const void *b)
{
    return (int)((const ByteRange *)a)->offset - (int)((const ByteRange *)b)->offset;
}

static void write_range(Record *row, guint index, void *ranges)
{
    const ByteRange *range = &g_array_index((GArray *)ranges, ByteRange, index);
    record_put_int(row, "offset", range->offset);
    record_put_int(row, "size", range->size);
    record_put_string(row, "part", range->part);
    if (range->field) {
        put_field(row, range->field);
        record_take_string(row, "owner", inspect_class_name(range->field->owner));
    }
}

GVariant *layout_rows(GVariant *window, Class *class)
{
    const ByteRange header[] = {{0, sizeof(uint64_t), "mark", NULL},
                                {offsetof(Object, class_id), sizeof(uint32_t), "class", NULL}};
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(ByteRange));
    if (!class_is_interface(class))
        g_array_append_vals(ranges, header, G_N_ELEMENTS(header));
    for (const Class *each = class; each; each = each->super)
        for (const Field *field = each->fields; field < each->fields + each->field_count; field++)
            if (!(field->access & ACC_STATIC))
                g_array_append_vals(
                    ranges, &(ByteRange){field->offset, kind_size(field->kind), "field", field}, 1);
    g_array_sort(ranges, compare_ranges);

    for (guint i = ranges->len, next = class->instance_size; i-- > 0;) {
        ByteRange range = g_array_index(ranges, ByteRange, i);
        uint32_t end = range.offset + range.size;
        if (end < next)
            g_array_insert_vals(ranges, i + 1, &(ByteRange){end, next - end, "padding", NULL}, 1);
        next = range.offset;
    }
    return rows_record(window, ranges->len, -1, write_range, ranges);
}

static void write_method(Record *row, guint index, void *class)
{
    const Method *method = &((Class *)class)->methods[index];
    inspect_put_method(row, method);
    record_take_string(row, "access", access_text(method->access, ACCESS_OF_METHOD));
    record_take_string(row, "result", descriptor_to_source(descriptor_result(method->descriptor)));
    if (method->info->code) {
        record_put_int(row, "code_length", method->info->code_length);
        record_put_int(row, "max_stack", method->info->max_stack);
        record_put_int(row, "max_locals", method->info->max_locals);
    }
}

GVariant *method_rows(GVariant *window, Class *class)
{
    const Frame *frame = own_frame();
    bool is_running = frame && frame->method->owner == class;
    return rows_record(window, class->method_count,
                       is_running ? frame->method - class->methods : -1, write_method, class);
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
    bool has_just_begun = frame_pc(frame) == 0 && frame + 1 < thread->stack_end &&
                          frame[1].method && !(frame->method->access & ACC_STATIC) &&
                          frame_kinds(thread, frame).locals[0] == 'L';
    return has_just_begun ? dispatch_in(frame + 1, frame) : dispatch_in(frame, NULL);
}

Class *dispatch_receiver(void)
{
    return dispatch_now().receiver;
}

static void write_slot(Record *row, guint index, void *data)
{
    const Class *class = data;
    inspect_put_method(row, class->vtable[index]);
    record_put_bool(row, "abstract", class->vtable[index]->access & ACC_ABSTRACT);
    record_put_bool(row, "inherited", class->vtable[index]->owner != class);
    if (class->vtable[index]->owner == class && class->super && index < class->super->vtable_length)
        record_take_string(row, "overrides",
                           inspect_class_name(class->super->vtable[index]->owner));
}

GVariant *vtable_rows(GVariant *window, Class *class)
{
    Dispatch dispatch = dispatch_now();
    guint length = class_is_interface(class) ? 0 : class->vtable_length;
    gint64 picked = -1;
    for (guint i = 0; dispatch.receiver == class && i < length; i++)
        if (class->vtable[i]->name == dispatch.name &&
            class->vtable[i]->descriptor == dispatch.descriptor)
            picked = i;
    return rows_record(window, length, picked, write_slot, class);
}
