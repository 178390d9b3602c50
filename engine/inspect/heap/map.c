#include "engine/heap/cards.h"
#include "engine/heap/collector.h"
#include "engine/heap/collectors/region_table.h"
#include "engine/heap/colour.h"
#include "engine/heap/compaction.h"
#include "engine/inspect/heap/parts.h"
#include "engine/inspect/values.h"
#include "engine/protocol/map_block.h"

enum {
    MOST_BLOCKS = 1200, /* in all areas together */
    MOST_BINS = 4608,
    MOST_AREAS = 64,
    MOST_REGIONS = 1024,
    MOST_CARDS = 128,
    MOST_PLANNED = 8,
    LIVENESS_UNKNOWN = 'u', /* the letter of a bin that is in use, by objects of unknown state */
    SHORTEST_MAGNIFIED = 192,
    LONGEST_MAGNIFIED = 24 * 1024,
};

typedef enum {
    STATE_FREE,
    STATE_HOLE,
    STATE_HUSK,
    STATE_GARBAGE, /* these four in the order of Liveness */
    STATE_LIVE,
    STATE_SOFT,
    STATE_WEAK,
    STATE_WHITE,
    STATE_GREY,
    STATE_BLACK,
    STATE_COUNT,
} State;

static const char *const state_names[STATE_COUNT] = {"free", "hole", "husk",  "garbage", "live",
                                                     "soft", "weak", "white", "grey",    "black"};
static const char state_letters[STATE_COUNT] = ".hfxlswWGB";

static inline State state_of(const Reachability *reachability, const Object *block)
{
    if (is_hole(block))
        return STATE_HOLE;
    if (is_husk(block))
        return STATE_HUSK;
    TraceColour colour = collection.is_active || heap.keeps_snapshot ? object_colour(block) : 0;
    if (colour != TRACE_NONE)
        return STATE_WHITE + colour - TRACE_WHITE;
    return STATE_GARBAGE + reachability_liveness(reachability, block);
}

const char *object_state(const Reachability *reachability, const Object *object)
{
    return state_names[state_of(reachability, object)];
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

static GVariant *class_record(const Class *class)
{
    Record record = RECORD_INIT;
    record_take_string(&record, "name", inspect_class_name(class));
    return record_end(&record);
}

/* A thousand records would be slow to send and to read, so the blocks go as a table of numbers. */
static bool put_blocks_if_few(Record *record, const Area *area, Object *first)
{
    g_autoptr(GArray) table = g_array_new(false, false, sizeof(MapBlock));
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    for (Object *block = first; block; block = next_block(area, block)) {
        if (table->len == area->most_blocks)
            return false;
        MapBlock row = {heap_offset_of(block),
                        block_size(block),
                        state_letters[state_of(area->reachability, block)],
                        0,
                        0,
                        0};
        Object *object = heap_current(block);
        if (object) {
            row.id = object_id(object);
            row.age = object_age(object);
            row.class = class_number(classes, object);
        }
        g_array_append_val(table, row);
    }
    RecordList names = RECORD_LIST_INIT;
    for (guint i = 0; i < classes->len; i++)
        record_list_add(&names, class_record(classes->pdata[i]));
    record_put_list(record, "classes", &names);
    record_put(record, "blocks",
               g_variant_new_fixed_array(G_VARIANT_TYPE(MAP_BLOCK_TYPE), table->data, table->len,
                                         sizeof(MapBlock)));
    return true;
}

static char commonest(const size_t bytes[STATE_COUNT])
{
    State best = STATE_FREE;
    for (State state = 0; state < STATE_COUNT; state++)
        if (bytes[state] > bytes[best])
            best = state;
    return state_letters[best];
}

/* Each bin shows the state that most of its bytes in use have. */
static void put_bins(Record *record, const Area *area, Object *block)
{
    char *letters = g_malloc0(area->bin_count + 1);
    uint8_t *at = area->start;
    for (size_t bin = 0; bin < area->bin_count; bin++) {
        size_t bytes[STATE_COUNT] = {0};
        uint8_t *end = area->start + (area->end - area->start) * (bin + 1) / area->bin_count;
        for (; block && (uint8_t *)block < end; block = next_block(area, block)) {
            uint8_t *block_end = object_at(block, block_size(block));
            bytes[state_of(area->reachability, block)] +=
                MIN(block_end, end) - MAX((uint8_t *)block, at);
            if (block_end > end)
                break;
        }
        letters[bin] = commonest(bytes);
        at = end;
    }
    record_take_string(record, "bins", letters);
}

static void put_bins_without_liveness(Record *record, const Area *area)
{
    char *letters = g_strnfill(area->bin_count, state_letters[STATE_FREE]);
    size_t length = area->end - area->start;
    for (size_t bin = 0; bin < area->bin_count; bin++)
        if (area->start + length * bin / area->bin_count < area->owner->top)
            letters[bin] = LIVENESS_UNKNOWN;
    record_take_string(record, "bins", letters);
}

static void put_contents(Record *record, const Area *area)
{
    Object *first = first_block(area);
    if ((uint8_t *)first >= area->end)
        first = NULL;
    if (!put_blocks_if_few(record, area, first))
        put_bins(record, area, first);
}

static void put_cards(Record *record, const Area *area)
{
    const uint8_t *cards = card_of(area->start);
    size_t count = card_of(area->end - 1) + 1 - cards, shown = MIN(count, MOST_CARDS), dirty = 0;
    char *letters = g_strnfill(shown, '.');
    for (size_t i = 0; i < count && area->start + i * CARD_SIZE < area->owner->top; i++) {
        dirty += cards[i];
        if (cards[i])
            letters[i * shown / count] = 'd';
    }
    record_take_string(record, "cards", letters);
    record_put_int(record, "dirty", dirty);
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

static void put_space(Record *record, const Space *space)
{
    record_put_string(record, "name", space->name);
    record_put_int(record, "start", space->start - memory.program);
    record_put_int(record, "capacity", space_capacity(space));
    record_put_int(record, "used", used_within(space));
    record_put_int(record, "top",
                   memory.region_shift && region_role(space) == REGION_HUMONGOUS
                       ? used_within(space)
                       : space_used(space) + space->holes);
    record_put_int(record, "holes", space->holes);
    record_put_bool(record, "condemned", space->is_condemned);
    record_put_bool(record, "receives", collector->to_space && collector->to_space() == space);
    if (memory.region_shift)
        record_put_int(record, "remembered", remembered_set_size(space));
}

static GVariant *area_record(const Area *area)
{
    Record record = RECORD_INIT;
    put_space(&record, area->space);
    record_put_int(&record, "from", area->start - memory.program);
    record_put_int(&record, "to", area->end - memory.program);
    if (area->reachability)
        put_contents(&record, area);
    else
        put_bins_without_liveness(&record, area);
    if (area->space->has_cards)
        put_cards(&record, area);
    return record_end(&record);
}

/* Too many to draw their contents: a letter for each one's role, and a digit for how full it is. */
static void put_regions(Record *reply)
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
    record_take_string(reply, "regions", g_string_free(letters, false));
    record_put_int(reply, "region_stride", stride * region_size());
}

static void put_planned_moves(Record *reply)
{
    const Move *moves = NULL;
    size_t count = compaction_moves_ahead(&moves);
    RecordList list = RECORD_LIST_INIT;
    for (size_t i = 0; i < MIN(count, MOST_PLANNED); i++) {
        Record move = RECORD_INIT;
        record_put_int(&move, "from", heap_offset_of(moves[i].from));
        record_put_int(&move, "to", heap_offset_of(moves[i].to));
        record_list_add(&list, record_end(&move));
    }
    record_put_list(reply, "planned", &list);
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

void put_memory_map(Record *reply, const Reachability *reachability, GVariant *params)
{
    int64_t from = record_int(params, "from", 0), length = record_int(params, "length", 0);
    RecordList areas = RECORD_LIST_INIT;
    if (from >= 0 && length > 0) {
        Area area = zoomed_area(reachability, MIN((size_t)from, program_heap().size), length);
        record_list_add(&areas, area_record(&area));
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
            record_list_add(&areas, area_record(&area));
        }
    }
    record_put_list(reply, "areas", &areas);
    if (memory.region_shift)
        record_put_int(reply, "region_size", region_size());
    put_planned_moves(reply);
}
