#include "engine/natives/backtrace.h"

#include "engine/model/roots.h"
#include "engine/natives/callers.h"
#include "engine/natives/settings.h"
#include "engine/natives/values.h"

enum {
    /* A deeper trace goes to the system space, since it would swamp a classroom's heap. */
    SHALLOW_TRACE_DEPTH = 32,
    NATIVE_LINE = -2,
};

/* A backtrace is a long[] of places. If they name classes that could unload, it is an Object[]
 * instead, of that long[] and then their mirrors. */
typedef struct {
    uint32_t method_id;
    uint16_t pc;
    bool follows_hidden;
    bool can_unload;
} Place;

G_STATIC_ASSERT(sizeof(Place) == sizeof(int64_t));

/* The innermost frames are those that build the throwable. */
static bool is_building(const Method *method, const Object *throwable)
{
    return (method->name == SYMBOL("fillInStackTrace") || method->name == SYMBOL("<init>")) &&
           class_is_subtype(object_class(throwable), method->owner);
}

static uint32_t collect_places(const Thread *thread, const Object *throwable, Place *places,
                               uint32_t limit)
{
    uint32_t count = 0;
    bool follows_hidden = false;
    FOR_EACH_FRAME(frame, thread) {
        const Method *method = frame->method;
        if (throwable && is_building(method, throwable))
            continue;
        throwable = NULL;
        if (count == limit)
            break;
        bool is_hidden = method_is_hidden(method);
        if (!is_hidden)
            places[count++] =
                (Place){method->id, frame_pc(frame), follows_hidden, method->owner->can_unload};
        follows_hidden = is_hidden;
    }
    return count;
}

static Object *backtrace_new(const Place *places, uint32_t count)
{
    ALLOCATE_IN(*(count > SHALLOW_TRACE_DEPTH ? &heap.system : machine.thread->window));
    Object *numbers = TRY_NULL(primitive_array('J', places, (int32_t)count));
    int32_t mirrors = 0;
    for (uint32_t i = 0; i < count; i++)
        mirrors += places[i].can_unload;
    if (mirrors == 0)
        return numbers;

    KEEP(numbers);
    Object *holder = TRY_NULL(LIBRARY_ARRAY("java/lang/Object", 1 + mirrors));
    SET_ELEMENT(holder, 0, numbers);
    for (uint32_t i = 0; i < count; i++)
        if (places[i].can_unload)
            SET_ELEMENT(holder, mirrors--, method_table[places[i].method_id]->owner->mirror);
    return holder;
}

static Place backtrace_place(const Object *backtrace, int32_t index)
{
    if (object_class(backtrace)->element_kind == 'L')
        backtrace = element_load(backtrace, 0);
    return ELEMENTS(Place, backtrace)[index];
}

Object *backtrace_record(Object *throwable)
{
    KEEP(throwable);
    uint32_t most = settings.trace_depth;
    Place usual[MAX_TRACE_DEPTH];
    g_autofree Place *many = most > MAX_TRACE_DEPTH ? g_new(Place, most) : NULL;
    Place *places = many ?: usual;
    uint32_t count = most ? collect_places(machine.thread, throwable, places, most) : 0;
    SET_REF(throwable, "backtrace", backtrace_new(places, count));
    FIELD(int32_t, throwable, "depth") = exception_take() ? 0 : (int32_t)count;
    return throwable;
}

Method *backtrace_origin(const Object *throwable, uint32_t *pc)
{
    if (!REF(throwable, "backtrace") || FIELD(int32_t, throwable, "depth") == 0)
        return NULL;
    Place place = backtrace_place(REF(throwable, "backtrace"), 0);
    *pc = place.pc;
    return place.follows_hidden ? NULL : method_table[place.method_id];
}

Method *backtrace_own_frame(const Object *throwable, uint32_t *pc)
{
    const Object *backtrace = PEEK_REF(throwable, "backtrace");
    for (int32_t i = 0; backtrace && i < FIELD(int32_t, throwable, "depth"); i++) {
        Place place = backtrace_place(backtrace, i);
        *pc = place.pc;
        if (method_table[place.method_id]->owner->is_user)
            return method_table[place.method_id];
    }
    return NULL;
}

static Object *literal_or_null(const char *text)
{
    return text ? string_literal(text) : NULL;
}

bool stack_trace_element_fill(Object *element, const Method *method, uint32_t pc)
{
    KEEP(element);
    Class *class = method->owner;
    const Module *module = class->package->module;
    SET_REF(element, "declaringClassObject", class->mirror);
    SET_REF(element, "declaringClass", TRY_NULL(class_name_string(class)));
    SET_REF(element, "methodName", TRY_NULL(string_literal(method->name)));
    SET_REF(element, "fileName", TRY_NULL(literal_or_null(class->file->source_file)));
    SET_REF(element, "moduleName", TRY_NULL(literal_or_null(module->name)));
    SET_REF(element, "moduleVersion", TRY_NULL(literal_or_null(module->version)));
    if (loader_object(class->loader))
        SET_REF(element, "classLoaderName", REF(loader_object(class->loader), "name"));
    FIELD(int32_t, element, "lineNumber") =
        method->access & ACC_NATIVE ? NATIVE_LINE : method_line(method, pc);
    return true;
}

static bool fill_elements(Object *elements, Object *backtrace)
{
    KEEP(elements);
    KEEP(backtrace);
    for (int32_t i = 0; i < elements->length; i++) {
        Place place = backtrace_place(backtrace, i);
        TRY_NULL(stack_trace_element_fill(element_load(elements, i), method_table[place.method_id],
                                          place.pc));
    }
    return true;
}

Object *stack_trace_of(const Thread *thread, uint32_t limit)
{
    /* The stack is noted first: the thread may run on, or end, once a class is initialised. */
    limit = MIN(limit, (size_t)(thread->stack_end - thread->frame));
    g_autofree Place *places = g_new(Place, limit + 1);
    uint32_t count = collect_places(thread, NULL, places, limit);
    Object *backtrace = TRY_NULL(backtrace_new(places, count));
    KEEP(backtrace);

    Class *element_class = LIBRARY_CLASS("java/lang/StackTraceElement");
    TRY_NULL(class_initialize(element_class, "vm"));
    Object *elements = TRY_NULL(array_of(element_class, (int32_t)count));
    KEEP(elements);
    for (uint32_t i = 0; i < count; i++)
        SET_ELEMENT(elements, i, TRY_NULL(object_new(element_class)));
    return fill_elements(elements, backtrace) ? elements : NULL;
}

static Slot fill_in_stack_trace(Slot *args)
{
    SET_REF(args[0].ref, "stackTrace", NULL);
    return ref_slot(backtrace_record(args[0].ref));
}

static Slot init_elements_from_throwable(Slot *args)
{
    return int_slot(fill_elements(args[0].ref, REF(args[1].ref, "backtrace")));
}

static Slot init_elements_from_backtrace(Slot *args)
{
    return int_slot(fill_elements(args[0].ref, args[1].ref));
}

const Native backtrace_natives[] = {
    {"java/lang/Throwable", NULL},
    {"fillInStackTrace(I)L", fill_in_stack_trace},

    {"java/lang/StackTraceElement", NULL},
    {"initStackTraceElements(LL)V", init_elements_from_throwable},
    {"initStackTraceElements(LLI)V", init_elements_from_backtrace},
    {0},
};
