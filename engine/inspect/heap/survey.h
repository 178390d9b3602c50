/* A survey finds what is alive, and why, without touching the heap: a breadth-first search from the
 * roots that remembers from where it came to each object. The program's own roots go first, so a
 * path from one of them wins over an equally short one from the library. */
#pragma once

#include "engine/client/record.h"
#include "engine/heap/space.h"
#include "engine/model/roots.h"

typedef struct {
    Object *object;
    Root root;
    const Field *field; /* a static field, in place of `root` */
} SurveyRoot;

typedef struct {
    uint64_t *bits; /* for each object: reached, and reached only through a Reference */
    GArray *roots;  /* of SurveyRoot */

    /* In the order reached. The first `root_count` have a root's index as their parent. */
    Object **objects;
    uint32_t *parents;
    size_t count, capacity, root_count;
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

/* A root as a record: {root: its kind, name?}. */
void survey_put_root(Record *record, const SurveyRoot *root);

/* ".next" or "[3]": where `holder` refers to `object`. NULL if it does not. Free the result. */
char *survey_member(Object *holder, const Object *object);
