/* The view of a constant pool through which the library reads annotations. */
#include "engine/natives/members.h"
#include "engine/natives/values.h"

static Slot get_constant_pool(Slot *args)
{
    if (!mirror_class(args[0].ref)->file)
        return NO_VALUE;
    Object *pool = TRY(instance_new(LIBRARY_CLASS("jdk/internal/reflect/ConstantPool")));
    SET_REF(pool, "constantPoolOop", args[0].ref);
    return ref_slot(pool);
}

/* The arguments are the pool, its class's mirror, and an index. */
static const Constant *checked_constant(const Slot *args, ConstantTag tag)
{
    const ClassFile *file = mirror_class(args[1].ref)->file;
    int32_t index = args[2].i;
    if (index <= 0 || index >= file->constant_count)
        throw_new(ILLEGAL_ARGUMENT, "Constant pool index out of bounds");
    else if (file->constants[index].tag != tag)
        throw_new(ILLEGAL_ARGUMENT, "Wrong type at constant pool index");
    return exception_pending() ? NULL : &file->constants[index];
}

static Slot number_at(const Slot *args, ConstantTag tag)
{
    return (Slot){.bits = TRY(checked_constant(args, tag))->bits};
}

static Slot get_int(Slot *args)
{
    return number_at(args, CONSTANT_INTEGER);
}

static Slot get_long(Slot *args)
{
    return number_at(args, CONSTANT_LONG);
}

static Slot get_float(Slot *args)
{
    return number_at(args, CONSTANT_FLOAT);
}

static Slot get_double(Slot *args)
{
    return number_at(args, CONSTANT_DOUBLE);
}

static Slot get_utf8(Slot *args)
{
    return ref_slot(string_new(TRY(checked_constant(args, CONSTANT_UTF8))->text));
}

static Slot get_size(Slot *args)
{
    return int_slot(mirror_class(args[1].ref)->file->constant_count);
}

static Slot refuse(Slot *args)
{
    return native_refuse("reading members through jdk.internal.reflect.ConstantPool");
}

const Native constant_pool_natives[] = {
    {"java/lang/Class", NULL},
    {"getConstantPool()L", get_constant_pool},

    {"jdk/internal/reflect/ConstantPool", NULL},
    {"getDoubleAt0(LI)D", get_double},
    {"getFloatAt0(LI)F", get_float},
    {"getIntAt0(LI)I", get_int},
    {"getLongAt0(LI)J", get_long},
    {"getSize0(L)I", get_size},
    {"getUTF8At0(LI)L", get_utf8},
    {"*", refuse},
    {0},
};
