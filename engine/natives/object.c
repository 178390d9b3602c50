/* Object, String and the bits of floating-point numbers. */
#include "engine/model/event.h"
#include "engine/model/roots.h"
#include "engine/natives/java_thread.h"
#include "engine/thread/monitor.h"
#include "engine/thread/object_header.h"

static Slot get_class(Slot *args)
{
    return ref_slot(object_class(args[0].ref)->mirror);
}

static Slot identity_hash(Slot *args)
{
    return int_slot(args[0].ref ? object_hash(args[0].ref) : 0);
}

static Slot clone_object(Slot *args)
{
    Class *class = object_class(args[0].ref);
    if (class_is_subtype(class, LIBRARY_CLASS("java/lang/Cloneable")) && !class->reference_kind)
        return ref_slot(object_clone(args[0].ref));
    g_autofree char *name = class_dotted_name(class);
    return THROW("java/lang/CloneNotSupportedException", "%s", name);
}

static Slot wait_on(Slot *args)
{
    int64_t millis = args[1].j;
    if (millis < 0)
        return THROW(ILLEGAL_ARGUMENT, "timeout value is negative");
    TRY(monitor_wait(args[0].ref, millis ? deadline_after(millis, NANOS_PER_MILLI) : NO_DEADLINE));
    return machine.thread->was_notified ? NO_VALUE : throw_if_interrupted(NULL);
}

static Slot notify(Slot *args)
{
    return int_slot(monitor_notify(args[0].ref, false));
}

static Slot notify_all(Slot *args)
{
    return int_slot(monitor_notify(args[0].ref, true));
}

static Slot intern(Slot *args)
{
    Object *pooled = string_intern(args[0].ref);
    KEEP(pooled);
    RAISE(EVENT_STRING_INTERN, .object = pooled, .cause = "intern",
          .facts = {{FACT(added), .number = pooled == args[0].ref}});
    return ref_slot(pooled);
}

static Slot is_big_endian(Slot *args)
{
    return int_slot(G_BYTE_ORDER == G_BIG_ENDIAN);
}

/* A slot does not know its type, so the bits are converted already. */
static Slot same_bits(Slot *args)
{
    return args[0];
}

const Native object_natives[] = {
    {"java/lang/Object", NULL},
    {"clone()L", clone_object},
    {"getClass()L", get_class},
    {"hashCode()I", identity_hash},
    {"notify()V", notify},
    {"notifyAll()V", notify_all},
    {"wait(J)V", wait_on},
    {"wait0(J)V", wait_on},

    {"java/lang/System", NULL},
    {"identityHashCode(L)I", identity_hash},

    {"java/lang/String", NULL},
    {"intern()L", intern},

    {"java/lang/StringUTF16", NULL},
    {"isBigEndian()Z", is_big_endian},

    {"java/lang/Float", NULL},
    {"floatToRawIntBits(F)I", same_bits},
    {"intBitsToFloat(I)F", same_bits},

    {"java/lang/Double", NULL},
    {"doubleToRawLongBits(D)J", same_bits},
    {"longBitsToDouble(J)D", same_bits},
    {0},
};
