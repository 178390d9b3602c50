#include "engine/natives/releases.h"

#include "engine/model/roots.h"
#include "engine/model/upcalls_library.h"
#include "engine/natives/backtrace.h"
#include "engine/natives/callers.h"
#include "engine/natives/java_thread.h"
#include "engine/natives/members.h"
#include "engine/natives/method_handles.h"
#include "engine/natives/nesting.h"
#include "engine/natives/values.h"
#include "engine/record_replay/memory.h"

#define LAUNCHER_HELPER "sun/launcher/LauncherHelper"

enum {
    NORMAL_PRIORITY = 5,
    MAIN_WITHOUT_ARGUMENTS = 1,
    MAIN_NOT_STATIC = 2,
    MEMBER_IS_HIDDEN = 0x400000,
};

int release_supporting(int release)
{
    return release <= 17 ? 17 : release <= 21 ? 21 : release <= 25 ? 25 : 0;
}

void release_check(void)
{
    if (release_supporting(machine.release) != machine.release)
        machine_fail("%s is JDK %d, which is not supported: use JDK 17, 21 or 25",
                     machine.java_home, machine.release);
}

bool release_start_reflection(void)
{
    return machine.release < 21 ||
           class_initialize(class_library("java/lang/invoke/MethodHandleNatives"), "vm");
}

Object *release_thread_fields(Object *thread)
{
    return machine.release < 21 ? thread : REF(thread, "holder");
}

void release_prepare_own_parent(Object *thread)
{
    if (machine.release < 21)
        FIELD(int32_t, thread, "priority") = NORMAL_PRIORITY;
}

bool release_join_group(Object *thread, Object *group)
{
    if (machine.release < 21)
        call_virtual(group, "add", "(Ljava/lang/Thread;)V", thread);
    return !exception_pending();
}

bool release_is_virtual(const Object *thread)
{
    return object_class(thread)->name == SYMBOL("java/lang/ThreadBuilders$BoundVirtualThread");
}

MainKind release_main_kind(void)
{
    const Class *helper = class_library(LAUNCHER_HELPER);
    if (machine.release >= 25)
        return (MainKind){*(bool *)static_address(helper, "isStaticMain"),
                          !*(bool *)static_address(helper, "noArgMain")};
    int32_t type = machine.release >= 21 ? *(int32_t *)static_address(helper, "mainType") : 0;
    return (MainKind){!(type & MAIN_NOT_STATIC), !(type & MAIN_WITHOUT_ARGUMENTS)};
}

/* From 25 the library reads these as fields, where it used to call natives. */
void mirror_complete(Class *class)
{
    if (machine.release < 25)
        return;
    FIELD(uint16_t, class->mirror, "modifiers") = class_modifiers(class);
    FIELD(bool, class->mirror, "primitive") = class->primitive_kind != 0;
    SET_REF(class->mirror, "protectionDomain", REF(class->mirror, "vm_protection_domain"));
}

bool release_walker_counts_frames(void)
{
    return machine.release >= 25;
}

static bool is_full_frame_info(const Object *info)
{
    return class_is_subtype(object_class(info), LIBRARY_CLASS("java/lang/StackFrameInfo"));
}

bool release_fill_frame_info(Object *info, const Method *method, uint32_t pc)
{
    if (is_full_frame_info(info))
        FIELD(int32_t, info, "bci") = (int32_t)pc;
    if (machine.release < 25) {
        member_name_set_method(REF(info, "memberName"), method);
        return true;
    }

    FIELD(int32_t, info, "flags") |=
        member_name_method_flags(method) | (method_is_hidden(method) ? MEMBER_IS_HIDDEN : 0);
    KEEP(info);
    Object *target = method->owner->mirror;
    if (is_full_frame_info(info)) {
        target = TRY_NULL(instance_new(LIBRARY_CLASS("java/lang/invoke/ResolvedMethodName")));
        FIELD(uint32_t, target, "vm_method") = method->id;
        SET_REF(target, "vmholder", method->owner->mirror);
    }
    SET_REF(info, "classOrMemberName", target);
    return true;
}

static Method *frame_info_method(const Object *info)
{
    if (machine.release < 25)
        return member_name_method(REF(info, "memberName"));
    return method_table[FIELD(uint32_t, REF(info, "classOrMemberName"), "vm_method")];
}

static Slot init_element_from_frame_info(Slot *args)
{
    uint32_t pc = FIELD(int32_t, args[1].ref, "bci");
    return int_slot(stack_trace_element_fill(args[0].ref, frame_info_method(args[1].ref), pc));
}

static Slot expand_frame_info(Slot *args)
{
    const Method *method = frame_info_method(args[0].ref);
    SET_REF(args[0].ref, "name", TRY(string_literal(method->name)));
    if (!REF(args[0].ref, "type"))
        SET_REF(args[0].ref, "type", TRY(string_literal(method->descriptor)));
    return NO_VALUE;
}

/* From 21 the library numbers threads itself, with a counter outside the heap. */
static Slot next_thread_id_address(Slot *args)
{
    int64_t first = machine.release < 25 ? 2 : 4; /* just above the main thread's */
    uint64_t address = memory_reallocate(0, sizeof first);
    memory_write(address, &first, sizeof first);
    return long_slot((int64_t)address);
}

/* The bindings in force are an argument of the innermost runWith: of Thread's, the first after
 * `this`, and likewise of ScopedValue.Carrier's. */
static Slot find_scoped_value_bindings(Slot *args)
{
    FOR_EACH_FRAME(frame, machine.thread) {
        Symbol owner = frame->method->owner->name;
        if (frame->method->name == SYMBOL("runWith") &&
            (owner == SYMBOL("java/lang/Thread") ||
             owner == SYMBOL("java/lang/ScopedValue$Carrier")))
            return frame->slots[1];
    }
    return NO_VALUE;
}

static Slot get_scoped_value_cache(Slot *args)
{
    return ref_slot(REF(machine.thread->object, "vm_scoped_values"));
}

static Slot set_scoped_value_cache(Slot *args)
{
    SET_REF(machine.thread->object, "vm_scoped_values", args[0].ref);
    return NO_VALUE;
}

static Slot refuse_to_switch_threads(Slot *args)
{
    return native_refuse("continuations");
}

const Native release_natives[] = {
    {"java/lang/StackTraceElement", NULL},
    {"initStackTraceElement(LL)V", init_element_from_frame_info},

    {"java/lang/StackFrameInfo", NULL},
    {"expandStackFrameInfo()V", expand_frame_info},

    {"java/lang/Thread", NULL},
    {"ensureMaterializedForStackWalk(L)V", native_nothing},
    {"findScopedValueBindings()L", find_scoped_value_bindings},
    {"getNextThreadIdOffset()J", next_thread_id_address},
    {"scopedValueCache()L", get_scoped_value_cache},
    {"setCurrentThread(L)V", refuse_to_switch_threads},
    {"setScopedValueCache(L)V", set_scoped_value_cache},
    {0},
};
