/* The call tree: every call of the program's own methods, with its arguments and its result. A
 * query folds it to the calls around one of them. */
#include "engine/debug_agent/tracer.h"

#include "engine/classfile/descriptor.h"
#include "engine/inspect/java/summaries.h"
#include "engine/inspect/operations.h"
#include "engine/inspect/reply.h"

enum {
    MOST_CALLS = 100000,
    MOST_LISTED = 1000,
    MOST_SIBLINGS = 7, /* once the tree has to be folded */
    NONE = -1,
};

/* Each thread has a root, which is no call and has no text. */
typedef struct {
    int64_t start, end; /* the step of its first bytecode, and the one after its last */
    char *text, *result;
    uint32_t thread;
    int parent, first_child, last_child, previous, next;
    bool threw;
} Call;

static GArray *calls;     /* in order of start */
static GHashTable *roots; /* by thread id */

static Call *call_at(int64_t index)
{
    return &g_array_index(calls, Call, index);
}

/* Logging */

static bool start(const TracerSpec *spec)
{
    calls = g_array_new(false, false, sizeof(Call));
    roots = g_hash_table_new(NULL, NULL);
    return false;
}

/* A lambda's body is the only synthetic method that the user wrote. */
static bool follows(const Method *method)
{
    return method->owner->is_user &&
           (!(method->access & ACC_SYNTHETIC) || g_str_has_prefix(method->name, "lambda$"));
}

static int add_call(const Thread *thread, int parent, char *text)
{
    int index = (int)calls->len, previous = parent == NONE ? NONE : call_at(parent)->last_child;
    Call call = {(int64_t)machine.steps,
                 INT64_MAX,
                 text,
                 NULL,
                 thread->id,
                 parent,
                 NONE,
                 NONE,
                 previous,
                 NONE,
                 false};
    g_array_append_val(calls, call);
    if (previous != NONE)
        call_at(previous)->next = index;
    else if (parent != NONE)
        call_at(parent)->first_child = index;
    if (parent != NONE)
        call_at(parent)->last_child = index;
    return index;
}

static int root_of(uint32_t thread)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(roots, GUINT_TO_POINTER(thread))) - 1;
}

static int64_t enter(const Thread *thread, const Frame *frame, bool is_new)
{
    if (root_of(thread->id) == NONE)
        g_hash_table_insert(roots, GUINT_TO_POINTER(thread->id),
                            GINT_TO_POINTER(add_call(thread, NONE, NULL) + 1));
    static int new_calls;
    if (is_new && ++new_calls >= MOST_CALLS)
        tracer_set_full();
    int64_t caller = tracer_current_call(thread);
    return add_call(thread, caller == NONE ? root_of(thread->id) : (int)caller,
                    call_summary(frame, is_new));
}

static void leave(int64_t index, Object *exception)
{
    const Frame *frame = machine.thread->frame;
    Call *call = call_at(index);
    char kind = frame->method->result_kind;
    call->end = (int64_t)machine.steps + !exception;
    call->threw = exception != NULL;
    if (exception) {
        call->result = g_strdup(short_type_name(object_class(exception)->name));
    } else if (kind != 'V') {
        int depth = operation_at(frame->method, frame_pc(frame))->stack_depth;
        call->result = value_summary(frame_operands(frame)[depth - kind_slots(kind)], kind);
    }
}

const Tracer calls_tracer = {.start = start, .follows = follows, .enter = enter, .leave = leave};

/* Folding */

typedef struct {
    int64_t step;
    int running;
    int *sizes; /* of each call's subtree, with itself */
    bool *is_listed;
    int room;
    CallNodeList nodes;
} Folding;

/* The innermost call on the stack, or the root. `latest` gets the last that had begun. */
static int running_call(int root, int64_t step, int *latest)
{
    int running = root;
    *latest = root;
    for (int child = call_at(root)->first_child; child != NONE && call_at(child)->start <= step;) {
        *latest = child;
        if (call_at(child)->end > step)
            running = child;
        child = running == child ? call_at(child)->first_child : call_at(child)->next;
    }
    return running;
}

static void list(Folding *folding, GArray *queue, int call)
{
    folding->is_listed[call] = true;
    folding->room--;
    g_array_append_val(queue, call);
}

/* Lists a run of children around the one that is listed already, if all of that run fit. */
static void unfold(Folding *folding, GArray *queue, int call, int most, bool must)
{
    int first = call_at(call)->first_child, count = 0;
    for (int child = first; child != NONE; child = call_at(child)->next, count++)
        if (folding->is_listed[child])
            first = child;
    if (!must && MIN(count, most) > folding->room)
        return;
    for (int i = 0; i < (count <= most ? most : most / 2) && call_at(first)->previous != NONE; i++)
        first = call_at(first)->previous;
    for (int i = 0; i < most && first != NONE; i++, first = call_at(first)->next)
        if (!folding->is_listed[first])
            list(folding, queue, first);
}

/* Lists the callers of the focus, and then goes breadth first from them, innermost first. Gives the
 * outermost call that is listed. */
static int choose_calls(Folding *folding, int root, int focus)
{
    bool all_fit = folding->sizes[root] - 1 <= folding->room;
    int most_callers = all_fit ? INT_MAX : folding->room / 2, top = focus;
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(int));
    list(folding, queue, top);
    for (int i = 0; top != root && (i < most_callers || call_at(top)->parent == root); i++)
        list(folding, queue, top = call_at(top)->parent);
    for (guint i = 0; i < queue->len; i++) {
        int call = g_array_index(queue, int, i);
        if (call_at(call)->first_child != NONE)
            unfold(folding, queue, call, all_fit ? MOST_LISTED : MOST_SIBLINGS, all_fit || i < 2);
    }
    return top;
}

static int add_fold(Folding *folding, int parent, int nearest, int count)
{
    REPLY_ADD(folding->nodes,
              (CallNode){.id = nearest, .parent = parent, .state = CALL_FOLD, .folded = count});
    return (int)folding->nodes.count - 1;
}

static int add_node(Folding *folding, int parent, int index)
{
    const Call *call = call_at(index);
    bool has_ended = call->end <= folding->step;
    CallState state = call->start > folding->step ? CALL_FUTURE
                      : index == folding->running ? CALL_RUNNING
                      : !has_ended                ? CALL_OPEN
                      : call->threw               ? CALL_THREW
                                                  : CALL_RETURNED;
    REPLY_ADD(folding->nodes, (CallNode){.id = index,
                                         .parent = parent,
                                         .state = state,
                                         .step = call->start,
                                         .text = call->text,
                                         .result = has_ended ? call->result : NULL});
    return (int)folding->nodes.count - 1;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MOST_LISTED */
static void add_subtree(Folding *folding, int parent, int index)
{
    int node = call_at(index)->text ? add_node(folding, parent, index) : parent;
    int folded = 0, first_folded = NONE;
    for (int child = call_at(index)->first_child; child != NONE; child = call_at(child)->next) {
        if (!folding->is_listed[child]) {
            first_folded = folded ? first_folded : child;
            folded += folding->sizes[child];
            continue;
        }
        if (folded)
            add_fold(folding, node, call_at(child)->previous, folded);
        folded = 0;
        add_subtree(folding, node, child);
    }
    if (folded)
        add_fold(folding, node, first_folded, folded);
}

CallsReply inspect_calls(const CallsParams *params)
{
    int root = calls ? root_of(params->thread) : NONE, focus;
    if (root == NONE || params->step > (int64_t)machine.steps)
        return (CallsReply){0};
    g_autofree int *sizes = g_new0(int, calls->len);
    g_autofree bool *is_listed = g_new0(bool, calls->len);
    for (int i = (int)calls->len; i-- > 0;) {
        sizes[i]++;
        if (call_at(i)->parent != NONE)
            sizes[call_at(i)->parent] += sizes[i];
    }
    Folding folding = {params->step, running_call(root, params->step, &focus), sizes, is_listed,
                       .room = (int)CLAMP(params->max_calls, 1, MOST_LISTED)};
    if (params->has_focus && (uint64_t)params->focus < calls->len &&
        call_at(params->focus)->thread == params->thread)
        focus = (int)params->focus;
    int top = choose_calls(&folding, root, focus);
    add_subtree(&folding,
                top == root
                    ? NONE
                    : add_fold(&folding, NONE, call_at(top)->parent, sizes[root] - 1 - sizes[top]),
                top);
    return (CallsReply){.nodes = folding.nodes, .total = sizes[root] - 1};
}
