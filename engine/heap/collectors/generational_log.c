#include "engine/heap/collectors/generational_log.h"

#include "engine/heap/collector.h"
#include "engine/heap/gc_log.h"
#include "engine/model/xlog.h"

#include <inttypes.h>

/* The order of heap_spaces(). */
enum {
    EDEN,
    S0,
    S1,
    OLD
};

static SpaceUsage survivors(const HeapUsage *usage)
{
    return (SpaceUsage){.used = usage->spaces[S0].used + usage->spaces[S1].used,
                        .capacity = usage->spaces[S0].capacity};
}

static SpaceUsage young(const HeapUsage *usage)
{
    return (SpaceUsage){.used = usage->spaces[EDEN].used + survivors(usage).used,
                        .capacity = usage->spaces[EDEN].capacity + survivors(usage).capacity};
}

void generational_log_change(uint64_t id, const HeapUsage *before, const HeapUsage *after)
{
    g_autofree char *all = gc_log_describe_change("DefNew", young(before), young(after));
    g_autofree char *eden =
        gc_log_describe_change("Eden", before->spaces[EDEN], after->spaces[EDEN]);
    g_autofree char *from = gc_log_describe_change("From", survivors(before), survivors(after));
    g_autofree char *old =
        gc_log_describe_change("Tenured", before->spaces[OLD], after->spaces[OLD]);
    xlog_info(XLOG_GC_HEAP, "GC(%" PRIu64 ") %s %s %s", id, all, eden, from);
    xlog_info(XLOG_GC_HEAP, "GC(%" PRIu64 ") %s", id, old);
}

void generational_log_exit(const HeapUsage *usage)
{
    bool to_is_s0 = collector->to_space() == &memory.spaces[S0];
    gc_log_total("def new generation", young(usage));
    gc_log_share("eden", usage->spaces[EDEN]);
    gc_log_share("from", usage->spaces[to_is_s0 ? S1 : S0]);
    gc_log_share("to", usage->spaces[to_is_s0 ? S0 : S1]);
    gc_log_total("tenured generation", usage->spaces[OLD]);
    gc_log_share(" the", usage->spaces[OLD]);
}
