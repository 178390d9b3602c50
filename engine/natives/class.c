/* java.lang.Class: what a class is. Its members are in members.c, its relatives in nesting.c. */
#include "engine/natives/members.h"
#include "engine/natives/nesting.h"
#include "engine/natives/values.h"

static Class *self(const Slot *args)
{
    return mirror_class(args[0].ref);
}

static Slot get_primitive_class(Slot *args)
{
    Symbol name = string_to_symbol(args[0].ref, false);
    for (const char *kind = "ZBCSIJFDV"; *kind; kind++)
        if (g_str_equal(kind_name(*kind), name))
            return ref_slot(class_primitive(*kind)->mirror);
    return THROW("java/lang/ClassNotFoundException", "%s", name);
}

static Slot init_class_name(Slot *args)
{
    return ref_slot(class_name_string(self(args)));
}

static Slot get_superclass(Slot *args)
{
    const Class *class = self(args);
    return ref_slot(class_is_interface(class) ? NULL : mirror_or_null(class->super));
}

static Slot get_interfaces(Slot *args)
{
    const Class *class = self(args);
    g_autoptr(GPtrArray) interfaces = g_ptr_array_new();
    for (int i = 0; i < class->interface_count; i++)
        g_ptr_array_add(interfaces, class->interfaces[i]);
    return ref_slot(mirror_array(interfaces));
}

static Slot is_array(Slot *args)
{
    return int_slot(self(args)->element_kind != 0);
}

static Slot is_primitive(Slot *args)
{
    return int_slot(self(args)->primitive_kind != 0);
}

static Slot is_interface(Slot *args)
{
    return int_slot(class_is_interface(self(args)));
}

static Slot is_hidden(Slot *args)
{
    return int_slot(self(args)->is_hidden);
}

static Slot is_record(Slot *args)
{
    return int_slot(class_is_record(self(args)));
}

static Slot is_instance(Slot *args)
{
    return int_slot(args[1].ref && class_is_subtype(object_class(args[1].ref), self(args)));
}

static Slot is_assignable_from(Slot *args)
{
    if (!args[1].ref)
        return THROW(NULL_POINTER, NULL);
    Class *class = self(args), *other = mirror_class(args[1].ref);
    if (class->primitive_kind || other->primitive_kind)
        return int_slot(class == other);
    return int_slot(class_is_subtype(other, class));
}

static Slot get_modifiers(Slot *args)
{
    return int_slot(class_modifiers(self(args)));
}

static Slot get_access_flags(Slot *args)
{
    const Class *class = self(args);
    return int_slot(class->file ? class->file->access : class_modifiers(class));
}

static Slot get_file_version(Slot *args)
{
    const ClassFile *file = self(args)->file;
    if (!file)
        file = LIBRARY_CLASS("java/lang/Object")->file;
    return int_slot((int32_t)((uint32_t)file->minor << 16 | file->major));
}

static Slot get_generic_signature(Slot *args)
{
    const Class *class = self(args);
    return ref_slot(class->file ? generic_signature(class, class->file->attributes) : NULL);
}

static Slot get_signers(Slot *args)
{
    Object *signers = REF(args[0].ref, "vm_signers");
    return ref_slot(signers ? object_clone(signers) : NULL);
}

static Slot set_signers(Slot *args)
{
    if (self(args)->file)
        SET_REF(args[0].ref, "vm_signers", args[1].ref);
    return NO_VALUE;
}

static Slot has_static_initializer(Slot *args)
{
    /* Serialization expects the class to be initialised by the question. */
    TRY(!self(args)->file || class_initialize(self(args), "reflection"));
    return int_slot(class_declared_method(self(args), SYMBOL("<clinit>"), NULL) != NULL);
}

const Native class_natives[] = {
    {"java/lang/Class", NULL},
    {"getClassAccessFlagsRaw0()I", get_access_flags},
    {"getClassFileVersion0()I", get_file_version},
    {"getGenericSignature0()L", get_generic_signature},
    {"getInterfaces0()L", get_interfaces},
    {"getModifiers()I", get_modifiers},
    {"getPrimitiveClass(L)L", get_primitive_class},
    {"getSigners()L", get_signers},
    {"getSuperclass()L", get_superclass},
    {"initClassName()L", init_class_name},
    {"isArray()Z", is_array},
    {"isAssignableFrom(L)Z", is_assignable_from},
    {"isHidden()Z", is_hidden},
    {"isInstance(L)Z", is_instance},
    {"isInterface()Z", is_interface},
    {"isPrimitive()Z", is_primitive},
    {"isRecord0()Z", is_record},
    {"registerNatives()V", native_nothing},
    {"setSigners(L)V", set_signers},

    {"jdk/internal/reflect/Reflection", NULL},
    {"getClassAccessFlags(L)I", get_access_flags},

    {"java/io/ObjectStreamClass", NULL},
    {"hasStaticInitializer(L)Z", has_static_initializer},
    {"initNative()V", native_nothing},
    {0},
};
