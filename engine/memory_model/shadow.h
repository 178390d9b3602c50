/* Shadow memory: what the memory model knows of an object, kept outside the heap. A shadow is made
 * when its object is first tracked, is found by the object's id, and goes when the object dies. It
 * has a cell for each field or element. A class's static fields have a shadow of their own. */
#pragma once

#include "engine/memory_model/clocks.h"
#include "engine/model/roots.h"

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
    Object *object; /* for statics, the class's mirror */
    int64_t id;
    Clock *monitor;
    CellDetail *details;
    uint64_t frozen_at; /* see final_fields.h */
    uint32_t cell_count;
    bool is_programs; /* an array that the program's own code has accessed */
    ShadowCell cells[];
} Shadow;

typedef struct {
    Shadow *statics;
    Clock *initialized; /* NULL unless that ended while clocks were kept */
    uint32_t instance_cells;
} ClassShadow;

/* A field of an object or of a class, or an element: what the JLS calls a variable. */
typedef struct {
    Object *holder;     /* for a static field, the class's mirror */
    const Field *field; /* NULL for an element */
    uint32_t index;     /* of its cell */
} Variable;

/* The index of a field's cell. */
uint32_t field_cell_index(const Field *field);
/* The variable whose bytes include this address. False if that is in no field or element. */
bool variable_at(Object *holder, const void *address, Variable *variable);
void *variable_address(const Variable *variable);
/* As Java names it, without the package: "Counter.count", "int[3]" for element 3. Free it. */
char *variable_name(const Variable *variable);

static inline char variable_kind(const Variable *variable)
{
    return variable->field ? variable->field->kind : object_class(variable->holder)->element_kind;
}

static inline bool variable_is_static(const Variable *variable)
{
    return variable->field && (variable->field->access & ACC_STATIC);
}

typedef struct {
    uint32_t count;
    Shadow *shadows[1 << SHADOW_PAGE_BITS];
} ShadowPage;

/* By serial number. */
typedef struct {
    ShadowPage **pages;
    size_t page_count;
} ShadowTable;

extern ShadowTable program_shadows;

static inline Shadow *shadow_table_get(const ShadowTable *table, uint64_t serial)
{
    size_t number = serial >> SHADOW_PAGE_BITS;
    const ShadowPage *page = number < table->page_count ? table->pages[number] : NULL;
    return page ? page->shadows[serial % (1 << SHADOW_PAGE_BITS)] : NULL;
}

Shadow *shadow_find(const Object *object);
/* Makes it if need be. Past a limit of memory it gives NULL, unless the shadow `is_vital`. */
Shadow *shadow_make(Object *object, bool is_vital);
ClassShadow *class_shadow(const Class *class);

static inline Shadow *shadow_of(Object *object, bool is_vital)
{
    Shadow *shadow = shadow_table_get(&program_shadows, object_serial(object));
    return shadow && shadow->object == object ? shadow : shadow_make(object, is_vital);
}

static inline Shadow *variable_shadow(const Variable *variable, bool is_vital)
{
    return variable_is_static(variable) ? class_shadow(variable->field->owner)->statics
                                        : shadow_of(variable->holder, is_vital);
}

CellDetail *cell_detail(Shadow *shadow, ShadowCell *cell);

/* Whether some object has gone untracked for want of room. */
bool shadows_are_incomplete(void);
void shadows_sweep(Survivor survivor, void *data);
