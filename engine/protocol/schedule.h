/* A schedule says where a run departs from the default order, in which a thread runs until it
 * waits and threads take turns first come, first served. It is the value of --schedule:
 *
 *     2.5:3       after thread 2's fifth switch point in the program's code, run thread 3
 *     2.5+13:3    the same, 13 points further on in the library
 *     2.5w1:3     the same, at the first wait or end of a turn after that fifth point
 *     2.5w1:3s    and wake thread 3 from Object.wait spuriously
 *     2.5r:1      from then on, thread 2 reads values that are up to one write old
 *
 * Main is thread 1, and the rest count in order of start. No choice names a step, since steps
 * differ with the JDK and even with the path of a class file. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define SCHEDULE_OPTION "--schedule"
#define SCHEDULE_PREFIX SCHEDULE_OPTION "=" /* as a Launch keeps it */
#define SCHEDULE_DEFAULT "default"          /* with no choices */

typedef enum {
    CHOICE_AT_POINT,
    CHOICE_AT_WAIT,
    CHOICE_OF_AGE,
} ChoiceKind;

typedef struct {
    ChoiceKind kind;
    uint32_t thread;
    uint32_t point;  /* how many it has passed in the program's own code */
    uint32_t offset; /* points in the library since then, or waits */
    uint32_t value;  /* the thread to run, or the age */
    bool is_spurious;
} Choice;

/* An array of Choice, or NULL if the text is ill-formed. */
GArray *schedule_parse(const char *text);
char *schedule_format(const GArray *choices);
