/* Loading (JVMS 5.3): from a name to a class. Names have slashes, and may name arrays. Failure is
 * NULL with an exception pending. */
#pragma once

#include "engine/model/loader.h"

/* Opens the JDK's image and loads the few classes without which no object can exist. */
void loading_init(void);

/* The record for a ClassLoader, made on first use. NULL is the bootstrap loader. */
Loader *loader_of(Object *class_loader);

/* What the loader has already defined or been asked for. Never throws. */
Class *class_find_loaded(const Loader *loader, Symbol name);
/* Searches the bootstrap loader's path. A miss is NULL with nothing pending. */
Class *class_find_bootstrap(Symbol name);
/* Asks the loader, as Class.forName does: a miss is ClassNotFoundException. */
Class *class_for_name(Loader *loader, Symbol name);
/* The same on behalf of bytecode: a miss is NoClassDefFoundError. */
Class *class_load(Loader *loader, Symbol name);
Class *class_load_to_verify(const Class *verified, Symbol name);
/* What the user asks for in the window: loadClass, or with `initialize` Class.forName. */
void class_load_on_request(Loader *loader, Symbol name, bool initialize);
/* The class for the first type in a descriptor, primitive types included. */
Class *class_of_descriptor(Loader *loader, const char *type);

Class *class_array_of(Class *component);
/* A new array, or NULL with an exception pending. */
Object *array_of(Class *element, int32_t length);
#define LIBRARY_ARRAY(class_name, length) array_of(LIBRARY_CLASS(class_name), length)
Class *class_primitive(char kind);
Class *class_primitive_if_made(char kind);

/* A class of the JDK that must exist, loaded on first use but not initialised. */
Class *class_library(const char *name);
#define LIBRARY_CLASS(name)                               \
    ({                                                    \
        static Class *class_;                             \
        class_ ? class_ : (class_ = class_library(name)); \
    })

typedef struct {
    Loader *loader;
    Symbol name;          /* that it must have, or NULL */
    const uint8_t *bytes; /* outside the heap, or else parsed before anything can move */
    size_t length;
    bool bytes_are_permanent; /* so the class needs no copy of them */
    const char *source;
    Object *protection_domain;
    /* For Lookup.defineClass and hidden classes. */
    Class *lookup;
    Object *class_data;
    bool is_hidden, is_nestmate, is_strong;
} Definition;

/* A mirror's added fields are "vm_protection_domain" and "vm_signers", in every release. */
Class *class_define(const Definition *definition);
