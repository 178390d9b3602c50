/* jvmscope-engine: one run of one program. Started by hand or by `jvmscope run`, it behaves as
 * `java` does. Started by a session, it can also be paused, read and rewound. */
#include "engine/debug_agent/agent.h"
#include "engine/heap/heap.h"
#include "engine/jit/jit.h"
#include "engine/jni/libraries.h"
#include "engine/loader/loading.h"
#include "engine/model/options.h"
#include "engine/natives/launcher.h"
#include "engine/protocol/launch.h"
#include "engine/record_replay/inputs.h"
#include "engine/thread/scheduler.h"

#include <malloc.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 2 << 20,
    BOOT_METADATA_SIZE = 6 * HUGE_PAGE,
};

static Launch *launch;

/* Booting fills this much of malloc's arena with classes and code. Asked for at once, and in huge
 * pages where the system has them, it costs far less than three thousand page faults. */
static void reserve_metadata(void)
{
    mallopt(M_MMAP_THRESHOLD, 2 * BOOT_METADATA_SIZE);
    mallopt(M_TRIM_THRESHOLD, 4 * BOOT_METADATA_SIZE);
    g_autofree char *block = g_malloc(BOOT_METADATA_SIZE + HUGE_PAGE);
    char *start = block - (uintptr_t)block % getpagesize();
    madvise(start, BOOT_METADATA_SIZE + HUGE_PAGE, MADV_HUGEPAGE);
    madvise(start, BOOT_METADATA_SIZE, MADV_POPULATE_WRITE);
}

static void main_thread(void)
{
    reserve_metadata();
    loading_init();
    launcher_run(launch);
}

int main(int argc, char **argv)
{
    GError *error = NULL;
    launch = launch_parse((const char *const *)argv + 1, &error);
    if (!launch)
        machine_fail("%s", error->message);
    if (!launch->jdk)
        machine_fail("no JDK was given: use --jdk DIR");

    machine.java_home = launch->jdk;
    machine.is_seeded = launch->seeded;
    machine.seed = launch->seed;
    options_init(launch->options);
    if (launch->serve)
        agent_serve(launch);
    inputs_init();
    libraries_init();
    heap_init(launch->collector);
    jit_init();
    scheduler_run(main_thread);
}
