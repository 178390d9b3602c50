#include "engine/timeline/stretches.h"

#include "engine/client/wire.h"
#include "engine/inspect/topics.h"
#include "engine/interpreter/interpreter.h"

enum {
    SHORTEST_STRETCH = 16,
    MOST_STRETCHES = 1000,
    MOST_OWN_STEPS = 50000,
};

static struct {
    bool is_watching;
    int64_t since; /* the step after the program's latest bytecode */
    int own_steps;
    Stretch found[MOST_STRETCHES];
    int count, sent;
} self;

void stretches_start(void)
{
    self.is_watching = true;
}

void stretches_stop(void)
{
    if (!self.is_watching)
        return;
    self.is_watching = false;
    interpreter_forget_watches(NULL, false);
}

bool stretches_watch(const Method *method)
{
    return self.is_watching && method->owner->is_user;
}

void stretches_note(void)
{
    int64_t now = standpoint.moment.step;
    if (!self.is_watching || !machine.thread->frame->method->owner->is_user)
        return;
    if (now - self.since >= SHORTEST_STRETCH)
        self.found[self.count++] = (Stretch){self.since, now};
    self.since = now + 1;
    if (++self.own_steps == MOST_OWN_STEPS || self.count == MOST_STRETCHES)
        stretches_stop();
}

void stretches_take(Record *record)
{
    int end = self.count;
    if (!self.is_watching)
        record_put_bool(record, "outgrown", true);
    else if (standpoint.moment.step - self.since >= SHORTEST_STRETCH)
        self.found[end++] = (Stretch){self.since, standpoint.moment.step}; /* still open */
    record_put(record, "stretches",
               g_variant_new_fixed_array(STRETCH_TYPE, self.found + self.sent, end - self.sent,
                                         sizeof(Stretch)));
    self.sent = self.count;
}
