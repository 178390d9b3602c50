#include "engine/heap/sweeping.h"

#include "engine/heap/cards.h"
#include "engine/heap/collection.h"
#include "engine/heap/marking.h"

static void free_object(Space *space, Object *object, size_t size)
{
    if (space != &memory.system) {
        collection.stats.freed++;
        RAISE(EVENT_GC_FREE, .object = object, .class = object_class(object),
              .facts = {{FACT(size), .number = size}, {FACT(space), .text = space->name}});
    }
    make_hole(object, size);
    space->holes += size;
}

void sweep_close_hole(Sweep *sweep)
{
    Block hole = {sweep->next - sweep->open_size, sweep->open_size};
    sweep->open_size = 0;
    cards_note_block(hole.start, hole.size);
    if (hole.size && sweep->found)
        sweep->found(hole, sweep->data);
}

size_t sweep_advance(Sweep *sweep, size_t budget)
{
    Space *space = sweep->space;
    size_t blocks = 0;
    for (size_t done = 0; done < budget && sweep->next < space->top; blocks++) {
        Object *block = (Object *)sweep->next;
        size_t size = block_size(block);
        __builtin_prefetch(sweep->next + 1024, 1);
        if (is_hole(block) || !marking_is_live(block)) {
            if (!is_hole(block))
                free_object(space, block, size);
            make_hole(sweep->next - sweep->open_size, sweep->open_size + size);
            sweep->open_size += size;
        } else if (sweep->open_size) {
            sweep_close_hole(sweep);
        }
        sweep->next += size;
        done += size;
    }
    if (sweep->next == space->top) {
        sweep->next = space->top -= sweep->open_size;
        space->holes -= sweep->open_size;
        sweep->open_size = 0;
    }
    return blocks;
}

void sweep_space(Space *space, HoleVisitor found, void *data)
{
    sweep_advance(&(Sweep){space, space->start, found, data, 0}, SIZE_MAX);
}

void sweep_program_heap(void)
{
    FOR_EACH_SPACE(space)
        sweep_space(space, NULL, NULL);
}
