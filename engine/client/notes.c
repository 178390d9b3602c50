/* What a process says unasked while it runs: output, progress, a checkpoint, a traced event. */
#include "engine/client/failure.h"
#include "engine/client/run-private.h"

void notes_take_position(Run *run, GVariant *message)
{
    run->newest = moment_of(message);
    run->ended = record_bool(message, "ended");
    if (!run->fault)
        run->fault = failure_describe(message);
    chronicle_add(run->host->chronicle, message);
    run_publish_span(run);
}

void notes_report_progress(Run *run, GVariant *note)
{
    Record status = RECORD_INIT;
    record_put_int(&status, "step", note ? moment_of(note).step : run->newest.step);
    record_put_int(&status, "newest", run->newest.step);
    record_put_bool(&status, "waiting", record_bool(note, "waiting"));
    record_put_bool(&status, "wants_input", record_bool(note, "wants_input"));
    record_put_string(&status, "fault", note ? NULL : run->fault);
    run->host->progressed(run->host->session, record_end(&status));
}

static void note_progress(Run *run, Process *process, GVariant *note)
{
    if (process == run->leader)
        notes_take_position(run, note);
    if (record_bool(note, "wants_input"))
        run->awaiting = run->newest;
    if (record_bool(note, "wants_input") && run->to_retype.length > 0) {
        run_retype(run);
        return;
    }
    if (!run->on_errand)
        notes_report_progress(run, note);
}

void notes_take(Run *run, Process *process, GVariant *note, int passed_fd)
{
    const char *kind = record_string(note, "note", "");
    if (g_str_equal(kind, "output")) {
        g_autoptr(GVariant) bytes = record_get(note, "bytes");
        streams_show(run, record_int(note, "step", 0), record_int(note, "fd", CONSOLE_OUT),
                     g_variant_get_data(bytes), g_variant_get_size(bytes));
    } else if (g_str_equal(kind, "progress")) {
        note_progress(run, process, note);
    } else if (g_str_equal(kind, "checkpoint")) {
        Process *checkpoint = process_adopt(note, passed_fd);
        if (checkpoint)
            history_add_checkpoint(&run->history, checkpoint, process);
        notes_take_position(run, note);
    } else if (g_str_equal(kind, "event")) {
        g_autoptr(GVariant) event = record_get(note, "event");
        run->host->traced(run->host->session, event);
    }
}
