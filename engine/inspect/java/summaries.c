#include "engine/inspect/java/summaries.h"

#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/inspect/contents.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/operations.h"
#include "engine/inspect/picture/value_texts.h"
#include "engine/loader/calls.h"
#include "engine/model/text.h"

enum {
    MOST_ELEMENTS = 6,
    MOST_ARGUMENT_ELEMENTS = 4,
    MOST_FIELDS = 2,
    MOST_NESTING = 2,
    LONGEST_TEXT = 40, /* characters */
};

static void append_value(GString *text, Slot value, char kind, int nesting);

const char *short_type_name(const char *name)
{
    const char *start = name;
    for (const char *at = name; *at; at++)
        if ((*at == '/' || *at == '$') && at[1] && !g_ascii_isdigit(at[1]))
            start = at + 1;
    return start;
}

static bool is_string(const Class *class)
{
    return class->name == SYMBOL("java/lang/String");
}

static bool read_contents(const Object *object, int limit, Contents *contents)
{
    return contents_read(object, (ContentsRequest){0, limit, .for_picture = true}, contents);
}

static void append_array(GString *text, const Object *array, int nesting)
{
    const Class *class = object_class(array);
    g_string_append_c(text, '[');
    for (int i = 0; i < MIN(array->length, MOST_ELEMENTS); i++) {
        const void *cell =
            object_at(array, ARRAY_HEADER_SIZE + ((size_t)i << class->element_shift));
        g_string_append(text, i ? ", " : "");
        append_value(text, value_get(cell, class->element_kind), class->element_kind, nesting + 1);
    }
    g_string_append(text, array->length > MOST_ELEMENTS ? ", …]" : "]");
}

static bool append_collection(GString *text, const Object *object, int nesting)
{
    Contents contents;
    if (!read_contents(object, MOST_ELEMENTS, &contents))
        return false;
    g_autoptr(GPtrArray) items = contents.items;
    g_string_append(text, contents.is_map ? "{" : "[");
    for (guint i = 0; i < items->len; i++) {
        g_string_append(text, i == 0 ? "" : contents.is_map && i % 2 ? "=" : ", ");
        append_value(text, (Slot){.ref = items->pdata[i]}, 'L', nesting + 1);
    }
    g_string_append(text, contents.length > MOST_ELEMENTS ? ", …" : "");
    g_string_append(text, contents.is_map ? "}" : "]");
    return true;
}

static bool is_scalar(const Object *object, const Field *field)
{
    if (field->access & (ACC_STATIC | ACC_SYNTHETIC))
        return false;
    const Object *target = field->kind == 'L' ? inspect_reference_in(object, field) : NULL;
    return field->kind != 'L' ||
           (target && (is_string(object_class(target)) || box_kind(object_class(target))));
}

/* Those of a superclass come first. Gives how many there are. */
static int append_fields(GString *text, const Object *object, const Class *class)
{
    if (!class || !class->is_user)
        return 0;
    int count = append_fields(text, object, class->super);
    for (uint32_t i = 0; i < class->field_count && count <= MOST_FIELDS; i++) {
        const Field *field = &class->fields[i];
        if (!is_scalar(object, field))
            continue;
        g_string_append(text, count ? ", " : "");
        if (count++ == MOST_FIELDS)
            g_string_append(text, "…");
        else
            append_value(text, value_get(object_at(object, field->offset), field->kind),
                         field->kind, MOST_NESTING);
    }
    return count;
}

static bool append_own_object(GString *text, const Object *object)
{
    const Class *class = object_class(object);
    g_autoptr(GString) fields = g_string_new(NULL);
    if (append_fields(fields, object, class) == 0)
        return false;
    g_string_append_printf(text, "%s(%s)", short_type_name(class->name), fields->str);
    return true;
}

static bool append_library_value(GString *text, const Object *object)
{
    ValueWriter write = value_writer_for(object_class(object));
    g_autoptr(GString) value = g_string_new(NULL);
    if (!write || !write(value, object) || g_utf8_strlen(value->str, -1) > LONGEST_TEXT)
        return false;
    g_string_append(text, value->str);
    return true;
}

/* False if nothing says more than its label does. */
static bool append_object(GString *text, const Object *object, int nesting)
{
    const Class *class = object_class(object);
    if (box_kind(class)) {
        append_value(text, box_value(object), box_kind(class), nesting);
        return true;
    }
    if (is_string(class))
        return false;
    if (inspect_supertype(class, "java/lang/Enum") && inspect_field(object, "name")) {
        g_autofree char *name = string_to_utf8(inspect_field(object, "name"), LONGEST_TEXT);
        g_string_append(text, name);
        return true;
    }
    if (nesting >= MOST_NESTING)
        return false;
    if (class->element_kind) {
        append_array(text, object, nesting);
        return true;
    }
    return append_collection(text, object, nesting) ||
           (class->is_user ? append_own_object : append_library_value)(text, object);
}

static void append_value(GString *text, Slot value, char kind, int nesting)
{
    const Object *object = kind_is_reference(kind) ? heap_current(value.ref) : NULL;
    if (object && append_object(text, object, nesting))
        return;
    g_autofree char *plain =
        object ? inspect_label(object) : value_text(inspect_value(value, kind));
    g_string_append(text, plain);
}

char *value_summary(Slot value, char kind)
{
    GString *text = g_string_new(NULL);
    append_value(text, value, kind, 0);
    return g_string_free(text, FALSE);
}

bool object_is_long(const Object *object)
{
    const Class *class = object_class(object);
    Contents contents = {.length = class->element_kind ? object->length : 0};
    if (!class->element_kind && read_contents(object, 0, &contents))
        g_ptr_array_unref(contents.items);
    return contents.length > MOST_ARGUMENT_ELEMENTS ||
           (class->element_kind && class->component->element_kind);
}

static bool assigns_to(const Method *method, uint32_t slot)
{
    FOR_EACH_OPERATION(operation, method)
        if ((operation_family(operation) == FAMILY_STORE ||
             operation->instruction.opcode == OP_IINC) &&
            operation->instruction.index == slot)
            return true;
    return false;
}

/* As in `left.height()`, where only the receiver tells one call from another. */
static bool recurses_on_another(const Method *method)
{
    const ClassFile *file = method->owner->file;
    FOR_EACH_OPERATION(operation, method) {
        const Instruction *call = &operation->instruction;
        if ((call->opcode == OP_INVOKEVIRTUAL || call->opcode == OP_INVOKEINTERFACE) &&
            constant_member_name(file, call->index) == method->name &&
            constant_member_descriptor(file, call->index) == method->descriptor &&
            !(operation->inputs[0] && operation->inputs[0]->instruction.opcode == OP_ALOAD_0))
            return true;
    }
    return false;
}

static void append_callee(GString *text, const Frame *frame)
{
    const Method *method = frame->method;
    if (method->name == SYMBOL("<init>")) {
        g_string_append_printf(text, "new %s", short_type_name(method->owner->name));
        return;
    }
    if (!(method->access & ACC_STATIC) && recurses_on_another(method) && !assigns_to(method, 0)) {
        append_value(text, frame->slots[0], 'L', 1);
        g_string_append_c(text, '.');
    }
    g_string_append(text, g_str_has_prefix(method->name, "lambda$") ? "λ" : method->name);
}

char *call_summary(const Frame *frame, bool is_new)
{
    const Method *method = frame->method;
    if (method->name == SYMBOL("<clinit>"))
        return g_strconcat(short_type_name(method->owner->name), " static {}", NULL);
    GString *text = g_string_new(NULL);
    append_callee(text, frame);
    g_string_append_c(text, '(');
    uint32_t slot = !(method->access & ACC_STATIC);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        g_autofree char *name = inspect_local_name(method, 0, slot);
        Slot value = frame->slots[slot];
        bool is_known = (is_new || !assigns_to(method, slot)) &&
                        frame_kinds(machine.thread, frame).locals[slot] == kind_on_stack(*type);
        bool is_long = is_known && kind_is_reference(*type) && value.ref &&
                       object_is_long(heap_current(value.ref));
        g_autofree char *argument = is_known && !is_long ? value_summary(value, *type) : NULL;
        g_string_append(text, type == method->descriptor + 1 ? "" : ", ");
        g_string_append(text, argument ?: name);
        slot += kind_slots(*type);
    }
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}
