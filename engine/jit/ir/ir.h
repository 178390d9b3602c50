/* The compiler's intermediate form: a graph of blocks in which each value is assigned once (SSA).
 *
 * Three rules tie it to the interpreter.
 *  - Every slow path is left to the interpreter. A node that may leave carries a State,
 *    which says what the bytecode's frames hold at that point.
 *  - No value lives across a call. A call writes its State to the frames, and what is needed
 *    afterwards is read from their slots again. So the collector never meets a register.
 *  - Each node knows how many bytecodes have ended since the node before it. Removing a node hands
 *    those steps to the next, so no pass can change the count. */
#pragma once

#include "engine/model/class.h"

enum {
    IS_PURE = 1,  /* depends only on its inputs, and on the memory that `aliases` names */
    IS_CHECK = 2, /* does nothing but leave if its inputs are wrong */
    COMMUTES = 4, /* for integers */
};

/* Columns: name, text, flags. The comments give the inputs, and what `number` holds. */
#define IR_OPERATIONS(X)                                                                        \
    X(CONSTANT, "constant", IS_PURE) /* in no block */                                          \
    X(SLOT, "slot", IS_PURE)         /* number: counted from the outermost frame's */           \
    X(PHI, "phi", IS_PURE)           /* one for each predecessor; number: its slot */           \
    X(ADD, "add", IS_PURE | COMMUTES)                                                           \
    X(SUB, "sub", IS_PURE)                                                                      \
    X(MUL, "mul", IS_PURE | COMMUTES)                                                           \
    X(DIV, "div", IS_PURE)                                                                      \
    X(REM, "rem", IS_PURE)                                                                      \
    X(NEG, "neg", IS_PURE)                                                                      \
    X(SHL, "shl", IS_PURE)                                                                      \
    X(SHR, "shr", IS_PURE)                                                                      \
    X(USHR, "ushr", IS_PURE)                                                                    \
    X(AND, "and", IS_PURE | COMMUTES)                                                           \
    X(OR, "or", IS_PURE | COMMUTES)                                                             \
    X(XOR, "xor", IS_PURE | COMMUTES)                                                           \
    X(CONVERT, "convert", IS_PURE) /* number: the opcode */                                     \
    X(COMPARE, "compare", IS_PURE) /* number: the opcode */                                     \
    X(MUL_HIGH, "mul_high", IS_PURE)                                                            \
    X(SQRT, "sqrt", IS_PURE)                                                                    \
    X(ROUND, "round", IS_PURE) /* number: a Rounding */                                         \
    X(BITS, "bits", IS_PURE)   /* the same bits as another kind */                              \
    X(LENGTH, "length", IS_PURE)                                                                \
    X(CLASS_ID, "class_of", IS_PURE)                                                            \
    X(MIRROR, "mirror_of", IS_PURE)           /* a class id */                                  \
    X(INSTANCE_OF, "instance_of", IS_PURE)    /* pointer: the class */                          \
    X(VIRTUAL, "virtual_method", IS_PURE)     /* a class id; number: in the table */            \
    X(INTERFACE, "interface_method", IS_PURE) /* a class id; number: selection_key() */         \
    X(LOAD, "load", IS_PURE)                  /* base, perhaps index; number: offset */         \
    X(LOAD_COLOURED, "load_barrier", 0)       /* as for a load, which may heal its slot */      \
    X(STORE, "store", 0)                      /* value, then as for a load */                   \
    X(NEW, "new", 0)                          /* perhaps a length; pointer: the class */        \
    X(NEW_LOCAL, "new_local", 0)              /* pointer: its LocalSite */                      \
    X(LOCK, "lock", 0)          /* number: the slot of the first lock record that it may use */ \
    X(UNLOCK, "unlock", 0)      /* likewise */                                                  \
    X(HELPER, "helper", 0)      /* pointer: a NativeFunction */                                 \
    X(GUARD, "guard", IS_CHECK) /* as for an if */                                              \
    X(CHECK_CAST, "check_cast", IS_CHECK)   /* pointer: the class */                            \
    X(CHECK_STORE, "check_store", IS_CHECK) /* array, value */                                  \
    X(CHECK_CALL, "check_call", 0)          /* a method; number: its first slot */              \
    X(SAFEPOINT, "safepoint", 0)            /* charges the steps up to the next */              \
    X(SKIP, "skip_rounds", 0)               /* from, to, stride; number: steps each */          \
    X(CALL, "call", 0)                      /* a method; number: its first slot */              \
    X(IF, "if", 0)                          /* two; number: whether NaN is greater */           \
    X(GOTO, "goto", 0)                                                                          \
    X(RETURN, "return", 0)                                                                      \
    X(LEAVE, "leave", 0)

typedef enum {
#define X(NAME, ...) IR_##NAME,
    IR_OPERATIONS(X)
#undef X
} Operation;

typedef struct {
    const char *name;
    uint8_t flags;
} OperationInfo;

extern const OperationInfo operation_info[];

/* In the order of ifeq to ifle, so that `condition ^ 1` is the opposite. */
typedef enum {
    IF_EQUAL,
    IF_NOT_EQUAL,
    IF_LESS,
    IF_NOT_LESS,
    IF_GREATER,
    IF_NOT_GREATER,
    IF_BELOW, /* without sign */
    IF_NOT_BELOW,
} ConditionCode;

static inline bool condition_holds(ConditionCode condition, int64_t a, int64_t b)
{
    const bool plain[] = {a == b, (a < b), (a > b), (uint64_t)a < (uint64_t)b};
    return plain[condition / 2] != (condition & 1);
}

/* The same test with its inputs exchanged. Not for the tests without sign. */
static inline ConditionCode condition_mirrored(ConditionCode condition)
{
    return condition < IF_LESS ? condition : condition ^ (IF_LESS ^ IF_GREATER);
}

/* As x86-64 numbers them. */
typedef enum {
    ROUND_TO_EVEN,
    ROUND_DOWN,
    ROUND_UP,
} Rounding;

/* Why machine code is left. */
typedef enum {
    LEAVE_SLOW_PATH,     /* to throw, collect or wait */
    LEAVE_BUDGET,        /* the steps are used up, or somebody watches this bytecode */
    LEAVE_UNCOMMON_TRAP, /* the profile has not seen this before */
    LEAVE_UNLINKED,      /* the instruction was not linked when this was compiled */
    LEAVE_HOISTED,       /* a check that was hoisted out of a loop has failed */
    LEAVE_RAW_MEMORY,    /* Unsafe was given an address that the code cannot use */
    LEAVE_OUTER_LOOP,    /* code entered at a loop has come to the loop around it */
} LeaveReason;

/* A method in the inlining tree. Calls that were not inlined are in the tree too. */
typedef struct Scope {
    struct Scope *caller;
    Method *method;
    uint32_t index;   /* among all scopes */
    uint16_t call_pc; /* in the caller */
    uint16_t base;    /* its first slot */
    uint16_t depth;
    bool is_inlined;
    uint16_t call_ops;   /* from 1: the pair for its inlined call, if that needs one; see code.h */
    const char *verdict; /* why, or why not, in the words of -XX:+PrintInlining */
    GList link;          /* see dependents.h */
} Scope;

typedef struct BasicBlock BasicBlock;
typedef struct Node Node;

/* A slot's value. For an object that was replaced by its fields, `node` is NULL and entries with a
 * `field` follow. */
typedef struct {
    Node *node;
    uint16_t slot;
    uint16_t depth; /* of the frame that made the object */
    struct LocalSite *site;
    const Field *field;
} StateEntry;

/* The frames just before a bytecode. Slots that already hold the right value are left out. */
typedef struct {
    Scope *scope;
    uint16_t pc;
    uint32_t count;
    StateEntry entries[];
} State;

typedef enum {
    IN_NOTHING,
    IN_REGISTER,
    IN_FLOAT_REGISTER,
    IN_SLOT,
    IN_SPILL,
    IN_CONSTANT,
} Storage;

typedef struct {
    uint8_t storage;
    uint16_t index;
} Location;

/* A kind is 'I', 'J', 'F', 'D', 'L', 'P' for an address outside the heap, or 0 for no value. */
struct Node {
    uint8_t operation;
    char kind;
    char cell;          /* the kind of field or element that is loaded or stored, by Unsafe too */
    uint8_t condition;  /* of an if or a guard */
    uint8_t reason;     /* for leaving */
    bool has_thrown;    /* a check whose bytecode has, before it was parsed */
    bool needs_step;    /* a helper that numbers an event: see machine_code_step() */
    bool is_compressed; /* a reference that stays in its register as the heap had it */
    bool is_fused;      /* the node beside it does its work: see x86/selection.c */
    bool has_table;     /* an if at the root of a switch: see x86/switches.c */
    bool only_chooses;  /* an if that need not jump: see x86/conditional_moves.c */
    Location location;
    uint16_t pc;
    uint32_t id;
    uint32_t input_count;
    uint32_t aliases; /* a bit for each group of cells that it may read or write */
    uint32_t
        busy_registers; /* a bit for each that holds a value here; those for floats from 16 on */
    int32_t steps;
    int32_t prepaid; /* steps paid for but not yet taken: see plan_steps() */
    Node **inputs;
    union {
        Slot value;
        int64_t number;
        void *pointer;
    };
    const char *label; /* a field's or a method's name, for people */
    State *state;
    Scope *scope;
    BasicBlock *block;
    Node *previous, *next;
    Node *replacement; /* until graph_apply_replacements() */
    Node *link;        /* for the pass that is running */
    uint32_t mark;     /* likewise */
};

typedef struct Loop {
    BasicBlock *header; /* its first predecessor is the only one outside the loop */
    struct Loop *outer;
    uint32_t depth;
    uint32_t stores; /* aliases */
    bool has_call;
} Loop;

/* Phis come first. The last node is an if, a goto, a return or a leave. A block that an if goes to
 * has no other predecessor. */
struct BasicBlock {
    uint32_t id;
    Node *first, *last;
    BasicBlock *successors[2]; /* for an if: when true, when false */
    BasicBlock **predecessors;
    uint32_t predecessor_count;
    BasicBlock *next; /* in an order in which only a loop's back edges go backwards */
    BasicBlock *dominator;
    Loop *loop;   /* the innermost */
    bool is_cold; /* the profile suggests that it is seldom run */
    bool is_unrolled;
    bool has_no_code;  /* it only leads to its successor */
    bool is_remainder; /* the header of a loop that is left with few rounds */
    int32_t prepaid;
    void *data; /* for the pass that is running */
};

typedef struct {
    BasicBlock *entry, *last;
    uint32_t node_count, block_count;
    BasicBlock **blocks; /* by id */
    BasicBlock **layout; /* those that get code, in its order; NULL ends it */
    Loop **loops;        /* inner ones before outer ones */
    uint32_t loop_count;
    uint32_t stack_bytes; /* that the frames of all inlined methods may need */
    uint64_t lock_slots;  /* a bit for each slot of their lock records, modulo 64 */
    GArray *must_pass;    /* the list in its Dependencies */
    struct Chunk *chunks;
    char *free_start, *free_end;
} Graph;

#define FOR_EACH_BASIC_BLOCK(each, graph) \
    for (BasicBlock *each = (graph)->entry; each; each = each->next)
/* The node may be removed or moved meanwhile. */
#define FOR_EACH_NODE(each, block)                                                         \
    for (Node *each = (block)->first, *each##_next; each && (each##_next = each->next, 1); \
         each = each##_next)
#define FOR_EACH_PHI(each, block) \
    for (Node *each = (block)->first; each && each->operation == IR_PHI; each = each->next)

/* Its inputs, and then the values in its State. */
#define FOR_EACH_USED(each, node)                                                                \
    for (Node * each, **each##_at = node_next_use(node, NULL); each##_at && (each = *each##_at); \
         each##_at = node_next_use(node, each##_at))

static inline Node **node_next_use(const Node *node, Node **previous)
{
    bool is_input = previous >= node->inputs && previous < node->inputs + node->input_count;
    if (previous ? is_input && previous + 1 < node->inputs + node->input_count
                 : node->input_count > 0)
        return previous ? previous + 1 : node->inputs;
    if (!node->state)
        return NULL;
    StateEntry *entry = previous && !is_input ? (StateEntry *)previous + 1 : node->state->entries;
    StateEntry *end = node->state->entries + node->state->count;
    while (entry < end && !entry->node)
        entry++;
    return entry < end ? &entry->node : NULL;
}

Graph *graph_new(void);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

/* Zeroed memory that lasts as long as the graph. */
void *graph_allocate(Graph *graph, size_t size);
#define GRAPH_NEW(graph, type, count) ((type *)graph_allocate(graph, sizeof(type) * (count)))

/* Inputs that are NULL are left out. */
Node *node_new(Graph *graph, Operation operation, char kind, Node *a, Node *b);
Node *constant_new(Graph *graph, char kind, Slot value);
Node *integer_new(Graph *graph, char kind, int64_t value);
void node_add_input(Graph *graph, Node *node, Node *input);
State *state_new(Graph *graph, Scope *scope, uint16_t pc, uint32_t capacity);
State *state_copy(Graph *graph, const State *state, uint32_t spare_entries);

void node_append(BasicBlock *block, Node *node);
/* The new node comes after the steps that `next` stood for, and from the same bytecode. */
Node *node_insert_before(Node *next, Node *node);
void node_insert_first(BasicBlock *block, Node *node);
void node_remove(Node *node);
void node_replace(Node *node, Node *replacement);
void node_resolve_inputs(Node *node);
void graph_apply_replacements(Graph *graph);
/* Leaves the counts in `mark`. */
void graph_count_uses(Graph *graph);

static inline Node *node_resolved(Node *node)
{
    while (node->replacement)
        node = node->replacement;
    return node;
}

static inline bool node_has(const Node *node, uint8_t flags)
{
    return operation_info[node->operation].flags & flags;
}

static inline bool node_is_constant(const Node *node)
{
    return node->operation == IR_CONSTANT;
}

static inline bool node_is_null(const Node *node)
{
    return node_is_constant(node) && node->kind == 'L' && !node->pointer;
}

/* Constants are made afresh each time, so they are compared by value. */
static inline bool node_equals(const Node *a, const Node *b)
{
    return a == b || (node_is_constant(a) && node_is_constant(b) && a->kind == b->kind &&
                      a->number == b->number);
}

static inline uint8_t narrowing_opcode(char kind)
{
    return kind == 'B' ? OP_I2B : kind == 'C' ? OP_I2C : OP_I2S;
}

/* Between calls, a slot keeps what was read from it even after that has been popped; unless the
 * lock record of an inlined method comes to lie there. */
static inline bool slot_is_kept(const Graph *graph, int64_t slot)
{
    return !(graph->lock_slots >> (uint64_t)slot % 64 & 1);
}

static inline bool node_is_slot(const Graph *graph, const Node *node, int64_t slot)
{
    return node->operation == IR_SLOT && node->number == slot && slot_is_kept(graph, slot);
}

static inline bool kind_is_floating(char kind)
{
    return kind == 'F' || kind == 'D';
}

static inline int64_t constant_integer(const Node *constant)
{
    return constant->kind == 'I' ? constant->value.i : constant->value.j;
}

/* blocks.c */
BasicBlock *block_new(Graph *graph);
void block_insert_after(Graph *graph, BasicBlock *previous, BasicBlock *block);
void block_link(Graph *graph, BasicBlock *from, int successor, BasicBlock *to);
void block_unlink(BasicBlock *from, int successor);
uint32_t block_predecessor_index(const BasicBlock *block, const BasicBlock *predecessor);
/* Drops unreachable blocks, joins straight lines, numbers the rest and finds dominators and loops.
 * False if a loop has two ways in. */
bool graph_analyze(Graph *graph);
bool block_dominates(const BasicBlock *dominator, const BasicBlock *block);
bool loop_contains(const Loop *loop, const BasicBlock *block);

static inline bool block_is_header(const BasicBlock *block)
{
    return block->loop && block->loop->header == block;
}

/* check.c: ends the run if the graph breaks a rule. */
void graph_check(const Graph *graph, const char *after_pass);

/* print.c. Free the result. */
char *node_to_text(const Node *node);
