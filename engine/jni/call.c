#include "engine/jni/call.h"

#include "engine/heap/private_memory.h"
#include "engine/jni/effects.h"
#include "engine/jni/libraries.h"
#include "engine/jni/table.h"
#include "engine/model/coroutine.h"
#include "engine/model/event.h"
#include "engine/model/loader.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/model/upcalls_threads.h"
#include "engine/record_replay/input_log.h"
#include "engine/record_replay/inputs.h"
#include "engine/record_replay/memory.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ABANDONED = -1 /* otherwise a jump to the call's entry carries a signal's number */
};

/* The call whose library has the processor. A library's own OS threads always see NULL. */
static _Thread_local NativeCall *running;

static pid_t engine_pid;
static struct sigaction earlier_actions[NSIG];

void jni_release_thread(Thread *thread)
{
    g_autofree JniThread *jni = g_steal_pointer(&thread->jni);
    if (jni) {
        g_free(jni->locals);
        g_free(jni->frame_starts);
    }
}

NativeCall *call_current(void)
{
    return jni_thread(machine.thread)->call;
}

bool call_is_in_library(void)
{
    return running != NULL;
}

bool call_is_in_child_process(void)
{
    return getpid() != engine_pid;
}

void call_adopt_process(void)
{
    engine_pid = getpid();
}

bool call_is_in_jdk(void)
{
    return running && !running->is_users && !call_is_in_child_process();
}

void call_fail_as(const char *format, const char *detail)
{
    const NativeCall *call = call_current();
    running = NULL;
    machine_fail(format, method_source_name(call->frame->method),
                 g_path_get_basename(call->library), detail);
}

void call_fail(const char *complaint)
{
    call_fail_as("the native method %s in %s %s", complaint);
}

static G_NORETURN void report_crash(int signal)
{
    call_fail_as("the native method %s in %s crashed with SIG%s", sigabbrev_np(signal));
}

/* Writes a request, or reads one. Read bytes are the caller's to free. */
static void log_request(JniRequest *request)
{
    log_tag(RECORD_REQUEST);
    request->function = log_number(request->function);
    uint32_t shape = request->count;
    for (uint32_t i = 0; i < request->count; i++)
        shape |= (request->operands[i].bytes != NULL) << (3 + i);
    shape = log_number(shape);
    request->count = MIN(shape & 7, MAX_JNI_OPERANDS);
    for (uint32_t i = 0; i < request->count; i++) {
        JniArgument *operand = &request->operands[i];
        operand->word = log_number(operand->word);
        if (!(shape >> (3 + i) & 1))
            continue;
        if (!operand->bytes)
            operand->bytes = g_malloc(operand->word + 1);
        log_bytes((void *)operand->bytes, operand->word);
    }
}

static void record(JniRequest request)
{
    if (log_mode == LOG_RECORDING)
        log_request(&request);
}

static void announce(NativeCall *call, const JniRequest *request)
{
    RequestSummary *summary = &call->recent[call->request_count++ % RECENT_REQUESTS];
    summary->function = request->function;
    g_strlcpy(summary->subject, jni_subject(request), sizeof summary->subject);
    RAISE(EVENT_NATIVE_JNI, .name = jni_function_name(request->function),
          .method = call->frame->method, .thread = machine.thread,
          .facts = {{FACT(library), .text = call->library},
                    {FACT(subject), .text = summary->subject}});
}

static Slot handle(NativeCall *call, const JniRequest *request)
{
    const JniArgument *operands = request->operands;
    switch (request->function) {
    case REQUEST_CRASH:
        report_crash((int)operands[0].word);
    case REQUEST_EXIT:
        machine_exit((int)operands[0].word);
    case REQUEST_PARK:
        return int_slot(waiting_park(call->awaited, (int)operands[0].word));
    case REQUEST_LIBRARY:
        libraries_announce(call, operands[0].bytes);
        return NO_VALUE;
    case REQUEST_THROW:
        throw_new(operands[0].bytes, "%s", (const char *)operands[1].bytes);
        return NO_VALUE;
    case REQUEST_MAPPING:
        memory_declare_mapped(operands[0].word, operands[1].word);
        return NO_VALUE;
    default:
        if (call->is_users)
            announce(call, request);
        /* The call that loads a library counts as the user's too, but its requests are the JDK's.
         */
        if (call->is_users && call->frame->method->owner->loader != bootstrap_loader())
            private_memory_expose_all();
        call->is_in_handler = true;
        Slot result = jni_handle(request);
        call->is_in_handler = false;
        private_memory_expose(result.bits);
        return result;
    }
}

Slot call_ask(const JniRequest *request)
{
    NativeCall *call = running;
    if (!call) {
        dprintf(2,
                "jvmscope: a library used JNI from a thread of its own, which is not supported\n");
        _Exit(EXIT_FAILURE);
    }
    int saved_errno = errno;
    running = NULL;
    record(*request);
    Slot result = handle(call, request);
    if (inputs_are_replayed())
        siglongjmp(call->entry, ABANDONED);
    running = call;
    errno = saved_errno;
    return result;
}

static Slot replay(NativeCall *call)
{
    for (;;) {
        Slot result;
        if (log_take_result(&result.bits))
            return result;
        JniRequest request = {0};
        log_request(&request);
        handle(call, &request);
        for (uint32_t i = 0; i < request.count; i++)
            g_free((void *)request.operands[i].bytes);
    }
}

/* The C library's ways to start a process cannot all be interposed, so the method tells. */
static void announce_side_effect(const NativeCall *call)
{
    if (call->is_users)
        side_effect_announce(SIDE_EFFECT_NATIVE, call->library);
    else if (call->frame->method && call->frame->method->name == SYMBOL("forkAndExec"))
        side_effect_announce(SIDE_EFFECT_PROCESS, NULL);
}

static Slot run_or_replay(NativeCall *call, Slot (*body)(void *data), void *data)
{
    int signal = sigsetjmp(call->entry, false);
    machine.thread->kept = call->kept;
    if (inputs_are_replayed())
        return replay(call);
    if (signal) {
        record((JniRequest){REQUEST_CRASH, 1, {word_operand(signal)}});
        report_crash(signal);
    }
    if (side_effect_hook)
        announce_side_effect(call);
    if (call->is_users)
        coroutine_guard();
    running = call;
    Slot result = body(data);
    running = NULL;
    log_result(result.bits);
    return result;
}

Slot call_run(Symbol library, bool is_users, Slot (*body)(void *data), void *data)
{
    JniThread *jni = jni_thread(machine.thread);
    NativeCall call; /* mostly buffers, which need no zeroing */
    call.frame = machine.thread->frame;
    call.library = library;
    call.is_users = is_users;
    call.is_in_handler = false;
    call.pushed_frames = 0;
    call.outer = jni->call;
    call.request_count = 0;
    call.awaited = (Awaited){0};
    call.kept = machine.thread->kept;
    jni->call = &call;
    if (call.is_users)
        RAISE(EVENT_NATIVE_CALL, .method = call.frame->method, .thread = machine.thread,
              .facts = {{FACT(library), .text = library}});
    Slot result = run_or_replay(&call, body, data);
    jni->call = call.outer;
    return result;
}

/* The call to blame for a fault: a library's own, or one that it caused by misusing JNI. */
static NativeCall *find_culprit(void)
{
    if (running)
        return running;
    const JniThread *jni = machine.thread ? machine.thread->jni : NULL;
    NativeCall *call = jni ? jni->call : NULL;
    bool is_misuse =
        call && call->is_users && call->is_in_handler && call->frame == machine.thread->frame;
    return is_misuse ? call : NULL;
}

static void catch_crash(int signal, siginfo_t *info, void *context)
{
    if (signal == SIGBUS)
        memory_abandon_access();
    NativeCall *call = find_culprit();
    running = NULL;
    if (call) {
        call->is_in_handler = false;
        coroutine_forget_frames(machine.thread->coroutine);
        siglongjmp(call->entry, signal);
    }
    /* The fault is the engine's. It strikes again on return, unless it was sent. */
    sigaction(signal, &earlier_actions[signal], NULL);
    if (info->si_code <= 0)
        raise(signal);
}

static void catch_exit(int status, void *data)
{
    if (running)
        ASK(REQUEST_EXIT, word_operand(status));
}

void call_catch_crashes(void)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
    static char spare_stack[256 << 10];
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    engine_pid = getpid();
    on_exit(catch_exit, NULL);
    struct sigaction action = {.sa_sigaction = catch_crash,
                               .sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        sigaction(faults[i], &action, &earlier_actions[faults[i]]);
}
