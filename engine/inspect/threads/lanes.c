/* Who ran, waited and blocked. Time is cut into periods in which no thread that is shown changes
 * its activity, and each such thread gets a letter for each of the latest periods. */
#include "engine/inspect/frames.h"
#include "engine/inspect/threads/threads.h"
#include "engine/thread/activity.h"

enum {
    MAX_PERIODS = 384,
    MAX_LANES = 24,
};

typedef struct {
    uint32_t id;
    char *name;
    char activity; /* at the time that the walk backwards has reached */
    char letters[MAX_PERIODS + 1];
} Lane;

/* The arrays fill from their ends. */
typedef struct {
    GArray *lanes; /* by id */
    uint64_t starts[MAX_PERIODS];
    int first;
} Chart;

static int by_id(const void *a, const void *b)
{
    return (int)((const Lane *)a)->id - (int)((const Lane *)b)->id;
}

static void add_lane(Chart *chart, uint32_t id, char *name, char activity)
{
    Lane lane = {.id = id, .name = name, .activity = activity};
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
    return omitted;
}

static Lane *find_lane(const Chart *chart, uint32_t id)
{
    for (guint i = 0; i < chart->lanes->len; i++)
        if (g_array_index(chart->lanes, Lane, i).id == id)
            return &g_array_index(chart->lanes, Lane, i);
    return NULL;
}

static void prepend_period(Chart *chart, uint64_t start)
{
    chart->starts[--chart->first] = start;
    for (guint i = 0; i < chart->lanes->len; i++) {
        Lane *lane = &g_array_index(chart->lanes, Lane, i);
        lane->letters[chart->first] = lane->activity;
    }
}

/* Undoes the changes, the latest first. Of the periods without a step, only the present counts. */
static void find_periods(Chart *chart, int wanted)
{
    uint64_t oldest = activity_count() - MIN(activity_count(), ACTIVITY_CHANGES_KEPT);
    uint64_t end = UINT64_MAX;
    for (uint64_t n = activity_count(); n > oldest; n--) {
        const ActivityChange *change = activity_change(n - 1);
        Lane *lane = find_lane(chart, change->thread);
        if (!lane)
            continue;
        if (change->step < end)
            prepend_period(chart, change->step);
        if (MAX_PERIODS - chart->first == wanted)
            return;
        end = change->step;
        lane->activity = change->from;
    }
    uint64_t beginning = oldest > 0 ? activity_change(oldest)->step : 0;
    if (beginning < end)
        prepend_period(chart, beginning);
}

void threads_put_lanes(ThreadsReply *reply, const ThreadsParams *params)
{
    g_autoptr(GArray) lanes = g_array_new(false, false, sizeof(Lane));
    Chart chart = {.lanes = lanes, .first = MAX_PERIODS};
    int64_t omitted = add_lanes(&chart, params->system);
    find_periods(&chart, (int)CLAMP(params->periods, 1, MAX_PERIODS));

    LaneChart *record = &reply->chart;
    for (int i = chart.first; i < MAX_PERIODS; i++)
        REPLY_ADD(record->starts, (int64_t)chart.starts[i]);
    for (guint i = 0; i < lanes->len; i++) {
        Lane *lane = &g_array_index(lanes, Lane, i);
        const char *name = reply_keep(lane->name), *periods = lane->letters + chart.first;
        if (!periods[strspn(periods, (char[]){ACTIVITY_NONE, '\0'})])
            continue; /* it had ended before the chart begins */
        REPLY_ADD(record->lanes, (LaneRecord){lane->id, name, reply_keep(g_strdup(periods))});
    }
    record->to = (int64_t)machine.steps;
    record->omitted = omitted;
}
