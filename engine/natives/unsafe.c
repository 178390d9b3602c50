#include "engine/natives/unsafe.h"

#include "engine/heap/private_memory.h"
#include "engine/interpreter/profile.h"
#include "engine/memory_model/accesses.h"
#include "engine/memory_model/synchronization.h"
#include "engine/model/observer.h"
#include "engine/model/roots.h"
#include "engine/natives/concurrent.h"
#include "engine/natives/java_thread.h"
#include "engine/natives/members.h"
#include "engine/natives/values.h"
#include "engine/record_replay/inputs.h"
#include "engine/record_replay/memory.h"
#include "engine/thread/object_header.h"
#include "engine/thread/scheduler.h"

#define SCOPED_ACCESS "jdk/internal/misc/ScopedMemoryAccess"

/* A static's offset is this bit, beyond any array, and 8 times the field's number. The library
 * reaches a byte or short through the int around it, so the low bits count as they would. */
#define STATIC_FIELD (INT64_C(1) << 40)

int64_t unsafe_field_offset(const Field *field)
{
    if (field->access & ACC_STATIC)
        return STATIC_FIELD | (field - field->owner->fields) * 8;
    return field->offset;
}

/* A place takes three slots: the object, then the offset. */
static inline void *heap_address(const Slot *place)
{
    int64_t offset = place[1].j;
    if (G_LIKELY(!(offset & STATIC_FIELD)))
        return object_at(place[0].ref, offset);
    const Field *field = &mirror_class(place[0].ref)->fields[(offset & ~STATIC_FIELD) / 8];
    return (uint8_t *)field->address + offset % 8;
}

static int64_t raw_address(const Slot *place)
{
    if (memory_is_private(place[1].bits))
        profile_note_private_memory();
    else
        profile_note_raw_memory();
    return place[1].j;
}

/* For an access that machine code does not make by itself, even in private memory. */
static void note_unusual_access(const Slot *place)
{
    if (!place[0].ref)
        profile_note_raw_memory();
}

/* Tools such as JOL read the header. */
static G_GNUC_NO_INLINE void read_mark_word(void *to, const Slot *place, size_t size)
{
    uint64_t word = visible_mark_word(place[0].ref);
    memcpy(to, (const char *)&word + place[1].j, MIN(size, sizeof word - place[1].j));
}

static inline void read_place(void *to, const Slot *place, size_t size)
{
    if (!place[0].ref) {
        memory_read(to, raw_address(place), size);
        return;
    }
    memmove(to, heap_address(place), size);
    if (G_UNLIKELY(place[1].bits < sizeof(MarkWord)))
        read_mark_word(to, place, size);
}

void unsafe_read(void *to, Object *object, int64_t offset, size_t size)
{
    read_place(to, (Slot[]){ref_slot(object), long_slot(offset)}, size);
}

void *unsafe_address(Object *object, int64_t offset)
{
    return heap_address((Slot[]){ref_slot(object), long_slot(offset)});
}

static void note_write(const Slot *place, size_t size)
{
    if (place[0].ref)
        observer_note_write(place[0].ref, heap_address(place), size);
}

static inline void write_place(const Slot *place, const void *from, size_t size)
{
    if (place[0].ref) {
        memcpy(heap_address(place), from, size);
        return;
    }
    /* A library may find an address that is stored outside the heap, as in an iovec. */
    uint64_t word = 0;
    if (size == sizeof word && private_arena_contains(*(uint64_t *)memcpy(&word, from, size))) {
        note_unusual_access(place);
        private_memory_expose(word);
    }
    memory_write(raw_address(place), from, size);
}

/* These tell the memory model of an access that has been made. The native's name says whether it
 * was volatile. */

static bool is_in_volatile_access(void)
{
    Symbol name = machine.thread->frame->method->name;
    return name[0] == 'c' || g_str_has_suffix(name, "Volatile");
}

static inline void report_read(const Slot *place, size_t size)
{
    if (G_UNLIKELY(memory_model.is_observed) && place[0].ref)
        access_unsafe_read(place[0].ref, heap_address(place), size, is_in_volatile_access());
}

static inline void report_write(const Slot *place, size_t size, Slot value)
{
    if (G_UNLIKELY(memory_model.is_observed) && place[0].ref)
        access_unsafe_write(place[0].ref, heap_address(place), size, is_in_volatile_access(),
                            value);
}

/* In all of these, args[0] is the Unsafe, a place follows, and then come the values. */
#define ACCESSORS(name, type, to_slot, member)         \
    static Slot get_##name(Slot *args)                 \
    {                                                  \
        type value = 0;                                \
        read_place(&value, args + 1, sizeof value);    \
        report_read(args + 1, sizeof value);           \
        return to_slot(value);                         \
    }                                                  \
    static Slot put_##name(Slot *args)                 \
    {                                                  \
        type value = (type)args[4].member;             \
        write_place(args + 1, &value, sizeof value);   \
        report_write(args + 1, sizeof value, args[4]); \
        return NO_VALUE;                               \
    }

/* A float or double travels as its bits. */
ACCESSORS(byte, int8_t, int_slot, i) // NOLINT(bugprone-signed-char-misuse): Java's bytes are signed
ACCESSORS(char, uint16_t, int_slot, i)
ACCESSORS(short, int16_t, int_slot, i)
ACCESSORS(int, int32_t, int_slot, i)
ACCESSORS(long, int64_t, long_slot, j)

static Slot put_boolean(Slot *args)
{
    note_unusual_access(args + 1);
    return put_byte(args);
}

static Slot get_boolean(Slot *args)
{
    note_unusual_access(args + 1);
    return int_slot(get_byte(args).i != 0);
}

static Slot get_reference(Slot *args)
{
    if (!args[1].ref)
        return THROW(NULL_POINTER, NULL);
    report_read(args + 1, 1);
    return ref_slot(heap_load(heap_address(args + 1)));
}

static Slot put_reference(Slot *args)
{
    if (!args[1].ref)
        return THROW(NULL_POINTER, NULL);
    heap_store(heap_address(args + 1), args[4].ref);
    report_write(args + 1, 1, args[4]);
    return NO_VALUE;
}

/* No other thread runs during a native, so these are atomic as they stand. */
static Slot exchange_int(Slot *args)
{
    note_unusual_access(args + 1);
    Slot old = get_int(args);
    if (old.i == args[4].i && !exception_pending()) {
        write_place(args + 1, &args[5].i, sizeof(int32_t));
        report_write(args + 1, sizeof(int32_t), args[5]);
    }
    return old;
}

static Slot exchange_long(Slot *args)
{
    note_unusual_access(args + 1);
    Slot old = get_long(args);
    if (old.j == args[4].j && !exception_pending()) {
        write_place(args + 1, &args[6].j, sizeof(int64_t));
        report_write(args + 1, sizeof(int64_t), args[6]);
    }
    return old;
}

static Slot exchange_reference(Slot *args)
{
    Slot old = TRY(get_reference(args));
    if (old.ref == args[4].ref) {
        heap_store(heap_address(args + 1), args[5].ref);
        report_write(args + 1, 1, args[5]);
    }
    return old;
}

static inline Slot report_comparison(Slot *args, char kind, Slot found, bool is_set)
{
    EventKind event = is_set ? EVENT_ATOMIC_SET : EVENT_ATOMIC_FAIL;
    Object *holder = args[1].ref;
    if (holder && G_UNLIKELY(!is_set))
        count_failure(holder);
    if (holder && G_UNLIKELY(event_count(event, 1)))
        announce_compare_and_set(&(CompareAndSet){holder, heap_address(args + 1), kind, args[4],
                                                  found, args[4 + kind_slots(kind)]},
                                 event);
    return int_slot(is_set);
}

static Slot compare_and_set_int(Slot *args)
{
    Slot found = exchange_int(args);
    return report_comparison(args, 'I', found, found.i == args[4].i);
}

static Slot compare_and_set_long(Slot *args)
{
    Slot found = exchange_long(args);
    return report_comparison(args, 'J', found, found.j == args[4].j);
}

static Slot compare_and_set_reference(Slot *args)
{
    Slot found = exchange_reference(args);
    return report_comparison(args, 'L', found, found.ref == args[4].ref);
}

static Slot copy_memory(Slot *args)
{
    const Slot *from = args + 1, *to = args + 4;
    size_t size = args[7].j;
    if (to->ref)
        read_place(heap_address(to), from, size);
    else if (from->ref)
        write_place(to, heap_address(from), size);
    else
        memory_copy(to[1].j, from[1].j, size);
    note_write(to, size);
    return NO_VALUE;
}

/* It goes in chunks, from the end if it would otherwise overwrite what it has yet to read. */
static Slot copy_and_swap_memory(Slot *args)
{
    const Slot *from = args + 1, *to = args + 4;
    int64_t size = args[7].j, width = args[9].j;
    bool backwards = from->ref == to->ref && from[1].j < to[1].j;
    uint8_t bytes[1024] = {0}, swapped[sizeof bytes];
    for (int64_t done = 0; done < size && !exception_pending(); done += sizeof bytes) {
        int64_t count = MIN(size - done, (int64_t)sizeof bytes);
        int64_t at = backwards ? size - done - count : done;
        read_place(bytes, (Slot[]){*from, long_slot(from[1].j + at)}, count);
        for (int64_t i = 0; i < count; i++)
            swapped[i] = bytes[i ^ (width - 1)];
        if (!exception_pending())
            write_place((Slot[]){*to, long_slot(to[1].j + at)}, swapped, count);
    }
    note_write(to, size);
    return NO_VALUE;
}

static Slot set_memory(Slot *args)
{
    if (args[1].ref)
        memset(heap_address(args + 1), args[6].i, args[4].j);
    else
        memory_fill(args[2].j, (uint8_t)args[6].i, args[4].j);
    note_write(args + 1, args[4].j);
    return NO_VALUE;
}

static Slot allocate_memory(Slot *args)
{
    return long_slot(memory_reallocate(0, args[1].j));
}

static Slot reallocate_memory(Slot *args)
{
    return long_slot(memory_reallocate(args[1].j, args[3].j));
}

static Slot free_memory(Slot *args)
{
    memory_free(args[1].j);
    return NO_VALUE;
}

static Slot array_index_scale(Slot *args)
{
    const Class *class = mirror_class(args[1].ref);
    if (!class->element_kind)
        return THROW(ILLEGAL_ARGUMENT, "not an array class");
    return int_slot(1 << class->element_shift);
}

static Slot array_base_offset(Slot *args)
{
    TRY(array_index_scale(args));
    return int_slot(ARRAY_HEADER_SIZE);
}

static Slot reflected_offset(const Object *reflected, int static_bit)
{
    const Field *field = reflected_field(reflected);
    if ((field->access & ACC_STATIC) != static_bit)
        return THROW(ILLEGAL_ARGUMENT, NULL);
    return long_slot(unsafe_field_offset(field));
}

static Slot instance_field_offset(Slot *args)
{
    return reflected_offset(args[1].ref, 0);
}

static Slot static_field_offset(Slot *args)
{
    return reflected_offset(args[1].ref, ACC_STATIC);
}

static Slot static_field_base(Slot *args)
{
    TRY(static_field_offset(args));
    return ref_slot(reflected_field(args[1].ref)->owner->mirror);
}

static Slot named_field_offset(Slot *args)
{
    Symbol name = string_to_symbol(args[2].ref, false);
    const Field *field = class_declared_field(mirror_class(args[1].ref), name, NULL);
    return field ? long_slot(unsafe_field_offset(field)) : THROW(INTERNAL_ERROR, "%s", name);
}

static Slot ensure_initialized(Slot *args)
{
    return int_slot(class_initialize(mirror_class(args[1].ref), "reflection"));
}

static Slot should_be_initialized(Slot *args)
{
    return int_slot(mirror_class(args[1].ref)->state != CLASS_INITIALIZED);
}

static Slot allocate_instance(Slot *args)
{
    return args[1].ref ? ref_slot(instance_new(mirror_class(args[1].ref)))
                       : THROW(NULL_POINTER, NULL);
}

static Slot throw_exception(Slot *args)
{
    machine.thread->exception = args[1].ref;
    return args[1].ref ? NO_VALUE : THROW(NULL_POINTER, NULL);
}

static Slot park(Slot *args)
{
    bool is_absolute = args[1].i;
    int64_t time = args[2].j;
    if (is_absolute) {
        int64_t millis = MAX(time, 0) - input_wall_clock() / NANOS_PER_MILLI;
        thread_park_until(deadline_after(MAX(millis, 0), NANOS_PER_MILLI));
    } else {
        thread_park_until(time == 0 ? NO_DEADLINE : deadline_after(MAX(time, 0), 1));
    }
    throw_if_stopped();
    return NO_VALUE;
}

static Slot unpark(Slot *args)
{
    Thread *thread = args[1].ref ? java_thread_of(args[1].ref) : NULL;
    if (thread)
        thread_unpark(thread);
    return NO_VALUE;
}

/* Threads take turns on one processor, so only the memory model cares. */
static Slot fence(Slot *args)
{
    if (memory_model.is_observed)
        sync_fence();
    return NO_VALUE;
}

static Slot load_average_unknown(Slot *args)
{
    return int_slot(-1);
}

static Slot refuse_raw_references(Slot *args)
{
    return native_refuse("reading references from outside the heap");
}

/* The library tests that an arena is open and then accesses its memory, both in one method of
 * ScopedMemoryAccess. A thread's turn can end between the two. */
static bool is_in_scoped_access(const Thread *thread)
{
    FOR_EACH_FRAME(frame, thread)
        if (frame->method->owner->name == SYMBOL(SCOPED_ACCESS) &&
            !g_str_has_prefix(frame->method->name, "closeScope"))
            return true;
    return false;
}

/* A shared arena has been marked as closed, and its memory is freed next. Accesses that are under
 * way must end first; any later one sees the mark. */
static Slot close_scope(Slot *args)
{
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(uint32_t));
    FOR_EACH_THREAD(thread)
        if (thread != machine.thread && is_in_scoped_access(thread))
            g_array_append_val(ids, thread->id);
    for (guint i = 0; i < ids->len;) {
        const Thread *thread = thread_by_id(g_array_index(ids, uint32_t, i));
        if (!thread || !is_in_scoped_access(thread))
            i++;
        else if (thread->state == THREAD_RUNNABLE && !thread->is_held)
            thread_yield();
        else
            thread_block(THREAD_IDLE, deadline_after(1, NANOS_PER_MILLI));
    }
    return int_slot(true);
}

/* clang-format off */
#define ACCESSOR_ROWS(type, kind, get, put) \
    {"get" type "(LJ)" kind, get}, {"get" type "Volatile(LJ)" kind, get}, \
    {"put" type "(LJ" kind ")V", put}, {"put" type "Volatile(LJ" kind ")V", put}
/* clang-format on */

const Native unsafe_natives[] = {
    {"jdk/internal/misc/Unsafe", NULL},
    ACCESSOR_ROWS("Reference", "L", get_reference, put_reference),
    ACCESSOR_ROWS("Boolean", "Z", get_boolean, put_boolean),
    ACCESSOR_ROWS("Byte", "B", get_byte, put_byte),
    ACCESSOR_ROWS("Char", "C", get_char, put_char),
    ACCESSOR_ROWS("Short", "S", get_short, put_short),
    ACCESSOR_ROWS("Int", "I", get_int, put_int),
    ACCESSOR_ROWS("Long", "J", get_long, put_long),
    ACCESSOR_ROWS("Float", "F", get_int, put_int),
    ACCESSOR_ROWS("Double", "D", get_long, put_long),
    {"allocateInstance(L)L", allocate_instance},
    {"allocateMemory0(J)J", allocate_memory},
    {"arrayBaseOffset0(L)I", array_base_offset},
    {"arrayIndexScale0(L)I", array_index_scale},
    {"compareAndExchangeInt(LJII)I", exchange_int},
    {"compareAndExchangeLong(LJJJ)J", exchange_long},
    {"compareAndExchangeReference(LJLL)L", exchange_reference},
    {"compareAndSetInt(LJII)Z", compare_and_set_int},
    {"compareAndSetLong(LJJJ)Z", compare_and_set_long},
    {"compareAndSetReference(LJLL)Z", compare_and_set_reference},
    {"copyMemory0(LJLJJ)V", copy_memory},
    {"copySwapMemory0(LJLJJJ)V", copy_and_swap_memory},
    {"ensureClassInitialized0(L)V", ensure_initialized},
    {"freeMemory0(J)V", free_memory},
    {"fullFence()V", fence},
    {"getLoadAverage0(LI)I", load_average_unknown},
    {"getUncompressedObject(J)L", refuse_raw_references},
    {"loadFence()V", fence},
    {"objectFieldOffset0(L)J", instance_field_offset},
    {"objectFieldOffset1(LL)J", named_field_offset},
    {"park(ZJ)V", park},
    {"reallocateMemory0(JJ)J", reallocate_memory},
    {"registerNatives()V", native_nothing},
    {"setMemory0(LJJB)V", set_memory},
    {"shouldBeInitialized0(L)Z", should_be_initialized},
    {"staticFieldBase0(L)L", static_field_base},
    {"staticFieldOffset0(L)J", static_field_offset},
    {"storeFence()V", fence},
    {"throwException(L)V", throw_exception},
    {"unpark(L)V", unpark},
    {"writeback0(J)V", native_nothing},
    {"writebackPostSync0()V", native_nothing},
    {"writebackPreSync0()V", native_nothing},

    {SCOPED_ACCESS, NULL},
    {"closeScope0(LL)Z", close_scope}, /* 17 */
    {"closeScope0(L)Z", close_scope},  /* 21 */
    {"closeScope0(LL)V", close_scope}, /* 25 */
    {"registerNatives()V", native_nothing},

    {"java/util/concurrent/atomic/AtomicLong", NULL},
    {"VMSupportsCS8()Z", native_true},
    {0},
};
