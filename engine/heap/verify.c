#include "engine/heap/verify.h"

#include "engine/heap/cards.h"
#include "engine/heap/collector.h"
#include "engine/heap/marking.h"

#include <inttypes.h>

static bool verifies;
static uint64_t system_interval;
static const char *moment;

void verify_init(bool is_on, bool is_frequent)
{
    verifies = memory.zaps_freed = is_on;
    system_interval = is_frequent ? 256 : 1;
}

static G_NORETURN void fail(const char *fault, const void *cell, const Object *holder)
{
    g_autofree char *place =
        holder ? g_strdup_printf("offset %td of %s #%" PRId64, (uint8_t *)cell - (uint8_t *)holder,
                                 object_class(holder)->name, object_id(holder))
               : g_strdup("a root or header");
    machine_fail("the heap is damaged %s collection %" PRIu64 ": %s, at %s", moment,
                 collection.finished + g_str_equal(moment, "before"), fault, place);
}

static bool is_object(const Object *object)
{
    const uint8_t *address = (const uint8_t *)object;
    return address >= memory.base && address < memory.end && (uintptr_t)address % 8 == 0 &&
           address < space_of(object)->top && !mark_is_tagged(object->mark) &&
           mark_address(object->mark) && object->class_id < class_table_length &&
           object_class(object) && object_serial(object) > 0;
}

static bool is_remembered(HeapSlot *cell, const Object *holder)
{
    if (*card_of(cell) || !in_program_heap(heap_slot_get(cell)))
        return true;
    if (collector->remembers)
        return collector->remembers(cell);
    return in_program_heap(holder);
}

/* Between the end of concurrent marking and the end of its sweep. */
static bool is_known_dead(const Object *object)
{
    return marking.is_complete && !marking_is_live(object);
}

static bool is_missed_by_marking(HeapSlot *cell, Object *holder)
{
    if (!marking.is_active || !heap_slot_get(cell) || marking_is_live(heap_slot_get(cell)))
        return false;
    return marking.is_complete ||
           (collector->marking_will_find && !collector->marking_will_find(cell, holder));
}

static void verify_cell(HeapSlot *cell, Object *holder)
{
    if (heap_slot_get(cell) && !is_object(heap_slot_get(cell)))
        fail("a reference leads to no object", cell, holder);
    if (!is_remembered(cell, holder))
        fail("a reference was stored without the write barrier", cell, holder);
    if (is_missed_by_marking(cell, holder))
        fail("marking has missed a reference", cell, holder);
    if (collector->check && collector->check(cell, holder))
        fail(collector->check(cell, holder), cell, holder);
}

static void verify_root(AnySlot cell, const Root *root, void *data)
{
    if (is_object(any_slot_get(cell)) && !is_known_dead(any_slot_get(cell)))
        return;
    g_autofree char *method = root->frame ? method_source_name(root->frame->method) : NULL;
    g_autofree char *fault = g_strdup_printf("root of kind %d (slot %u, %s) leads to no object",
                                             root->kind, root->slot, method ? method : "no frame");
    fail(fault, NULL, NULL);
}

static Object *verify_weak_root(Object *object, void *data)
{
    if (!is_object(object))
        fail("a weak root leads to no object", NULL, NULL);
    return object;
}

static void verify_space(const Space *space)
{
    size_t holes = 0;
    FOR_EACH_BLOCK(block, space) {
        /* An object that has been relocated counts as a hole until its page is freed. */
        if ((is_hole(block) && block_size(block) > 0) ||
            (is_forwarded(block) && space->is_condemned))
            holes += block_size(block);
        else if (!is_object(block))
            fail("a block is neither object nor hole", block, NULL);
        else if (mark_is_unscanned(block->mark))
            fail("an object was copied, and then lost from the queues", block, block);
        else if (!is_known_dead(block))
            visit_cells(block, verify_cell);
    }
    if (holes != space->holes)
        fail("a space has lost count of its holes", NULL, NULL);
}

static void verify_crossings(const Space *space)
{
    for (uint8_t *card = space->start; space->has_cards && card < space->top; card += CARD_SIZE) {
        const Object *block = (Object *)cards_walk_start(card);
        if (is_hole(block) ? block_size(block) == 0 : !is_object(block))
            fail("the crossing map leads to no block", NULL, NULL);
    }
}

void verify_heap(const char *when)
{
    if (!verifies)
        return;
    moment = when;
    bool with_system = collection.finished % system_interval == 0;
    roots_visit(verify_root, NULL, with_system);
    roots_sweep_weak(verify_weak_root, NULL, with_system);
    FOR_EACH_SPACE(space) {
        verify_space(space);
        verify_crossings(space);
    }
    if (with_system)
        verify_space(&memory.system);
}
