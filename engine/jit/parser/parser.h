/* From bytecode to the graph. The parser is an abstract interpreter, with nodes in place of
 * values. The slots of all inlined frames form one array, laid out just as the interpreter lays
 * them out, so a State is a copy of that array. */
#pragma once

#include "engine/classfile/descriptor.h"
#include "engine/interpreter/profile.h"
#include "engine/jit/compiler.h"

enum {
    MAX_SLOTS = 2048
};

/* Aliases: cells in different groups are never the same cell. */
enum {
    FIELD_GROUPS = 19,
    FIRST_ELEMENT_GROUP = FIELD_GROUPS,
    FIRST_STATIC_GROUP = FIRST_ELEMENT_GROUP + 8,
    STATIC_GROUPS = 32 - FIRST_STATIC_GROUP,
    ELEMENT_ALIASES = 0xff << FIRST_ELEMENT_GROUP,
};

/* What a slot holds, and what is known of it on this path. */
typedef struct {
    Node *node;   /* NULL if the value is only in the slot itself */
    Class *class; /* of a reference: a supertype, or NULL */
    char kind;    /* 0 if it holds nothing of use */
    bool is_exact, is_non_null;
    Object *object; /* that it always is, where that lies just now; or NULL */
} StackValue;

/* A way through the code that has come as far as the end of `block`. */
typedef struct Path {
    BasicBlock *block;
    StackValue *slots;
    uint32_t top;
    int32_t steps; /* since the last node */
    bool is_cold;  /* it has taken a branch that seems to be rare */
    struct Path *next;
} Path;

/* A basic block of the bytecode. */
typedef struct {
    uint32_t pc;
    uint32_t order;      /* from 1, in reverse postorder */
    uint32_t last_round; /* for a header: the pc of the last branch back to it */
    bool is_seen, is_header;
    Path *paths;        /* that wait to enter it */
    BasicBlock *header; /* of a loop, once it has been entered */
} Region;

/* A method that is being parsed. */
typedef struct {
    Scope *scope;
    Method *method;
    Region **regions; /* by pc */
    Region **order;
    uint32_t region_count;
    uint32_t *last_stores; /* by local: the order of the last region that writes it */
    uint32_t first_loop;   /* a branch back to before this pc leaves */
    bool is_cold;          /* the path was, as it was called */
    bool is_called_in_loop;
    Region *region;
    Instruction now;
    uint32_t top_before; /* of the operand stack, as `now` began */
    State *state;        /* before `now`, once a node has needed it */
    Path *returns;
} Activation;

typedef struct {
    Job *job;
    Graph *graph;
    Activation *frame;
    Path path; /* its block is NULL where nothing can be reached */
    bool has_failed;
} BytecodeParser;

/* regions.c */
void find_regions(Graph *graph, Activation *frame, uint32_t start);
/* Whether the current instruction is in a loop, of its own method or of one that inlines it. */
bool is_in_loop(const Activation *frame);

/* paths.c */
Node *emit(BytecodeParser *p, Operation operation, char kind, Node *a, Node *b);
State *capture_state(BytecodeParser *p, uint32_t pc, uint32_t top);
/* These leave before the current bytecode. */
Node *emit_check(BytecodeParser *p, Operation operation, Node *a, Node *b);
Node *emit_guard(BytecodeParser *p, ConditionCode condition, Node *a, Node *b, LeaveReason reason);
/* IR_LOCK or IR_UNLOCK. `first_record` is a slot of the scope's frame. */
void emit_lock(BytecodeParser *p, Operation operation, Node *object, const Scope *scope,
               uint32_t first_record);
void emit_leave(BytecodeParser *p, LeaveReason reason);
void emit_safepoint(BytecodeParser *p, uint32_t pc);

Node *slot_read(BytecodeParser *p, uint32_t slot);
Node *slot_read_non_null(BytecodeParser *p, uint32_t slot);
/* Every slot that holds the same value learns what this one knows. */
void slot_share_facts(BytecodeParser *p, uint32_t slot);
void push_value(BytecodeParser *p, StackValue value);
void push(BytecodeParser *p, Node *node);
Node *pop(BytecodeParser *p, char kind);

/* Ends the current path for now, and adds it to a list. */
void path_suspend(BytecodeParser *p, Path **list);
void path_resume(BytecodeParser *p, const Path *path);
/* The current path goes on where the condition holds; the other is returned. */
Path *path_split(BytecodeParser *p, ConditionCode condition, Node *a, Node *b);
/* Joins a list of paths into the current one. `kinds` are those of the innermost frame's locals,
 * or NULL. */
void paths_merge(BytecodeParser *p, Path *paths, const char *kinds);
void path_enter_loop(BytecodeParser *p, Region *region);
void path_close_loop(BytecodeParser *p, const Region *region);

/* control.c: parses a method whose arguments are in place. Returns the paths that return. */
Path *parse_scope(BytecodeParser *p, Scope *scope, uint32_t start);
/* values.c: any instruction that neither branches, calls nor returns. */
void parse_operation(BytecodeParser *p);
Node *address_of(BytecodeParser *p, void *cell, const char *label);
Node *emit_load(BytecodeParser *p, char cell, Node *base, Node *index, uint32_t offset,
                uint32_t aliases);
Node *emit_store(BytecodeParser *p, char cell, Node *base, Node *index, uint32_t offset,
                 uint32_t aliases, Node *value);
void push_known_object(BytecodeParser *p, Object *object, Node *load, const char *label);
void push_fixed_reference(BytecodeParser *p, HeapSlot *cell, const char *label);
Node *emit_field_load(BytecodeParser *p, Node *object, const Field *field);
void push_exact(BytecodeParser *p, Node *node, Class *class);
/* handles.c */
bool class_is_of_handles(const Class *class);
/* Whether an instance field never changes, once its object can be reached from a constant. */
bool field_is_trusted(const Field *field);
/* A VarHandle finds each operation in a table of member names, which is filled on first use. If
 * `load` reads a filled place of such a table, pushes it as known. */
bool push_table_member(BytecodeParser *p, const Object *table, const Node *index, Node *load);
/* The method that an intrinsic will turn into, with its arguments in place; or NULL. */
Method *parse_handle_target(BytecodeParser *p, const Method *intrinsic, uint32_t base);
/* calls.c */
void parse_invoke(BytecodeParser *p);
void need_stack(BytecodeParser *p, uint32_t base, const Method *method, uint32_t depth);
/* raw_memory.c: NULL, having done nothing, unless this call of Unsafe is likely to be given an
 * address. Otherwise the path on which it was; the current one goes on if it may be given an
 * object. */
Path *parse_private_access(BytecodeParser *p, const Method *method, uint32_t base);
/* natives.c: false, having done nothing, if it takes a real call. */
bool parse_native(BytecodeParser *p, Method *method, uint32_t base);

/* For the instruction that is being parsed. */
static inline bool takes_as_linked(const BytecodeParser *p, bool is_linked)
{
    return job_takes_as_linked(p->job, p->frame->method, p->frame->now.pc, is_linked);
}
