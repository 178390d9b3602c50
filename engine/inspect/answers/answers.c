#include "engine/inspect/answers/answers.h"

#include "engine/inspect/class_counts.h"
#include "engine/inspect/classes/classes.h"
#include "engine/inspect/events.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/heap/heap.h"
#include "engine/inspect/jit/jit.h"
#include "engine/inspect/objects.h"
#include "engine/inspect/reachability.h"
#include "engine/inspect/threads/threads.h"
#include "engine/inspect/topics.h"
#include "engine/interpreter/speed.h"

static const struct {
    const char *name;
    GVariant *(*answer)(GVariant *params);
} topics[] = {
    {"overview", inspect_overview},       /* the reply to every move */
    {"code", inspect_code},               /* a method's instructions */
    {"object", inspect_object},           /* one object, unfolded */
    {"frames", inspect_frames},           /* a window of one thread's stack */
    {"heap", inspect_heap},               /* the Heap page */
    {"threads", inspect_threads},         /* the Threads page */
    {"loaders", inspect_loaders},         /* the Loaders page */
    {"classes", inspect_classes},         /* the Method Area page */
    {"jit", inspect_jit},                 /* the JIT page */
    {"event-kinds", inspect_event_kinds}, /* their names and families, as keys */
    {"place", inspect_place},             /* the line, bytecode or event of this moment */
};

GVariant *inspect_topic(const char *name, GVariant *params)
{
    Record reply = RECORD_INIT;
    speed_discard_interval();
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++) {
        if (g_str_equal(topics[i].name, name)) {
            g_autoptr(GVariant) answer = g_variant_take_ref(topics[i].answer(params));
            if (!record_has(answer, "step"))
                record_put_moment(&reply, stop_context.moment);
            record_put_all(&reply, answer);
            record_put(&reply, "labels", inspect_take_labels());
            return record_end(&reply);
        }
    }
    record_take_string(&reply, "error", g_strdup_printf("The engine has no topic “%s”", name));
    return record_end(&reply);
}

void inspect_move_on(void)
{
    inspect_forget_objects();
    class_counts_forget();
    reachability_forget();
}
