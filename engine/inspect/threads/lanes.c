/* Who ran, waited and blocked. Time is cut into periods in which no thread that is shown changes
 * its activity, and each such thread gets a letter for each of the latest periods. */
#include "engine/inspect/frames.h"
#include "engine/inspect/threads/threads.h"
#include "engine/thread/activity.h"
#include "engine/thread/safepoint.h"
#include "engine/thread/scheduler.h"

enum {
    MAX_PERIODS = 384,
    MAX_LANES = 24,
};

typedef struct {
    int32_t id;
    char *name;
    char activity;    /* at the time that the walk backwards has reached */
    bool will_run_on; /* from then, to a poll */
    char letters[MAX_PERIODS + 1];
} Lane;

/* The arrays fill from their ends. */
typedef struct {
    GArray *lanes; /* by id */
    uint64_t starts[MAX_PERIODS];
    int64_t times[MAX_PERIODS + 1];
    int first;
} Chart;

static int by_id(const void *a, const void *b)
{
    return ((const Lane *)a)->id - ((const Lane *)b)->id;
}

static void add_lane(Chart *chart, int64_t id, char *name, char activity)
{
    const Thread *thread = id > 0 ? thread_by_id(id) : NULL;
    Lane lane = {.id = (int32_t)id,
                 .name = name,
                 .activity = activity,
                 .will_run_on = thread && !thread_is_at_safepoint(thread)};
    g_array_append_val(chart->lanes, lane);
}

/* Returns how many living threads there was no room for. */
static int64_t add_lanes(Chart *chart, bool with_system)
{
    int64_t omitted = 0;
    FOR_EACH_THREAD(thread) {
        if ((thread->is_system && !with_system) || thread->state == THREAD_TERMINATED)
            continue;
        if (chart->lanes->len < MAX_LANES)
            add_lane(chart, thread->id, inspect_thread_name(thread), thread->activity);
        else
            omitted++;
    }
    const EndedThread *ended = activity_ended_threads();
    for (int i = 0; i < ENDED_THREADS_KEPT && ended[i].id && chart->lanes->len < MAX_LANES; i++)
        add_lane(chart, ended[i].id, g_strdup(ended[i].name), ACTIVITY_NONE);
    g_array_sort(chart->lanes, by_id);
    const CollectorLane *collector = activity_collector_lanes();
    for (int i = 0; collector[i].name; i++)
        add_lane(chart, -1 - i, g_strdup(collector[i].name), collector[i].activity);
    return omitted;
}

static Lane *find_lane(const Chart *chart, int32_t id)
{
    for (guint i = 0; i < chart->lanes->len; i++)
        if (g_array_index(chart->lanes, Lane, i).id == id)
            return &g_array_index(chart->lanes, Lane, i);
    return NULL;
}

static bool any_lane_is(const Chart *chart, Activity activity)
{
    for (guint i = 0; i < chart->lanes->len; i++)
        if (g_array_index(chart->lanes, Lane, i).activity == (char)activity)
            return true;
    return false;
}

/* A thread of the program's stays current while the collector has the processor. */
static char letter_of(const Chart *chart, Lane *lane)
{
    bool is_running = lane->activity == ACTIVITY_RUNNING;
    bool is_awaited = any_lane_is(chart, ACTIVITY_AWAITS_POLLS);
    bool is_stopped = is_awaited || any_lane_is(chart, ACTIVITY_PAUSE);
    if (lane->activity == ACTIVITY_CONCURRENT || lane->activity == ACTIVITY_STALL)
        return is_stopped ? ACTIVITY_WAITING : ACTIVITY_CONCURRENT;
    if (lane->id < 0 || (!is_running && lane->activity != ACTIVITY_READY))
        return lane->activity;
    bool has_lasted = chart->times[chart->first] < chart->times[chart->first + 1];
    lane->will_run_on = is_awaited && (lane->will_run_on || (is_running && has_lasted));
    if (is_stopped)
        return lane->will_run_on ? lane->activity : ACTIVITY_STOPPED;
    if (is_running && any_lane_is(chart, ACTIVITY_STALL))
        return ACTIVITY_STOPPED;
    return any_lane_is(chart, ACTIVITY_CONCURRENT) ? ACTIVITY_READY : lane->activity;
}

static void prepend_period(Chart *chart, uint64_t start, int64_t time)
{
    chart->starts[--chart->first] = start;
    chart->times[chart->first] = time;
    for (guint i = 0; i < chart->lanes->len; i++) {
        Lane *lane = &g_array_index(chart->lanes, Lane, i);
        lane->letters[chart->first] = letter_of(chart, lane);
    }
}

/* Undoes the changes, the latest first. Of the periods that take no time, only the present counts.
 */
static void find_periods(Chart *chart, int wanted)
{
    uint64_t oldest = activity_count() - MIN(activity_count(), ACTIVITY_CHANGES_KEPT);
    int64_t end = INT64_MAX;
    chart->times[MAX_PERIODS] = machine_time();
    for (uint64_t n = activity_count(); n > oldest; n--) {
        const ActivityChange *change = activity_change(n - 1);
        Lane *lane = find_lane(chart, change->thread);
        if (!lane)
            continue;
        if (change->time < end)
            prepend_period(chart, change->step, change->time);
        if (MAX_PERIODS - chart->first == wanted)
            return;
        end = change->time;
        lane->activity = change->from;
    }
    ActivityChange beginning = oldest > 0 ? *activity_change(oldest) : (ActivityChange){0};
    if (beginning.time < end)
        prepend_period(chart, beginning.step, beginning.time);
}

void threads_put_lanes(ThreadsReply *reply, const ThreadsParams *params)
{
    g_autoptr(GArray) lanes = g_array_new(false, false, sizeof(Lane));
    Chart chart = {.lanes = lanes, .first = MAX_PERIODS};
    int64_t omitted = add_lanes(&chart, params->system);
    find_periods(&chart, (int)CLAMP(params->periods, 1, MAX_PERIODS));

    LaneChart *record = &reply->chart;
    for (int i = chart.first; i < MAX_PERIODS; i++) {
        REPLY_ADD(record->starts, (int64_t)chart.starts[i]);
        REPLY_ADD(record->durations, chart.times[i + 1] - chart.times[i]);
    }
    for (guint i = 0; i < lanes->len; i++) {
        Lane *lane = &g_array_index(lanes, Lane, i);
        const char *name = reply_keep(lane->name), *periods = lane->letters + chart.first;
        char absent = lane->id < 0 ? ACTIVITY_WAITING : ACTIVITY_NONE;
        if (!periods[strspn(periods, (char[]){absent, '\0'})])
            continue; /* it had ended before the chart begins, or sleeps throughout */
        REPLY_ADD(record->lanes, (LaneRecord){lane->id, name, reply_keep(g_strdup(periods))});
    }
    record->to = (int64_t)machine.steps;
    record->omitted = omitted;
}
