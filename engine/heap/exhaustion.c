#include "engine/heap/exhaustion.h"

#include "engine/heap/collector.h"
#include "engine/heap/hprof.h"
#include "engine/model/flags.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/model/upcalls_inputs.h"

#include <unistd.h>

/* Both are HotSpot's. */
enum {
    EXIT_STATUS = 3,
    COLLECTIONS_OVER_LIMIT = 5,
};

static bool exits;

static struct {
    bool is_on;
    uint64_t most_time, least_free; /* in percent */
    unsigned times_over;
    int64_t last_time, last_gc_time; /* at the end of the last full collection */
} limit;

void exhaustion_init(void)
{
    exits = flag_is_on(FLAG_ExitOnOutOfMemoryError);
}

void exhaustion_throw(const char *message)
{
    hprof_dump_on_exhaustion(message);
    if (exits) {
        vm_print(STDOUT_FILENO, "Terminating due to java.lang.OutOfMemoryError: %s\n", message);
        machine_exit(EXIT_STATUS);
    }
    throw_out_of_memory(message);
}

void overhead_limit_init(void)
{
    limit.is_on = flag_is_on(FLAG_UseGCOverheadLimit);
    limit.most_time = flag_number(FLAG_GCTimeLimit);
    limit.least_free = flag_number(FLAG_GCHeapFreeLimit);
}

/* The survivor spaces take no new objects, so their room does not count. */
static bool is_nearly_full(void)
{
    HeapUsage usage = heap_usage();
    for (const SpaceUsage *space = usage.spaces; space < usage.spaces + usage.count; space++)
        if ((g_str_equal(space->name, "eden") || g_str_equal(space->name, "old")) &&
            (space->maximum - space->used) * 100 >= space->maximum * limit.least_free)
            return false;
    return true;
}

bool overhead_limit_is_exceeded(void)
{
    if (!limit.is_on || !collection.was_whole)
        return false;
    uint64_t time = machine_time() - limit.last_time,
             gc_time = machine.gc_time - limit.last_gc_time;
    limit.last_time = machine_time();
    limit.last_gc_time = machine.gc_time;
    bool is_over = gc_time * 100 > time * limit.most_time && is_nearly_full();
    limit.times_over = is_over ? limit.times_over + 1 : 0;
    if (limit.times_over < COLLECTIONS_OVER_LIMIT)
        return false;
    limit.times_over = 0;
    collector->collect_all("Allocation Failure", EXTENT_LAST_DITCH);
    return is_nearly_full();
}
