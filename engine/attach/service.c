#include "engine/attach/service.h"

#include "engine/inspect/answers/answers.h"
#include "engine/inspect/tools/tools.h"
#include "engine/inspect/values.h"
#include "engine/model/flags.h"
#include "engine/model/observer.h"
#include "engine/model/options.h"
#include "engine/model/text.h"
#include "engine/natives/java_thread.h"
#include "engine/natives/values.h"
#include "engine/protocol/tools/endpoint.h"
#include "engine/record_replay/clock.h"
#include "engine/record_replay/inputs.h"
#include "engine/record_replay/signals.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    /* No tool starts in less, so a shorter run is spared the files. */
    OPENING_DELAY = 100 * NANOS_PER_MILLI,
    SAMPLING_INTERVAL = 50 * NANOS_PER_MILLI,
    /* After a tool has been heard, its next request, or room for the rest of a reply, comes soon.
     */
    FOLLOWING_INTERVAL = 2 * NANOS_PER_MILLI,
};

static Endpoint *endpoint;
static int64_t next_visit;
static volatile sig_atomic_t quit_arrived;
static const ToolParams *acting_on; /* the request that a thread is carrying out */

static void begin_query(void)
{
    observer.is_querying = true;
}

/* What a query leaves behind is true of one moment only. */
static void end_query(void)
{
    observer.is_querying = false;
    inspect_forget_mentions();
    inspect_move_on();
    arena_clear(&reply_arena);
}

static void close_endpoint(void)
{
    g_clear_pointer(&endpoint, endpoint_close);
}

static void publish_counters(void)
{
    if (endpoint && !endpoint->counters)
        return;
    CountersReply counters = inspect_counters(NULL);
    if (endpoint)
        counters_file_update(endpoint->counters, counters.counters);
    else
        endpoint = endpoint_open(getpid(), &counters);
}

static void dump_threads(void)
{
    ToolReply dump = inspect_tool(&(ToolParams){.operation = "datadump"});
    g_autofree char *text = tool_reply_text(&dump);
    vm_print(STDOUT_FILENO, "%s", text);
}

static void answer(ToolReply reply)
{
    g_autofree char *text = tool_reply_text(&reply);
    attach_listener_answer(endpoint->listener, reply.refused ? ATTACH_FAILED : ATTACH_OK, text);
}

/* The agent is the JDK's, and all Java. Its module is not among those that a program starts with.
 */
static void start_management_agent(void)
{
    Object *module = string_new("jdk.management.agent");
    if (module)
        call_static("jdk/internal/module/Modules", "loadModule",
                    "(Ljava/lang/String;)Ljava/lang/Module;", module);
    if (!exception_pending())
        call_static("jdk/internal/agent/Agent", "startLocalManagementAgent", "()V");
}

static char *describe_exception(const Object *exception)
{
    const Object *message = REF(exception, "detailMessage");
    g_autofree char *class = class_dotted_name(object_class(exception));
    g_autofree char *text = message ? string_to_utf8(message, INT32_MAX) : NULL;
    return g_strjoin(": ", class, text, NULL);
}

/* Gives the reason why it cannot be done, or NULL. */
static char *carry_out(ToolEffect effect)
{
    if (effect.kind == EFFECT_SET_FLAG)
        return flag_manage(effect.flag, effect.value);
    if (effect.kind == EFFECT_COLLECT)
        heap_collect(effect.cause);
    else if (effect.kind == EFFECT_FINALIZE)
        call_static("java/lang/System", "runFinalization", "()V");
    else
        start_management_agent();
    return exception_pending() ? describe_exception(exception_take()) : NULL;
}

static void finish_acting(const char *refusal)
{
    begin_query();
    if (refusal)
        attach_listener_answer(endpoint->listener, ATTACH_FAILED, refusal);
    else
        answer(tool_answer_after_effect(acting_on));
    acting_on = NULL;
    publish_counters();
    end_query();
}

static void act(void)
{
    g_autofree char *refusal = carry_out(tool_effect(acting_on));
    finish_acting(refusal);
    java_thread_end();
}

/* A finalizer may never return, and signals must not wait for it. */
static void start_acting(void)
{
    if (!java_thread_start_service("Attach Listener", true, act)) {
        g_autofree char *refusal = describe_exception(exception_take());
        finish_acting(refusal);
    }
}

static void serve(const ToolParams *request)
{
    if (tool_effect(request).kind != EFFECT_NONE) {
        acting_on = request;
        signals_ask_dispatcher(start_acting);
    } else if (g_str_equal(request->operation, "datadump")) {
        dump_threads();
        answer((ToolReply){0});
    } else {
        answer(inspect_tool(request));
    }
}

static bool is_own_file(const char *folder)
{
    g_autofree char *path = g_strdup_printf("%s/.attach_pid%d", folder, getpid());
    struct stat file;
    return stat(path, &file) == 0 && file.st_uid == geteuid();
}

/* A tool that finds no socket leaves a file of this name, and sends SIGQUIT to ask for one. */
static void take_quit(void)
{
    quit_arrived = false;
    if (flag_is_on(FLAG_DisableAttachMechanism) || !(is_own_file(".") || is_own_file("/tmp")))
        dump_threads();
    else if (endpoint && !acting_on && access(endpoint->socket_path, F_OK) != 0)
        close_endpoint();
}

static int64_t visit(void)
{
    if (!machine.booted)
        return NO_DEADLINE;
    int64_t now = clock_live();
    if (!next_visit)
        next_visit = now + OPENING_DELAY;
    if (now < next_visit && !quit_arrived)
        return next_visit;

    begin_query();
    if (quit_arrived)
        take_quit();
    publish_counters();
    AttachListener *listener = acting_on ? NULL : endpoint->listener;
    bool is_heard =
        listener && poll(&(struct pollfd){attach_listener_fd(listener), POLLIN, 0}, 1, 0) > 0;
    const ToolParams *request = is_heard ? attach_listener_take(listener) : NULL;
    if (request)
        serve(request);
    end_query();
    next_visit = clock_live() + (is_heard ? FOLLOWING_INTERVAL : SAMPLING_INTERVAL);
    return next_visit;
}

static void note_quit(int number)
{
    quit_arrived = true;
}

static struct sockaddr_un session_socket = {.sun_family = AF_UNIX};

/* The process may be paused, so the handler itself asks the front end, as a tool would. The engine
 * interposes libc's socket calls, so these go to the kernel. */
static void forward_quit(int number)
{
    static const char request[] = "1\0datadump\0\0\0";
    int saved = errno;
    int fd = (int)syscall(SYS_socket, AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (syscall(SYS_connect, fd, &session_socket, sizeof session_socket) == 0)
        syscall(SYS_sendto, fd, request, sizeof request, MSG_NOSIGNAL, NULL, 0);
    syscall(SYS_close, fd);
    errno = saved;
}

void attach_service_init(bool is_under_session)
{
    /* They are read again when they count, which is too late to spare them a note. */
    FlagId read_later[] = {FLAG_UsePerfData, FLAG_PerfDisableSharedMem, FLAG_DisableAttachMechanism,
                           FLAG_PrintConcurrentLocks, FLAG_PrintClassHistogram};
    for (size_t i = 0; i < G_N_ELEMENTS(read_later); i++)
        flag_is_on(read_later[i]);

    g_autofree char *path = endpoint_socket_path(getpid());
    g_strlcpy(session_socket.sun_path, path, sizeof session_socket.sun_path);
    signal(SIGQUIT, is_under_session ? forward_quit : note_quit);
    /* The runs of an exploration are forks that last milliseconds. */
    if (!is_under_session && !options_has("--explore")) {
        waiting_set_periodic_task(visit);
        at_quick_exit(close_endpoint);
    }
}
