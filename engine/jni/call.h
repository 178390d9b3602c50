/* A call of a native method in a library. To the machine, such a call is a series of requests, one
 * for each JNI function that the library calls, and then a result:
 *
 *     live:    library --asks--> log --> handler        replay:    log --> handler
 *
 * A request holds only numbers and copied bytes, and handling it depends on nothing but the
 * machine, so a replay needs no library. A checkpoint may be taken inside a handler, on top of
 * the library's C frames; when that handler returns, the fork jumps out over those frames and
 * takes the remaining requests from the log. */
#pragma once

#include "engine/jni/functions.h"
#include "engine/model/machine.h"
#include "engine/record_replay/waiting.h"

#include <setjmp.h>

/* A number; or, if `bytes` is set, that many bytes. */
typedef struct {
    uint64_t word;
    const void *bytes;
} JniArgument;

enum {
    MAX_JNI_OPERANDS = 4,
    RECENT_REQUESTS = 8,
};

/* Requests beyond the JNI functions. */
enum {
    REQUEST_CRASH = JNI_FUNCTION_COUNT, /* the signal */
    REQUEST_EXIT,                       /* the status that it gave to exit() */
    REQUEST_PARK,                       /* a timeout in milliseconds */
    REQUEST_LIBRARY,                    /* the path of one that has been loaded */
    REQUEST_THROW,                      /* a class's name and a message */
    REQUEST_MAPPING,                    /* the address and size of a file that it has mapped */
};

typedef struct {
    uint32_t function;
    uint32_t count;
    JniArgument operands[MAX_JNI_OPERANDS];
} JniRequest;

/* What the views show of a JNI call. */
typedef struct {
    uint32_t function;
    char subject[44]; /* the class, member or text that it named */
} RequestSummary;

typedef struct NativeCall {
    Frame *frame;
    Symbol library; /* its path */
    bool is_users;  /* not one of the JDK's libraries, so its JNI calls are events */
    bool is_in_handler;
    uint32_t pushed_frames;   /* of local references, by PushLocalFrame */
    struct NativeCall *outer; /* on the same thread, below an upcall */

    /* In the user's library: JNI call number n is at recent[n % RECENT_REQUESTS]. */
    uint64_t request_count;
    RequestSummary recent[RECENT_REQUESTS];

    Awaited awaited; /* for REQUEST_PARK; a replay has none */
    Kept *kept;
    sigjmp_buf entry; /* where the engine called the library */
} NativeCall;

/* A thread's calls and references. */
typedef struct JniThread {
    NativeCall *call; /* the innermost */

    /* Plain arrays, since every call pushes and pops them. */
    Object **locals;        /* JNI local references; NULL where deleted */
    uint32_t *frame_starts; /* where each frame of them starts */
    uint32_t local_count, local_capacity, frame_count, frame_capacity;
} JniThread;

static inline JniThread *jni_thread(Thread *thread)
{
    if (G_UNLIKELY(!thread->jni))
        thread->jni = g_new0(JniThread, 1);
    return thread->jni;
}

/* The running thread's innermost call. */
NativeCall *call_current(void);

/* Runs `body`, which calls into the library, for the innermost frame. A replay does not run it. */
Slot call_run(Symbol library, bool is_users, Slot (*body)(void *data), void *data);

/* Whether the code that asks was called by a library, on the machine's OS thread. */
bool call_is_in_library(void);
/* The same, and the library is one of the JDK's. */
bool call_is_in_jdk(void);
/* Whether a library has forked, and this is its child, which has no machine of its own. */
bool call_is_in_child_process(void);
/* For a fork that does carry on the machine's run, and calls libraries. */
void call_adopt_process(void);
/* For a library's code: logs the request and handles it. Keeps errno. */
Slot call_ask(const JniRequest *request);
#define ASK(function, ...)  \
    call_ask(&(JniRequest){ \
        function, sizeof((JniArgument[]){__VA_ARGS__}) / sizeof(JniArgument), {__VA_ARGS__}})

static inline JniArgument word_operand(uint64_t word)
{
    return (JniArgument){word, NULL};
}

static inline JniArgument bytes_operand(const void *bytes, size_t size)
{
    return (JniArgument){bytes ? size : 0, bytes};
}

static inline JniArgument text_operand(const char *text)
{
    return bytes_operand(text, text ? strlen(text) + 1 : 0);
}

/* Ends the run, naming the native method and its library before `complaint`. */
G_NORETURN void call_fail(const char *complaint);
/* The same in other words: `format` takes the method, the library and `detail`. */
G_NORETURN void call_fail_as(const char *format, const char *detail);
/* Makes a fault in a library end the run in that way. */
void call_catch_crashes(void);
