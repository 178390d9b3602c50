/* How often each line has begun. A line begins wherever a breakpoint on it would stop. */
#include "engine/debug_agent/tracer.h"

#include "engine/inspect/topics.h"
#include "engine/inspect/values.h"

typedef struct {
    uint32_t class_id;
    int line;
    int64_t count;
} Counter;

static GArray *counters; /* a bytecode's tag is its counter's index, from 1 */

static bool start(const TracerSpec *spec)
{
    counters = g_array_new(false, false, sizeof(Counter));
    return false;
}

static uint32_t add_counter(const Method *method, uint32_t pc)
{
    if (!method->owner->is_user || !inspect_starts_line(method, pc))
        return 0;
    g_array_append_vals(counters, &(Counter){method->owner->id, method_line(method, pc), 0}, 1);
    return counters->len;
}

static void count(uint32_t tag)
{
    g_array_index(counters, Counter, tag - 1).count++;
}

const Tracer lines_tracer = {.start = start, .tag = add_counter, .before = count};

/* -1 if the file has another name, 0 if it does not lie in its package's folders, and otherwise
 * the more the longer those are. */
static int likeness(const Class *class, const char *path)
{
    if (!class->is_user || !class->file ||
        !inspect_name_ends_with(path, class->file->source_file, '/'))
        return -1;
    g_autofree char *source = inspect_source_path(class);
    return inspect_name_ends_with(path, source, '/') ? (int)strlen(source) : 0;
}

bool class_comes_from_file(const Class *class, const char *path)
{
    int own = likeness(class, path);
    if (own < 0)
        return false;
    FOR_EACH_CLASS(other)
        if (likeness(other, path) > own)
            return false;
    return true;
}

LineCountsReply inspect_line_counts(const LineCountsParams *params)
{
    g_autoptr(GArray) by_line = g_array_new(false, true, sizeof(int64_t));
    const Class *checked = NULL;
    bool is_wanted = false;
    for (guint i = 0; counters && i < counters->len; i++) {
        const Counter *counter = &g_array_index(counters, Counter, i);
        const Class *class = class_table[counter->class_id];
        if (class != checked)
            is_wanted = class && class_comes_from_file(class, params->path);
        checked = class;
        if (!is_wanted)
            continue;
        g_array_set_size(by_line, MAX(by_line->len, (guint)counter->line + 1));
        g_array_index(by_line, int64_t, counter->line) += counter->count;
    }
    LineCountsReply reply = {0};
    for (guint line = 0; line < by_line->len; line++)
        if (g_array_index(by_line, int64_t, line) > 0)
            REPLY_ADD(reply.lines, (LineCount){line, g_array_index(by_line, int64_t, line)});
    return reply;
}
