/* How long tracers take over a run of 100 million steps, and what a sentence in Java adds to a
 * step. Each line is a figure for build-aux/benchmark. */
#include "tests/support/debuggee.h"

enum {
    STEPS = 100000000,
    LINE_STEPS = 100,
};

static Message *timed(Debuggee *debuggee, Request *request, double *milliseconds)
{
    g_autoptr(GError) error = NULL;
    gint64 start = g_get_monotonic_time();
    Message *reply = session_call(debuggee->session, request, &error);
    *milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
    g_assert_no_error(error);
    return reply;
}

static void report(const char *work, double milliseconds, double budget, const char *target)
{
    g_print("%s\t%.2f\tbudget\t%.2f\tms\t%s\n", work, milliseconds, budget, target);
}

static void measure_values(Debuggee *debuggee, const char *what, TraceSubject subject)
{
    double time;
    g_autoptr(ValuesReply) reply =
        timed(debuggee, QUERY_VALUES(&(ValuesParams){.subjects = {&subject, 1}}), &time);
    g_assert_cmpuint(reply->values.count, >, 0);
    g_assert_true(reply->is_full || reply->reached >= STEPS);
    g_autofree char *work = g_strdup_printf(
        "Every value of %s, %s", what, reply->is_full ? "the first 10,000" : "100 million steps");
    report(work, time, 1000, "at most 1");
}

static void measure_sentences(Debuggee *debuggee, const char *work, MoveFlags direction)
{
    double times[LINE_STEPS];
    for (int i = 0; i < LINE_STEPS; i++) {
        debuggee_do(debuggee, request_move(GRANULARITY_LINE, MOVE_INTO, direction));
        g_autoptr(StatementReply) reply =
            timed(debuggee, QUERY_STATEMENT(&(StatementParams){moment_of(debuggee->state).step}),
                  &times[i]);
        g_assert_cmpuint(reply->lines.count, >, 0);
    }
    report(work, test_percentile(times, LINE_STEPS, 50), 16, "at most 1");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Sorting", "3000"));
    debuggee_go(debuggee, "Sorting.java:17");
    const Overview *overview = debuggee->reply;
    const FrameRecord *frame = LIST_WITH_ID(overview->threads, overview->thread)->frames.items;
    gint64 method = frame->method_id, data = value_reference(frame->locals.items[1].value);

    measure_values(debuggee, "a local",
                   (TraceSubject){SUBJECT_LOCAL, "", "end", .method_id = method});
    measure_values(debuggee, "a hot local",
                   (TraceSubject){SUBJECT_LOCAL, "", "i", .method_id = method});
    measure_values(debuggee, "a field",
                   (TraceSubject){SUBJECT_FIELD, "", "passes", .class = "Sorting"});
    measure_values(
        debuggee, "an element",
        (TraceSubject){SUBJECT_ELEMENT, "", "", .class = "int[]", .object = data, .index = 5});
    double time;
    message_unref(timed(debuggee, QUERY_LINE_COUNTS(&(LineCountsParams){"Sorting.java"}), &time));
    report("Line counts, 100 million steps", time, 1000, "");

    debuggee_go(debuggee, "50000000");
    measure_sentences(debuggee, "A line's sentence, forwards (median)", MOVE_FORWARD);
    measure_sentences(debuggee, "A line's sentence, back (median)", MOVE_BACK);
    return 0;
}
