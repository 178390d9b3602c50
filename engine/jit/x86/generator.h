/* From the graph to x86-64, a node at a time.
 *
 *     rsi  slots      rax, rdi, xmm0, xmm1  scratch, within one node
 *     rdx  budget     the rest              values
 *     rcx  frame
 *
 * These are an op's arguments, and always those of the outermost inlined frame. An int in a
 * register or a spill cell has zeros above it. A node's result may share a register with an input,
 * so it is written last. */
#pragma once

#include "engine/jit/compiler.h"
#include "engine/jit/x86/assembler.h"
#include "engine/model/heap_slot.h"

enum {
    SLOTS = RSI,
    BUDGET = RDX,
    FRAME = RCX,
};

typedef struct Generator Generator;

/* An out-of-line stub: what is seldom needed is put after the rest. `emit` ends by jumping
 * somewhere. */
typedef struct Stub {
    void (*emit)(Generator *g, const struct Stub *stub);
    const Node *node;
    CodeLabel start, resume, failure;
} Stub;

struct Generator {
    Assembler assembler;
    Job *job;
    MachineCode *code;
    uint32_t used_registers, used_float_registers; /* a bit for each */
    const Node *node;                              /* whose code is being made */
    Op *next_call_op;
    GArray *stubs;
    GArray *exit_labels;
    const Node *last_exit_node;
};

#define ASM(mnemonic, ...) INSTRUCTION(ZYDIS_MNEMONIC_##mnemonic, __VA_ARGS__)
#define INSTRUCTION(mnemonic, ...) \
    assemble(&g->assembler, mnemonic, (Operand[MAX_OPERANDS]){__VA_ARGS__})
#define JUMP(mnemonic, label) assemble_jump(&g->assembler, ZYDIS_MNEMONIC_##mnemonic, label)
/* A member of a C structure that a register points to. */
#define MEMBER(number, type, member) at(number, offsetof(type, member), sizeof(((type *)0)->member))

static inline int size_of(const Node *value)
{
    return value->kind == 'I' || value->kind == 'F' ? 4 : 8;
}

static inline Location in_register(int number)
{
    return (Location){IN_REGISTER, number};
}

/* switches.c */
void choose_jump_tables(Graph *graph);
/* It falls through for a key that is not in the table. */
void generate_jump_table(Generator *g, const Node *root);

/* frames.c */
/* Makes room for the code's call ops. */
void plan_frames(Generator *g);
/* Returns the pair of ops of the innermost frame. */
Op *write_frames(Generator *g, const Node *call);

/* moves.c. These decode a reference that is compressed. */
/* A value as a register, memory or an immediate; a constant that is none of those goes to `spare`.
 */
Operand operand_of(Generator *g, const Node *value, int spare);
/* A value in its own register, or else loaded into `spare`: a float register for a float. */
Operand register_with(Generator *g, const Node *value, int spare);
/* The register in which to compute a node: its own, or rax or xmm0. Then call set_result(). */
Operand result_register(const Node *node);
void set_result(Generator *g, const Node *node, Operand from);
void move_value(Generator *g, Location to, const Node *value);

typedef struct {
    Location to, from;
    const Node *value;
} ParallelMove;

/* Makes the moves as if all at once. */
void move_all(Generator *g, ParallelMove *moves, uint32_t count);
/* For machine_code_step(). */
void set_helper_step(Generator *g, const Node *node);
/* Calls a NativeFunction on scratch.helper_arguments. Its result is in rax. */
void call_helper(Generator *g, NativeFunction function);
void set_helper_argument(Generator *g, int slot, const Node *value);

/* conditional_moves.c */
bool branch_only_chooses(const Node *branch);
/* For the branch and both of its ways. */
void generate_conditional_move(Generator *g, const Node *branch);

/* blocks.c */
void generate_blocks(Generator *g);

/* layout.c */
/* On the way to its successor. `moves` may be NULL, only to count them. */
uint32_t list_phi_moves(const BasicBlock *block, ParallelMove *moves);
/* The steps that were prepaid for a longer way than this one. */
int32_t refund_on_entering(const BasicBlock *block);
/* The block itself, or where it leads if it has no code. */
const BasicBlock *block_destination(const BasicBlock *block);

/* generator.c */
/* NULL for the exits. */
void note_origin(Generator *g, const Node *node);
/* Any node but an if or a goto. */
void generate_node(Generator *g, const Node *node);
/* Where to jump to leave before this node. */
CodeLabel exit_for(Generator *g, const Node *node);
/* Gives a stub its labels. Place `resume`. */
Stub stub_new(Generator *g, Stub stub);
/* Jumps to a stub if the flags say so. It comes back just after this. */
void stub_if(Generator *g, ZydisMnemonic jump, Stub stub);

/* arithmetic.c */
void generate_arithmetic(Generator *g, const Node *node);
/* Sets the flags from the node's two inputs. */
void compare_integers(Generator *g, const Node *node);
/* Compares the inputs of an if or a guard, and jumps if `condition` holds. */
void generate_test(Generator *g, const Node *node, ConditionCode condition, CodeLabel target);
/* objects.c */
/* The place that an IR_LENGTH or IR_CLASS_ID reads. */
Operand header_of(Generator *g, const Node *node, int spare);
/* Jumps if the answer of an IR_INSTANCE_OF is `answer`. */
void jump_on_type(Generator *g, const Node *node, bool answer, CodeLabel target);
void generate_object_operation(Generator *g, const Node *node);
/* The place of a load or store, from its inputs from `first` on. It may use rdi, and rax briefly.
 */
Operand cell_of(Generator *g, const Node *node, uint32_t first);

/* Loads the bits of a `node->cell` into an integer register. */
void load_integer(Generator *g, const Node *node, Operand to, Operand cell);

/* references.c */
/* The start of an object, or any other address, as memory. `spare` is as for register_with(). */
Operand object_of(Generator *g, const Node *value, int spare);
/* The same, after a jump if it is null. */
Operand object_unless_null(Generator *g, const Node *value, int spare, CodeLabel if_null);
/* Turns the bits of a heap slot that has no colour into an address. */
void decode_reference(Generator *g, Operand bits);
void load_reference(Generator *g, const Node *node);
void load_coloured_reference(Generator *g, const Node *node);
void store_reference(Generator *g, const Node *node);
bool needs_card(const Node *store);

/* locks.c */
void generate_lock_operation(Generator *g, const Node *node);

/* calls.c */
void generate_call_operation(Generator *g, const Node *node);
