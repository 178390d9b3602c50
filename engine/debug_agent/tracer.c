#include "engine/debug_agent/tracer.h"

#include "engine/inspect/answers/answers.h"
#include "engine/inspect/memory/memory.h"
#include "engine/inspect/operations.h"
#include "engine/inspect/topics.h"
#include "engine/interpreter/interpreter.h"
#include "engine/protocol/topics.h"

/* What is known about one bytecode. */
typedef struct {
    uint32_t tag;
    bool is_known, is_entry, is_return;
} Site;

typedef struct {
    ptrdiff_t depth;
    int64_t call;
} Activation;

static struct {
    const Tracer *tracer;
    GPtrArray *sites;   /* by method id, and then by pc */
    GHashTable *stacks; /* a thread's id to its Activations, outermost first */
    uint64_t seen;      /* the latest step that it was called before */
    bool is_full, is_awake;
} self = {.seen = UINT64_MAX};

static bool follows(const Method *method)
{
    return self.tracer->follows && method->info->code && self.tracer->follows(method);
}

static const Site *site_at(const Method *method, uint32_t pc)
{
    if (method->id >= self.sites->len)
        g_ptr_array_set_size(self.sites, (int)method->id + 1);
    if (!self.sites->pdata[method->id])
        self.sites->pdata[method->id] = g_new0(Site, method->info->code_length);
    Site *site = (Site *)self.sites->pdata[method->id] + pc;
    if (!site->is_known)
        *site = (Site){
            .tag = self.tracer->tag ? self.tracer->tag(method, pc) : 0,
            .is_known = true,
            .is_entry = pc == 0 && follows(method),
            .is_return =
                opcode_info[method->info->code[pc]].family == FAMILY_RETURN && follows(method),
        };
    return site;
}

/* Following calls */

static GArray *stack_of(const Thread *thread)
{
    GArray *stack = g_hash_table_lookup(self.stacks, GUINT_TO_POINTER(thread->id));
    if (!stack) {
        stack = g_array_new(false, false, sizeof(Activation));
        g_hash_table_insert(self.stacks, GUINT_TO_POINTER(thread->id), stack);
    }
    return stack;
}

static const Activation *innermost(const Thread *thread)
{
    const GArray *stack = stack_of(thread);
    return stack->len > 0 ? &g_array_index(stack, Activation, stack->len - 1) : NULL;
}

static bool has_entered(const Thread *thread)
{
    return innermost(thread) && innermost(thread)->depth == thread->stack_end - thread->frame;
}

int64_t tracer_current_call(const Thread *thread)
{
    return innermost(thread) ? innermost(thread)->call : -1;
}

static void enter(const Thread *thread, const Frame *frame, bool is_new)
{
    Activation activation = {thread->stack_end - frame, self.tracer->enter(thread, frame, is_new)};
    g_array_append_val(stack_of(thread), activation);
}

static void leave(Object *exception)
{
    GArray *stack = stack_of(machine.thread);
    if (!has_entered(machine.thread))
        return;
    self.tracer->leave(tracer_current_call(machine.thread), exception);
    g_array_set_size(stack, stack->len - 1);
}

/* A loop may also lead to a method's first bytecode, but then its frame has been entered. */
static void enter_if_new(const Thread *thread)
{
    const Frame *frame = thread->frame;
    if (frame < thread->stack_end && frame->method && follows(frame->method) &&
        frame_pc(frame) == 0 && !has_entered(thread))
        enter(thread, frame, true);
}

/* Outermost first. */
static void enter_running_calls(const Thread *thread)
{
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    FOR_EACH_FRAME(frame, thread)
        if (follows(frame->method) && (frame != thread->frame || frame_pc(frame) > 0))
            g_ptr_array_add(frames, frame);
    for (guint i = frames->len; i-- > 0;)
        enter(thread, frames->pdata[i], false);
}

/* For the agent */

void tracer_install(const TracerSpec *spec)
{
    static const Tracer *const tracers[TRACER_KIND_COUNT] = {
        [TRACER_VALUES] = &values_tracer, [TRACER_CALLS] = &calls_tracer,
        [TRACER_LINES] = &lines_tracer,   [TRACER_STATEMENTS] = &statements_tracer,
        [TRACER_RACES] = &races_tracer,   [TRACER_MEMORY] = &races_tracer,
    };
    if (self.tracer)
        return;
    self.tracer = tracers[spec->kind];
    self.sites = g_ptr_array_new();
    self.stacks = g_hash_table_new(NULL, NULL);
    bool library = self.tracer->start && self.tracer->start(MESSAGE_COPY(TracerSpec, spec));
    FOR_EACH_THREAD(thread)
        enter_running_calls(thread);
    interpreter_forget_watches(NULL, library);
}

bool tracer_is_installed(void)
{
    return self.tracer != NULL;
}

bool tracer_is_full(void)
{
    return self.is_full;
}

void tracer_set_full(void)
{
    self.is_full = true;
}

void tracer_wake(void)
{
    self.is_awake = true;
}

bool tracer_watches(const Method *method, uint32_t pc)
{
    const Site *site = self.tracer ? site_at(method, pc) : NULL;
    return site && (site->tag || site->is_entry || site->is_return);
}

uint64_t tracer_events(void)
{
    return self.tracer && self.tracer->follows ? event_bit(EVENT_EXCEPTION_UNWIND) : 0;
}

uint64_t tracer_next_step(void)
{
    return self.is_full || self.is_awake ? self.seen + 1 : UINT64_MAX;
}

static void resume_if_awake(void)
{
    if (!self.is_awake)
        return;
    self.is_awake = false;
    self.tracer->resume();
}

void tracer_before_bytecode(void)
{
    if (!self.tracer || self.seen == machine.steps)
        return;
    self.seen = machine.steps;
    resume_if_awake();
    const Frame *frame = machine.thread->frame;
    const Site *site = site_at(frame->method, frame_pc(frame));
    if (site->is_entry)
        enter_if_new(machine.thread);
    if (site->tag)
        self.tracer->before(site->tag);
    if (site->is_return)
        leave(NULL);
}

void tracer_on_event(const Event *event)
{
    if (event->kind == EVENT_EXCEPTION_UNWIND && tracer_events())
        leave(event->object);
}

void tracer_on_native_write(Object *holder, const void *start, size_t size)
{
    if (self.tracer && self.tracer->wrote)
        self.tracer->wrote(holder, start, size);
}

bool tracer_answer(const Query *query, Bytes *answer)
{
    /* What the next bytecode would find out is true already. */
    if (self.tracer && stop_context.moment.substep == 0 && !stop_context.ended) {
        resume_if_awake();
        enter_if_new(machine.thread);
    }
    TRACER_TOPICS(ANSWER_TOPIC)
    return false;
}
