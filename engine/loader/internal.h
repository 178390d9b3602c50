/* What the files of this folder share. */
#pragma once

#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/loader/loading.h"
#include "engine/model/event.h"
#include "engine/model/text.h"
#include "engine/model/upcalls.h"

#define LINKAGE_ERROR "java/lang/LinkageError"
#define ILLEGAL_ACCESS_ERROR "java/lang/IllegalAccessError"
#define INCOMPATIBLE_CLASS_CHANGE_ERROR "java/lang/IncompatibleClassChangeError"
#define NO_CLASS_DEF_FOUND_ERROR "java/lang/NoClassDefFoundError"

static inline bool pending_is(const Class *class)
{
    return exception_pending() && class_is_subtype(object_class(machine.thread->exception), class);
}

/* image.c: the JDK's lib/modules. */
void image_open(void);
/* NULL if the image's bootstrap modules lack it. Free both results. */
uint8_t *image_read_class(Symbol name, size_t *length, char **source);

/* loading.c */
/* Notes that `loader` answers to this class's name, and keeps the class alive with it. */
bool loader_record(Loader *loader, Class *class);
/* The same for a class that has no name to answer to. */
bool loader_keep(Loader *loader, const Class *class);

/* layout.c */
void class_lay_out_fields(Class *class);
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
/* Throws again what an earlier attempt at this key threw, if there was one. */
bool failure_repeat(const Class *class, uint64_t key);
/* Remembers the pending exception for this key, if it is a LinkageError. Returns NULL. */
void *failure_note(Class *class, uint64_t key);

/* dynamic.c */
Object *method_handle_constant(Class *from, uint16_t index);
Object *dynamic_constant(Class *from, uint16_t index);

/* modules.c */
void module_init(Module *module, Loader *loader);
void loader_free_modules(Loader *loader);
