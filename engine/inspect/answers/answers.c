#include "engine/inspect/answers/answers.h"

#include "engine/evaluation/evaluation.h"
#include "engine/inspect/class_counts.h"
#include "engine/inspect/classes/classes.h"
#include "engine/inspect/events.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/heap/heap.h"
#include "engine/inspect/heap/paths.h"
#include "engine/inspect/jit/jit.h"
#include "engine/inspect/objects.h"
#include "engine/inspect/picture/class_names.h"
#include "engine/inspect/reachability.h"
#include "engine/inspect/threads/threads.h"
#include "engine/inspect/tools/tools.h"
#include "engine/inspect/topics.h"
#include "engine/interpreter/speed.h"
#include "engine/model/observer.h"
#include "engine/protocol/topics.h"

static bool answer_topic(const Query *query, Bytes *answer)
{
    MOMENT_TOPICS(ANSWER_TOPIC)
    return false;
}

bool inspect_answer(const Query *query, Bytes *answer)
{
    /* The counters are read often, and in no time. */
    if (!g_str_equal(query->topic, "counters"))
        speed_discard_interval();
    inspect_forget_mentions();
    stop_context.is_hurried = query->hurried;
    observer.is_querying = true;
    bool is_known = answer_topic(query, answer);
    observer.is_querying = false;
    return is_known;
}

void inspect_move_on(void)
{
    inspect_forget_objects();
    reachability_forget();
}

void inspect_prepare_for_fork(void)
{
    class_counts_catch_up();
    class_names_catch_up();
}
