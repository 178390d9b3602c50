#include "engine/jit/queue.h"

#include "engine/model/host_thread.h"
#include "engine/model/upcalls_calls.h"

enum {
    /* Graphs are large. With more than this waiting, the machine's thread helps. */
    LONGEST_QUEUE = 200
};

/* Between the two threads. The lists hold jobs. */
static struct {
    GMutex lock;
    GCond has_changed;
    GQueue waiting, finished;
    bool must_stop;
} shared;

/* These belong to the machine's thread. */
static GQueue pending; /* MachineCode */
static pthread_t machine_thread, compiler_thread;
static bool is_running;

static void *compile_waiting_jobs(void *unused)
{
    g_mutex_lock(&shared.lock);
    while (!shared.must_stop) {
        Job *job = g_queue_pop_head(&shared.waiting);
        if (!job) {
            g_cond_wait(&shared.has_changed, &shared.lock);
            continue;
        }
        g_mutex_unlock(&shared.lock);
        job->is_in_background = true;
        job_generate(job);
        g_clear_pointer(&job->graph, graph_free);
        g_mutex_lock(&shared.lock);
        g_queue_push_tail(&shared.finished, job);
        g_cond_signal(&shared.has_changed);
    }
    g_mutex_unlock(&shared.lock);
    return NULL;
}

static void count_as_awaited(MachineCode *code, int change)
{
    const GPtrArray *methods = code->dependencies->methods;
    for (guint i = 0; i < methods->len; i++)
        ((Method *)methods->pdata[i])->profile->pending_holders += change;
}

static void stop_awaiting(MachineCode *code)
{
    count_as_awaited(code, -1);
    g_queue_remove(&pending, code);
    code->job = NULL;
}

static void retire(Job *job)
{
    MachineCode *code = g_steal_pointer(&job->code);
    if (code->job) {
        stop_awaiting(code);
        code_arrived(code);
    }
    code_unref(code);
    job_clear(job);
    g_free(job);
}

/* False if the compiler thread has begun it. */
static bool withdraw(Job *job)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shared.lock);
    return g_queue_remove(&shared.waiting, job);
}

static void collect(bool waits_for_one)
{
    g_mutex_lock(&shared.lock);
    while (waits_for_one && !shared.finished.head)
        g_cond_wait(&shared.has_changed, &shared.lock);
    GQueue finished = shared.finished;
    g_queue_init(&shared.finished);
    g_mutex_unlock(&shared.lock);
    g_queue_clear_full(&finished, (GDestroyNotify)retire);
}

void queue_finish(MachineCode *code)
{
    /* Code that arrives with it may fill the cache, which frees that of secondary entry points. */
    code = g_rc_box_acquire(code);
    if (code->job && withdraw(code->job)) {
        job_generate(code->job);
        retire(code->job);
    }
    while (code->job)
        collect(true);
    code_unref(code);
}

/* A native library may fork and go on with Java in the child, which has only the calling thread. */
static void stop_before_fork(void)
{
    if (pthread_equal(pthread_self(), machine_thread))
        jit_stop_compiler_thread();
}

void queue_init(void)
{
    machine_thread = pthread_self();
    pthread_atfork(stop_before_fork, NULL, NULL);
}

void queue_collect(void)
{
    if (!pending.head)
        return;
    collect(false);
    if (pending.head && !is_running)
        is_running = host_thread_start(&compiler_thread, compile_waiting_jobs, NULL, 0);
    if (pending.head && (!is_running || pending.length > LONGEST_QUEUE))
        queue_finish(g_queue_peek_tail(&pending));
}

void queue_add(Job *job)
{
    MachineCode *code = job->code;
    code->job = g_new(Job, 1);
    *code->job = (Job){job->purpose, job->method, .at_loop = job->at_loop,
                       .graph = g_steal_pointer(&job->graph), .code = g_rc_box_acquire(code)};
    count_as_awaited(code, 1);
    g_queue_push_tail(&pending, code);

    g_mutex_lock(&shared.lock);
    g_queue_push_tail(&shared.waiting, code->job);
    g_mutex_unlock(&shared.lock);
    g_cond_signal(&shared.has_changed);
    if (jit_options.compiles_in_background)
        queue_collect();
    else
        queue_finish(code);
}

static int differs_in_method(const void *job, const void *method)
{
    return ((const Job *)job)->method != method;
}

void queue_prefer(const Method *method)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shared.lock);
    GList *link = g_queue_find_custom(&shared.waiting, method, differs_in_method);
    if (link) {
        g_queue_unlink(&shared.waiting, link);
        g_queue_push_head_link(&shared.waiting, link);
    }
}

static int lacks_method(const void *code, const void *method)
{
    return !g_ptr_array_find(((const MachineCode *)code)->dependencies->methods, method, NULL);
}

void queue_finish_holders(const Method *method)
{
    while (method->profile->pending_holders > 0)
        queue_finish(g_queue_find_custom(&pending, method, lacks_method)->data);
}

void queue_cancel(MachineCode *code)
{
    Job *job = code->job;
    if (!job)
        return;
    stop_awaiting(code);
    if (withdraw(job))
        retire(job);
}

void jit_stop_compiler_thread(void)
{
    while (pending.head)
        queue_finish(g_queue_peek_tail(&pending));
    if (!is_running)
        return;
    g_mutex_lock(&shared.lock);
    shared.must_stop = true;
    g_cond_signal(&shared.has_changed);
    g_mutex_unlock(&shared.lock);
    pthread_join(compiler_thread, NULL);
    shared.must_stop = is_running = false;
    collect(false);
}
