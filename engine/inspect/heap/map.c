#include "engine/heap/cards.h"
#include "engine/heap/collector.h"
#include "engine/heap/collectors/region_table.h"
#include "engine/heap/colour.h"
#include "engine/heap/compaction.h"
#include "engine/heap/marking.h"
#include "engine/inspect/heap/parts.h"
#include "engine/inspect/values.h"

enum {
    MOST_BLOCKS = 1200, /* in all areas together */
    MOST_BINS = 4608,
    MOST_AREAS = 64,
    MOST_REGIONS = 1024,
    MOST_CARDS = 128,
    MOST_PLANNED = 8,
    SHORTEST_MAGNIFIED = 192,
    LONGEST_MAGNIFIED = 24 * 1024,
};

static inline BlockState state_of(const Reachability *reachability, const Object *block)
{
    static const BlockState by_liveness[] = {[LIVENESS_GARBAGE] = BLOCK_GARBAGE,
                                             [LIVENESS_STRONG] = BLOCK_LIVE,
                                             [LIVENESS_SOFT] = BLOCK_SOFT,
                                             [LIVENESS_WEAK] = BLOCK_WEAK};
    if (is_hole(block))
        return BLOCK_HOLE;
    if (is_forwarded(block))
        return BLOCK_FORWARDED;
    TraceColour colour = collection.is_active || marking.is_active ? object_colour(block) : 0;
    if (colour != TRACE_NONE)
        return BLOCK_WHITE + colour - TRACE_WHITE;
    return by_liveness[reachability_liveness(reachability, block)];
}

BlockState object_state(const Reachability *reachability, const Object *object)
{
    return state_of(reachability, object);
}

/* A part of one space. */
typedef struct {
    const Reachability *reachability;
    const Space *space;
    const Space *owner; /* whose blocks cover it: an earlier region, under a humongous object */
    uint8_t *start, *end;
    size_t most_blocks, bin_count;
} Area;

static Object *first_block(const Area *area)
{
    FOR_EACH_BLOCK(block, area->owner)
        if ((uint8_t *)block + block_size(block) > area->start)
            return block;
    return NULL;
}

static inline Object *next_block(const Area *area, const Object *block)
{
    Object *next = space_block_at(area->owner, object_at(block, block_size(block)));
    return (uint8_t *)next < area->end ? next : NULL;
}

static size_t class_number(GPtrArray *classes, const Object *object)
{
    guint number = classes->len;
    if (!g_ptr_array_find(classes, object_class(object), &number))
        g_ptr_array_add(classes, object_class(object));
    return number;
}

static bool put_blocks_if_few(AreaRecord *record, const Area *area, Object *first)
{
    MapBlockList blocks = {0};
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    for (Object *block = first; block; block = next_block(area, block)) {
        if (blocks.count == area->most_blocks)
            return false;
        MapBlock row = {.address = heap_offset_of(block),
                        .size = block_size(block),
                        .state = state_of(area->reachability, block)};
        Object *object = heap_current(block);
        if (object) {
            row.id = object_id(object);
            row.age = object_age(object);
            row.class = class_number(classes, object);
        }
        REPLY_ADD(blocks, row);
    }
    for (guint i = 0; i < classes->len; i++)
        REPLY_ADD(record->classes, reply_keep(inspect_class_name(classes->pdata[i])));
    SET_FIELD(record, blocks, blocks);
    return true;
}

/* Of the states in a bin, the one that has been drawn too little so far. So a mixture of small
 * objects keeps its proportions, where a majority in each bin would hide the rest. */
static BlockState most_owed(const size_t bytes[BLOCK_STATE_COUNT], int64_t owed[BLOCK_STATE_COUNT])
{
    BlockState best = BLOCK_FREE;
    int64_t total = 0;
    for (BlockState state = 0; state < BLOCK_STATE_COUNT; state++) {
        owed[state] = bytes[state] ? owed[state] + (int64_t)bytes[state] : 0;
        total += (int64_t)bytes[state];
        if (bytes[state] && (!bytes[best] || owed[state] > owed[best]))
            best = state;
    }
    owed[best] -= total;
    return best;
}

static void put_bins(AreaRecord *record, const Area *area, Object *block)
{
    uint8_t *at = area->start;
    int64_t owed[BLOCK_STATE_COUNT] = {0};
    for (size_t bin = 0; bin < area->bin_count; bin++) {
        size_t bytes[BLOCK_STATE_COUNT] = {0};
        uint8_t *end = area->start + (area->end - area->start) * (bin + 1) / area->bin_count;
        for (; block && (uint8_t *)block < end; block = next_block(area, block)) {
            uint8_t *block_end = object_at(block, block_size(block));
            bytes[state_of(area->reachability, block)] +=
                MIN(block_end, end) - MAX((uint8_t *)block, at);
            if (block_end > end)
                break;
        }
        REPLY_ADD(record->bins, most_owed(bytes, owed));
        at = end;
    }
}

static void put_bins_without_liveness(AreaRecord *record, const Area *area)
{
    size_t length = area->end - area->start;
    for (size_t bin = 0; bin < area->bin_count; bin++) {
        bool is_used = area->start + length * bin / area->bin_count < area->owner->top;
        REPLY_ADD(record->bins, is_used ? BLOCK_UNTRACED : BLOCK_FREE);
    }
}

static void put_contents(AreaRecord *record, const Area *area)
{
    Object *first = first_block(area);
    if ((uint8_t *)first >= area->end)
        first = NULL;
    if (!put_blocks_if_few(record, area, first))
        put_bins(record, area, first);
}

static void put_cards(AreaRecord *record, const Area *area)
{
    const uint8_t *cards = card_of(area->start);
    size_t count = card_of(area->end - 1) + 1 - cards, shown = MIN(count, MOST_CARDS), dirty = 0;
    char *letters = g_strnfill(shown, '.');
    for (size_t i = 0; i < count && area->start + i * CARD_SIZE < area->owner->top; i++) {
        dirty += cards[i];
        if (cards[i])
            letters[i * shown / count] = 'd';
    }
    record->cards = reply_keep(letters);
    record->dirty = dirty;
}

static const Space *owner_of(const Space *space)
{
    while (memory.region_shift && region_role(space) == REGION_HUMONGOUS && space_is_empty(space) &&
           space > memory.spaces && region_role(space - 1) == REGION_HUMONGOUS)
        space--;
    return space;
}

static size_t used_within(const Space *space)
{
    const Space *owner = owner_of(space);
    if (owner->top <= owner->end)
        return space_used(space);
    return CLAMP(owner->top - space->start, 0, (ptrdiff_t)space_capacity(space));
}

/* The rest of the window is not filled yet, but other threads' buffers may lie beyond it. */
static size_t filled_length(const Space *space)
{
    return (heap.program.end == space->top ? MAX(heap.program.top, space->start) : space->top) -
           space->start;
}

static void put_space(AreaRecord *record, const Space *space)
{
    record->name = space->name;
    record->start = space->start - memory.program;
    record->capacity = space_capacity(space);
    record->used = used_within(space);
    record->top = memory.region_shift && region_role(space) == REGION_HUMONGOUS
                      ? used_within(space)
                      : filled_length(space);
    record->holes = space->holes;
    record->condemned = space->is_condemned;
    record->receives = collector->to_space && collector->to_space() == space;
    if (memory.region_shift)
        SET_FIELD(record, remembered, remembered_set_size(space));
}

static AreaRecord area_record(const Area *area)
{
    AreaRecord record = {0};
    put_space(&record, area->space);
    record.from = area->start - memory.program;
    record.to = area->end - memory.program;
    if (area->reachability)
        put_contents(&record, area);
    else
        put_bins_without_liveness(&record, area);
    if (area->space->has_cards)
        put_cards(&record, area);
    return record;
}

/* Too many to draw their contents: a letter for each one's role, and a digit for how full it is. */
static void put_regions(HeapReply *reply)
{
    size_t stride = (memory.space_count + MOST_REGIONS - 1) / MOST_REGIONS;
    GString *letters = g_string_new(NULL);
    for (size_t i = 0; i < memory.space_count; i += stride) {
        const Space *region = &memory.spaces[i];
        char role = region->name[0];
        g_string_append_c(letters, region->is_condemned ? g_ascii_toupper(role) : role);
        g_string_append_c(letters,
                          '0' + align_up(9 * used_within(region), region_size()) / region_size());
    }
    reply->regions = reply_keep(g_string_free(letters, false));
    reply->region_stride = stride * region_size();
}

static void put_planned_moves(HeapReply *reply)
{
    const Move *moves = NULL;
    size_t count = compaction_moves_ahead(&moves);
    for (size_t i = 0; i < MIN(count, MOST_PLANNED); i++) {
        PlannedMove move = {0};
        move.from = heap_offset_of(moves[i].from);
        move.to = heap_offset_of(moves[i].to);
        REPLY_ADD(reply->planned, move);
    }
}

/* The space that holds the start of the range, and as much of the range as lies in it. */
static Area zoomed_area(const Reachability *reachability, size_t from, size_t length)
{
    const Space *last = &memory.spaces[memory.space_count - 1];
    const Space *space =
        space_of(memory.program + MIN(from, (size_t)(last->start - memory.program)));
    length = CLAMP(align_up(length, 8), 64, space_capacity(space));
    uint8_t *start = MIN(memory.program + align_down(from, 8), space->end - length);
    return (Area){reachability,   space,       owner_of(space), start,
                  start + length, MOST_BLOCKS, MOST_BINS};
}

/* Where the heap is nearly empty, its few objects would be specks. Then only this many bytes at the
 * start of each space are shown. It goes in coarse steps, and holds through a collection. */
static size_t magnified_length(void)
{
    size_t fullest = 0, length = SHORTEST_MAGNIFIED;
    FOR_EACH_SPACE(space)
        fullest = MAX(fullest, space_used(space) + space->holes);
    if (collection.finished + collection.is_active > 0)
        fullest = MAX(fullest, collection.stats.before.used);
    while (length < fullest + fullest / 4)
        length *= 4;
    return length <= LONGEST_MAGNIFIED ? length : SIZE_MAX;
}

void put_memory_map(HeapReply *reply, const Reachability *reachability, const HeapParams *params)
{
    int64_t from = params->from, length = params->length;
    if (from >= 0 && length > 0) {
        Area area = zoomed_area(reachability, MIN((size_t)from, program_heap().size), length);
        REPLY_ADD(reply->areas, area_record(&area));
    } else if (memory.space_count > MOST_AREAS) {
        put_regions(reply);
    } else {
        size_t share = MAX(1, memory.space_count / 2), magnified = magnified_length();
        FOR_EACH_SPACE(space) {
            Area area = {reachability,     space,      owner_of(space),
                         space->start,     space->end, MOST_BLOCKS / share,
                         MOST_BINS / share};
            if (magnified <= space_capacity(space) / 4) {
                area.end = area.start + magnified;
                area.most_blocks = MOST_BLOCKS;
            }
            REPLY_ADD(reply->areas, area_record(&area));
        }
    }
    if (memory.region_shift)
        SET_FIELD(reply, region_size, region_size());
    put_planned_moves(reply);
}
