/* Who ran, waited and blocked: for each thread a letter for each bin of steps. */
#include "engine/inspect/frames.h"
#include "engine/inspect/threads/threads.h"
#include "engine/thread/activity.h"

enum {
    BINS = 400,
    MAX_LANES = 40,
    SHORTEST_SPAN = 20,
};

typedef struct {
    uint32_t id;
    char *name;
    char activity; /* at `cursor`, which moves back in time */
    uint64_t cursor;
    char bins[BINS + 1];
    double longest[BINS]; /* the stretch that gave a bin its letter */
} Lane;

typedef struct {
    uint64_t from, to;
    GArray *lanes; /* by id */
} Chart;

static int by_id(const void *a, const void *b)
{
    return (int)((const Lane *)a)->id - (int)((const Lane *)b)->id;
}

static void add_lane(Chart *chart, uint32_t id, char *name, char activity)
{
    Lane lane = {.id = id, .name = name, .activity = activity, .cursor = chart->to};
    memset(lane.bins, ACTIVITY_NONE, BINS);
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

/* Gives the lane its present activity from `start` up to its cursor. A bin keeps its longest
 * stretch, but running always shows, however briefly. */
static void paint(const Chart *chart, Lane *lane, uint64_t start)
{
    double scale = (double)BINS / (double)(chart->to - chart->from);
    double left = (double)(MAX(start, chart->from) - chart->from) * scale;
    double right = (double)(lane->cursor - chart->from) * scale;
    for (int bin = (int)left; left < right && bin < right && bin < BINS; bin++) {
        double share =
            lane->activity == ACTIVITY_RUNNING ? 2 : MIN(right, bin + 1) - MAX(left, bin);
        if (share > lane->longest[bin]) {
            lane->longest[bin] = share;
            lane->bins[bin] = lane->activity;
        }
    }
    lane->cursor = start;
}

static uint64_t oldest_change(void)
{
    return activity_count() - MIN(activity_count(), ACTIVITY_CHANGES_KEPT);
}

static Lane *find_lane(const Chart *chart, uint32_t id)
{
    static Lane key;
    key.id = id;
    guint index;
    return g_array_binary_search(chart->lanes, &key, by_id, &index)
               ? &g_array_index(chart->lanes, Lane, index)
               : NULL;
}

static void paint_lanes(const Chart *chart)
{
    for (uint64_t n = activity_count(); n > oldest_change(); n--) {
        const ActivityChange *change = activity_change(n - 1);
        if (change->step <= chart->from)
            break;
        Lane *lane = find_lane(chart, change->thread);
        if (lane) {
            paint(chart, lane, change->step);
            lane->activity = change->from;
        }
    }
    for (guint i = 0; i < chart->lanes->len; i++)
        paint(chart, &g_array_index(chart->lanes, Lane, i), chart->from);
}

/* The story begins shortly before the program starts its first thread, if that is remembered. */
static uint64_t first_step(const Chart *chart)
{
    if (oldest_change() > 0)
        return activity_change(oldest_change())->step;
    for (uint64_t n = 0; n < activity_count(); n++) {
        const ActivityChange *change = activity_change(n);
        if (change->from == ACTIVITY_NONE && find_lane(chart, change->thread))
            return change->step - MIN(change->step, (chart->to - change->step) / 20);
    }
    return 0;
}

void threads_put_lanes(Record *reply, GVariant *params)
{
    g_autoptr(GArray) lanes = g_array_new(false, false, sizeof(Lane));
    Chart chart = {.to = MAX(machine.steps, 1), .lanes = lanes};
    int64_t omitted = add_lanes(&chart, record_bool(params, "system"));
    uint64_t span = (chart.to - first_step(&chart)) >> CLAMP(record_int(params, "zoom", 0), 0, 63);
    chart.from = chart.to - MIN(MAX(span, SHORTEST_SPAN), chart.to);
    paint_lanes(&chart);

    RecordList list = RECORD_LIST_INIT;
    for (guint i = 0; i < lanes->len; i++) {
        Lane *lane = &g_array_index(lanes, Lane, i);
        Record item = RECORD_INIT;
        record_put_int(&item, "id", lane->id);
        record_take_string(&item, "name", lane->name);
        record_put_string(&item, "bins", lane->bins);
        record_list_add(&list, record_end(&item));
    }
    Record record = RECORD_INIT;
    record_put_int(&record, "from", (int64_t)chart.from);
    record_put_int(&record, "to", (int64_t)chart.to);
    record_put_list(&record, "lanes", &list);
    record_put_int(&record, "omitted", omitted);
    record_put(reply, "chart", record_end(&record));
}
