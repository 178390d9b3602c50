/* Reading the frames of a StackMapTable (JVMS 4.7.4), which nobody has checked yet. Each frame says
 * how the types at one instruction differ from those of the frame before. */
#pragma once

#include "engine/classfile/classfile.h"

typedef enum {
    ITEM_TOP,
    ITEM_INTEGER,
    ITEM_FLOAT,
    ITEM_DOUBLE,
    ITEM_LONG,
    ITEM_NULL,
    ITEM_UNINITIALIZED_THIS,
    ITEM_OBJECT,        /* with a class constant */
    ITEM_UNINITIALIZED, /* with the pc of its `new` */
} ItemTag;

typedef struct {
    ItemTag tag;
    uint16_t operand;
} StackMapItem;

typedef struct {
    const char *form; /* "same", "append", ... */
    uint32_t pc;
    bool lacks_locals; /* the table turned out malformed among them */
    bool is_full;      /* its locals replace all the earlier ones */
    int chopped;       /* or this many of the earlier ones go, before its locals are added */
    int local_count, operand_count;
    const uint8_t *locals, *operands; /* for stack_map_item() */
} StackMapFrame;

typedef struct {
    Span rest;
    int remaining; /* frames */
    bool is_malformed;
    StackMapFrame frame;
} StackMapReader;

/* `table` is the attribute's body, or none. */
StackMapReader stack_map_open(Span table);
/* Moves on to the next frame. False at the end, and when the table turns out malformed; the frame
 * then holds the items that could be read. */
bool stack_map_next(StackMapReader *reader);
/* Reads one item of a frame, and moves past it. */
StackMapItem stack_map_item(const uint8_t **items);
