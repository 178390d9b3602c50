/* jvmscope-engine: one run of one program. Started by hand or by `jvmscope run`, it behaves as
 * `java` does. Started by a session, it can also be paused, read and rewound. */
#include "engine/client/launch.h"
#include "engine/heap/heap.h"
#include "engine/jit/jit.h"
#include "engine/jni/libraries.h"
#include "engine/loader/loading.h"
#include "engine/model/options.h"
#include "engine/natives/launcher.h"
#include "engine/outside/door.h"
#include "engine/thread/scheduler.h"
#include "engine/timeline/timeline.h"

static Launch *launch;

static void main_thread(void)
{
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
        timeline_serve(launch);
    door_init();
    libraries_init();
    heap_init(launch->collector);
    jit_init();
    scheduler_run(main_thread);
}
