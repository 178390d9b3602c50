/* What a process says unasked while it runs: output, progress, a checkpoint, a traced event. */
#include "engine/session/process/failure.h"
#include "engine/session/recording/private.h"

void notifications_take_position(Recording *recording, const AgentReport *message)
{
    recording->newest = message->at;
    recording->ended = message->ended;
    if (!recording->fault)
        recording->fault = failure_describe(message);
    timeline_summary_add(recording->host->summary, message);
    recording_publish_span(recording);
}

void notifications_report_progress(Recording *recording, const AgentReport *notification)
{
    Progress status = {.step = recording->newest.step, .newest = recording->newest.step};
    if (notification) {
        status.step = notification->step;
        status.waiting = notification->waiting;
        status.wants_input = notification->wants_input;
    } else {
        status.fault = recording->fault;
    }
    recording->host->progressed(recording->host->session, &status);
}

static void take_progress(Recording *recording, Process *process, const AgentReport *notification)
{
    if (process == recording->leader)
        notifications_take_position(recording, notification);
    if (notification->wants_input)
        recording->awaiting = recording->newest;
    if (notification->wants_input && recording->to_retype.length > 0) {
        recording_retype(recording);
        return;
    }
    if (!recording->is_interruptible)
        notifications_report_progress(recording, notification);
}

void notifications_take(Recording *recording, Process *process, const AgentReport *notification,
                        int passed_fd)
{
    if (notification->kind == REPORT_OUTPUT) {
        streams_show(recording, notification->step, notification->stream,
                     (const char *)notification->bytes.items, notification->bytes.count,
                     notification->log_line);
    } else if (notification->kind == REPORT_PROGRESS) {
        take_progress(recording, process, notification);
    } else if (notification->kind == REPORT_CHECKPOINT) {
        Process *checkpoint = process_adopt(notification, passed_fd);
        if (checkpoint)
            history_add_checkpoint(&recording->history, checkpoint, process);
        else if (!recording->no_checkpoint && recording->history.checkpoints->len == 0)
            recording->no_checkpoint = process_explain_no_fork(notification);
        notifications_take_position(recording, notification);
    } else if (notification->event) {
        recording->host->traced(recording->host->session, notification->event);
    }
}
