#include "engine/explore/outcome.h"

#include "engine/explore/places.h"
#include "engine/explore/policy.h"
#include "engine/heap/heap.h"
#include "engine/inspect/events.h"
#include "engine/inspect/values.h"
#include "engine/jni/effects.h"
#include "engine/model/observer.h"
#include "engine/model/text.h"
#include "engine/natives/java_thread.h"
#include "engine/protocol/wire.h"
#include "engine/record_replay/descriptors.h"
#include "engine/record_replay/inputs.h"
#include "engine/thread/locks.h"
#include "engine/thread/scheduler.h"

#include <inttypes.h>
#include <poll.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum {
    /* A whole report must fit in one datagram. */
    MAX_OUTPUT = 48 << 10,
    MAX_ERRORS = 8 << 10,
    MAX_MESSAGE = 200,
    MAX_REMAINING = 16,
    /* How long a run may wait for a socket or a child process with nothing else to do. */
    PATIENCE_SECONDS = 2,
    /* Past its limit, a run goes on in such stretches until every thread has had its turns. */
    RECHECK_POINTS = 1000,
    RECHECK_STEPS = 100000,
    MAX_OVERTIME = 50000000, /* steps */
};

typedef struct {
    GString *beginning;
    GChecksum *whole;
    size_t room;
} Stream;

/* A thread's latest exception, and when it was first thrown. */
typedef struct {
    int64_t id;
    Moment moment;
} Throw;

static struct {
    ExploreSetup setup;
    RunReport report;
    uint64_t first_step;
    int64_t max_points, max_steps;
    Stream output, errors;
    UncaughtException exception;
    bool has_cycle;
    Moment trouble; /* when something first went wrong; 0 until then */
    GArray *throws; /* of Throw, by thread id */
} self = {.report.number = -1};

static void send_report(const RunReport *report)
{
    if (!wire_send_datagram(private_descriptor(WIRE_SOCKET_FD), SCHEMA_OF(RunReport), report))
        _exit(EXIT_FAILURE);
}

static void on_output(int fd, const void *bytes, size_t size)
{
    Stream *stream = fd == STDERR_FILENO ? &self.errors : &self.output;
    size_t kept = MIN(size, stream->room - stream->beginning->len);
    g_string_append_len(stream->beginning, bytes, (gssize)kept);
    g_checksum_update(stream->whole, bytes, (gssize)size);
    self.report.outcome.is_cut |= kept < size;
}

static const char *stream_text(const Stream *stream)
{
    char *text = g_utf8_make_valid(stream->beginning->str, (gssize)stream->beginning->len);
    /* Each bad byte has become three. */
    if (strlen(text) > stream->room) {
        *g_utf8_find_prev_char(text, text + stream->room + 1) = '\0';
        self.report.outcome.is_cut = true;
    }
    return text;
}

static Moment latest_event(void)
{
    return (Moment){(int64_t)events.step - 1, (int64_t)events.count};
}

static void note_trouble(Moment moment)
{
    if (!self.trouble.step)
        self.trouble = moment;
}

static Throw *latest_throw(void)
{
    if (machine.thread->id >= self.throws->len)
        g_array_set_size(self.throws, machine.thread->id + 1);
    return &g_array_index(self.throws, Throw, machine.thread->id);
}

static void on_uncaught(const Object *exception)
{
    if (self.report.outcome.exception)
        return;
    if (latest_throw()->id == object_id(exception))
        note_trouble(latest_throw()->moment);
    const Object *message = PEEK_REF(exception, "detailMessage");
    self.exception = (UncaughtException){
        .class = inspect_class_name(object_class(exception)),
        .message = message ? string_to_utf8(message, MAX_MESSAGE) : NULL,
        .place = place_of_throw(exception),
    };
    self.report.outcome.exception = &self.exception;
}

static bool is_remaining(const Thread *thread)
{
    return !thread->is_system && thread->object && java_thread_of(thread->object) &&
           (!self.has_cycle || thread_is_stuck(thread));
}

static int compare_lines(const void *a, const void *b, void *data)
{
    return strcmp(a, b);
}

static gboolean append_line(void *line, void *value, void *text)
{
    g_string_append(text, line);
    return false;
}

/* Threads that run the same code can swap parts, so only the set of their places counts. */
static void list_remaining_threads(Outcome *outcome, GString *places)
{
    g_autoptr(GTree) lines = g_tree_new_full(compare_lines, NULL, g_free, NULL);
    FOR_EACH_THREAD(thread) {
        if (!is_remaining(thread))
            continue;
        RemainingThread remaining = {thread_state_word(thread->state),
                                     .place = place_of_thread(thread)};
        if (outcome->remaining.count < MAX_REMAINING)
            LIST_ADD(&places_arena, outcome->remaining, remaining);
        if (remaining.source)
            g_tree_insert(
                lines, g_strdup_printf("%s:%" PRId64 " ", remaining.source, remaining.line), NULL);
    }
    g_tree_foreach(lines, append_line, places);
}

/* What was printed on the way tells two runs apart only if nothing went wrong. Otherwise a chatty
 * program's one deadlock would be a thousand outcomes. */
static char *make_signature(const Outcome *outcome, const char *places)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d ", outcome->ending);
    if (outcome->exception)
        g_string_append_printf(text, "%s %s:%" PRId64 " ", outcome->exception->class,
                               outcome->exception->source ?: "", outcome->exception->line);
    else if (outcome->ending == ENDING_EXIT || outcome->ending == ENDING_IDLE)
        g_string_append_printf(text, "%" PRId64 " %s %s", outcome->exit_status,
                               g_checksum_get_string(self.output.whole),
                               g_checksum_get_string(self.errors.whole));
    if (outcome->ending == ENDING_DEADLOCK)
        g_string_append(text, places);
    g_string_append(text, outcome->failure ?: "");
    return g_string_free(text, false);
}

static G_NORETURN void finish(Ending ending)
{
    RunReport *report = &self.report;
    Outcome *outcome = &report->outcome;
    g_autoptr(GString) places = g_string_new(NULL);
    outcome->ending = self.has_cycle && ending != ENDING_FAILURE ? ENDING_DEADLOCK : ending;
    if (outcome->ending >= ENDING_DEADLOCK && outcome->ending != ENDING_FAILURE)
        list_remaining_threads(outcome, places);
    outcome->output = stream_text(&self.output);
    outcome->errors = self.errors.beginning->len ? stream_text(&self.errors) : NULL;
    outcome->moment =
        !self.trouble.step ? "end"
        : self.trouble.substep
            ? g_strdup_printf("%" PRId64 ".%" PRId64, self.trouble.step, self.trouble.substep)
            : g_strdup_printf("%" PRId64, self.trouble.step);
    outcome->steps = (int64_t)machine.steps;
    outcome->switches = policy_log.outcome.switches;
    outcome->preemptions = policy_log.outcome.preemptions;
    outcome->stale_reads = policy_log.outcome.stale_reads;
    outcome->spurious_wakeups = policy_log.outcome.spurious_wakeups;
    outcome->delays = policy_log.outcome.delays;

    report->signature = make_signature(outcome, places->str);
    report->schedule = schedule_format(policy_log.choices);
    report->points = (int64_t)policy_log.points;
    report->most_points = (int64_t)policy_log.most_points;
    report->own_points = (int64_t)policy_log.own_points;
    report->forked_steps = (int64_t)(machine.steps - self.first_step);
    report->has_started = policy_log.has_started;
    report->is_cut_short = ending == ENDING_ENDLESS;
    send_report(report);
    _exit(EXIT_SUCCESS);
}

static void on_ended(int status, const char *failure)
{
    self.report.outcome.failure = failure;
    if (!failure)
        SET_FIELD(&self.report.outcome, exit_status, status & 0xff);
    finish(failure                         ? ENDING_FAILURE
           : self.report.outcome.exception ? ENDING_EXCEPTION
                                           : ENDING_EXIT);
}

static void set_limits(int64_t points, int64_t steps, void (*reached)(void))
{
    observer.stop_at = self.first_step + steps;
    observer.reached = reached;
    policy_set_limit(points, reached);
}

static void on_limit(void)
{
    if (!policy_has_been_fair() &&
        machine.steps - self.first_step < (uint64_t)self.max_steps + MAX_OVERTIME) {
        set_limits((int64_t)policy_log.points + RECHECK_POINTS,
                   (int64_t)(machine.steps - self.first_step) + RECHECK_STEPS, on_limit);
        return;
    }
    note_trouble((Moment){(int64_t)machine.steps, 0});
    finish(ENDING_ENDLESS);
}

static void on_half_way(void)
{
    policy_become_fair();
    set_limits(self.max_points, self.max_steps, on_limit);
}

/* No thread can run. That is the end, unless time or input may wake one. */
static void on_idle(void)
{
    Ending ending = ENDING_IDLE;
    FOR_EACH_THREAD(thread) {
        if (thread->is_system)
            continue;
        if (thread->deadline != NO_DEADLINE || thread->state == THREAD_OUTSIDE)
            return;
        if (!thread->is_daemon && inspect_has_own_frame(thread))
            ending = ENDING_DEADLOCK;
    }
    note_trouble(latest_event());
    finish(ending);
}

static void on_event(const Event *event)
{
    if (event->kind == EVENT_THREAD_DEADLOCK) {
        self.has_cycle = true;
        note_trouble(latest_event());
    } else if (event->kind == EVENT_THREAD_IDLE && machine.booted) {
        on_idle();
    } else if (event->kind == EVENT_EXCEPTION_THROW &&
               latest_throw()->id != object_id(event->object)) {
        *latest_throw() = (Throw){object_id(event->object), latest_event()};
    }
}

static void on_side_effect(SideEffect effect, const char *subject)
{
    if (effect == SIDE_EFFECT_INPUT ? self.setup.has_input : self.setup.allows_effects)
        return;
    send_report(&(RunReport){.number = self.report.number, .effect = effect, .subject = subject});
    _exit(EXIT_SUCCESS);
}

static Stream stream_new(size_t room)
{
    return (Stream){g_string_new(NULL), g_checksum_new(G_CHECKSUM_MD5), room};
}

/* A wait in real time follows. A timer bounds it, in the place of the log that nobody keeps. */
static bool on_waiting(bool wants_stdin)
{
    static uint64_t step = UINT64_MAX;
    int timer = private_descriptor(WIRE_LOG_FD);
    if (step == machine.steps && poll(&(struct pollfd){timer, POLLIN, 0}, 1, 0) > 0) {
        note_trouble(latest_event());
        finish(ENDING_ENDLESS);
    }
    if (step != machine.steps) {
        private_descriptor_replace(WIRE_LOG_FD, timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC));
        timerfd_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = PATIENCE_SECONDS}, NULL);
    }
    step = machine.steps;
    return false;
}

void outcome_watch(const ExploreSetup *setup)
{
    self.setup = *setup;
    self.throws = g_array_new(false, true, sizeof(Throw));
    self.output = stream_new(MAX_OUTPUT);
    self.errors = stream_new(MAX_ERRORS);
    output_set_hook(on_output);
    waiting_set_idle_hook(private_descriptor(WIRE_LOG_FD), on_waiting);
    uncaught_exception_hook = on_uncaught;
    side_effect_hook = on_side_effect;
    observer.ended = on_ended;
    observer.event = on_event;
    events.wanted = event_bit(EVENT_THREAD_IDLE) | event_bit(EVENT_THREAD_DEADLOCK) |
                    event_bit(EVENT_EXCEPTION_THROW);
}

void outcome_begin_run(const RunOrder *order)
{
    self.report.number = order->number;
    self.first_step = machine.steps;
    self.max_points = order->max_points;
    self.max_steps = order->max_steps;
    set_limits(order->max_points / 2, order->max_steps / 2, on_half_way);
}

void outcome_send_failure(const RunOrder *order, const char *failure)
{
    send_report(
        &(RunReport){.number = order->number,
                     .signature = failure,
                     .outcome = {.ending = ENDING_FAILURE, .failure = failure, .moment = "end"},
                     .schedule = order->schedule ?: SCHEDULE_DEFAULT,
                     .has_started = true});
}
