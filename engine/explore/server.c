#include "engine/explore/server.h"

#include "engine/debug_agent/forks.h"
#include "engine/explore/outcome.h"
#include "engine/explore/strategy.h"
#include "engine/heap/heap.h"
#include "engine/jni/call.h"
#include "engine/jni/effects.h"
#include "engine/jni/files.h"
#include "engine/model/observer.h"
#include "engine/model/options.h"
#include "engine/model/upcalls_calls.h"
#include "engine/protocol/wire.h"
#include "engine/record_replay/descriptors.h"
#include "engine/record_replay/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Forks share an open file's position, so each run opens anew those that the program reads. */
typedef struct {
    int fd;
    off_t position;
} OpenFile;

static ExploreSetup *setup;

static void *receive(const Schema *type)
{
    return wire_receive_datagram(private_descriptor(WIRE_SOCKET_FD), type);
}

static void note_open_file(int fd, void *files)
{
    struct stat file;
    if (fd == signals_fd() || fstat(fd, &file) != 0)
        return;
    if (S_ISREG(file.st_mode) &&
        (fd == STDIN_FILENO || (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY)) {
        OpenFile open_file = {fd, lseek(fd, 0, SEEK_CUR)};
        g_array_append_val((GArray *)files, open_file);
    } else if (!setup->forks_at_start && (S_ISFIFO(file.st_mode) || !(file.st_mode & S_IFMT))) {
        side_effect_announce(SIDE_EFFECT_PIPE, NULL);
    }
}

static void reopen(const OpenFile *file)
{
    char path[32];
    g_snprintf(path, sizeof path, "/proc/self/fd/%d", file->fd);
    int own = open(path, O_RDONLY);
    if (own < 0 || lseek(own, file->position, SEEK_SET) < 0 || dup2(own, file->fd) < 0)
        machine_fail("cannot open a file of the program anew: %s", g_strerror(errno));
    close(own);
}

static void begin_run(const RunOrder *order, const GArray *files)
{
    call_adopt_process();
    outcome_begin_run(order);
    for (guint i = 0; i < files->len; i++)
        reopen(&g_array_index(files, OpenFile, i));
    g_autoptr(GArray) choices = order->schedule ? schedule_parse(order->schedule) : NULL;
    if (choices)
        policy_follow(choices);
    else
        policy_use(strategy_for(order));
}

static void await_run(const RunOrder *order, pid_t run)
{
    int status = 0;
    g_autofree char *failure = NULL;
    if (run < 0 || TEMP_FAILURE_RETRY(waitpid(run, &status, 0)) < 0)
        failure = g_strdup_printf("cannot fork a run: %s", g_strerror(errno));
    else if (WIFSIGNALED(status))
        failure = g_strdup_printf("the run was ended by SIG%s", sigabbrev_np(WTERMSIG(status)));
    else if (status != 0)
        failure = g_strdup_printf("the run ended with status %d", WEXITSTATUS(status));
    if (failure)
        outcome_send_failure(order, failure);
}

/* A run that reused the gaps in malloc's arena would have the kernel copy a page for each. */
static void fill_gaps(void)
{
    enum {
        SMALLEST_CHUNK = 4 * sizeof(void *)
    };
    static void *filler;
    struct mallinfo2 arena = mallinfo2();
    for (size_t i = (arena.fordblks - arena.keepcost) / SMALLEST_CHUNK; i > 0; i--)
        filler = g_memdup2(&filler, sizeof filler);
}

/* Returns only in the forks that are to run. */
static void serve(void)
{
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(OpenFile));
    note_open_file(STDIN_FILENO, files);
    descriptors_visit_programs(note_open_file, files);
    files_let_forks_map();
    jit_stop_compiler_thread();
    fill_gaps();
    /* A run touches little fresh memory, and would clear a huge page for each touch. */
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    for (int64_t i = 1; i < setup->workers && fork() != 0; i++)
        continue;

    for (;;) {
        g_autoptr(RunOrder) order = receive(SCHEMA_OF(RunOrder));
        if (!order)
            break;
        pid_t run = fork();
        if (run == 0) {
            begin_run(order, files);
            return;
        }
        await_run(order, run);
    }
    while (wait(NULL) > 0)
        continue;
    _exit(EXIT_SUCCESS);
}

static void start_exploring(void)
{
    setup = wire_receive_datagram(WIRE_SOCKET_FD, SCHEMA_OF(ExploreSetup));
    if (!setup)
        machine_fail("unrecognized option: %s", "--explore");
    descriptors_make_private();
    forks_hold_lifeline();
    outcome_watch(setup);
    if (setup->forks_at_start)
        observer.booted = serve;
    policy_init(setup->forks_at_start ? NULL : serve);
}

void explore_init(void)
{
    const char *text = options_value(SCHEDULE_PREFIX);
    g_autoptr(GArray) choices = text ? schedule_parse(text) : NULL;
    if (options_has("--explore")) {
        start_exploring();
    } else if (choices) {
        if (!machine.is_seeded)
            machine_fail("--schedule needs the --seed that it was found with");
        policy_init(NULL);
        policy_follow(choices);
    }
}
