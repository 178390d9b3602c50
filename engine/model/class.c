#include "engine/model/class.h"

#include "engine/classfile/descriptor.h"
#include "engine/model/machine.h"

Class *class_table[MAX_CLASSES];
Method *method_table[MAX_METHODS];
uint32_t class_table_length = 1, method_table_length = 1;

void class_table_add(Class *class)
{
    if (class_table_length == MAX_CLASSES)
        machine_fail("the program has defined more than %d classes", MAX_CLASSES);
    class->id = class_table_length++;
    class_table[class->id] = class;
}

void method_table_add(Method *method)
{
    if (method_table_length == MAX_METHODS)
        machine_fail("the program has defined more than %d methods", MAX_METHODS);
    method->id = method_table_length++;
    method_table[method->id] = method;
}

Class *class_after(uint32_t id)
{
    while (++id < class_table_length) {
        /* Classes lie far apart, so a walk of many would wait for memory at each. */
        const char *ahead = (const char *)class_table[MIN(id + 16, class_table_length - 1)];
        for (size_t line = 0; ahead && line <= offsetof(Class, field_count); line += 64)
            __builtin_prefetch(ahead + line);
        /* A class without a mirror is still being made. */
        if (class_table[id] && class_table[id]->mirror)
            return class_table[id];
    }
    return NULL;
}

bool class_has_other_supertype(Class *class, const Class *target)
{
    for (uint32_t i = 0; i < class->other_supertype_count; i++) {
        if (class->other_supertypes[i] == target) {
            class->last_supertype = target;
            return true;
        }
    }
    /* Arrays are covariant, which no finite list could say without making array classes. */
    return class->element_kind == 'L' && target->element_kind == 'L' &&
           class_is_subtype(class->component, target->component);
}

Field *class_declared_field(const Class *class, Symbol name, Symbol descriptor)
{
    for (uint32_t i = 0; i < class->field_count; i++) {
        Field *field = &class->fields[i];
        if (field->name == name && field->info && (!descriptor || field->descriptor == descriptor))
            return field;
    }
    return NULL;
}

Method *class_declared_method(const Class *class, Symbol name, Symbol descriptor)
{
    for (uint32_t i = 0; i < class->method_count; i++) {
        const MethodInfo *info = &class->file->methods[i];
        if (info->name == name && (!descriptor || info->descriptor == descriptor))
            return &class->methods[i];
    }
    return NULL;
}

char *class_dotted_name(const Class *class)
{
    const Class *element = class;
    while (element->component)
        element = element->component;
    char *name = name_with_dots(class->name);
    if (element->is_hidden)
        *strrchr(name, '.') = '/';
    return name;
}

char *method_source_name(const Method *method)
{
    return descriptor_method_to_source(method->owner->name, method->name, method->descriptor);
}

Flow *method_flow(Method *method)
{
    if (!method->flow)
        method->flow = flow_new(method->owner->file, method->info);
    return method->flow;
}

int method_line(const Method *method, uint32_t pc)
{
    return method->info->code ? method_info_line(method->owner->file, method->info, pc) : -1;
}
