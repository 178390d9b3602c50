#include "engine/heap/collectors/cms_space.h"

#include "engine/heap/cards.h"
#include "engine/heap/free_list.h"
#include "engine/heap/marking.h"
#include "engine/heap/sweeping.h"

enum {
    /* For a buffer from the top. */
    BUFFERS_PER_SPACE = 64,
    LARGEST_BUFFER = 32 * 1024,
};

static Space *old;
static FreeList swept, unswept;
static Sweep sweep;  /* its `next` is NULL between sweeps */
static Block buffer; /* a hole that is on no list, since objects are being cut from it */
static bool buffer_is_top;

/* During a sweep: a bit for each place, below the top at its start, where an object has been put.
 */
static struct {
    uint8_t *bits;
    size_t count;
} placed;

static size_t place_of(const Object *object)
{
    return (size_t)((const uint8_t *)object - old->start) / MIN_OBJECT_SIZE;
}

void cms_space_init(Space *space)
{
    old = swept.space = unswept.space = space;
}

void cms_space_flush(void)
{
    if (buffer_is_top && buffer.size) {
        old->holes -= buffer.size;
        space_give_back(buffer);
    } else if (buffer.size) {
        cards_note_block(buffer.start, buffer.size);
        free_list_add(buffer, sweep.next && buffer.start >= sweep.next ? &unswept : &swept);
    }
    buffer = (Block){0};
}

static Block take_hole(size_t size)
{
    Block hole = free_list_take_hole(&swept, size, SIZE_MAX);
    if (hole.size || !sweep.next)
        return hole;
    /* The sweep has merged the older holes that it has passed into its own. */
    unswept.forgotten_end = sweep.next;
    hole = free_list_take_hole(&unswept, size, SIZE_MAX);
    if (hole.size || sweep.open_size < size)
        return hole;
    sweep_close_hole(&sweep);
    return free_list_take_hole(&swept, size, SIZE_MAX);
}

static bool refill_buffer(size_t size)
{
    cms_space_flush();
    buffer = take_hole(size);
    buffer_is_top = !buffer.size;
    if (buffer_is_top) {
        size_t share = align_down(space_capacity(old) / BUFFERS_PER_SPACE, 8);
        buffer = space_take(old, size, MIN(share, LARGEST_BUFFER));
        cards_note_block(buffer.start, buffer.size);
    }
    old->holes += buffer.size;
    return buffer.size > 0;
}

Object *cms_space_take(size_t size)
{
    if (size > buffer.size && !refill_buffer(size))
        return NULL;
    Object *room = (Object *)buffer.start;
    buffer = (Block){buffer.start + size, buffer.size - size};
    old->holes -= size;
    if (buffer.size)
        make_hole(buffer.start, buffer.size);
    cards_note_block(room, size);
    if (place_of(room) < placed.count)
        placed.bits[place_of(room) / 8] |= 1 << place_of(room) % 8;
    return room;
}

void cms_space_begin_sweep(void)
{
    cms_space_flush();
    unswept = swept;
    swept = (FreeList){.space = old};
    sweep = (Sweep){.space = old, .next = old->start, .found = free_list_add, .data = &swept};
    placed.count = place_of((Object *)old->top);
    placed.bits = g_malloc0(placed.count / 8 + 1);
}

static void end_sweep(void)
{
    free_list_clear(&unswept);
    sweep = (Sweep){0};
    old->reused_end = NULL;
    placed.count = 0;
    g_clear_pointer(&placed.bits, g_free);
}

size_t cms_space_sweep(size_t budget)
{
    if (!sweep.next)
        return 0;
    cms_space_flush();
    size_t blocks = sweep_advance(&sweep, budget);
    old->reused_end = sweep.next;
    if (sweep.next >= old->top)
        end_sweep();
    return blocks;
}

bool cms_space_is_dangling(const HeapSlot *cell)
{
    size_t place = place_of(heap_slot_get(cell));
    return place < placed.count && placed.bits[place / 8] >> place % 8 & 1 &&
           (uint8_t *)cell >= sweep.next && (uint8_t *)cell < old->top &&
           !marking_is_live(cards_find_block(cell));
}

const uint8_t *cms_space_swept_to(void)
{
    return sweep.next;
}

void cms_space_forget_holes(void)
{
    cms_space_flush();
    cms_space_sweep(SIZE_MAX);
    free_list_clear(&swept);
}

void cms_space_list_holes(void)
{
    FOR_EACH_BLOCK(block, old)
        if (is_hole(block))
            free_list_add((Block){(uint8_t *)block, block_size(block)}, &swept);
}
