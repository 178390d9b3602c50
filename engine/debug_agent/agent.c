#include "engine/debug_agent/agent.h"

#include "engine/debug_agent/actions.h"
#include "engine/debug_agent/checkpoints.h"
#include "engine/debug_agent/forks.h"
#include "engine/debug_agent/goal.h"
#include "engine/debug_agent/guards.h"
#include "engine/debug_agent/implicit_breakpoints.h"
#include "engine/debug_agent/library_spans.h"
#include "engine/debug_agent/marks.h"
#include "engine/debug_agent/position.h"
#include "engine/debug_agent/tracer.h"
#include "engine/evaluation/sandbox.h"
#include "engine/heap/gc_log.h"
#include "engine/inspect/answers/answers.h"
#include "engine/inspect/events.h"
#include "engine/inspect/memory/memory.h"
#include "engine/inspect/recent.h"
#include "engine/inspect/topics.h"
#include "engine/inspect/values.h"
#include "engine/model/observer.h"
#include "engine/record_replay/descriptors.h"
#include "engine/record_replay/inputs.h"
#include "engine/thread/scheduler.h"

#include <stdio.h>
#include <unistd.h>

/* Times are in microseconds. */
enum {
    LOOK_INTERVAL = 4000, /* between looks at the socket */
    FEWEST_STEPS_PER_LOOK = 1000,
    MOST_STEPS_PER_LOOK = 2000000,
    PROGRESS_INTERVAL = 50000,
    TRACER_SLICE = 12000,  /* after which a tracer stops, to let the session get on */
    PAUSE_TIMEOUT = 10000, /* for the program's own code to come round */
};

static struct {
    bool is_leader, records;
    uint64_t boundary; /* the latest step before which the goal was tested */

    uint64_t next_look, steps_per_look;
    int64_t last_look, last_progress;
    bool has_waited;        /* since the last stop */
    int64_t pause_deadline; /* 0 unless a pause has been asked for */
} self = {.is_leader = true, .boundary = UINT64_MAX};

static void tell(const AgentReport *report)
{
    if (!wire_send_report(private_descriptor(WIRE_SOCKET_FD), report, -1))
        _exit(EXIT_SUCCESS);
    arena_clear(&reply_arena);
}

static AgentCommand *receive(void)
{
    AgentCommand *command = wire_receive_command(private_descriptor(WIRE_SOCKET_FD));
    if (!command)
        _exit(EXIT_SUCCESS);
    return command;
}

static void answer_query(const Query *query)
{
    AgentReport answer = {.kind = REPORT_ANSWER};
    if (!inspect_answer(query, &answer.bytes) && !tracer_answer(query, &answer.bytes))
        answer.error = reply_keep(g_strdup_printf("The engine has no topic “%s”", query->topic));
    tell(&answer);
}

static G_NORETURN void become_sandbox(const EvaluationParams *params)
{
    Evaluation evaluation = sandbox_evaluate(params);
    tell(&(AgentReport){.kind = REPORT_ANSWER,
                        .bytes = codec_pack(SCHEMA_OF(Evaluation), &evaluation, &reply_arena)});
    _exit(EXIT_SUCCESS);
}

static void begin_pause(int64_t timeout)
{
    if (goal.uninterruptible)
        return;
    self.pause_deadline = g_get_monotonic_time() + timeout;
    goal_explain();
}

/* Stopping */

/* Answers the session until it sends a command of this kind. */
static AgentCommand *serve_until(CommandKind last)
{
    for (;;) {
        g_autoptr(AgentCommand) command = receive();
        if (command->kind == last) {
            inspect_move_on();
            return g_steal_pointer(&command);
        }
        if (command->kind == COMMAND_QUERY) {
            answer_query(&command->query);
        } else if (command->kind == COMMAND_ACTION) {
            AgentReport answer = actions_give(&command->action);
            tell(&answer);
        } else if (command->kind == COMMAND_TRACE) {
            tracer_install(&command->tracer);
        } else if (command->kind == COMMAND_FORK) {
            forks_split(REPORT_FORKED);
        } else if (command->kind == COMMAND_EVALUATE && inputs_are_replayed()) {
            become_sandbox(OR_EMPTY(EvaluationParams, command->evaluation));
        } else if (command->kind == COMMAND_PAUSE && last == COMMAND_VERDICT) {
            begin_pause(PAUSE_TIMEOUT);
        }
    }
}

/* The program's clock does not count the time that the session takes. */
static AgentCommand *ask_session(const GuardQuestion *question)
{
    clock_pause();
    tell(&(AgentReport){.kind = REPORT_QUESTION, .question = question});
    AgentCommand *command = serve_until(COMMAND_VERDICT);
    clock_resume();
    if (command->verdict.stop)
        begin_pause(0);
    return command;
}

/* Answers the session until it sets a new goal. */
static void serve(void)
{
    g_autoptr(AgentCommand) command = serve_until(COMMAND_RESUME);
    goal_set(command);
    self.pause_deadline = 0;
    self.has_waited = false;
    self.last_look = self.last_progress = g_get_monotonic_time();
    self.steps_per_look = FEWEST_STEPS_PER_LOOK;
    self.next_look = machine.steps + self.steps_per_look;
}

static void stop(const char *failure)
{
    clock_pause();
    AgentReport message = {
        .kind = REPORT_STOPPED,
        .paused = self.pause_deadline != 0 || tracer_is_installed(),
        .failure = failure,
        .failure_format = machine.failure_format,
    };
    position_put(&message);
    goal_put_result(&message);
    if (self.is_leader && machine.booted) {
        marks_sample_heap();
        marks_take(&message);
        library_spans_take(&message);
    }
    tell(&message);
    serve();
    clock_resume();
}

/* In the copy, this returns only when a viewer made from it is told to run. */
static void take_checkpoint(void)
{
    if (checkpoints_take()) {
        self.is_leader = false;
        library_spans_stop();
        goal_set(NULL);
        serve();
    }
}

static void consider_checkpoint(bool just_collected)
{
    if (self.is_leader && self.records && checkpoints_are_due(just_collected))
        take_checkpoint();
}

/* Running */

static void report_progress(bool waiting, bool wants_input)
{
    AgentReport notification = {
        .kind = REPORT_PROGRESS,
        .at = stop_context.moment,
        .waiting = waiting,
        .wants_input = wants_input,
    };
    if (self.is_leader) {
        inputs_flush();
        marks_take(&notification);
        library_spans_take(&notification);
    }
    tell(&notification);
    self.last_progress = g_get_monotonic_time();
}

/* Takes the commands that may come while the machine runs. */
static void poll_commands(void)
{
    while (wire_ready(private_descriptor(WIRE_SOCKET_FD))) {
        g_autoptr(AgentCommand) command = receive();
        if (command->kind == COMMAND_QUERY) {
            answer_query(&command->query);
            inspect_move_on();
        } else if (command->kind == COMMAND_PAUSE) {
            begin_pause(PAUSE_TIMEOUT);
        }
    }
}

/* The machine counts steps, not time, so the steps between looks follow its speed. */
static void do_periodic_work(void)
{
    int64_t now = g_get_monotonic_time();
    uint64_t fitting = self.steps_per_look * LOOK_INTERVAL / MAX(now - self.last_look, 1);
    self.steps_per_look =
        CLAMP(fitting, FEWEST_STEPS_PER_LOOK, MIN(2 * self.steps_per_look, MOST_STEPS_PER_LOOK));
    self.next_look = machine.steps + checkpoints_limit_steps(self.steps_per_look);
    self.last_look = now;
    poll_commands();
    if (self.is_leader)
        marks_sample_heap();
    if (now - self.last_progress >= PROGRESS_INTERVAL)
        report_progress(false, false);
}

/* Compiled code may skip through the most steps in microseconds, and a look costs system calls. */
static bool look_is_due(void)
{
    if (machine.steps < self.next_look)
        return false;
    if (self.steps_per_look < MOST_STEPS_PER_LOOK || checkpoints_are_overdue() ||
        g_get_monotonic_time() - self.last_look >= LOOK_INTERVAL / 4)
        return true;
    self.next_look = machine.steps + checkpoints_limit_steps(self.steps_per_look);
    return false;
}

static bool pause_is_overdue(void)
{
    return self.pause_deadline && g_get_monotonic_time() >= self.pause_deadline;
}

/* Tells the machine when to call again. */
static void schedule(void)
{
    uint64_t next_step = stop_context.moment.step + 1;
    observer.stop_at =
        actions_are_waiting() ? next_step : MIN(goal_next_step(), MAX(self.next_look, next_step));
    observer.stop_at = MIN(observer.stop_at, MAX(tracer_next_step(), next_step));
    events.wanted = goal_events() | tracer_events() | event_bit(EVENT_EXCEPTION_THROW) |
                    event_bit(EVENT_THREAD_IDLE) | event_bit(EVENT_GC_END) |
                    (self.is_leader ? marks_events() : 0);
}

static void arrive_at_bytecode(void)
{
    self.boundary = machine.steps;
    stop_context.moment = (Moment){(int64_t)machine.steps, 0};
    stop_context.event = NULL;
    bool looks = look_is_due();
    if (machine.steps == 0 && self.records) {
        take_checkpoint();
        if (!self.is_leader)
            return;
    }

    library_spans_on_bytecode();
    bool stops = goal_test_bytecode() || tracer_is_full() ||
                 (looks && tracer_is_installed() &&
                  g_get_monotonic_time() - self.last_progress >= TRACER_SLICE);
    if (looks && !stops)
        do_periodic_work();
    /* A pause waits a little for a place in the program's own code, with something to explain. */
    if (self.pause_deadline &&
        (goal.scan || pause_is_overdue() ||
         (recent_is_known() && machine.thread->frame->method->owner->is_user)))
        stops = true;
    if (stops)
        stop(NULL);
    else if (looks)
        consider_checkpoint(false);
}

static bool watches(const Method *method, uint32_t pc)
{
    return library_spans_watch(method) || goal_watches(method, pc) || tracer_watches(method, pc);
}

/* The machine may call twice before one bytecode, and again if an action changes the thread. */
static void before_bytecode(void)
{
    if (self.boundary != machine.steps)
        arrive_at_bytecode();
    actions_perform();
    if (scheduler_slice_end > machine.steps) {
        goal_depart();
        tracer_before_bytecode();
    }
    schedule();
}

static void on_event(const Event *event)
{
    if (event->kind == EVENT_EXCEPTION_THROW)
        implicit_breakpoints_on_throw(event);
    tracer_on_event(event);
    /* Events that no bytecode caused, before the first or after an action, are no moments. */
    if (machine.steps == self.boundary || self.boundary == UINT64_MAX)
        return;
    if (event->kind == EVENT_THREAD_IDLE)
        actions_perform();
    stop_context.moment = (Moment){(int64_t)machine.steps - 1, (int64_t)events.count};
    stop_context.event = event;
    if (self.is_leader)
        marks_on_event(event);
    if (goal.traced & event_bit(event->kind))
        tell(&(AgentReport){.kind = REPORT_EVENT,
                            .event = REPLY_COPY(inspect_event(event, stop_context.moment))});

    bool stops = goal_test_event(event);
    bool collected = event->kind == EVENT_GC_END;
    if (collected && !stops && g_get_monotonic_time() - self.last_look >= LOOK_INTERVAL)
        do_periodic_work();
    if (stops || (self.pause_deadline && (event->kind == EVENT_THREAD_IDLE || pause_is_overdue())))
        stop(NULL);
    else if (collected)
        consider_checkpoint(true);
    stop_context.event = NULL;
    schedule();
}

/* A race is no moment of the run, since only some replays find it. */
static void on_race(const Race *race)
{
    if (goal.traced & event_bit(EVENT_THREAD_RACE))
        tell(&(AgentReport){.kind = REPORT_EVENT, .event = REPLY_COPY(inspect_race_event(race))});
}

static void on_native_write(Object *holder, const void *start, size_t size)
{
    uint64_t next_boundary = machine.steps + (self.boundary == machine.steps);
    tracer_on_native_write(holder, start, size);
    if (goal_on_native_write(holder, start, size, next_boundary) ||
        tracer_next_step() != UINT64_MAX)
        observer.stop_at = MIN(observer.stop_at, next_boundary);
}

/* Every thread is blocked, and the latest moment is the event that said so. */
static bool on_idle(bool wants_stdin)
{
    if (!machine.booted)
        return false;
    stop_context.event = &(Event){.kind = EVENT_THREAD_IDLE, .thread = machine.thread};
    poll_commands();
    if (self.pause_deadline)
        stop(NULL);
    if (!actions_are_waiting() &&
        (wants_stdin || !self.has_waited ||
         g_get_monotonic_time() - self.last_progress >= PROGRESS_INTERVAL))
        report_progress(true, wants_stdin);
    self.has_waited = true;
    stop_context.event = NULL;
    schedule();
    return actions_are_waiting();
}

static void on_output(int fd, const void *bytes, size_t size)
{
    tell(&(AgentReport){
        .kind = REPORT_OUTPUT,
        .step = machine.booted ? (int64_t)machine.steps : 0,
        .stream = fd == STDERR_FILENO ? CONSOLE_ERR : CONSOLE_OUT,
        .log_line = gc_log_printing,
        .bytes = {bytes, size},
    });
}

static void on_booted(void)
{
    goal.until = MOMENT_START;
    observer.stop_at = 0;
}

/* The last moment stays open to questions. */
static void on_ended(int status, const char *failure)
{
    fflush(NULL);
    forks_release_ended_run();
    event_count(EVENT_THREAD_END, 1);
    if (machine.booted && machine.steps > 0)
        stop_context.moment = (Moment){(int64_t)machine.steps - 1, (int64_t)events.count};
    stop_context.event = NULL;
    stop_context.ended = true;
    stop_context.exit_status = status & 0xff; /* as a shell would see it */
    self.pause_deadline = 0;
    for (;;)
        stop(failure);
}

void agent_serve(const Launch *launch)
{
    descriptors_make_private();
    forks_hold_lifeline();
    self.records = launch->history > 0;
    checkpoints_init();
    guards_init(ask_session);
    race_listener = on_race;
    if (self.records) {
        inputs_start_recording(private_descriptor(WIRE_LOG_FD));
        library_spans_start();
    }
    if (launch->captured)
        output_set_hook(on_output);
    waiting_set_idle_hook(private_descriptor(WIRE_SOCKET_FD), on_idle);
    observer = (Observer){
        .stop_at = UINT64_MAX,
        .reached = before_bytecode,
        .watches = watches,
        .arrived = before_bytecode,
        .event = on_event,
        .wrote = on_native_write,
        .booted = on_booted,
        .ended = on_ended,
    };
}
