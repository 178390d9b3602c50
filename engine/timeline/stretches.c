#include "engine/timeline/stretches.h"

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
    struct {
        int64_t from, to;
    } found[MOST_STRETCHES];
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
    if (now - self.since >= SHORTEST_STRETCH) {
        self.found[self.count].from = self.since;
        self.found[self.count++].to = now;
    }
    self.since = now + 1;
    if (++self.own_steps == MOST_OWN_STEPS || self.count == MOST_STRETCHES)
        stretches_stop();
}

static void add_stretch(RecordList *list, int64_t from, int64_t to)
{
    Record stretch = RECORD_INIT;
    record_put_int(&stretch, "from", from);
    record_put_int(&stretch, "to", to);
    record_list_add(list, record_end(&stretch));
}

void stretches_take(Record *record)
{
    RecordList list = RECORD_LIST_INIT;
    for (; self.sent < self.count; self.sent++)
        add_stretch(&list, self.found[self.sent].from, self.found[self.sent].to);
    if (!self.is_watching)
        record_put_bool(record, "outgrown", true);
    else if (standpoint.moment.step - self.since >= SHORTEST_STRETCH)
        add_stretch(&list, self.since, standpoint.moment.step);
    record_put_list(record, "stretches", &list);
}
