#include "engine/model/host_thread.h"

#include <signal.h>

bool host_thread_start(pthread_t *thread, void *(*work)(void *), void *data, int own_signal)
{
    sigset_t blocked, earlier;
    sigfillset(&blocked);
    if (own_signal)
        sigdelset(&blocked, own_signal);
    pthread_sigmask(SIG_SETMASK, &blocked, &earlier);
    bool has_started = pthread_create(thread, NULL, work, data) == 0;
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
    return has_started;
}
