/* A survey finds what is alive, and why, without touching the heap: a breadth-first search from the
 * roots that remembers from where it came to each object. All that the program's own roots lead to
 * is searched first, so a path starts in the library only if it must. */
#pragma once

#include "engine/client/record.h"
#include "engine/heap/space.h"
#include "engine/model/roots.h"

typedef struct {
    Object *object;
    Root root;
    const Field *field; /* a static field, in place of `root` */
} SurveyRoot;

#define FROM_ROOT (UINT32_C(1) << 31)

typedef struct {
    uint64_t *bits; /* for each object: reached, and reached only through a Reference */
    GArray *roots;  /* of SurveyRoot */

    /* In the order reached. A parent is an index among them, or FROM_ROOT plus a root's index. */
    Object **objects;
    uint32_t *parents;
    size_t count, capacity;
    size_t strong_count;

    /* Of the program heap, strongly reachable. */
    uint64_t live_bytes, live_objects;
} Survey;

typedef enum {
    LIVENESS_GARBAGE,
    LIVENESS_STRONG,
    LIVENESS_WEAK = 3, /* only through a soft, weak, final or phantom reference */
} Liveness;

/* Takes `without` for gone, unless it is NULL. */
Survey *survey_new(const Object *without);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

static inline Liveness survey_liveness(const Survey *survey, const Object *object)
{
    size_t index = ((const uint8_t *)object - memory.base) / 16;
    return survey->bits[index / 32] >> index % 32 * 2 & 3;
}

/* The root that holds the object at this index directly, or NULL. */
static inline const SurveyRoot *survey_root(const Survey *survey, size_t index)
{
    uint32_t parent = survey->parents[index];
    return parent >= FROM_ROOT ? &g_array_index(survey->roots, SurveyRoot, parent - FROM_ROOT)
                               : NULL;
}

/* A root as a record: {root: its kind, name?}. */
void survey_put_root(Record *record, const SurveyRoot *root);

/* ".next" or "[3]": where `holder` refers to `object`. NULL if it does not. Free the result. */
char *survey_member(Object *holder, const Object *object);
