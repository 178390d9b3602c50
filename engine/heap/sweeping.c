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

void sweep_space(Space *space, HoleVisitor found, void *data)
{
    Block hole = {0};
    for (uint8_t *at = space->start; at < space->top;) {
        Object *block = (Object *)at;
        size_t size = block_size(block);
        __builtin_prefetch(at + 1024, 1);
        if (is_hole(block) || !marking_is_live(block)) {
            if (!is_hole(block))
                free_object(space, block, size);
            hole = (Block){hole.size ? hole.start : at, hole.size + size};
            make_hole(hole.start, hole.size);
        } else if (hole.size) {
            cards_note_block(hole.start, hole.size);
            if (found)
                found(hole, data);
            hole.size = 0;
        }
        at += size;
    }
    space->top -= hole.size;
    space->holes -= hole.size;
}

void sweep_program_heap(void)
{
    FOR_EACH_SPACE(space)
        sweep_space(space, NULL, NULL);
}
