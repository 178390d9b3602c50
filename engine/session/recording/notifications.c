/* What a process says unasked while it runs: output, progress, a checkpoint, a traced event. */
#include "engine/session/process/failure.h"
#include "engine/session/recording/private.h"

void notifications_take_position(Recording *recording, GVariant *message)
{
    recording->newest = moment_of(message);
    recording->ended = record_bool(message, "ended");
    if (!recording->fault)
        recording->fault = failure_describe(message);
    timeline_summary_add(recording->host->summary, message);
    recording_publish_span(recording);
}

void notifications_report_progress(Recording *recording, GVariant *notification)
{
    Record status = RECORD_INIT;
    record_put_int(&status, "step",
                   notification ? moment_of(notification).step : recording->newest.step);
    record_put_int(&status, "newest", recording->newest.step);
    record_put_bool(&status, "waiting", record_bool(notification, "waiting"));
    record_put_bool(&status, "wants_input", record_bool(notification, "wants_input"));
    record_put_string(&status, "fault", notification ? NULL : recording->fault);
    recording->host->progressed(recording->host->session, record_end(&status));
}

static void take_progress(Recording *recording, Process *process, GVariant *notification)
{
    if (process == recording->leader)
        notifications_take_position(recording, notification);
    if (record_bool(notification, "wants_input"))
        recording->awaiting = recording->newest;
    if (record_bool(notification, "wants_input") && recording->to_retype.length > 0) {
        recording_retype(recording);
        return;
    }
    if (!recording->is_interruptible)
        notifications_report_progress(recording, notification);
}

void notifications_take(Recording *recording, Process *process, GVariant *notification,
                        int passed_fd)
{
    const char *kind = record_string(notification, "notification", "");
    if (g_str_equal(kind, "output")) {
        g_autoptr(GVariant) bytes = record_get(notification, "bytes");
        streams_show(recording, record_int(notification, "step", 0),
                     record_int(notification, "fd", CONSOLE_OUT), g_variant_get_data(bytes),
                     g_variant_get_size(bytes));
    } else if (g_str_equal(kind, "progress")) {
        take_progress(recording, process, notification);
    } else if (g_str_equal(kind, "checkpoint")) {
        Process *checkpoint = process_adopt(notification, passed_fd);
        if (checkpoint)
            history_add_checkpoint(&recording->history, checkpoint, process);
        else if (!recording->no_checkpoint && recording->history.checkpoints->len == 0)
            recording->no_checkpoint = process_explain_no_fork(notification);
        notifications_take_position(recording, notification);
    } else if (g_str_equal(kind, "event")) {
        g_autoptr(GVariant) event = record_get(notification, "event");
        recording->host->traced(recording->host->session, event);
    }
}
