#include "engine/debug_agent/library_spans.h"

#include "engine/inspect/topics.h"
#include "engine/interpreter/interpreter.h"
#include "engine/protocol/wire.h"

enum {
    SHORTEST_SPAN = 16,
    MAX_SPANS = 1000,
    MOST_OWN_STEPS = 50000,
};

static struct {
    bool is_watching;
    int64_t since; /* the step after the program's latest bytecode */
    int own_steps;
    LibrarySpan found[MAX_SPANS];
    int count, sent;
} self;

void library_spans_start(void)
{
    self.is_watching = true;
}

void library_spans_stop(void)
{
    if (!self.is_watching)
        return;
    self.is_watching = false;
    interpreter_forget_watches(NULL, false);
}

bool library_spans_watch(const Method *method)
{
    return self.is_watching && method->owner->is_user;
}

void library_spans_on_bytecode(void)
{
    int64_t now = stop_context.moment.step;
    if (!self.is_watching || !machine.thread->frame->method->owner->is_user)
        return;
    if (now - self.since >= SHORTEST_SPAN)
        self.found[self.count++] = (LibrarySpan){self.since, now};
    self.since = now + 1;
    if (++self.own_steps == MOST_OWN_STEPS || self.count == MAX_SPANS)
        library_spans_stop();
}

void library_spans_take(AgentReport *report)
{
    int end = self.count;
    report->spans_ended = !self.is_watching;
    if (self.is_watching && stop_context.moment.step - self.since >= SHORTEST_SPAN)
        self.found[end++] = (LibrarySpan){self.since, stop_context.moment.step}; /* still open */
    report->library_spans = (LibrarySpanList){self.found + self.sent, end - self.sent};
    self.sent = self.count;
}
