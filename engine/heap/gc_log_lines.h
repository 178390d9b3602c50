/* The entries of the collector's log, and how they are put into words. Each number in a line is
 * marked with its meaning as it is written, so nothing ever has to parse the log. */
#pragma once

#include "engine/heap/gc_log.h"
#include "engine/heap/pause_totals.h"
#include "engine/model/xlog.h"

typedef enum {
    ENTRY_PAUSE,
    ENTRY_CYCLE_BEGIN,
    ENTRY_CYCLE_END,
    ENTRY_PHASE_BEGIN,
    ENTRY_PHASE_END,
    ENTRY_SAFEPOINT,
    ENTRY_STALL,
} EntryKind;

typedef struct {
    EntryKind kind;
    uint64_t number; /* from 1 */
    uint64_t id;     /* GC(id) */
    const char *title;
    int64_t start, end; /* by input_clock() */
    int64_t work;       /* in nanoseconds of all processors; at a safepoint, the time to reach it */
    int64_t running;    /* how long the program had run since the safepoint before */
    bool is_aborted;
    /* Of a pause. A cycle has only `cause`, `before` and `after`. */
    CollectionStats stats;
    uint64_t full_count;     /* before it */
    int to_before, to_after; /* the index of the empty survivor space */
} LogEntry;

/* `age` 0 is the newest. NULL if that one is not kept. */
const LogEntry *gc_log_entry(size_t age);

typedef enum {
    STYLE_PLAIN, /* a collector that HotSpot does not have */
    STYLE_SERIAL,
    STYLE_PARALLEL,
    STYLE_CMS,
    STYLE_G1,
    STYLE_ZGC,
} LogStyle;

/* What HotSpot calls the parts of this collector. Only those with two generations have names. */
typedef struct {
    const char *log_name;
    LogStyle style;
    const char *young, *old;
    const char *young_title, *old_title, *old_space; /* in a summary of the heap */
} LogNames;

const LogNames *gc_log_names(void);

typedef struct {
    GString *text;
    GArray *terms; /* of LogTerm */
    XlogTags tags;
    XlogLevel level;
    int64_t time;
} Line;

/* An array of Line. The next three add to its last. */
GArray *lines_new(void);
void lines_begin(GArray *lines, XlogTags tags, XlogLevel level, int64_t time);
void lines_put(GArray *lines, const char *format, ...) G_GNUC_PRINTF(2, 3);
void lines_put_term(GArray *lines, LogMeaning meaning, const char *subject, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* " (Allocation Failure)" */
void lines_put_bracketed(GArray *lines, LogMeaning meaning, const char *subject, const char *text);
/* "512K" */
void lines_put_kilobytes(GArray *lines, LogMeaning meaning, const char *subject, uint64_t bytes);
/* `nanos` in units of `unit` nanoseconds, then `suffix`. */
void lines_put_time(GArray *lines, LogMeaning meaning, int64_t nanos, int64_t unit, int decimals,
                    const char *suffix);
/* The user, system and real time of an entry, each after its label and before its suffix. */
void lines_put_cpu_times(GArray *lines, const LogEntry *entry, const char *const labels[3],
                         const char *const suffixes[3]);
/* "- age   1:     262504 bytes,     262504 total", for each age that has survivors. `begin` starts
 * each line. */
void lines_put_ages(GArray *lines, const LogEntry *entry,
                    void (*begin)(GArray *lines, const LogEntry *entry));
/* "Desired survivor size 524288 bytes, new threshold 15 (max 15)", with `max` for that word. */
void lines_put_threshold(GArray *lines, const CollectionStats *stats, const char *max);

enum {
    MILLISECOND = 1000000,
    SECOND = 1000 * MILLISECOND,
};

/* `part` is a space's name, "survivor" (the one that is in use), "young" or "heap". */
SpaceUsage usage_of_part(const HeapUsage *usage, const char *part);

/* Every line that the entry has in unified logging, whichever of them the options select. */
void gc_log_format_unified(GArray *lines, const LogEntry *entry);
/* Its lines as Java 8's flags ask for them. In a run without those, as by PrintGCDetails. */
void gc_log_format_java8(GArray *lines, const LogEntry *entry);
/* A summary of the heap, which both formats share. */
void gc_log_format_heap(GArray *lines, const HeapUsage *usage, int to_space, size_t metaspace,
                        int64_t time);
