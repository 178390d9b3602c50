#include "engine/heap/compaction.h"

#include "engine/heap/cards.h"
#include "engine/heap/marking.h"
#include "engine/heap/sweeping.h"

const CollectionKind full_compaction = {
    "full", "Pause Full", {"stop", "roots", "mark", "references", "plan", "slide"}};

static GArray *moves; /* of Move, in the order that they must be made */
static size_t moves_made;

size_t compaction_moves_ahead(const Move **ahead)
{
    if (!moves || moves_made == moves->len)
        return 0;
    *ahead = &g_array_index(moves, Move, moves_made);
    return moves->len - moves_made;
}

/* An object fits at worst where it is, so the place to fill never overtakes it. */
static void plan_moves(Space *const *spaces, size_t count, uint8_t **tops)
{
    size_t filling = 0;
    for (size_t i = 0; i < count; i++)
        tops[i] = spaces[i]->start;
    for (size_t i = 0; i < count; i++) {
        FOR_EACH_OBJECT(object, spaces[i]) {
            size_t size = object_size(object);
            __builtin_prefetch(object_at(object, 1024));
            while (tops[filling] + size > spaces[filling]->end)
                filling++;
            Move move = {object, (Object *)tops[filling]};
            tops[filling] += size;
            cards_note_block(move.to, size);
            if (move.to != move.from) {
                g_array_append_val(moves, move);
                collection.stats.moved_bytes += size;
            }
        }
    }
    collection.stats.moved += moves->len;
}

/* For a while, each object that is to move holds a number in place of its mark word. Returns the
 * mark words. */
static MarkWord *number_movers(void)
{
    MarkWord *marks = g_new(MarkWord, moves->len);
    for (size_t i = 0; i < moves->len; i++) {
        Object *object = g_array_index(moves, Move, i).from;
        marks[i] = object->mark;
        object->mark = mark_forwarded_to(i * 8);
    }
    return marks;
}

static bool is_mover(const Object *object)
{
    return in_program_heap(object) && is_forwarded(object);
}

static size_t mover_number(const Object *object)
{
    return mark_destination(object->mark) / 8;
}

static Object *new_address(Object *object, void *data)
{
    return is_mover(object) ? g_array_index(moves, Move, mover_number(object)).to : object;
}

static CellVisitor system_cell_visitor;

static void visit_system_cell(HeapSlot *cell, Object *holder)
{
    heap_dirty_card(cell);
    system_cell_visitor(cell, holder);
}

INLINE void visit_space_cells(const Space *space, CellVisitor visit)
{
    FOR_EACH_BLOCK(block, space) {
        __builtin_prefetch(object_at(block, 1024));
        if (!is_hole(block))
            visit_cells(block, visit);
    }
}

INLINE void visit_heap_cells(Extent extent, CellVisitor visit)
{
    FOR_EACH_SPACE(space)
        visit_space_cells(space, visit);
    system_cell_visitor = visit;
    if (extent == EXTENT_PROGRAM)
        cards_scan(&memory.system, memory.system.top, program_heap(), visit_system_cell);
    else
        visit_space_cells(&memory.system, visit);
}

INLINE void update_cell(HeapSlot *cell, Object *holder)
{
    if (is_mover(heap_slot_get(cell)))
        heap_slot_set(cell, new_address(heap_slot_get(cell), NULL));
}

/* The usual way: rewrite every reference, then move every object. In between, nothing is valid. */
static void slide_all_at_once(Extent extent)
{
    GArray *roots = collection_gather_roots(false);
    g_autofree MarkWord *marks = number_movers();
    for (unsigned i = 0; i < roots->len; i++) {
        RootCell *root = &g_array_index(roots, RootCell, i);
        any_slot_set(root->cell, new_address(root->object, NULL));
    }
    roots_sweep_weak(new_address, NULL, false);
    visit_heap_cells(extent, update_cell);
    for (size_t i = 0; i < moves->len; i++) {
        Move move = g_array_index(moves, Move, i);
        memmove(move.to, move.from, object_size(move.from));
        move.to->mark = marks[i];
    }
    event_count(EVENT_GC_MOVE, moves->len);
}

/* When the observer wants gc.move events, each object's references are rewritten as it moves, so
 * that the heap is consistent at every event. The outcome is the same. */

#define NONE SIZE_MAX

typedef struct {
    AnySlot cell;        /* where it was before any move; neither kind stands for the weak roots */
    size_t holder, next; /* the number of the holder's move, and the next of this list; or NONE */
} Referrer;

static GArray *referrers;
static size_t *first_referrer; /* by move */

static void list_referrer(Object *object, AnySlot cell, Object *holder)
{
    if (!is_mover(object))
        return;
    size_t *first = &first_referrer[mover_number(object)];
    Referrer referrer = {cell, is_mover(holder) ? mover_number(holder) : NONE, *first};
    *first = referrers->len;
    g_array_append_val(referrers, referrer);
}

static void list_cell(HeapSlot *cell, Object *holder)
{
    list_referrer(heap_slot_get(cell), any_heap_slot(cell), holder);
}

static Object *list_weak_root(Object *object, void *data)
{
    list_referrer(object, (AnySlot){0}, NULL);
    return object;
}

static void list_referrers(Extent extent)
{
    GArray *roots = collection_gather_roots(false);
    g_autofree MarkWord *marks = number_movers();
    referrers = g_array_new(false, false, sizeof(Referrer));
    first_referrer = g_new(size_t, moves->len);
    for (size_t i = 0; i < moves->len; i++)
        first_referrer[i] = NONE;
    for (unsigned i = 0; i < roots->len; i++) {
        const RootCell *root = &g_array_index(roots, RootCell, i);
        list_referrer(root->object, root->cell, NULL);
    }
    roots_sweep_weak(list_weak_root, NULL, false);
    visit_heap_cells(extent, list_cell);
    for (size_t i = 0; i < moves->len; i++)
        g_array_index(moves, Move, i).from->mark = marks[i];
}

static Object *follow_move(Object *object, void *data)
{
    const Move *move = data;
    return object == move->from ? move->to : object;
}

static void update_referrers(size_t number)
{
    Move *move = &g_array_index(moves, Move, number);
    for (size_t i = first_referrer[number]; i != NONE;) {
        Referrer referrer = g_array_index(referrers, Referrer, i);
        i = referrer.next;
        if (!referrer.cell.root && !referrer.cell.heap) {
            roots_sweep_weak(follow_move, move, false);
        } else if (referrer.holder > number) {
            any_slot_set(referrer.cell, move->to);
        } else {
            Move holder = g_array_index(moves, Move, referrer.holder);
            size_t offset = (uint8_t *)referrer.cell.heap - (uint8_t *)holder.from;
            heap_slot_set(field_slot(holder.to, offset), move->to);
        }
    }
}

/* Leaves both spaces fit to be walked. */
static void move_object(Move move)
{
    size_t size = object_size(move.from);
    Space *source = space_of(move.from), *target = space_of(move.to);
    memmove(move.to, move.from, size);
    if (source == target) {
        make_hole(object_at(move.to, size), (uint8_t *)move.from - (uint8_t *)move.to);
        return;
    }
    make_hole(move.from, size);
    source->holes += size;
    target->top = object_at(move.to, size);
    target->holes = 0;
}

static void slide_one_by_one(Extent extent)
{
    list_referrers(extent);
    while (moves_made < moves->len) {
        Move move = g_array_index(moves, Move, moves_made);
        move_object(move);
        update_referrers(moves_made++);
        collection_set_edge(NULL, move.from);
        RAISE(EVENT_GC_MOVE, .object = move.to, .class = object_class(move.to), .cause = "slid",
              .facts = {{FACT(from), .text = space_of(move.from)->name},
                        {FACT(to), .text = space_of(move.to)->name},
                        {FACT(old_address), .number = (uint8_t *)move.from - memory.program},
                        {FACT(address), .number = (uint8_t *)move.to - memory.program}});
    }
    g_clear_pointer(&referrers, g_array_unref);
    g_clear_pointer(&first_referrer, g_free);
}

void mark_and_compact(Space *const *spaces, size_t count, Extent extent)
{
    marking_run(extent);
    collection_phase("plan");
    sweep_program_heap();
    marking_end();

    g_autofree uint8_t **tops = g_new(uint8_t *, count);
    moves = g_array_new(false, false, sizeof(Move));
    moves_made = 0;
    plan_moves(spaces, count, tops);
    collection_phase("slide");
    if (moves->len && event_count(EVENT_GC_MOVE, 0))
        slide_one_by_one(extent);
    else if (moves->len)
        slide_all_at_once(extent);
    g_clear_pointer(&moves, g_array_unref);
    for (size_t i = 0; i < count; i++) {
        spaces[i]->top = tops[i];
        spaces[i]->holes = 0;
    }
}
