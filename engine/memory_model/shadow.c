#include "engine/memory_model/shadow.h"

#include "engine/heap/heap.h"
#include "engine/memory_model/journal.h"
#include "engine/memory_model/stale_reads.h"

enum {
    MAX_SHADOW_BYTES = 512 << 20,
    FEWEST_BYTES_TO_SWEEP = 4 << 20,
    BYTES_PER_OBJECT_WALKED = 32, /* so that walks cost less than making the shadows did */
    MOST_POOLED_CELLS = 16,
    POOL_BLOCK = 1 << 20,
};

ShadowTable shadow_tables[2];
ClassShadow *class_shadows[MAX_CLASSES];

static size_t bytes_used, bytes_to_sweep = FEWEST_BYTES_TO_SWEEP;
static uint64_t collections_swept;
static bool is_incomplete;

/* A program may make millions of small objects a second, which is too many for malloc(). */
static struct {
    void *free[MOST_POOLED_CELLS + 1]; /* by cell count, each a chain through its first word */
    char *top, *end;
} pool;

static size_t shadow_size(uint32_t cell_count)
{
    return sizeof(Shadow) + cell_count * sizeof(ShadowCell);
}

static void *pool_take(uint32_t cell_count)
{
    size_t size = shadow_size(cell_count);
    void *taken = pool.free[cell_count];
    if (taken) {
        pool.free[cell_count] = *(void **)taken;
        return memset(taken, 0, size);
    }
    if ((size_t)(pool.end - pool.top) < size) {
        pool.top = g_malloc0(POOL_BLOCK);
        pool.end = pool.top + POOL_BLOCK;
    }
    pool.top += size;
    return pool.top - size;
}

static Shadow *shadow_new(int64_t id, uint32_t cell_count)
{
    Shadow *shadow = cell_count <= MOST_POOLED_CELLS ? pool_take(cell_count)
                                                     : g_malloc0(shadow_size(cell_count));
    shadow->id = id;
    shadow->cell_count = cell_count;
    bytes_used += shadow_size(cell_count);
    return shadow;
}

static void shadow_free(Shadow *shadow)
{
    if (shadow->is_journalled)
        journal_forget(shadow);
    for (CellDetail *detail = shadow->details, *next; detail; detail = next) {
        next = detail->next;
        stale_reads_detach(detail);
        clock_free(detail->released);
        g_free(detail->other_readers);
        g_free(detail);
    }
    clock_free(shadow->monitor);
    bytes_used -= shadow_size(shadow->cell_count);
    if (shadow->cell_count > MOST_POOLED_CELLS) {
        g_free(shadow);
    } else {
        *(void **)shadow = pool.free[shadow->cell_count];
        pool.free[shadow->cell_count] = shadow;
    }
}

ClassShadow *class_shadow_make(const Class *class)
{
    ClassShadow *shadow = g_new0(ClassShadow, 1);
    shadow->statics = shadow_new(0, class->field_count);
    return class_shadows[class->id] = shadow;
}

static void table_add(ShadowTable *table, uint64_t serial, Shadow *shadow)
{
    size_t number = serial >> SHADOW_PAGE_BITS;
    if (number >= table->page_count) {
        size_t count = 2 * number + 1;
        table->pages = g_renew(ShadowPage *, table->pages, count);
        memset(table->pages + table->page_count, 0, (count - table->page_count) * sizeof(void *));
        table->page_count = count;
    }
    ShadowPage **page = &table->pages[number];
    if (!*page)
        *page = g_new0(ShadowPage, 1);
    (*page)->shadows[serial % (1 << SHADOW_PAGE_BITS)] = shadow;
    (*page)->count++;
}

/* Sweeping */

static bool note_alive(Object *object, void *walked)
{
    int64_t id = object_id(object);
    Shadow *shadow = shadow_table_get(&shadow_tables[id >= 0], ABS(id));
    if (shadow)
        shadow->is_alive = true;
    ++*(size_t *)walked;
    return true;
}

static void sweep_page(ShadowPage *page)
{
    for (size_t i = 0; i < G_N_ELEMENTS(page->shadows); i++) {
        Shadow *shadow = page->shadows[i];
        if (shadow && shadow->is_alive) {
            shadow->is_alive = false;
        } else if (shadow) {
            shadow_free(shadow);
            page->shadows[i] = NULL;
            page->count--;
        }
    }
}

static void sweep(void)
{
    size_t walked = 0;
    for (int is_program = 0; is_program <= 1; is_program++) {
        ShadowTable *table = &shadow_tables[is_program];
        heap_walk(!is_program, note_alive, &walked);
        for (ShadowPage **page = table->pages; page < table->pages + table->page_count; page++) {
            if (*page)
                sweep_page(*page);
            if (*page && (*page)->count == 0)
                g_clear_pointer(page, g_free);
        }
    }
    size_t more = MAX(MAX(bytes_used / 2, walked * BYTES_PER_OBJECT_WALKED), FEWEST_BYTES_TO_SWEEP);
    bytes_to_sweep = MIN(bytes_used + more, MAX_SHADOW_BYTES / 2);
    collections_swept = heap_collection_count();
}

Shadow *shadow_make(Object *object, bool is_vital)
{
    if (bytes_used >= bytes_to_sweep && heap_collection_count() != collections_swept)
        sweep();
    const Class *class = object_class(object);
    uint32_t cell_count =
        class->element_kind ? (uint32_t)object->length : instance_cell_count(class);
    if (!is_vital && bytes_used + shadow_size(cell_count) > MAX_SHADOW_BYTES) {
        is_incomplete = true;
        return NULL;
    }
    bool is_program = in_program_heap(object);
    int64_t serial = (int64_t)object_serial(object);
    Shadow *shadow = shadow_new(is_program ? serial : -serial, cell_count);
    table_add(&shadow_tables[is_program], serial, shadow);
    return shadow;
}

CellDetail *cell_detail(Shadow *shadow, ShadowCell *cell)
{
    if (!cell->detail) {
        cell->detail = g_new(CellDetail, 1);
        *cell->detail = (CellDetail){.next = shadow->details};
        shadow->details = cell->detail;
    }
    return cell->detail;
}

bool shadows_are_incomplete(void)
{
    return is_incomplete;
}
