#include "engine/classfile/stack_map.h"

/* The first byte of a frame. */
enum {
    SAME = 0,
    ONE_OPERAND = 64,
    RESERVED = 128,
    ONE_OPERAND_EXTENDED = 247,
    SAME_EXTENDED = 251, /* below it frames chop locals, and above it they append */
    FULL = 255,
};

static uint16_t next_number(StackMapReader *reader, uint32_t size)
{
    reader->is_malformed |= reader->rest.length < size;
    return span_take(&reader->rest, size);
}

StackMapReader stack_map_open(Span table)
{
    StackMapReader reader = {.rest = table, .frame.pc = UINT32_MAX};
    reader.remaining = table.length ? next_number(&reader, 2) : 0;
    return reader;
}

static const uint8_t *skip_items(StackMapReader *reader, int *count)
{
    const uint8_t *items = reader->rest.bytes;
    for (int i = 0; i < *count; i++) {
        ItemTag tag = next_number(reader, 1);
        reader->is_malformed |= tag > ITEM_UNINITIALIZED;
        if (tag >= ITEM_OBJECT)
            next_number(reader, 2);
        if (reader->is_malformed)
            *count = i;
    }
    return items;
}

bool stack_map_next(StackMapReader *reader)
{
    reader->frame = (StackMapFrame){.pc = reader->frame.pc};
    if (reader->remaining == 0)
        reader->is_malformed |= reader->rest.length > 0;
    if (reader->remaining == 0 || reader->is_malformed)
        return false;
    reader->remaining--;

    int type = next_number(reader, 1);
    reader->is_malformed |= type >= RESERVED && type < ONE_OPERAND_EXTENDED;
    uint32_t distance = type < RESERVED ? type % ONE_OPERAND : next_number(reader, 2);
    StackMapFrame frame = {.form = "same", .pc = reader->frame.pc + distance + 1};
    if (type == FULL) {
        frame.form = "full";
        frame.is_full = true;
        frame.local_count = next_number(reader, 2);
    } else if (type > SAME_EXTENDED) {
        frame.form = "append";
        frame.local_count = type - SAME_EXTENDED;
    } else if (type > ONE_OPERAND_EXTENDED && type < SAME_EXTENDED) {
        frame.form = "chop";
        frame.chopped = SAME_EXTENDED - type;
    } else if (type >= ONE_OPERAND && type != SAME_EXTENDED) {
        frame.form = "same_locals_1_stack_item";
        frame.operand_count = 1;
    }
    frame.locals = skip_items(reader, &frame.local_count);
    frame.lacks_locals = reader->is_malformed;
    if (frame.is_full)
        frame.operand_count = next_number(reader, 2);
    frame.operands = skip_items(reader, &frame.operand_count);
    reader->frame = frame;
    return !reader->is_malformed;
}

StackMapItem stack_map_item(const uint8_t **items)
{
    StackMapItem item = {.tag = *(*items)++};
    if (item.tag >= ITEM_OBJECT) {
        item.operand = read_u2(*items);
        *items += 2;
    }
    return item;
}
