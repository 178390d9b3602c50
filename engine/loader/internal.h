/* What the files of this folder share. */
#pragma once

#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/loader/loading.h"
#include "engine/model/event.h"
#include "engine/model/text.h"
#include "engine/model/upcalls_calls.h"
#include "engine/model/upcalls_exceptions.h"

#define LINKAGE_ERROR "java/lang/LinkageError"
#define ILLEGAL_ACCESS_ERROR "java/lang/IllegalAccessError"
#define INCOMPATIBLE_CLASS_CHANGE_ERROR "java/lang/IncompatibleClassChangeError"
#define NO_CLASS_DEF_FOUND_ERROR "java/lang/NoClassDefFoundError"

static inline bool pending_is(const Class *class)
{
    return exception_pending() && class_is_subtype(object_class(machine.thread->exception), class);
}

/* Why a class is wanted: a cause of delegation.h, and the class that wants it, if any. */
typedef struct {
    const char *cause;
    Symbol needed_by;
} LoadReason;

#define LOAD_FOR_MACHINE ((LoadReason){"", NULL})

/* delegation.c and its hooks: each delegation_ask() is ended by delegation_answer(), whose class is
 * NULL for a miss. */
void delegation_hook(Class *class);
void delegation_ask(Loader *loader, Symbol name, LoadReason reason);
void delegation_check(bool found);
void delegation_search(const char *cause, Symbol place, bool found);
/* A loader that defines a class without calling findClass has searched in some way of its own. */
void delegation_define(const Loader *loader, Symbol name);
void delegation_answer(const Class *class);

/* bootstrap.c */
Class *bootstrap_find(Symbol name, LoadReason reason);

/* constraints.c: these throw LinkageError. */
bool constraints_allow_class(const Loader *loader, const Class *class);
bool constraints_allow_field(const Class *from, const Field *field);
bool constraints_allow_method(const Class *from, const Method *method);
bool constraints_allow_overrides(Class *class);
void constraints_sweep(void);

/* metaspace.c */
void metaspace_init(void);
/* Finds room for a class, and may collect to do so. Throws OutOfMemoryError. */
bool metaspace_admit(Class *class);
void metaspace_release(const Class *class);

/* class_log.c */
void class_log(const Class *class, bool is_load);

/* What the innermost frame is running, on which some messages depend; OP_NOP if it is native. */
static inline uint8_t running_opcode(void)
{
    const Frame *frame = frame_at_or_below(machine.thread, machine.thread->frame);
    return frame && frame->method->info->code ? frame->method->info->code[frame_pc(frame)] : OP_NOP;
}

static inline bool has_default_method(const Class *interface)
{
    for (uint32_t i = 0; i < interface->method_count; i++)
        if (!(interface->methods[i].access & (ACC_ABSTRACT | ACC_STATIC)))
            return true;
    return false;
}

/* As error messages call it. */
static inline const char *class_sort(const Class *class)
{
    return class_is_interface(class)      ? "interface"
           : class->access & ACC_ABSTRACT ? "abstract class"
                                          : "class";
}

/* loading.c */
/* Enters the monitor of a loader that is not parallel capable, as its own code may count on that.
 * Such a loader is asked for, and defines, one class at a time. */
void loader_lock(const Loader *loader);
void loader_unlock(const Loader *loader);
Class *class_load_for(Loader *loader, Symbol name, LoadReason reason);
/* Records `loader` as an initiating loader of the class (JVMS 5.3), and keeps the class alive with
 * it. */
bool loader_record(Loader *loader, Class *class);
/* Only keeps it alive: for a hidden class, which no loader can find by name. */
bool loader_keep(Loader *loader, const Class *class);

/* field_layout.c */
void field_layout_init(void);
void class_lay_out_fields(Class *class);

/* layout.c */
void class_list_supertypes(Class *class);
bool class_build_vtable(Class *class);

/* creation.c */
/* A class's record, from its file and supertypes, which it takes over. NULL with an exception. */
Class *class_create(ClassFile *file, Loader *loader, Class *super, Class **interfaces);
void method_init(Method *method, Class *owner, const MethodInfo *info);
/* Gives the class its id and its mirror. */
bool class_publish(Class *class);
/* Makes the mirrors of the classes that came before java.lang.Class. */
void mirrors_init(Class *class_class);
void class_free(Class *class);

/* access.c: these throw IllegalAccessError. */
void throw_class_inaccessible(const Class *from, const Class *target);

/* resolution.c */
/* The error of an earlier attempt to resolve this constant or call site, or NULL. */
Object *failure_recorded(const Class *class, uint64_t key);
/* If there is one, throws a new error with its class, message and cause. */
bool failure_repeat(const Class *class, uint64_t key);
/* Remembers the pending exception for this key, if it is a LinkageError. */
void failure_record(Class *class, uint64_t key);

void report_resolved(Class *class, uint16_t index);
/* The class that a field or method constant names. It must be an interface just if the tag says so.
 */
Class *resolve_member_class(Class *from, uint16_t index);
/* Looks the method up, and checks access unless `from` is NULL. */
Method *resolve_method_by_name(Class *from, Class *named, Symbol name, Symbol descriptor);
void throw_no_such_field(const Class *named, Symbol name, Symbol descriptor);

/* dynamic.c */
Object *method_type_new(const Class *from, const char *descriptor);
Object *method_handle_constant(Class *from, uint16_t index);
Object *dynamic_constant(Class *from, uint16_t index);

/* modules.c */
void module_init(Module *module, Loader *loader);
void loader_free_modules(Loader *loader);
