/* Mutates random object graphs under each collector, with the verifier on, and compares the heap
 * with a plain model of who refers to whom. A collector's thread gets its turns between the
 * mutations, as it does between bytecodes. Each run is made twice, with and without an observer
 * who compares at the events too, and must end the same. */
#include "engine/heap/collection.h"
#include "engine/heap/collectors/load_barrier.h"
#include "engine/heap/cycle.h"
#include "engine/heap/gc_threads.h"
#include "engine/heap/strings.h"
#include "engine/heap/tlab.h"
#include "engine/model/observer.h"
#include "engine/model/text.h"
#include "tests/engine/heap/bare-machine.h"
#include "tests/support/support.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ROOT_COUNT = 24,
    STATICS = 0, /* this root always holds an array in the system space */
    WEAK_HANDLE_COUNT = 4,
};

typedef struct Node {
    int64_t id;
    Class *class;
    int length;          /* of an array */
    int edge_count;      /* a reference has one: its referent */
    struct Node **edges; /* in the order of the cells */
    unsigned visit;
} Node;

typedef struct {
    uint64_t digest, exhaustions, cleared;
    uint64_t cycles, concurrent_turns;
    uint64_t healings; /* a bit for each HealingKind */
    uint64_t cases;    /* a bit for each of hard_cases[] that came up */
} Outcome;

/* What the runs of a collector must have come by. */
static const struct {
    const char *collector;
    EventKind kind;
    const char *cause, *collection; /* NULL fits any */
} hard_cases[] = {
    {"generational", EVENT_GC_END, NULL, "young"},
    {"generational", EVENT_GC_TLAB, "outside", NULL},
    {"generational", EVENT_GC_TLAB, "wasteful", NULL},
    {"parallel", EVENT_GC_STEAL, NULL, NULL},
    {"parallel", EVENT_GC_RESIZE, "throughput", NULL},
    {"parallel", EVENT_GC_START, "Promotion Failure", NULL},
    {"regions", EVENT_GC_END, NULL, "mixed"},
    {"regions", EVENT_GC_BARRIER, NULL, NULL},
    {"regions", EVENT_GC_FREE, "eager", NULL},
    {"zgc", EVENT_GC_START, "Allocation Stall", NULL},
    {"zgc", EVENT_GC_MOVE, "root", NULL},
    {"zgc", EVENT_GC_MOVE, "relocated", NULL},
    {"zgc", EVENT_GC_MOVE, "in place", NULL},
    {"regions", EVENT_GC_START, "Evacuation Failure", NULL},
    {"cms", EVENT_GC_BARRIER, NULL, NULL},
    {"cms", EVENT_GC_START, "Promotion Failure", NULL},
    {"cms", EVENT_GC_START, "Concurrent Mode Failure", NULL},
    {"cms", EVENT_GC_END, NULL, "full-sweep"},
};

/* How the program reads and writes references, so that a test can leave a barrier out. */
typedef struct {
    Object *(*load)(const HeapSlot *cell);
    void (*store)(HeapSlot *cell, Object *value);
} Accesses;

static Accesses accesses = {heap_load, heap_store};
static GRand *dice;
static GHashTable *nodes; /* by id */
static Object **roots[ROOT_COUNT], **weak_handles[WEAK_HANDLE_COUNT];
static Node *root_nodes[ROOT_COUNT], *weak_nodes[WEAK_HANDLE_COUNT];
static unsigned visit;
static Outcome *outcome;

static int roll(int count)
{
    return g_rand_int_range(dice, 0, count);
}

static Node *node_of(const Object *object)
{
    return object ? g_hash_table_lookup(nodes, (void *)object_id(object)) : NULL;
}

static HeapSlot *cell_of(const Object *object, int index)
{
    return element_slot(object, index);
}

static int kind_of(const Node *node)
{
    return node->class->reference_kind;
}

/* Marks with a new `visit` what the model reaches, and returns how many those are. */
static size_t reach_in_model(bool through_soft)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    size_t count = 0;
    visit++;
    for (int i = 0; i < ROOT_COUNT; i++)
        g_ptr_array_add(queue, root_nodes[i]);
    for (guint next = 0; next < queue->len; next++) {
        Node *node = queue->pdata[next];
        if (!node || node->visit == visit)
            continue;
        node->visit = visit;
        count++;
        if (kind_of(node) == REFERENCE_NONE || (through_soft && kind_of(node) == REFERENCE_SOFT))
            for (int i = 0; i < node->edge_count; i++)
                g_ptr_array_add(queue, node->edges[i]);
    }
    return count;
}

static void compare_object(Object *object, Node *node)
{
    object = heap_current(object);
    g_assert_true(node_of(object) == node && !object == !node);
    if (!node || node->visit == visit)
        return;
    node->visit = visit;
    g_assert_true(object_class(object) == node->class);
    for (int i = 0; node->class == bare.bytes && i < node->length; i += 7)
        g_assert_cmpuint(ELEMENTS(uint8_t, object)[i], ==, (uint8_t)(node->id + i));
    /* In a collection, the model has yet to hear of the references that were cleared. */
    if (kind_of(node) != REFERENCE_NONE && !heap_slot_get(cell_of(object, 0)))
        return;
    for (int i = 0; i < node->edge_count; i++)
        compare_object(heap_peek(cell_of(object, i)), node->edges[i]);
}

static bool add_size(Object *object, void *data)
{
    *(uint64_t *)data += object_size(object);
    return true;
}

static void compare_with_model(void)
{
    visit++;
    for (int i = 0; i < ROOT_COUNT; i++)
        compare_object(*roots[i], root_nodes[i]);
    for (int i = 0; i < WEAK_HANDLE_COUNT; i++)
        if (*weak_handles[i])
            compare_object(*weak_handles[i], weak_nodes[i]);
    uint64_t walked = 0;
    heap_walk(false, add_size, &walked);
    if (collection.is_active) /* forwarded objects count as used */
        g_assert_cmpuint(walked, <=, heap_used());
    else
        g_assert_cmpuint(walked, ==, heap_used());
}

static void take_cleared_references(void)
{
    if (heap_has_pending_references())
        reach_in_model(false);
    for (Object *reference = heap_take_pending_references(), *next; reference; reference = next) {
        Node *node = node_of(reference);
        g_assert_null(heap_load(cell_of(reference, 0)));
        g_assert_cmpuint(node->edges[0]->visit, !=, visit);
        node->edges[0] = NULL;
        next = REF(reference, "discovered");
        SET_REF(reference, "discovered", NULL);
        outcome->cleared++;
    }
}

static bool count_reached(Object *object, void *data)
{
    Node *node = node_of(object);
    g_assert_cmpuint(node->visit, ==, visit);
    if (kind_of(node) != REFERENCE_NONE && node->edges[0])
        g_assert_cmpuint(node->edges[0]->visit, ==, visit);
    ++*(size_t *)data;
    return true;
}

/* A full collection leaves exactly what the model reaches. */
static void collect_and_count(void)
{
    /* ZGC ends its cycle first, and the references which that clears would live through the next.
     */
    while (cycle.phase && references_are_coloured())
        cycle_advance(UINT64_MAX);
    take_cleared_references();
    heap_collect("System.gc()");
    take_cleared_references();
    size_t expected = reach_in_model(true), found = 0;
    heap_walk(false, count_reached, &found);
    heap_walk(true, count_reached, &found);
    g_assert_cmpuint(found, ==, expected);
    for (int i = 0; i < WEAK_HANDLE_COUNT; i++)
        g_assert_true(!*weak_handles[i] == (!weak_nodes[i] || weak_nodes[i]->visit != visit));
}

static void set_root(int root, Object *object)
{
    if (root == STATICS && *roots[root])
        return;
    *roots[root] = object;
    root_nodes[root] = node_of(object);
}

static Node *adopt(Object *object)
{
    take_cleared_references();
    if (!object) {
        outcome->exhaustions++;
        for (int i = 0; i < ROOT_COUNT / 2; i++)
            set_root(roll(ROOT_COUNT), NULL);
        return NULL;
    }
    Node *node = g_new0(Node, 1);
    Class *class = object_class(object);
    *node = (Node){object_id(object), class, class->element_kind ? object->length : 0, 0, NULL, 0};
    node->edge_count = class == bare.objects ? node->length
                       : class == bare.node  ? 2
                                             : class->reference_kind != REFERENCE_NONE;
    node->edges = g_new0(Node *, node->edge_count);
    for (int i = 0; class == bare.bytes && i < node->length; i++)
        ELEMENTS(uint8_t, object)[i] = node->id + i;
    g_assert_true(g_hash_table_insert(nodes, (void *)node->id, node));
    return node;
}

static void store(Object *holder, int index, Object *value)
{
    accesses.store(cell_of(holder, index), value);
    node_of(holder)->edges[index] = node_of(value);
}

/* A root's object, or one a few steps on from it. */
static Object *pick(void)
{
    Object *object = *roots[roll(ROOT_COUNT)];
    while (object && node_of(object)->edge_count && roll(3)) {
        Object *next = accesses.load(cell_of(object, roll(node_of(object)->edge_count)));
        if (!next || kind_of(node_of(object)) == REFERENCE_PHANTOM)
            break;
        if (kind_of(node_of(object)) != REFERENCE_NONE)
            heap_keep_alive(next);
        object = next;
    }
    return object;
}

static bool is_writable(const Object *object)
{
    return object && node_of(object)->edge_count && kind_of(node_of(object)) == REFERENCE_NONE;
}

static void link_somewhere(Object *value)
{
    Object *holder = pick();
    if (is_writable(holder))
        store(holder, roll(node_of(holder)->edge_count), value);
}

static Object *new_object(void)
{
    static const int kinds[] = {REFERENCE_SOFT, REFERENCE_WEAK, REFERENCE_PHANTOM};
    ALLOCATE_IN(*(roll(20) ? &heap.program : &heap.system));
    int choice = roll(100);
    if (choice < 65)
        return object_new(bare.node);
    if (choice < 75)
        return object_new(bare.references[kinds[roll(G_N_ELEMENTS(kinds))]]);
    if (choice < 88)
        return array_new(bare.objects, roll(roll(20) ? 8 : 200));
    return array_new(bare.bytes, roll(roll(30) ? 100 : 3000));
}

static void allocate(void)
{
    Object *object = new_object();
    Node *node = adopt(object);
    if (!node)
        return;
    for (int i = 0; i < MIN(node->edge_count, 3); i++)
        store(object, roll(node->edge_count), pick());
    if (roll(2))
        link_somewhere(object);
    else if (!roll(3))
        set_root(roll(ROOT_COUNT), object);
}

static void clone_one(void)
{
    Object *original = pick();
    if (!is_writable(original))
        return;
    Node *model = node_of(original);
    Object *copy = object_clone(original);
    Node *node = adopt(copy);
    if (node) {
        memcpy(node->edges, model->edges, node->edge_count * sizeof(Node *));
        set_root(roll(ROOT_COUNT), copy);
    }
}

static void copy_cells(void)
{
    Object *from = pick(), *to = pick();
    if (!is_writable(from) || !is_writable(to))
        return;
    int count = MIN(node_of(from)->edge_count, node_of(to)->edge_count) - 1;
    heap_copy_references(cell_of(to, 1), cell_of(from, 0), count);
    memmove(node_of(to)->edges + 1, node_of(from)->edges, count * sizeof(Node *));
}

/* What concurrent marking must survive: a reference moves, and its old place forgets it. */
static void move_reference(void)
{
    Object *from = pick();
    if (!is_writable(from))
        return;
    int index = roll(node_of(from)->edge_count);
    link_somewhere(accesses.load(cell_of(from, index)));
    store(from, index, NULL);
}

/* A mutation stands for a few bytecodes. Now and then the collector's thread falls far behind. */
static void let_collector_run(int step)
{
    if (events.step == machine.steps)
        outcome->digest = outcome->digest * 31 + events.count;
    machine.steps += step / 1000 % 4 == 3 ? !roll(8) : roll(16);
    if (machine.steps < gc_next_turn)
        return;
    coroutine_switch(gc_threads_go_before(coroutine_current()));
    outcome->concurrent_turns++;
    take_cleared_references();
}

/* Between two mutations a thread has no roots, so only the current one is listed. */
static void switch_threads(void)
{
    static Thread threads[] = {
        {.id = 1, .window = &heap.program},
        {.id = 2, .window = &heap.program},
        {.id = 3, .window = &heap.program},
    };
    if (!roll(8))
        tlab_release();
    machine.thread = machine.threads = &threads[roll(G_N_ELEMENTS(threads))];
    tlab_resume();
}

static void mutate(void)
{
    if (tlabs.are_on && !roll(10))
        switch_threads();
    int choice = roll(1000), weak = roll(WEAK_HANDLE_COUNT);
    if (choice < 600) {
        allocate();
    } else if (choice < 800) {
        link_somewhere(pick());
    } else if (choice < 840) {
        move_reference();
    } else if (choice < 880) {
        link_somewhere(NULL);
    } else if (choice < 930) {
        set_root(roll(ROOT_COUNT), pick());
    } else if (choice < 950) {
        clone_one();
    } else if (choice < 980) {
        copy_cells();
    } else if (choice < 990) {
        weak_nodes[weak] = node_of(*weak_handles[weak] = pick());
    } else if (choice < 999) {
        link_somewhere(*weak_handles[weak]);
    } else if (!roll(3)) {
        collect_and_count();
    }
}

static void note_hard_cases(const Event *event)
{
    for (size_t i = 0; i < G_N_ELEMENTS(hard_cases); i++) {
        const char *cause = hard_cases[i].cause, *kind = hard_cases[i].collection;
        if (event->kind == hard_cases[i].kind && (!cause || !g_strcmp0(cause, event->cause)) &&
            (!kind || g_str_equal(kind, collection.stats.kind->name)))
            outcome->cases |= UINT64_C(1) << i;
    }
}

static void watch_event(const Event *event)
{
    static unsigned count;
    note_hard_cases(event);
    /* ZGC traces the whole heap in every cycle, and so raises far more events. */
    static unsigned all;
    if (references_are_coloured() && !test_is_full() && ++all % 7 != 0)
        return;
    if (event->kind == EVENT_GC_PHASE || ++count % (cycle.kind ? 199 : 41) == 0) {
        compare_with_model();
        if (count % 16 == 0)
            heap_release_unused();
    }
}

static bool add_to_digest(Object *object, void *data)
{
    outcome->digest = outcome->digest * 31 + heap_offset_of(object) + object->mark.bits;
    return true;
}

typedef struct {
    const char *collector, *options;
    int steps;
} Scenario;

static void play(const Scenario *scenario, guint32 seed, bool is_watched)
{
    g_autofree char *options = g_strdup_printf("-XX:+VerifyHeap -XX:%cUseCompressedOops %s",
                                               seed % 2 ? '+' : '-', scenario->options);
    bare_machine_start(scenario->collector, options);
    dice = g_rand_new_with_seed(seed);
    nodes = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < ROOT_COUNT; i++)
        roots[i] = handle_new(NULL, HANDLE_STRONG);
    for (int i = 0; i < WEAK_HANDLE_COUNT; i++)
        weak_handles[i] = handle_new(NULL, HANDLE_WEAK);
    {
        ALLOCATE_IN(heap.system);
        Object *statics = array_new(bare.objects, 100);
        adopt(statics);
        set_root(STATICS, statics);
    }
    observer.event = watch_event;
    events.wanted = is_watched ? UINT64_MAX : 0;
    for (int step = 0; step < scenario->steps; step++) {
        mutate();
        outcome->healings |= healings.cell ? 1 << healings.kind : 0;
        let_collector_run(step);
        if (step % 500 == 0)
            compare_with_model();
    }
    heap_walk(false, add_to_digest, NULL);
    outcome->digest += machine.gc_time;
    outcome->cycles = cycle.finished;
    collect_and_count();
}

/* A machine is a process, so each run has a child of its own. */
static Outcome run_in_child(void (*body)(const Scenario *, guint32, bool), const Scenario *scenario,
                            guint32 seed, bool is_watched)
{
    outcome =
        mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = fork();
    if (child == 0) {
        body(scenario, seed, is_watched);
        _exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    if (status != 0)
        g_error("--gc %s %s fails with seed %u", scenario->collector, scenario->options, seed);
    Outcome result = *outcome;
    munmap(outcome, sizeof *outcome);
    return result;
}

#define EARLY_CYCLES                                                    \
    "-XX:MaxTenuringThreshold=1 -XX:InitiatingHeapOccupancyPercent=10 " \
    "-XX:CMSInitiatingOccupancyFraction=10"

/* A NULL collector stands for each. */
static const Scenario scenarios[] = {
    {NULL, "-Xmx16k", 6000},
    {NULL, "-Xmx96k " EARLY_CYCLES, 15000},
    {NULL, "-Xms16k -Xmx1m -XX:PretenureSizeThreshold=400", 15000},
    {NULL, "-Xmx64k -XX:StressGCInterval=5", 1500},
    {NULL, "-Xmx48k -XX:TLABSize=256 -XX:TLABRefillWasteFraction=8 " EARLY_CYCLES, 4000},
    {"regions", "-Xmx48k -XX:G1HeapWastePercent=0 -XX:+MarkOnAllocation " EARLY_CYCLES, 6000},
    {"cms", "-Xmx32k -XX:CMSFullGCsBeforeCompaction=2 -XX:PretenureSizeThreshold=90 " EARLY_CYCLES,
     8000},
    {"zgc", "-Xmx32k -XX:ZFragmentationLimit=1 -XX:ConcGCThreads=8", 8000},
    {"zgc", "-Xmx24k -XX:+MarkOnAllocation", 6000},
    {"cms", "-Xmx24k -XX:-UseCMSCompactAtFullCollection -XX:+MarkOnAllocation " EARLY_CYCLES, 6000},
};

static void test_collector(gconstpointer name)
{
    Outcome total = {0};
    for (guint32 seed = 1; seed <= (test_is_full() ? 60 : 2); seed++) {
        for (size_t i = 0; i < G_N_ELEMENTS(scenarios); i++) {
            if (!g_str_equal(scenarios[i].collector ?: name, name) ||
                (scenarios[i].collector && seed > 1 && !test_is_full()))
                continue;
            Scenario scenario = {name, scenarios[i].options, scenarios[i].steps};
            Outcome unwatched = run_in_child(play, &scenario, seed, false);
            Outcome watched = run_in_child(play, &scenario, seed, true);
            g_assert_cmpuint(watched.digest, ==, unwatched.digest);
            total.exhaustions += watched.exhaustions;
            total.cleared += watched.cleared;
            total.cycles += watched.cycles;
            total.concurrent_turns += watched.concurrent_turns;
            total.healings |= watched.healings;
            total.cases |= watched.cases;
        }
    }
    g_assert_cmpuint(total.exhaustions, >, 0);
    g_assert_cmpuint(total.cleared, >, 0);
    g_assert_cmpuint(total.healings, ==, g_str_equal(name, "zgc") ? (1 << HEALING_KINDS) - 1 : 0);
    g_assert_true(!total.concurrent_turns == !total.cycles);
    for (size_t i = 0; i < G_N_ELEMENTS(hard_cases); i++)
        if (g_str_equal(name, hard_cases[i].collector) && !(total.cases >> i & 1))
            g_error("no run came by hard case %zu", i);
}

/* Each leaves out only what concurrent marking needs, so young collections still work. */

static void store_without_snapshot(HeapSlot *cell, Object *value)
{
    heap_slot_set(cell, value);
    heap_dirty_card(cell);
}

static void store_without_incremental_update(HeapSlot *cell, Object *value)
{
    heap_slot_set(cell, value);
    if (!in_program_heap(cell) || !space_of(value)->has_cards)
        heap_dirty_card(cell);
}

static Object *load_without_barrier(const HeapSlot *cell)
{
    return uncoloured(heap_slot_bits(cell));
}

/* A collector that is not concurrent has only the cards. */
static void store_without_card(HeapSlot *cell, Object *value)
{
    heap_slot_set(cell, value);
    if (!in_program_heap(cell))
        heap_dirty_card(cell);
}

typedef struct {
    const char *collector;
    Accesses accesses;
    const char *complaint; /* the verifier's */
} Sabotage;

static const Sabotage sabotages[] = {
    {"parallel", {heap_load, store_without_card}, "*without the write barrier*"},
    {"regions", {heap_load, store_without_snapshot}, "*marking has missed*"},
    {"cms", {heap_load, store_without_incremental_update}, "*marking has missed*"},
    {"zgc", {load_without_barrier, heap_store}, "*fails with seed*"},
};

static void test_barrier_is_needed(gconstpointer data)
{
    const Sabotage *sabotage = data;
    if (g_test_subprocess()) {
        accesses = sabotage->accesses;
        /* With young objects about, nearly every card of so small a heap would be dirty anyway. */
        Scenario scenario = {sabotage->collector,
                             "-Xmx64k -XX:PretenureSizeThreshold=16 " EARLY_CYCLES, 30000};
        for (guint32 seed = 1; seed <= 8; seed++)
            run_in_child(play, &scenario, seed, false);
        return;
    }
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
    g_test_trap_assert_failed();
    g_test_trap_assert_stderr(sabotage->complaint);
}

static void use_string_pool(const Scenario *scenario, guint32 seed, bool is_watched)
{
    bare_machine_start(scenario->collector, scenario->options);
    Object *kept = string_intern(string_new("堆 \xf0\x9f\x98\x80 \xc0\x80"));
    KEEP(kept);
    g_assert_cmpint(string_length(kept), ==, 6);
    g_assert_cmpuint(string_char_at(kept, 3), ==, 0xde00);
    g_assert_cmpuint(string_char_at(kept, 5), ==, 0);
    for (int i = 0; i < 5000; i++) {
        g_autofree char *text = g_strdup_printf("text %d", i);
        Object *string = string_new(text);
        g_assert_true(string_intern(string) == string);
    }
    Object *literal = string_literal("堆 \xed\xa0\xbd\xed\xb8\x80 \xc0\x80");
    g_assert_true(literal == kept);
    g_assert_true(heap_is_system(string_literal("another")));
    heap_collect("System.gc()");
    g_assert_cmpuint(strings_pool_size(), ==, 1);
}

static void test_string_pool(gconstpointer name)
{
    run_in_child(use_string_pool, &(Scenario){name, "-Xmx16k -XX:+VerifyHeap", 0}, 0, false);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    test_add_for_each_collector("/heap/graphs", test_collector);
    test_add_for_each_collector("/heap/string-pool", test_string_pool);
    for (size_t i = 0; i < G_N_ELEMENTS(sabotages); i++) {
        g_autofree char *path =
            g_strconcat("/heap/barrier-is-needed/", sabotages[i].collector, NULL);
        g_test_add_data_func(path, &sabotages[i], test_barrier_is_needed);
    }
    return g_test_run();
}
