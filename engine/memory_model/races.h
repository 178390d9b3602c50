/* The data races found so far. Two accesses race if they are to one variable, at least one writes,
 * and neither happens before the other. Of all the races between the same two lines on the same
 * field, the first is kept. */
#pragma once

#include "engine/memory_model/shadow.h"

enum {
    MAX_RACES = 1000
};

typedef struct {
    Access at;
    bool writes;
} RacingAccess;

typedef struct {
    char *variable;   /* see variable_name_text() */
    char *collection; /* "ArrayList" if the variable is inside one; otherwise NULL */
    int64_t object;   /* the id of the collection, or else of the holder; 0 for a static field */
    RacingAccess first, second;
} Race;

/* `callee` is the frame of the collection's method that the program has called, or NULL. */
void races_note(const Variable *variable, const Frame *callee, RacingAccess first,
                RacingAccess second);

/* NULL, or told of each race as it is found. */
extern void (*race_listener)(const Race *race);

/* In order of their second access. */
const Race *races_found(size_t *count);
