#include "engine/record_replay/signals.h"

#include "engine/model/upcalls_threads.h"
#include "engine/record_replay/inputs.h"
#include "engine/thread/scheduler.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>

/* How jdk.internal.misc.Signal names handlers, beside SIG_DFL and SIG_IGN. */
#define JAVA_HANDLER ((sighandler_t)2)
#define REFUSED ((sighandler_t)-1)

static int arrival_fd;
static _Atomic uint64_t arrived;
static uint64_t delivered;
static void (*dispatchers_work)(void);

static uint64_t signal_bit(int number)
{
    return UINT64_C(1) << (number - 1);
}

static void note_signal(int number)
{
    int saved = errno;
    arrived |= signal_bit(number);
    eventfd_write(arrival_fd, 1);
    errno = saved;
}

static void overlook_signal(int number)
{
}

void signals_init(void)
{
    arrival_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    /* Java wants an error from write() instead. Child processes would inherit SIG_IGN. */
    signal(SIGPIPE, overlook_signal);
    signal(SIGXFSZ, overlook_signal);
}

int signals_fd(void)
{
    return arrival_fd;
}

uint64_t signals_take(void)
{
    if (!arrived)
        return 0;
    eventfd_t count;
    eventfd_read(arrival_fd, &count);
    return atomic_exchange(&arrived, 0);
}

void signals_deliver(uint64_t signals)
{
    delivered |= signals;
    if (signals)
        threads_signal(&delivered);
}

/* It travels as SIGQUIT, which Java cannot handle. */
void signals_ask_dispatcher(void (*work)(void))
{
    dispatchers_work = work;
    note_signal(SIGQUIT);
}

int input_await_signal(void)
{
    for (;;) {
        while (!delivered)
            thread_await(&delivered);
        int number = __builtin_ctzll(delivered) + 1;
        delivered &= ~signal_bit(number);
        if (number != SIGQUIT)
            return number;
        dispatchers_work();
    }
}

/* libjava's natives for jdk.internal.misc.Signal call the three below. */

int JVM_FindSignal(const char *name)
{
    const char *short_name = g_str_has_prefix(name, "SIG") ? name + strlen("SIG") : name;
    for (int number = 1; number < NSIG; number++)
        if (g_strcmp0(sigabbrev_np(number), short_name) == 0)
            return number;
    return -1;
}

static bool is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

sighandler_t JVM_RegisterSignal(int number, sighandler_t handler)
{
    if (number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGILL ||
        number == SIGQUIT)
        return REFUSED;
    /* A program started by nohup stays deaf. */
    if ((number == SIGHUP || number == SIGINT || number == SIGTERM) && is_ignored(number))
        return SIG_IGN;
    sighandler_t previous = signal(number, handler == JAVA_HANDLER ? note_signal : handler);
    return previous == note_signal ? JAVA_HANDLER : previous;
}

bool JVM_RaiseSignal(int number)
{
    return raise(number) == 0;
}
