/* jvmscope-engine: one run of one program. Started by hand or by `jvmscope run`, it behaves as
 * `java` does. Started by a session, it can also be paused, read and rewound. */
#include "engine/attach/service.h"
#include "engine/debug_agent/agent.h"
#include "engine/explore/server.h"
#include "engine/heap/heap.h"
#include "engine/heap/space.h"
#include "engine/jit/jit.h"
#include "engine/jni/libraries.h"
#include "engine/loader/folded_jars.h"
#include "engine/loader/loading.h"
#include "engine/memory_model/memory_model.h"
#include "engine/model/flags.h"
#include "engine/model/options.h"
#include "engine/model/xlog.h"
#include "engine/natives/launcher.h"
#include "engine/protocol/launch.h"
#include "engine/record_replay/inputs.h"
#include "engine/thread/scheduler.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#define BOOT_METADATA_SIZE (6 * HUGE_PAGE)

static Launch *launch;

/* Classes and their ops go in malloc's arena. In huge pages, where the system has them, they cost
 * far less than in thousands of small ones. */
static void reserve_metadata(void)
{
    mallopt(M_MMAP_THRESHOLD, 2 * BOOT_METADATA_SIZE);
    mallopt(M_TRIM_THRESHOLD, 4 * BOOT_METADATA_SIZE);
    static char *padding; /* up to the first huge page, and never touched */
    padding = g_malloc(HUGE_PAGE + BOOT_METADATA_SIZE);
    size_t padding_size = HUGE_PAGE - (uintptr_t)padding % HUGE_PAGE;
    madvise(padding + padding_size, BOOT_METADATA_SIZE, MADV_HUGEPAGE);
    padding = g_realloc(padding, padding_size);
}

static void redirect_input(const char *path)
{
    int file = open(path, O_RDONLY);
    if (file < 0 || dup2(file, STDIN_FILENO) < 0)
        machine_fail("cannot read the input from %s: %s", path, g_strerror(errno));
    if (file != STDIN_FILENO)
        close(file);
}

static void enter_directory(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    launch_resolve_paths(launch);
    if (chdir(path) != 0)
        machine_fail("cannot run in %s: %s", path, g_strerror(errno));
    g_setenv("PWD", absolute, TRUE);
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

    if (launch->input)
        redirect_input(launch->input);
    if (launch->folds_jars)
        folded_jars_init(launch->program, launch->own_jar);
    if (launch->directory)
        enter_directory(launch->directory);

    machine.java_home = launch->jdk;
    machine.is_seeded = launch->seeded;
    machine.seed = launch->seed;
    options_init(launch->options);
    flags_init();
    memory_model.is_weak = g_strcmp0(options_value("--memory="), "weak") == 0;
    memory_model.finds_races = launch->finds_races;
    if (launch->serve)
        agent_serve(launch);
    inputs_init();
    attach_service_init(launch->serve);
    libraries_init();
    flags_check();
    xlog_init();
    heap_init(launch->collector);
    jit_init();
    explore_init();
    scheduler_run(main_thread);
}
