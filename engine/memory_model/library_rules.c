#include "engine/memory_model/library_rules.h"

#include "engine/memory_model/final_fields.h"

enum {
    MAX_LIBRARY_DEPTH = 256, /* frames searched for the program's */
    MAX_FENCE_DEPTH = 4,
};

typedef enum {
    CLASS_UNKNOWN,
    CLASS_OTHER,
    CLASS_PROGRAM,
    CLASS_COLLECTION,
    CLASS_WRAPPER, /* it passes the program's calls on to a collection */
    CLASS_CONCURRENT,
} ClassRole;

/* With their nested classes. */
static const char *const collections[] = {
    "java/lang/AbstractStringBuilder",
    "java/text/DecimalFormat",
    "java/text/DigitList",
    "java/text/SimpleDateFormat",
    "java/util/AbstractList",
    "java/util/ArrayDeque",
    "java/util/ArrayList",
    "java/util/BitSet",
    "java/util/Calendar",
    "java/util/EnumMap",
    "java/util/GregorianCalendar",
    "java/util/HashMap",
    "java/util/IdentityHashMap",
    "java/util/JumboEnumSet",
    "java/util/LinkedHashMap",
    "java/util/LinkedList",
    "java/util/PriorityQueue",
    "java/util/RegularEnumSet",
    "java/util/StringJoiner",
    "java/util/TreeMap",
    "java/util/WeakHashMap",
    NULL,
};

static const char *const wrappers[] = {
    "java/lang/Iterable",    "java/lang/StringBuilder", "java/text/DateFormat",
    "java/text/Format",      "java/text/NumberFormat",  "java/util/AbstractCollection",
    "java/util/AbstractMap", "java/util/AbstractQueue", "java/util/AbstractSequentialList",
    "java/util/AbstractSet", "java/util/Collection",    "java/util/Collections",
    "java/util/HashSet",     "java/util/LinkedHashSet", "java/util/List",
    "java/util/Map",         "java/util/TreeSet",       NULL,
};

/* A map makes its views on first use, which is harmless even if two readers do it at once. */
static const char *const cached_views[] = {
    "keySet", "values", "entrySet", "navigableKeySet", "descendingMap", NULL,
};

static ClassRole find_role(const Class *class)
{
    if (class->is_user || (class->is_hidden && class->nest_host && class->nest_host->is_user))
        return CLASS_PROGRAM;
    if (g_str_has_prefix(class->name, "java/util/concurrent/"))
        return CLASS_CONCURRENT;
    if (g_str_has_suffix(class->name, "SubMap") || strstr(class->name, "SubMap$"))
        return CLASS_WRAPPER; /* it caches its size too */
    if (class->name == SYMBOL("java/util/AbstractMap$SimpleEntry"))
        return CLASS_COLLECTION;
    g_autofree char *outer = g_strndup(class->name, strcspn(class->name, "$"));
    return g_strv_contains(collections, outer) ? CLASS_COLLECTION
           : g_strv_contains(wrappers, outer)  ? CLASS_WRAPPER
                                               : CLASS_OTHER;
}

static inline ClassRole class_role(const Class *class)
{
    static uint8_t roles[MAX_CLASSES];
    if (G_UNLIKELY(roles[class->id] == CLASS_UNKNOWN))
        roles[class->id] = find_role(class);
    return roles[class->id];
}

AccessRole field_role(const Method *method, const Field *field)
{
    /* Thread.isAlive() reads this field, which not every JDK declares volatile. */
    bool tells_liveness =
        field->name == SYMBOL("eetop") && field->owner->name == SYMBOL("java/lang/Thread");
    if ((field->access & ACC_VOLATILE) || tells_liveness)
        return ROLE_VOLATILE;
    if (field->access & ACC_FINAL)
        return field_leads_to_frozen(field) ? ROLE_FINAL : ROLE_NONE;
    if (field->owner->is_user)
        return ROLE_PROGRAM;
    if (class_role(method->owner) == CLASS_CONCURRENT)
        return ROLE_CONCURRENT;
    bool is_state = !(field->access & ACC_STATIC) && !g_strv_contains(cached_views, field->name);
    if (is_state && class_role(field->owner) == CLASS_COLLECTION)
        return ROLE_COLLECTION;
    return field->kind == 'L' ? ROLE_LIBRARY : ROLE_NONE;
}

AccessRole element_role(const Method *method)
{
    if (method->owner->is_user)
        return ROLE_PROGRAM;
    ClassRole role = class_role(method->owner);
    return role == CLASS_CONCURRENT   ? ROLE_CONCURRENT
           : role == CLASS_COLLECTION ? ROLE_COLLECTION
                                      : ROLE_LIBRARY;
}

const Frame *program_frame(void)
{
    int depth = 0;
    FOR_EACH_FRAME(frame, machine.thread) {
        if (class_role(frame->method->owner) == CLASS_PROGRAM)
            return frame;
        if (++depth == MAX_LIBRARY_DEPTH)
            break;
    }
    return NULL;
}

const Frame *collection_caller(void)
{
    const Thread *thread = machine.thread;
    /* A boundary, as below a class initialiser, ends the search. */
    for (const Frame *frame = thread->frame; frame < thread->stack_end && frame->method;
         frame = frame_below(thread, frame)) {
        ClassRole role = class_role(frame->method->owner);
        if (role == CLASS_PROGRAM)
            return frame;
        if (role != CLASS_COLLECTION && role != CLASS_WRAPPER)
            break;
    }
    return NULL;
}

bool lock_is_bookkeeping(const Object *lock)
{
    if (object_class(lock)->name != SYMBOL("java/lang/ThreadGroup"))
        return false;
    const Frame *frame = frame_at_or_below(machine.thread, machine.thread->frame);
    Symbol name = frame && !frame->method->owner->is_user ? frame->method->name : NULL;
    return name == SYMBOL("add") || name == SYMBOL("addUnstarted") ||
           name == SYMBOL("threadTerminated") || name == SYMBOL("remove");
}

bool fence_is_programs(void)
{
    int depth = 0;
    FOR_EACH_FRAME(frame, machine.thread) {
        if (frame->method->owner->is_user)
            return true;
        if (!g_str_has_suffix(frame->method->name, "Fence") || ++depth > MAX_FENCE_DEPTH)
            break;
    }
    return false;
}
