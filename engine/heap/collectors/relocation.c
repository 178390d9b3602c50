#include "engine/heap/collectors/relocation.h"

#include "engine/heap/collectors/load_barrier.h"
#include "engine/heap/collectors/region_table.h"
#include "engine/heap/gc_threads.h"

#include <string.h>

static struct {
    GPtrArray *set;
    ForwardingTable **by_page; /* as far as there were pages when the set was chosen */
    size_t page_count;
    guint next;      /* the table whose page the collector is emptying */
    uint8_t *cursor; /* the first block there that it has not seen, or NULL */
    Space *target;
    bool compacts;
} relocation;

/* Forwarding tables */

void relocation_reset(void)
{
    g_clear_pointer(&relocation.set, g_ptr_array_unref);
    g_free(relocation.by_page);
    relocation = (typeof(relocation)){.set = g_ptr_array_new_with_free_func(g_free),
                                      .by_page = g_new0(ForwardingTable *, memory.space_count),
                                      .page_count = memory.space_count};
    colours.stale = 0;
}

void relocation_add(Space *page, size_t live_objects)
{
    size_t capacity = (size_t)2 << g_bit_storage(live_objects);
    ForwardingTable *table = g_malloc0(sizeof *table + capacity * sizeof(ForwardingEntry));
    *table = (ForwardingTable){.page = page,
                               .live_bytes = space_used(page),
                               .live_objects = live_objects,
                               .capacity = capacity};
    page->is_condemned = true;
    relocation.by_page[page - memory.spaces] = table;
    g_ptr_array_add(relocation.set, table);
}

const GPtrArray *relocation_set(void)
{
    return relocation.set;
}

const Space *relocation_target(void)
{
    return relocation.target;
}

static ForwardingTable *table_of(const Object *object)
{
    size_t page = (size_t)((const uint8_t *)object - memory.program) >> memory.region_shift;
    return page < relocation.page_count ? relocation.by_page[page] : NULL;
}

static size_t word_in_page(const ForwardingTable *table, const Object *object)
{
    return ((const uint8_t *)object - table->page->start) / 8;
}

/* The object's entry, or the unused one that it would take. Neighbours in the page are mostly
 * neighbours in the table, which is kind to the processor's cache. */
static ForwardingEntry *entry_for(ForwardingTable *table, const Object *object)
{
    size_t from = word_in_page(table, object);
    size_t i = from * table->capacity >> (memory.region_shift - 3);
    for (size_t stride = from * UINT64_C(0x9e3779b97f4a7c15) >> 40 | 1;; i += stride) {
        ForwardingEntry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->is_used || entry->from == from)
            return entry;
    }
}

static Object *destination(const ForwardingEntry *entry)
{
    return entry->is_used ? (Object *)(memory.program + (size_t)entry->to * 8) : NULL;
}

static void record_move(ForwardingTable *table, const Object *from, const Object *to)
{
    *entry_for(table, from) =
        (ForwardingEntry){true, word_in_page(table, from), heap_offset_of(to) / 8};
    table->moved_objects++;
}

Object *forwarding_find(Object *object)
{
    ForwardingTable *table = table_of(object);
    return (table ? destination(entry_for(table, object)) : NULL) ?: object;
}

bool relocation_awaits(const Object *object)
{
    ForwardingTable *table = table_of(object);
    return table && !entry_for(table, object)->is_used;
}

/* Moving objects */

/* Nobody holds the address of an object that has yet to move, so all of them may move at once. */
static void relocate_in_place(ForwardingTable *table)
{
    Space *page = table->page;
    uint8_t *top = page->start;
    for (uint8_t *at = page->start; at < page->top;) {
        Object *block = (Object *)at;
        size_t size = block_size(block);
        at += size;
        if (is_hole(block) || is_forwarded(block))
            continue;
        record_move(table, block, memmove(top, block, size));
        top += size;
    }
    page->top = top;
    page->holes = 0;
    page->is_condemned = false;
    table->is_in_place = true;
    relocation.target = page;
}

/* NULL if the source has to make room in itself. */
static Object *take_room(size_t size, const Space *source)
{
    if (!relocation.target || size > space_room(relocation.target)) {
        Space *page = regions_claim(REGION_SMALL, 1, true);
        if (page && relocation.compacts && page > source)
            region_release(g_steal_pointer(&page));
        if (!page)
            return NULL;
        relocation.target = page;
    }
    return (Object *)space_take(relocation.target, size, size).start;
}

Object *relocate(Object *object)
{
    if (!relocation_awaits(object))
        return forwarding_find(object);
    ForwardingTable *table = table_of(object);
    size_t size = object_size(object);
    Object *copy = take_room(size, table->page);
    if (!copy) {
        relocate_in_place(table);
        return forwarding_find(object);
    }
    record_move(table, object, memcpy(copy, object, size));
    /* Only for walking the page, while it lasts. The barrier never reads the old copy. */
    object->mark = mark_forwarded_to((uintptr_t)copy);
    table->page->holes += size;
    return copy;
}

static void announce_move(const Object *from, Object *to, const char *cause)
{
    collection_set_edge(NULL, from);
    RAISE(EVENT_GC_MOVE, .object = to, .class = object_class(to), .cause = cause,
          .facts = {{FACT(from), .text = space_of(to)->name},
                    {FACT(to), .text = space_of(to)->name},
                    {FACT(old_address), .number = heap_offset_of(from)},
                    {FACT(address), .number = heap_offset_of(to)}});
}

static uint64_t cost_of_moving(size_t objects, size_t bytes)
{
    return COST_MOVE * objects + COST_MOVE_PER_KB * bytes / KB;
}

static uint64_t end_page(ForwardingTable *table, bool announces)
{
    relocation.next++;
    relocation.cursor = NULL;
    if (table->is_in_place)
        return COST_FREE + cost_of_moving(table->live_objects, table->live_bytes);
    table->is_freed = true;
    table->page->is_condemned = false;
    region_release(table->page);
    if (announces)
        RAISE(EVENT_GC_FREE, .cause = "relocated page",
              .facts = {{FACT(address), .number = table->page->start - memory.program},
                        {FACT(size), .number = region_size()}});
    return COST_FREE;
}

static uint64_t advance(size_t budget, bool announces)
{
    if (relocation.next == relocation.set->len)
        return 0;
    ForwardingTable *table = relocation.set->pdata[relocation.next];
    size_t objects = 0, bytes = 0;
    while (bytes < budget && table->moved_objects < table->live_objects) {
        Object *object = space_object_at(table->page, relocation.cursor ?: table->page->start);
        size_t size = object_size(object);
        relocation.cursor = object_at(object, size);
        Object *moved = relocate(object);
        if (announces)
            announce_move(object, moved, table->is_in_place ? "in place" : "relocated");
        objects++;
        bytes += size;
    }
    return objects ? cost_of_moving(objects, bytes) : end_page(table, announces);
}

uint64_t relocation_advance(size_t budget)
{
    uint64_t work = advance(budget, true);
    if (!work)
        relocation.target = NULL;
    return work;
}

typedef struct {
    Object *from, *to;
} RootMove;

static Object *relocate_root(Object *object, void *moves)
{
    bool is_first = relocation_awaits(object);
    Object *moved = relocate(object);
    if (is_first)
        g_array_append_vals(moves, &(RootMove){object, moved}, 1);
    return moved;
}

void relocation_start(bool compacts)
{
    colours.stale = colours.good;
    load_barrier_set_good(COLOUR_REMAPPED);
    collection_phase("roots");
    GArray *roots = collection_gather_roots(false);
    relocation.compacts = compacts;
    for (uint64_t work; compacts && (work = advance(SIZE_MAX, false));)
        gc_work(work);

    /* No event comes until every root is right, since an old address may have a new use. */
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(RootMove));
    for (unsigned i = 0; i < roots->len; i++) {
        const RootCell *root = &g_array_index(roots, RootCell, i);
        any_slot_set(root->cell, relocate_root(root->object, moves));
    }
    roots_sweep_weak(relocate_root, moves, false);
    for (unsigned i = 0; i < moves->len; i++) {
        RootMove move = g_array_index(moves, RootMove, i);
        collection.stats.moved++;
        collection.stats.moved_bytes += object_size(move.to);
        announce_move(move.from, move.to, "root");
    }
}
