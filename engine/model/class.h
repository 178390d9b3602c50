/* The method area: what the machine knows of each loaded class. This is data only; engine/loader
 * fills it in. Classes and methods have ids, given in order of creation and never used again, so
 * that the heap and the log can name them without host addresses. */
#pragma once

#include "engine/classfile/classfile.h"
#include "engine/classfile/flow.h"
#include "engine/model/heap_slot.h"

typedef struct Class Class;
typedef struct Frame Frame;
typedef struct Loader Loader;
typedef struct Method Method;
typedef struct Op Op;
typedef struct Package Package;
typedef struct Thread Thread;

typedef struct {
    Class *owner;
    Symbol name, descriptor;
    const FieldInfo *info; /* NULL for a field that the VM adds, which Java never sees */
    uint16_t access;
    char kind;       /* the descriptor's first letter, but 'L' for arrays too */
    uint32_t offset; /* of an instance field */
    void *address;   /* of a static, once its class is prepared */
} Field;

/* A native method. `args` are its frame's slots, `this` first, which the collector keeps current.
 * A failure leaves an exception pending. */
typedef Slot (*NativeFunction)(Slot *args);

/* Called as a method's frame is entered and left. On leaving, `result` is NULL if an exception is
 * pending. Hooks may raise events; they must not allocate or run Java. */
typedef struct {
    void (*enter)(Frame *frame);
    void (*leave)(Frame *frame, const Slot *result);
} MethodHooks;

/* The methods of MethodHandle that the interpreter carries out itself. */
typedef enum {
    INTRINSIC_NONE,
    INTRINSIC_INVOKE_BASIC,
    INTRINSIC_LINK_TO_STATIC,  /* also linkToSpecial */
    INTRINSIC_LINK_TO_VIRTUAL, /* also linkToInterface */
} Intrinsic;

struct Method {
    /* What a call reads comes first. */
    const Op *entry;
    const void *call_address; /* the same, for a caller that is machine code */
    int32_t entry_steps;      /* bytecodes from the entry to the first unconditional transfer */
    uint32_t frame_slots;     /* locals, lock records, a synchronized method's object, operands */
    uint16_t access;
    bool is_overridden; /* by some class that has been loaded */

    uint32_t id;
    struct Profile *profile; /* the interpreter's, while the JIT is on */
    Class *owner;
    Symbol name, descriptor;
    const MethodInfo *info;
    uint32_t locks_start;    /* the slot after the locals */
    uint32_t operands_start; /* the slot where the operand stack begins */
    uint16_t argument_slots; /* with `this` */
    char result_kind;        /* 'V', a primitive's letter, or 'L' */
    uint8_t intrinsic;
    bool allocates_for_system;  /* it and what it calls allocate in the system space */
    bool has_unpaired_monitors; /* perhaps: see interpreter/frame_monitors.h */
    int32_t vtable_index;       /* -1 unless calls dispatch on it through the method table */
    const MethodHooks *hooks;
    NativeFunction native; /* once bound */
    void *binding;         /* of a native in a library: see jni/binding.c */
    struct Code *code;     /* the interpreter's */
    Flow *flow;            /* made on demand: see method_flow() */
};

typedef enum {
    CLASS_LOADED,
    CLASS_VERIFIED,
    CLASS_PREPARED, /* and so linked: resolution is lazy */
    CLASS_INITIALIZING,
    CLASS_INITIALIZED,
    CLASS_FAILED, /* its initialiser threw */
} ClassState;

typedef enum {
    REFERENCE_NONE,
    REFERENCE_SOFT,
    REFERENCE_WEAK,
    REFERENCE_FINAL,
    REFERENCE_PHANTOM,
} ReferenceKind;

/* What a constant-pool entry has been resolved to. */
typedef struct {
    union {
        void *any; /* NULL until resolved */
        Class *class;
        Field *field;
        Method *method;
        HeapSlot *object; /* a string, method type, method handle or dynamic constant */
    };
} Resolved;

enum {
    DISPLAY_DEPTH = 8
};

struct Class {
    uint32_t id;
    uint32_t instance_size; /* in bytes, with the header */
    Method **vtable;

    /* What the collector reads. */
    uint32_t *reference_offsets; /* inherited ones first; not Reference.referent */
    uint32_t reference_count;
    char element_kind;      /* of an array ('L' for any reference), otherwise 0 */
    uint8_t element_shift;  /* log2 of an element's size */
    uint8_t reference_kind; /* for subclasses of java.lang.ref.Reference */
    bool has_finalizer;
    bool can_unload; /* then a live instance or frame must keep `mirror` alive */
    Object *mirror;  /* its java.lang.Class, in the system space, so it never moves */

    /* Subtype tests, as in HotSpot: the display lists the superclasses by depth, and then comes a
     * list of all the other supertypes. */
    uint32_t depth; /* DISPLAY_DEPTH for a type that is found in the list instead */
    Class *display[DISPLAY_DEPTH];
    Class **other_supertypes;
    uint32_t other_supertype_count;
    const Class *last_supertype;

    Symbol name;     /* "java/lang/String", "[I", "int", "Main$$Lambda$1/0x0000000000000123" */
    ClassFile *file; /* NULL for arrays and primitive types */
    Loader *loader;  /* the defining loader */
    Package *package;
    Class *super;
    Class **interfaces; /* the direct ones */
    Class *component;   /* of an array */
    Class *array;       /* the array of this class, once made */
    Class *nest_host;   /* once known */
    uint16_t access;
    uint16_t interface_count;
    char primitive_kind;           /* 'I', ... 'V' for a primitive type, otherwise 0 */
    bool has_finalizable_subclass; /* or is finalizable; set only just below Object */
    bool has_contended;            /* it or a superclass is padded for @Contended */
    bool is_hidden;
    bool is_user;    /* the program's own, not the JDK's nor made by the JDK at run time */
    bool is_trusted; /* a generated reflection accessor: not verified, no access checks */
    ClassState state;
    Thread *initializer;
    const char *init_cause; /* what first needed it initialised: see class_initialize() */

    Field *fields; /* in the file's order, then those that the VM adds */
    Method *methods;
    uint32_t field_count, method_count, vtable_length;
    Slot *primitive_statics;
    uint32_t kept_count;    /* see class_keep() */
    Resolved *resolved;     /* by constant index */
    GHashTable *selections; /* interface method -> what this class runs for it */
    GHashTable *failures;   /* constant index or call site -> the error that it gave */
    GHashTable *call_sites; /* the linked invokedynamic and method-handle calls */
    char *source;           /* where its bytes came from, or NULL */
    size_t metadata_size;   /* its share of the metaspace */
};

enum {
    MAX_CLASSES = 1 << 22,
    MAX_METHODS = 1 << 25,
};

/* By id, from 1. An unloaded class leaves NULLs. */
extern Class *class_table[MAX_CLASSES];
extern Method *method_table[MAX_METHODS];
extern uint32_t class_table_length, method_table_length;

#define FOR_EACH_CLASS(class) \
    for (Class *class = class_after(0); class; class = class_after(class->id))
Class *class_after(uint32_t id);

static inline Class *object_class(const Object *object)
{
    return class_table[object->class_id];
}

static inline size_t array_size(const Class *array_class, int32_t length)
{
    return (ARRAY_HEADER_SIZE + ((size_t)length << array_class->element_shift) + 7) & ~(size_t)7;
}

static inline size_t object_size(const Object *object)
{
    const Class *class = object_class(object);
    return class->element_kind ? array_size(class, object->length) : class->instance_size;
}

static inline bool class_is_interface(const Class *class)
{
    return class->access & ACC_INTERFACE;
}

bool class_has_other_supertype(Class *class, const Class *target);

/* Whether an instance of `class` is an instance of `target`. */
static inline bool class_is_subtype(Class *class, const Class *target)
{
    if (target->depth < DISPLAY_DEPTH)
        return class->display[target->depth] == target;
    return class == target || class->last_supertype == target ||
           class_has_other_supertype(class, target);
}

/* Gives the next id. */
void class_table_add(Class *class);
void method_table_add(Method *method);

/* Members that the class itself declares, or NULL. A NULL descriptor matches any. */
Field *class_declared_field(const Class *class, Symbol name, Symbol descriptor);
Method *class_declared_method(const Class *class, Symbol name, Symbol descriptor);

/* As Class.getName() gives it, and "int Main.max(int, int)". Free the results. */
char *class_dotted_name(const Class *class);
char *method_source_name(const Method *method);

Flow *method_flow(Method *method);
/* The source line of a bytecode, or -1. */
int method_line(const Method *method, uint32_t pc);
