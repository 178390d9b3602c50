/* Natives that machine code runs without making a frame. Once their guards have passed, these
 * neither throw, allocate nor raise an event that is wanted, so nobody could have seen the frame.
 */
#include "engine/heap/arrays.h"
#include "engine/jit/parser/parser.h"
#include "engine/model/loader.h"
#include "engine/model/upcalls_calls.h"
#include "engine/thread/object_header.h"

typedef enum {
    AS_HELPER, /* call its C function, which only reads */
    AS_UNSAFE, /* the same if its object is not null, but it may write */
    AS_GET_CLASS,
    AS_HASH,
    AS_ARRAY_COPY,
    AS_SEARCH, /* as a helper, if (array, _, start, end) is a range */
    AS_SCAN,   /* likewise for (array, start, count) */
    AS_SQUARE_ROOT,
    AS_ROUNDING,
    AS_BITS,
    AS_INSTANCE_OF, /* if its class is known, otherwise as a helper */
    AS_NEW,         /* if its class is known, otherwise by a call */
    AS_CALLER,      /* if the caller is among the inlined methods, otherwise by a call */
} Treatment;

typedef struct {
    const char *class_name;
    const char *pattern; /* for the method's name and descriptor */
    Treatment treatment;
    union {
        Rounding rounding;
        NativeFunction compare_and_set; /* to call in its place */
    };
} Row;

/* Does a copy that cannot fail, or nothing. Says which. */
G_GNUC_NO_INLINE static Slot try_any_array_copy(Slot *args)
{
    ArrayCopy copy = array_copy_of(args);
    bool succeeds = array_copy_is_valid(copy) && array_copy_accepted(copy) == copy.count;
    if (succeeds)
        array_copy_first(copy, copy.count);
    return int_slot(succeeds);
}

/* The same, with the commonest case done on the spot: the bytes of a string. */
static Slot try_array_copy(Slot *args)
{
    ArrayCopy copy = array_copy_of(args);
    if (!copy.from || !copy.to || copy.from->class_id != copy.to->class_id ||
        object_class(copy.from)->element_kind != 'B' ||
        !array_holds(copy.from, copy.start, copy.count) ||
        !array_holds(copy.to, copy.place, copy.count))
        return try_any_array_copy(args);
    memmove(ELEMENTS(uint8_t, copy.to) + copy.place, ELEMENTS(uint8_t, copy.from) + copy.start,
            copy.count);
    return int_slot(true);
}

static Slot try_hash(Slot *args)
{
    return int_slot(args[0].ref ? object_try_hash(args[0].ref, machine_code_step()) : 0);
}

static bool comparisons_are_wanted(void)
{
    return event_is_wanted(EVENT_ATOMIC_SET) || event_is_wanted(EVENT_ATOMIC_FAIL);
}

/* The native's own method id takes the place of `this`, which it does not read. */
static Slot try_compare_and_set(Slot *args)
{
    if (comparisons_are_wanted())
        return int_slot(-1);
    Slot is_set = method_table[args[0].i]->native(args);
    event_count_first_of(machine_code_step());
    return is_set;
}

/* The same, with the commonest case done on the spot. A static's offset lies beyond any object. */
#define QUICK_COMPARE_AND_SET(name, type, member, update)                                     \
    static Slot name(Slot *args)                                                              \
    {                                                                                         \
        typeof(type) *cell = object_at(args[1].ref, args[2].bits);                            \
        if (args[2].bits > UINT32_MAX || *cell != args[4].member || comparisons_are_wanted()) \
            return try_compare_and_set(args);                                                 \
        *cell = args[update].member;                                                          \
        event_count_first_of(machine_code_step());                                            \
        return int_slot(true);                                                                \
    }

QUICK_COMPARE_AND_SET(try_compare_and_set_int, int32_t, i, 5)
QUICK_COMPARE_AND_SET(try_compare_and_set_long, int64_t, j, 6)

static Slot try_compare_and_set_reference(Slot *args)
{
    HeapSlot *cell = object_at(args[1].ref, args[2].bits);
    if (args[2].bits > UINT32_MAX || references_are_coloured() ||
        heap_slot_get(cell) != args[4].ref || comparisons_are_wanted())
        return try_compare_and_set(args);
    heap_store(cell, args[5].ref);
    event_count_first_of(machine_code_step());
    return int_slot(true);
}

/* The first row that fits counts. */
static const Row rows[] = {
    {"java/lang/Math", "sqrt(*", .treatment = AS_SQUARE_ROOT},
    {"java/lang/StrictMath", "sqrt(*", .treatment = AS_SQUARE_ROOT},
    {"java/lang/Math", "rint(*", AS_ROUNDING, .rounding = ROUND_TO_EVEN},
    {"java/lang/Math", "floor(*", AS_ROUNDING, .rounding = ROUND_DOWN},
    {"java/lang/Math", "ceil(*", AS_ROUNDING, .rounding = ROUND_UP},
    {"java/lang/Math", "*", .treatment = AS_HELPER},
    {"java/lang/Float", "*Bits*", .treatment = AS_BITS},
    {"java/lang/Double", "*Bits*", .treatment = AS_BITS},
    {"java/lang/Object", "getClass(*", .treatment = AS_GET_CLASS},
    {"java/lang/Object", "hashCode(*", .treatment = AS_HASH},
    {"java/lang/System", "identityHashCode(*", .treatment = AS_HASH},
    {"java/lang/System", "arraycopy(*", .treatment = AS_ARRAY_COPY},
    {"java/lang/Thread", "current*Thread(*", .treatment = AS_HELPER},
    {"java/lang/Class", "isArray(*", .treatment = AS_HELPER},
    {"java/lang/Class", "isInstance(*", .treatment = AS_INSTANCE_OF},
    {"java/lang/Class", "isInterface(*", .treatment = AS_HELPER},
    {"java/lang/Class", "isPrimitive(*", .treatment = AS_HELPER},
    {"java/lang/StringUTF16", "isBigEndian(*", .treatment = AS_HELPER},
    {"java/lang/StringLatin1", "equals(*", .treatment = AS_HELPER},
    {"java/lang/StringLatin1", "hashCode(*", .treatment = AS_HELPER},
    {"java/lang/StringLatin1", "compareTo(*", .treatment = AS_HELPER},
    {"java/lang/StringLatin1", "indexOfChar(*", .treatment = AS_SEARCH},
    {"java/lang/StringCoding", "countPositives(*", .treatment = AS_SCAN},
    {"java/lang/StringCoding", "hasNegatives(*", .treatment = AS_SCAN},
    {"java/lang/ref/Reference", "get(*", .treatment = AS_HELPER},
    {"java/lang/ref/Reference", "refersTo0(*", .treatment = AS_HELPER},
    {"jdk/internal/reflect/Reflection", "getCallerClass(*", .treatment = AS_CALLER},
    {"jdk/internal/misc/Unsafe", "allocateInstance(*", .treatment = AS_NEW},
    {"jdk/internal/misc/Unsafe", "*Fence(*", .treatment = AS_HELPER},
    {"jdk/internal/misc/Unsafe", "get*(Ljava/lang/Object;J)*", .treatment = AS_UNSAFE},
    {"jdk/internal/misc/Unsafe", "put*(Ljava/lang/Object;J*", .treatment = AS_UNSAFE},
    {"jdk/internal/misc/Unsafe", "compareAndSetInt(*", AS_UNSAFE,
     .compare_and_set = try_compare_and_set_int},
    {"jdk/internal/misc/Unsafe", "compareAndSetLong(*", AS_UNSAFE,
     .compare_and_set = try_compare_and_set_long},
    {"jdk/internal/misc/Unsafe", "compareAndSetReference(*", AS_UNSAFE,
     .compare_and_set = try_compare_and_set_reference},
    {"jdk/internal/misc/Unsafe", "compareAndSet*", AS_UNSAFE,
     .compare_and_set = try_compare_and_set},
    {"jdk/internal/misc/Unsafe", "compareAnd*", .treatment = AS_UNSAFE},
};

static const Row *row_for(const Method *method)
{
    if (!method->native || method->binding || method->hooks || method->allocates_for_system ||
        method->owner->loader->kind != LOADER_BOOTSTRAP)
        return NULL;
    g_autofree char *signature = g_strconcat(method->name, method->descriptor, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (g_str_equal(rows[i].class_name, method->owner->name) &&
            g_pattern_match_simple(rows[i].pattern, signature))
            return &rows[i];
    return NULL;
}

/* For a helper that gives -1 if the interpreter must raise its event. */
static void guard_event(BytecodeParser *p, Node *helper)
{
    helper->needs_step = true;
    emit_guard(p, IF_NOT_LESS, helper, integer_new(p->graph, 'I', 0), LEAVE_SLOW_PATH);
}

static Node *emit_helper(BytecodeParser *p, const Method *method, NativeFunction function,
                         char kind, uint32_t base)
{
    StackValue *slots = p->path.slots;
    for (uint32_t slot = base; slot < p->path.top; slot += kind_slots(slots[slot].kind))
        slot_read(p, slot);
    Node *helper = emit(p, IR_HELPER, kind, NULL, NULL);
    for (uint32_t slot = base; slot < p->path.top; slot += kind_slots(slots[slot].kind))
        node_add_input(p->graph, helper, slots[slot].node);
    helper->pointer = (void *)function;
    helper->label = method->name;
    return helper;
}

static void guard_range(BytecodeParser *p, uint32_t base, Treatment treatment)
{
    uint32_t first = base + (treatment == AS_SEARCH ? 2 : 1);
    Node *start = slot_read(p, first), *extent = slot_read(p, first + 1);
    Node *limit = emit(p, IR_LENGTH, 'I', slot_read_non_null(p, base), NULL);
    emit_guard(p, IF_NOT_BELOW, limit, start, LEAVE_SLOW_PATH);
    if (treatment == AS_SCAN)
        limit = emit(p, IR_SUB, 'I', limit, start);
    emit_guard(p, IF_NOT_BELOW, limit, extent, LEAVE_SLOW_PATH);
}

/* What one of Unsafe's methods gets or puts, if one instruction can do that; otherwise 0. */
static char plain_cell_of(const Method *method)
{
    char kind = method->name[0] == 'g'   ? method->result_kind
                : method->name[0] == 'p' ? method->descriptor[strlen("(Ljava/lang/Object;J")]
                                         : 'V';
    bool is_plain = kind == 'L' ? method->name[0] == 'g' && !references_are_coloured()
                                : strchr("BCSIJ", kind) != NULL;
    return is_plain ? kind : 0;
}

static Class *known_class(const BytecodeParser *p, uint32_t slot)
{
    const Object *mirror = p->path.slots[slot].object;
    return mirror && object_class(mirror)->name == SYMBOL("java/lang/Class") ? mirror_class(mirror)
                                                                             : NULL;
}

/* How a method handle makes an object, such as a lambda's. */
static bool parse_allocation(BytecodeParser *p, uint32_t base)
{
    Class *class = known_class(p, base + 1);
    if (!class || !class->file || class->state != CLASS_INITIALIZED || class->has_finalizer ||
        (class->access & ACC_ABSTRACT) || class_is_interface(class) ||
        class->name == SYMBOL("java/lang/Class") || p->frame->method->owner->is_user)
        return false;
    Node *object = emit_check(p, IR_NEW, NULL, NULL);
    object->kind = 'L';
    object->pointer = class;
    object->label = class->name;
    p->path.steps++;
    p->path.top = base;
    push_exact(p, object, class);
    return true;
}

static bool parse_caller_class(BytecodeParser *p)
{
    const Scope *caller = p->frame->scope->caller;
    while (caller && !method_counts_as_caller(caller->method))
        caller = caller->caller;
    if (!caller)
        return false;
    p->path.steps++;
    push_known_object(p, caller->method->owner->mirror, NULL, "class");
    return true;
}

static Node *emit_instance_test(BytecodeParser *p, Method *method, uint32_t base)
{
    Class *class = known_class(p, base);
    if (!class || class->primitive_kind)
        return emit_helper(p, method, method->native, 'I', base);
    Node *test = emit(p, IR_INSTANCE_OF, 'I', slot_read(p, base + 1), NULL);
    test->pointer = class;
    test->label = class->name;
    return test;
}

bool parse_native(BytecodeParser *p, Method *method, uint32_t base)
{
    const Row *row = row_for(method);
    if (!row)
        return false;
    char kind = method->result_kind == 'V' ? 0 : kind_on_stack(method->result_kind);
    Node *result;
    Path *off_heap = NULL;
    switch (row->treatment) {
    case AS_SQUARE_ROOT:
    case AS_BITS:
        result =
            emit(p, row->treatment == AS_BITS ? IR_BITS : IR_SQRT, kind, slot_read(p, base), NULL);
        break;
    case AS_ROUNDING:
        result = emit(p, IR_ROUND, kind, slot_read(p, base), NULL);
        result->number = row->rounding;
        result->label = method->name;
        break;
    case AS_GET_CLASS:
        result = emit(p, IR_MIRROR, 'L', emit(p, IR_CLASS_ID, 'I', slot_read(p, base), NULL), NULL);
        break;
    case AS_SEARCH:
    case AS_SCAN:
        guard_range(p, base, row->treatment);
        result = emit_helper(p, method, method->native, kind, base);
        break;
    case AS_NEW:
        return parse_allocation(p, base);
    case AS_CALLER:
        return parse_caller_class(p);
    case AS_INSTANCE_OF:
        result = emit_instance_test(p, method, base);
        break;
    case AS_HASH:
        result = emit_helper(p, method, try_hash, 'I', base);
        guard_event(p, result);
        break;
    case AS_ARRAY_COPY:
        result = emit_helper(p, method, try_array_copy, 'I', base);
        result->aliases = ELEMENT_ALIASES;
        emit_guard(p, IF_NOT_EQUAL, result, integer_new(p->graph, 'I', 0), LEAVE_SLOW_PATH);
        break;
    case AS_UNSAFE:
        if (!p->path.slots[base + 1].is_non_null) {
            if (p->job->method->profile->uses_raw_memory &&
                p->frame->method->profile->uses_raw_memory)
                return false;
            g_ptr_array_add(p->job->dependencies->unsafe_callers, p->frame->method);
            off_heap = parse_private_access(p, method, base);
            if (!p->path.block) {
                paths_merge(p, off_heap, NULL);
                return true;
            }
            if (!off_heap)
                emit_guard(p, IF_NOT_EQUAL, slot_read(p, base + 1), integer_new(p->graph, 'L', 0),
                           LEAVE_RAW_MEMORY);
        }
        result = emit_helper(p, method, method->native, kind, base);
        result->aliases = method->name[0] == 'g' ? 0 : UINT32_MAX;
        result->cell = plain_cell_of(method);
        if (row->compare_and_set) {
            result->pointer = (void *)row->compare_and_set;
            result->inputs[0] = integer_new(p->graph, 'I', method->id);
            guard_event(p, result);
        }
        break;
    default:
        result = emit_helper(p, method, method->native, kind, base);
    }
    p->path.steps++;
    p->path.top = base;
    if (kind)
        push(p, result);
    if (off_heap) {
        path_suspend(p, &off_heap);
        paths_merge(p, off_heap, NULL);
    }
    return true;
}
