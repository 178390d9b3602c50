#include "engine/heap/heap.h"

#include "engine/heap/allocation.h"
#include "engine/heap/cards.h"
#include "engine/heap/exhaustion.h"
#include "engine/heap/gc_log.h"
#include "engine/heap/hprof.h"
#include "engine/heap/settings.h"
#include "engine/heap/strings.h"
#include "engine/heap/system_space.h"
#include "engine/heap/tenuring.h"
#include "engine/model/flags.h"
#include "engine/model/upcalls_memory_model.h"

Heap heap;

static bool ignores_requests, prints_string_table;

void heap_init(const char *name)
{
    collector = settings_collector(name);
    barriers.kinds = collector->barriers;
    ignores_requests = flag_is_on(FLAG_DisableExplicitGC);
    memory.wants_compression =
        flag_is_on(FLAG_UseCompressedOops) && !(barriers.kinds & BARRIER_LOAD);
    tenuring_init();
    collector->init(settings_sizes());
    system_space_init();
    allocation_init();
    gc_log_init();
    hprof_init();
    exhaustion_init();
    prints_string_table = flag_is_on(FLAG_PrintStringTableStatistics);
}

void heap_collect(const char *cause)
{
    memory_model_drop_old_references();
    if (!ignores_requests || !g_str_equal(cause, "System.gc()"))
        collector->collect_all(cause, EXTENT_WHOLE);
}

bool heap_is_system(const Object *object)
{
    return !in_program_heap(object) && !object_is_local(object);
}

int64_t object_id(const Object *object)
{
    int64_t serial = object_serial(is_forwarded(object) ? forwardee(object) : object);
    return heap_is_system(object) ? -serial : serial;
}

int32_t object_identity_hash(const Object *object)
{
    MarkWord header = mark_header((is_forwarded(object) ? forwardee(object) : object)->mark);
    return MAX(mark_hash(mark_hashed(header, heap_is_system(object))), 1);
}

const char *heap_collector_name(void)
{
    return collector->name;
}

static SpaceUsage usage_of(const Space *space, uint64_t offset)
{
    return (SpaceUsage){space->name, offset, space_used(space), space_capacity(space),
                        space->limit - space->start};
}

int heap_spaces(SpaceUsage spaces[MAX_SPACES])
{
    if (collector->summarize)
        return collector->summarize(spaces);
    FOR_EACH_SPACE(space)
        *spaces++ = usage_of(space, space->start - memory.program);
    return memory.space_count;
}

SpaceUsage heap_system_usage(void)
{
    return usage_of(&memory.system, 0);
}

const char *heap_space_of(const Object *object)
{
    return object_is_local(object) ? "off-heap" : space_of(object)->name;
}

uint64_t heap_offset_of(const Object *object)
{
    if (object_is_local(object))
        return 0;
    return (const uint8_t *)object - (heap_is_system(object) ? memory.base : memory.program);
}

uint64_t heap_used(void)
{
    uint64_t used = 0;
    FOR_EACH_SPACE(space)
        used += space_used(space);
    return used;
}

uint64_t heap_capacity(void)
{
    uint64_t capacity = 0;
    FOR_EACH_SPACE(space)
        capacity += space_capacity(space);
    return capacity - (collector->to_space ? space_capacity(collector->to_space()) : 0);
}

uint64_t heap_max_capacity(void)
{
    const Space *to = collector->to_space ? collector->to_space() : NULL;
    return program_heap().size - (to ? to->limit - to->start : 0);
}

uint64_t heap_collection_count(void)
{
    return collection.finished;
}

Object *heap_current(Object *object)
{
    if (object_is_local(object))
        return object;
    const Space *space = space_of(object);
    if (!object || (uint8_t *)object >= space->top || is_hole(object) ||
        ((uint8_t *)object < space->reused_end && cards_find_block(object) != object))
        return NULL;
    return is_forwarded(object) ? forwardee(object) : object;
}

Object *heap_peek(const HeapSlot *cell)
{
    bool is_dangling = collector->is_dangling && collector->is_dangling(cell);
    return is_dangling ? NULL : heap_current(heap_slot_get(cell));
}

void heap_walk(bool system, bool (*visit)(Object *object, void *data), void *data)
{
    const Space *spaces = system ? &memory.system : memory.spaces;
    for (size_t i = 0; i < (system ? 1 : memory.space_count); i++)
        FOR_EACH_OBJECT(object, &spaces[i])
            if (!visit(object, data))
                return;
}

/* A humongous object runs on through the following spaces, which only seem to be empty. */
static const Space *next_uncovered_space(const Space *space)
{
    const Space *next = space + 1, *end = memory.spaces + memory.space_count;
    while (next < end && next->start < space->top)
        next++;
    return next < end ? next : NULL;
}

void heap_release_unused(void)
{
    for (const Space *space = memory.spaces; space; space = next_uncovered_space(space))
        space_release_unused(space);
}

void heap_withhold_unused(bool withholds)
{
    for (const Space *space = memory.spaces; space; space = next_uncovered_space(space))
        space_withhold_unused(space, withholds);
}

void heap_report_at_exit(void)
{
    gc_log_exit();
    if (prints_string_table)
        strings_print_statistics();
}
