/* Shadow memory: what the memory model knows of an object, kept outside the heap. A shadow has a
 * cell for each field or element, and a class's static fields have a shadow of their own.
 *
 * It is made when its object is first tracked, and is found by the object's id. It holds no
 * address, so the collectors need not know of it. Now and then a walk of the heap finds out which
 * objects have gone. */
#pragma once

#include "engine/heap/space.h"
#include "engine/memory_model/clocks.h"
#include "engine/memory_model/variable.h"

enum {
    MAX_OTHER_READERS = 7,
    SHADOW_PAGE_BITS = 10,
};

/* What only some cells need. */
typedef struct CellDetail {
    Clock *released;         /* of a volatile */
    Access *other_readers;   /* MAX_OTHER_READERS reads, none ordered before the cell's `read` */
    struct History *history; /* see stale_reads.h */
    struct CellDetail *next; /* of the same shadow */
} CellDetail;

typedef struct {
    Access write, read; /* the latest; `read` only if it came after `write` */
    CellDetail *detail;
} ShadowCell;

typedef struct {
    int64_t id; /* 0 for statics */
    Clock *monitor;
    CellDetail *details;
    uint64_t frozen_at; /* see final_fields.h */
    Access publication; /* likewise */
    uint32_t cell_count;
    bool is_programs;   /* the program has accessed it, which tells its arrays from the library's */
    bool is_journalled; /* some cell has had an entry in the journal */
    bool is_alive;      /* as far as the present walk has found */
    ShadowCell cells[];
} Shadow;

typedef struct {
    Shadow *statics;
    Clock *initialized; /* NULL unless that ended while clocks were kept */
} ClassShadow;

typedef struct {
    uint32_t count;
    Shadow *shadows[1 << SHADOW_PAGE_BITS];
} ShadowPage;

/* By serial number. */
typedef struct {
    ShadowPage **pages;
    size_t page_count;
} ShadowTable;

extern ShadowTable shadow_tables[2]; /* for the system space, and for the program heap */

static inline Shadow *shadow_table_get(const ShadowTable *table, uint64_t serial)
{
    size_t number = serial >> SHADOW_PAGE_BITS;
    const ShadowPage *page = number < table->page_count ? table->pages[number] : NULL;
    return page ? page->shadows[serial % (1 << SHADOW_PAGE_BITS)] : NULL;
}

extern ClassShadow *class_shadows[MAX_CLASSES];

static inline Shadow *shadow_find(const Object *object)
{
    return shadow_table_get(&shadow_tables[in_program_heap(object)], object_serial(object));
}

/* Past a limit of memory it gives NULL, unless the shadow `is_vital`. It may free others. */
Shadow *shadow_make(Object *object, bool is_vital);
ClassShadow *class_shadow_make(const Class *class);

static inline Shadow *shadow_of(Object *object, bool is_vital)
{
    return shadow_find(object) ?: shadow_make(object, is_vital);
}

static inline ClassShadow *class_shadow(const Class *class)
{
    return class_shadows[class->id] ?: class_shadow_make(class);
}

static inline Shadow *variable_shadow(const Variable *variable, bool is_vital)
{
    return variable_is_static(variable) ? class_shadow(variable->field->owner)->statics
                                        : shadow_of(variable->holder, is_vital);
}

CellDetail *cell_detail(Shadow *shadow, ShadowCell *cell);

/* Whether some object has gone untracked for want of room. */
bool shadows_are_incomplete(void);
