/* Where the library's class loaders meet the machine: finding and defining classes. */
#include "engine/model/roots.h"
#include "engine/natives/values.h"
#include "engine/record_replay/memory.h"

/* The flags of ClassLoader.defineClass0. */
enum {
    DEFINE_NESTMATE = 1,
    DEFINE_HIDDEN = 2,
    DEFINE_STRONG = 4,
};

static Symbol internal_name(const Object *name)
{
    return name ? string_to_symbol(name, true) : NULL;
}

/* As Class.forName spells names: "java.lang.String", "[I", "[[Ljava.lang.String;". */
static bool is_class_name(const char *name)
{
    size_t dimensions = strspn(name, "[");
    const char *element = name + dimensions;
    if (!*element || strchr(name, '/') || dimensions > MAX_ARRAY_DIMENSIONS)
        return false;
    const char *end = element + strcspn(element, ";[");
    if (dimensions == 0)
        return !*end;
    if (*element == 'L')
        return end > element + 1 && *end != '\0' && g_str_equal(end, ";");
    return strchr("ZBCSIJFD", *element) && !element[1];
}

static Slot for_name(Slot *args)
{
    if (!args[0].ref)
        return THROW(NULL_POINTER, NULL);
    g_autofree char *name = string_to_modified_utf8(args[0].ref);
    if (!is_class_name(name))
        return THROW("java/lang/ClassNotFoundException", "%s",
                     strchr(name, '/') ? name : internal_name(args[0].ref));
    Loader *loader = loader_of(args[2].ref);
    Class *class = TRY(class_for_name(loader, internal_name(args[0].ref)));
    if (args[1].i && class->file)
        TRY(class_initialize(class, "reflection"));
    return ref_slot(class->mirror);
}

static Slot find_loaded_class(Slot *args)
{
    Symbol name = internal_name(args[1].ref);
    return ref_slot(name ? mirror_or_null(class_find_loaded(loader_of(args[0].ref), name)) : NULL);
}

static Slot find_bootstrap_class(Slot *args)
{
    Symbol name = internal_name(args[0].ref);
    return ref_slot(name ? mirror_or_null(class_find_bootstrap(name)) : NULL);
}

/* `range` is three arguments: a byte array, an offset and a length. */
static Class *define_from_array(Definition *definition, const Slot *range)
{
    if (!range[0].ref)
        throw_new(NULL_POINTER, NULL);
    else if (range[2].i < 0)
        throw_new(INDEX_OUT_OF_BOUNDS, NULL);
    else if (!array_holds(range[0].ref, range[1].i, range[2].i))
        throw_new(INDEX_OUT_OF_BOUNDS,
                  "Array region %d..%" G_GINT64_FORMAT " out of bounds for length %d", range[1].i,
                  (int64_t)range[1].i + range[2].i, range[0].ref->length);
    if (exception_pending())
        return NULL;
    g_autofree uint8_t *bytes = g_memdup2(array_element(range[0].ref, range[1].i), range[2].i);
    definition->bytes = bytes;
    definition->length = range[2].i;
    return class_define(definition);
}

/* (loader, name, bytes, offset, length, protection domain, source); the bytes are in an array, or
 * in a direct buffer. */
static Slot define_class(Slot *args)
{
    g_autofree char *source = args[6].ref ? string_to_utf8(args[6].ref, INT32_MAX) : NULL;
    Definition definition = {.loader = loader_of(args[0].ref), .source = source};
    definition.name = internal_name(args[1].ref);
    definition.protection_domain = args[5].ref;
    if (!args[2].ref || object_class(args[2].ref)->element_kind)
        return ref_slot(mirror_or_null(define_from_array(&definition, args + 2)));

    g_autofree uint8_t *bytes = g_malloc(args[4].i);
    memory_read(bytes, FIELD(uint64_t, args[2].ref, "address") + args[3].i, args[4].i);
    if (exception_pending())
        return NO_VALUE;
    definition.bytes = bytes;
    definition.length = args[4].i;
    return ref_slot(mirror_or_null(class_define(&definition)));
}

/* (unsafe, name, bytes, offset, length, loader, protection domain) */
static Slot define_unsafely(Slot *args)
{
    Definition definition = {.loader = loader_of(args[5].ref)};
    definition.name = internal_name(args[1].ref);
    definition.protection_domain = args[6].ref;
    return ref_slot(mirror_or_null(define_from_array(&definition, args + 2)));
}

/* (loader, lookup, name, bytes, offset, length, protection domain, initialize, flags, data) */
static Slot define_by_lookup(Slot *args)
{
    Loader *loader = loader_of(args[0].ref);
    int32_t flags = args[8].i;
    Definition definition = {
        .loader = loader,
        .lookup = mirror_class(args[1].ref),
        .name = internal_name(args[2].ref),
        .protection_domain = args[6].ref,
        .class_data = args[9].ref,
        .is_nestmate = flags & DEFINE_NESTMATE,
        .is_hidden = flags & DEFINE_HIDDEN,
        .is_strong = flags & DEFINE_STRONG,
    };
    Class *class = TRY(define_from_array(&definition, args + 3));
    Object *mirror = class->mirror; /* nothing else holds a hidden class yet */
    KEEP(mirror);
    TRY(args[7].i ? class_initialize(class, "reflection") : class_link(class));
    return ref_slot(mirror);
}

const Native class_loader_natives[] = {
    {"java/lang/Class", NULL},
    {"forName0(LZLL)L", for_name},

    {"java/lang/ClassLoader", NULL},
    {"defineClass0(LLLLIILZIL)L", define_by_lookup},
    {"defineClass1(LLLIILL)L", define_class},
    {"defineClass2(LLLIILL)L", define_class},
    {"findBootstrapClass(L)L", find_bootstrap_class},
    {"findLoadedClass0(L)L", find_loaded_class},
    {"registerNatives()V", native_nothing},

    {"jdk/internal/misc/Unsafe", NULL},
    {"defineClass0(LLIILL)L", define_unsafely},
    {0},
};
