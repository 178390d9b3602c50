#include "engine/natives/members.h"

#include "engine/loader/members.h"
#include "engine/model/roots.h"
#include "engine/natives/values.h"

#define METHOD "java/lang/reflect/Method"
#define CONSTRUCTOR "java/lang/reflect/Constructor"
#define REFLECTED_FIELD "java/lang/reflect/Field"
#define ANNOTATIONS SYMBOL("RuntimeVisibleAnnotations")
#define TYPE_ANNOTATIONS SYMBOL("RuntimeVisibleTypeAnnotations")

Span class_attribute(const Class *class, Symbol name)
{
    return class->file ? attribute_find(class->file, class->file->attributes, name) : (Span){0};
}

bool class_is_record(const Class *class)
{
    return class->access & ACC_FINAL && class->super &&
           class->super->name == SYMBOL("java/lang/Record") &&
           class_attribute(class, SYMBOL("Record")).bytes;
}

bool field_is_trusted_final(const Field *field)
{
    return field->access & ACC_FINAL &&
           (field->access & ACC_STATIC || field->owner->is_hidden || class_is_record(field->owner));
}

Object *instance_new(Class *class)
{
    if (!class->file || class->access & (ACC_ABSTRACT | ACC_INTERFACE) ||
        class == LIBRARY_CLASS("java/lang/Class")) {
        g_autofree char *name = class_dotted_name(class);
        throw_new("java/lang/InstantiationException", "%s", name);
        return NULL;
    }
    return class_initialize(class, "reflection") ? object_new(class) : NULL;
}

Object *generic_signature(const Class *class, Span attributes)
{
    Span signature = attribute_find(class->file, attributes, SYMBOL("Signature"));
    return signature.bytes ? string_new(class->file->constants[read_u2(signature.bytes)].text)
                           : NULL;
}

Object *listed_classes(Class *class, Span list, bool leniently)
{
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    for (int i = 0; list.bytes && i < read_u2(list.bytes); i++) {
        Symbol name = class->file->constants[read_u2(list.bytes + 2 + 2 * i)].text;
        Class *listed = class_load(class->loader, name);
        if (listed)
            g_ptr_array_add(classes, listed);
        else if (leniently)
            exception_take();
        else
            return NULL;
    }
    return mirror_array(classes);
}

static Object *attribute_bytes(const Class *class, Span attributes, Symbol name)
{
    return span_array(attribute_find(class->file, attributes, name));
}

static Object *type_mirror(const Class *owner, const char *type)
{
    return mirror_or_null(class_of_descriptor(owner->loader, type));
}

Field *reflected_field(const Object *field)
{
    return &mirror_class(REF(field, "clazz"))->fields[FIELD(int32_t, field, "slot")];
}

static Object *reflect_field(const Field *field)
{
    const Class *owner = field->owner;
    Span attributes = field->info->attributes;
    Object *object = TRY_NULL(instance_new(LIBRARY_CLASS(REFLECTED_FIELD)));
    KEEP(object);
    FIELD(int32_t, object, "slot") = field - owner->fields;
    FIELD(int32_t, object, "modifiers") = field->access & FIELD_MODIFIERS;
    FIELD(bool, object, "trustedFinal") = field_is_trusted_final(field);
    SET_REF(object, "clazz", owner->mirror);
    SET_REF(object, "name", TRY_NULL(string_literal(field->name)));
    SET_REF(object, "type", TRY_NULL(type_mirror(owner, field->descriptor)));
    SET_REF(object, "signature", TRY_NULL(generic_signature(owner, attributes)));
    SET_REF(object, "annotations", TRY_NULL(attribute_bytes(owner, attributes, ANNOTATIONS)));
    return object;
}

/* Method and Constructor each declare these fields, so the offsets differ between the two. */
typedef struct {
    uint32_t class, slot, modifiers, parameter_types, exception_types;
    uint32_t signature, annotations, parameter_annotations;
} ExecutableLayout;

static const ExecutableLayout *layout_of(const Object *executable)
{
    static ExecutableLayout layouts[2];
    const Class *class = object_class(executable);
    ExecutableLayout *layout = &layouts[class == LIBRARY_CLASS(METHOD)];
    if (!layout->class)
        *layout = (ExecutableLayout){
            field_offset(class, "clazz"),          field_offset(class, "slot"),
            field_offset(class, "modifiers"),      field_offset(class, "parameterTypes"),
            field_offset(class, "exceptionTypes"), field_offset(class, "signature"),
            field_offset(class, "annotations"),    field_offset(class, "parameterAnnotations"),
        };
    return layout;
}

Method *reflected_method(const Object *executable)
{
    const ExecutableLayout *layout = layout_of(executable);
    const Class *owner = mirror_class(heap_load(field_slot(executable, layout->class)));
    return &owner->methods[*(int32_t *)object_at(executable, layout->slot)];
}

Object *reflected_parameter_types(const Object *executable)
{
    return heap_load(field_slot(executable, layout_of(executable)->parameter_types));
}

static Object *parameter_types(const Method *method)
{
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type))
        g_ptr_array_add(types, TRY_NULL(class_of_descriptor(method->owner->loader, type)));
    return mirror_array(types);
}

static bool is_constructor(const Method *method)
{
    return method->name == SYMBOL("<init>");
}

static void set_at(Object *const *kept_object, uint32_t offset, Object *value)
{
    heap_store(field_slot(*kept_object, offset), value);
}

static Object *reflect_method(const Method *method)
{
    Class *owner = method->owner;
    Span attributes = method->info->attributes;
    Class *class = is_constructor(method) ? LIBRARY_CLASS(CONSTRUCTOR) : LIBRARY_CLASS(METHOD);
    Object *object = TRY_NULL(instance_new(class));
    KEEP(object);

    const ExecutableLayout *layout = layout_of(object);
    *(int32_t *)object_at(object, layout->slot) = method - owner->methods;
    *(int32_t *)object_at(object, layout->modifiers) = method->access & METHOD_MODIFIERS;
    Span exceptions = attribute_find(owner->file, attributes, SYMBOL("Exceptions"));
    Symbol parameter_annotations = SYMBOL("RuntimeVisibleParameterAnnotations");
    set_at(&object, layout->class, owner->mirror);
    set_at(&object, layout->parameter_types, TRY_NULL(parameter_types(method)));
    set_at(&object, layout->exception_types, TRY_NULL(listed_classes(owner, exceptions, false)));
    set_at(&object, layout->signature, TRY_NULL(generic_signature(owner, attributes)));
    set_at(&object, layout->annotations, TRY_NULL(attribute_bytes(owner, attributes, ANNOTATIONS)));
    set_at(&object, layout->parameter_annotations,
           TRY_NULL(attribute_bytes(owner, attributes, parameter_annotations)));
    if (is_constructor(method))
        return object;

    const char *result = descriptor_result(method->descriptor);
    SET_REF(object, "name", TRY_NULL(string_literal(method->name)));
    SET_REF(object, "returnType", TRY_NULL(type_mirror(owner, result)));
    SET_REF(object, "annotationDefault",
            TRY_NULL(attribute_bytes(owner, attributes, SYMBOL("AnnotationDefault"))));
    return object;
}

/* Each of the three takes a Class, and whether only public members are wanted. */
static Slot get_declared_fields(Slot *args)
{
    Class *class = mirror_class(args[0].ref);
    TRY(!class->file || class_link(class));
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (Field *field = class->fields; field < class->fields + class->field_count; field++)
        if (field->info && (!args[1].i || field->access & ACC_PUBLIC))
            g_ptr_array_add(chosen, field);

    ALLOCATE_IN(heap.system); /* the library caches these, and hands out copies */
    Object *fields = TRY(LIBRARY_ARRAY(REFLECTED_FIELD, chosen->len));
    KEEP(fields);
    for (guint i = 0; i < chosen->len; i++)
        SET_ELEMENT(fields, i, TRY(reflect_field(chosen->pdata[i])));
    return ref_slot(fields);
}

static Slot declared_executables(Slot *args, bool constructors)
{
    Class *class = mirror_class(args[0].ref);
    TRY(!class->file || class_link(class));
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (Method *method = class->methods; method < class->methods + class->method_count; method++)
        if (is_constructor(method) == constructors && method->name != SYMBOL("<clinit>") &&
            (!args[1].i || method->access & ACC_PUBLIC))
            g_ptr_array_add(chosen, method);

    ALLOCATE_IN(heap.system);
    Class *element = constructors ? LIBRARY_CLASS(CONSTRUCTOR) : LIBRARY_CLASS(METHOD);
    Object *methods = TRY(array_of(element, (int32_t)chosen->len));
    KEEP(methods);
    for (guint i = 0; i < chosen->len; i++)
        SET_ELEMENT(methods, i, TRY(reflect_method(chosen->pdata[i])));
    return ref_slot(methods);
}

static Slot get_declared_methods(Slot *args)
{
    return declared_executables(args, false);
}

static Slot get_declared_constructors(Slot *args)
{
    return declared_executables(args, true);
}

/* `entry` is a name, a descriptor and a table of attributes. */
static Object *reflect_component(Class *class, const uint8_t *entry, Span attributes)
{
    Symbol name = class->file->constants[read_u2(entry)].text;
    Symbol type = class->file->constants[read_u2(entry + 2)].text;
    g_autofree char *descriptor = g_strconcat("()", type, NULL);
    const Method *accessor = class_lookup_method(class, name, symbol_of(descriptor));

    Object *object = TRY_NULL(instance_new(LIBRARY_CLASS("java/lang/reflect/RecordComponent")));
    KEEP(object);
    SET_REF(object, "clazz", class->mirror);
    SET_REF(object, "name", TRY_NULL(string_literal(name)));
    SET_REF(object, "type", TRY_NULL(type_mirror(class, type)));
    SET_REF(object, "accessor", TRY_NULL(accessor ? reflect_method(accessor) : NULL));
    SET_REF(object, "signature", TRY_NULL(generic_signature(class, attributes)));
    SET_REF(object, "annotations", TRY_NULL(attribute_bytes(class, attributes, ANNOTATIONS)));
    SET_REF(object, "typeAnnotations",
            TRY_NULL(attribute_bytes(class, attributes, TYPE_ANNOTATIONS)));
    return object;
}

static Span table_at(const uint8_t *table)
{
    const uint8_t *end = table + 2;
    for (int left = read_u2(table); left > 0; left--)
        end += 6 + read_u4(end + 2);
    return (Span){table, end - table};
}

static Slot get_record_components(Slot *args)
{
    Class *class = mirror_class(args[0].ref);
    Span record = class_attribute(class, SYMBOL("Record"));
    if (!record.bytes)
        return NO_VALUE;
    Object *components =
        TRY(LIBRARY_ARRAY("java/lang/reflect/RecordComponent", read_u2(record.bytes)));
    KEEP(components);
    const uint8_t *entry = record.bytes + 2;
    for (int32_t i = 0; i < components->length; i++) {
        Span attributes = table_at(entry + 4);
        SET_ELEMENT(components, i, TRY(reflect_component(class, entry, attributes)));
        entry = attributes.bytes + attributes.length;
    }
    return ref_slot(components);
}

static Slot get_parameters(Slot *args)
{
    const Method *method = reflected_method(args[0].ref);
    const ClassFile *file = method->owner->file;
    Span list = attribute_find(file, method->info->attributes, SYMBOL("MethodParameters"));
    if (!list.bytes)
        return NO_VALUE;
    Object *parameters = TRY(LIBRARY_ARRAY("java/lang/reflect/Parameter", list.bytes[0]));
    KEEP(parameters);
    for (int32_t i = 0; i < parameters->length; i++) {
        const uint8_t *entry = list.bytes + 1 + 4 * i;
        uint16_t index = read_u2(entry);
        if (index && constant_tag(file, index) != CONSTANT_UTF8)
            return THROW(ILLEGAL_ARGUMENT, "Wrong type at constant pool index");
        Object *name = TRY(string_or_null(index ? file->constants[index].text : NULL));
        SET_ELEMENT(parameters, i,
                    TRY(call_new("java/lang/reflect/Parameter",
                                 "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V", name,
                                 read_u2(entry + 2), args[0].ref, i)));
    }
    return ref_slot(parameters);
}

static Slot method_type_annotations(Slot *args)
{
    const Method *method = reflected_method(args[0].ref);
    return ref_slot(attribute_bytes(method->owner, method->info->attributes, TYPE_ANNOTATIONS));
}

static Slot field_type_annotations(Slot *args)
{
    const Field *field = reflected_field(args[0].ref);
    return ref_slot(attribute_bytes(field->owner, field->info->attributes, TYPE_ANNOTATIONS));
}

static Slot class_annotations(Slot *args)
{
    return ref_slot(span_array(class_attribute(mirror_class(args[0].ref), ANNOTATIONS)));
}

static Slot class_type_annotations(Slot *args)
{
    return ref_slot(span_array(class_attribute(mirror_class(args[0].ref), TYPE_ANNOTATIONS)));
}

const Native member_natives[] = {
    {"java/lang/Class", NULL},
    {"getDeclaredConstructors0(Z)L", get_declared_constructors},
    {"getDeclaredFields0(Z)L", get_declared_fields},
    {"getDeclaredMethods0(Z)L", get_declared_methods},
    {"getRawAnnotations()L", class_annotations},
    {"getRawTypeAnnotations()L", class_type_annotations},
    {"getRecordComponents0()L", get_record_components},

    {"java/lang/reflect/Executable", NULL},
    {"getParameters0()L", get_parameters},
    {"getTypeAnnotationBytes0()L", method_type_annotations},

    {REFLECTED_FIELD, NULL},
    {"getTypeAnnotationBytes0()L", field_type_annotations},
    {0},
};
