#include "engine/loader/calls.h"

#include "engine/loader/internal.h"
#include "engine/loader/linking.h"
#include "engine/loader/members.h"

enum {
    MAX_SLOTS = 16
};

/* Arguments that are roots while they wait for the call. */
typedef struct {
    Slot slots[MAX_SLOTS];
    Kept kept[MAX_SLOTS];
    Kept *outer;
} Arguments;

static void arguments_release(Arguments *arguments)
{
    machine.thread->kept = arguments->outer;
}

static void keep_reference(Arguments *arguments, int slot, Object *object)
{
    arguments->slots[slot].ref = object;
    arguments->kept[slot] = (Kept){&arguments->slots[slot].ref, machine.thread->kept};
    machine.thread->kept = &arguments->kept[slot];
}

/* Slot 0 is for the receiver. */
static void arguments_read(Arguments *arguments, Object *receiver, const char *descriptor,
                           va_list list)
{
    g_assert(descriptor_parameter_slots(descriptor) < MAX_SLOTS);
    arguments->outer = machine.thread->kept;
    keep_reference(arguments, 0, receiver);
    int slot = 1;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        if (kind_is_reference(*type))
            keep_reference(arguments, slot, va_arg(list, Object *));
        else
            arguments->slots[slot] = *type == 'J'   ? long_slot(va_arg(list, int64_t))
                                     : *type == 'D' ? double_slot(va_arg(list, double))
                                     : *type == 'F' ? float_slot((float)va_arg(list, double))
                                                    : int_slot(va_arg(list, int));
        slot += kind_slots(*type);
    }
}

#define READ_ARGUMENTS(receiver)                                     \
    __attribute__((cleanup(arguments_release))) Arguments arguments; \
    va_list list;                                                    \
    va_start(list, descriptor);                                      \
    arguments_read(&arguments, receiver, descriptor, list);          \
    va_end(list)

static Method *known_method(const Class *class, const char *name, const char *descriptor)
{
    Method *method = class_lookup_method(class, symbol_of(name), symbol_of(descriptor));
    if (!method)
        machine_fail("this JDK is not supported: %s has no method %s%s", class->name, name,
                     descriptor);
    return method;
}

Slot call_static(const char *class_name, const char *name, const char *descriptor, ...)
{
    READ_ARGUMENTS(NULL);
    Method *method = known_method(class_library(class_name), name, descriptor);
    return class_initialize(method->owner, "vm") ? java_call(method, arguments.slots + 1)
                                                 : NO_VALUE;
}

Slot call_virtual(Object *receiver, const char *name, const char *descriptor, ...)
{
    READ_ARGUMENTS(receiver);
    /* The method is named in the JDK's class: a subclass may hide it with a private one. */
    Class *class = object_class(receiver);
    const Class *library = class;
    while ((library->is_user || library->loader->kind == LOADER_APP) &&
           class_lookup_method(library->super, symbol_of(name), symbol_of(descriptor)))
        library = library->super;
    Method *method = class_select_method(class, known_method(library, name, descriptor));
    return method ? java_call(method, arguments.slots) : NO_VALUE;
}

Object *call_new(const char *class_name, const char *descriptor, ...)
{
    READ_ARGUMENTS(NULL);
    Class *class = class_library(class_name);
    if (!class_initialize(class, "vm") || !(arguments.slots[0].ref = object_new(class)))
        return NULL;
    java_call(known_method(class, "<init>", descriptor), arguments.slots);
    return exception_pending() ? NULL : arguments.slots[0].ref;
}

void call_constructor(Object *object, const char *descriptor, ...)
{
    READ_ARGUMENTS(object);
    java_call(known_method(object_class(object), "<init>", descriptor), arguments.slots);
}

static const struct {
    char kind;
    const char *class_name;
} boxes[] = {
    {'I', "java/lang/Integer"},   {'J', "java/lang/Long"},  {'Z', "java/lang/Boolean"},
    {'D', "java/lang/Double"},    {'F', "java/lang/Float"}, {'B', "java/lang/Byte"},
    {'C', "java/lang/Character"}, {'S', "java/lang/Short"},
};

char box_kind(const Class *class)
{
    for (size_t i = 0; i < G_N_ELEMENTS(boxes); i++)
        if (strcmp(class->name, boxes[i].class_name) == 0)
            return boxes[i].kind;
    return 0;
}

Object *box_new(char kind, Slot value)
{
    size_t i = 0;
    while (boxes[i].kind != kind)
        i++;
    Class *class = class_library(boxes[i].class_name);
    Object *box = class_initialize(class, "vm") ? object_new(class) : NULL;
    if (box)
        value_store_primitive(object_at(box, field_offset(class, "value")), kind, value);
    return box;
}

Slot box_value(const Object *box)
{
    const Field *field = class_instance_field(object_class(box), "value");
    return value_load(object_at(box, field->offset), field->kind);
}
