/* Method.invoke and Constructor.newInstance, once the library has checked access. */
#include "engine/loader/members.h"
#include "engine/model/roots.h"
#include "engine/natives/members.h"
#include "engine/natives/values.h"

static bool unbox(Object *argument, const Class *type, Slot *slot)
{
    if (!type->primitive_kind) {
        *slot = ref_slot(argument);
        return !argument || class_is_subtype(object_class(argument), type);
    }
    char kind = argument ? box_kind(object_class(argument)) : 0;
    if (!kind)
        return false;
    *slot = box_value(argument);
    return value_widen(slot, kind, type->primitive_kind);
}

/* For what the method throws, and for an error in selecting it. */
static Slot wrap_pending_exception(void)
{
    Object *wrapper = call_new("java/lang/reflect/InvocationTargetException",
                               "(Ljava/lang/Throwable;)V", exception_take());
    if (wrapper)
        machine.thread->exception = wrapper;
    return NO_VALUE;
}

static Slot call_reflectively(Method *method, const Object *executable, Object *receiver,
                              const Object *arguments)
{
    const Object *types = reflected_parameter_types(executable);
    if ((arguments ? arguments->length : 0) != types->length)
        return THROW(ILLEGAL_ARGUMENT, "wrong number of arguments");

    Slot slots[MAX_ARGUMENT_SLOTS + 1];
    Slot *next = slots;
    if (receiver)
        *next++ = ref_slot(receiver);
    for (int32_t i = 0; i < types->length; i++) {
        Object *argument = element_load(arguments, i);
        const Class *type = mirror_class(element_load(types, i));
        if (!unbox(argument, type, next))
            return THROW(ILLEGAL_ARGUMENT, argument ? "argument type mismatch" : NULL);
        next += kind_slots(class_kind(type));
    }

    Slot result = java_call(method, slots);
    return exception_pending() ? wrap_pending_exception() : result;
}

static Slot invoke(Slot *args)
{
    Method *method = reflected_method(args[0].ref);
    TRY(class_initialize(method->owner, "reflection"));
    Object *receiver = NULL;
    if (!(method->access & ACC_STATIC)) {
        if (!(receiver = args[1].ref))
            return THROW(NULL_POINTER, NULL);
        if (!class_is_subtype(object_class(receiver), method->owner))
            return THROW(ILLEGAL_ARGUMENT, "object is not an instance of declaring class");
        if (!(method = class_select_method(object_class(receiver), method)))
            return wrap_pending_exception();
    }
    Slot result = TRY(call_reflectively(method, args[0].ref, receiver, args[2].ref));
    return ref_slot(value_to_object(result, method->result_kind));
}

static Slot new_instance(Slot *args)
{
    Method *constructor = reflected_method(args[0].ref);
    Object *object = TRY(instance_new(constructor->owner));
    KEEP(object);
    call_reflectively(constructor, args[0].ref, object, args[1].ref);
    return ref_slot(object);
}

const Native invocation_natives[] = {
    {"jdk/internal/reflect/NativeMethodAccessorImpl", NULL},
    {"invoke0(LLL)L", invoke},
    {"jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor", NULL},
    {"invoke0(LLL)L", invoke},

    {"jdk/internal/reflect/NativeConstructorAccessorImpl", NULL},
    {"newInstance0(LL)L", new_instance},
    {"jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor", NULL},
    {"newInstance0(LL)L", new_instance},
    {0},
};
