/* What the parts of the verifier share. It runs a method on types instead of values. Where paths
 * meet, a modern file declares the types in its StackMapTable and they need only be checked
 * (stack_maps.c); in an old file they are inferred (inference.c). What each instruction does is
 * the same for both (instructions.c). A rejection jumps straight out. */
#pragma once

#include "engine/classfile/descriptor.h"
#include "engine/classfile/instruction.h"
#include "engine/verifier/verifier.h"

#include <setjmp.h>

typedef enum {
    TYPE_TOP, /* unusable */
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_LONG,
    TYPE_NULL,
    TYPE_UNINITIALIZED_THIS,
    TYPE_OBJECT,
    TYPE_UNINITIALIZED,
    TYPE_DOUBLE_2ND,
    TYPE_LONG_2ND,
    TYPE_RETURN_ADDRESS,
    TYPE_ANY_REFERENCE, /* only ever expected: constructed or not */
} TypeTag;

typedef struct {
    TypeTag tag;
    uint32_t pc; /* of the `new` that made it; that a return address leads to */
    Symbol name; /* of a class or an array */
} Type;

/* The types in a frame before one instruction. */
typedef struct TypeState {
    uint32_t pc;
    uint32_t size; /* max_locals, and then the operands */
    bool this_uninitialized;
    bool is_pending;         /* for inference: changed since it was last followed */
    struct TypeState *other; /* for inference: at the same pc, for other callers of a subroutine */
    Type types[];
} TypeState;

typedef enum {
    EDGE_FALLS,
    EDGE_JUMPS,
    EDGE_THROWS,
} Edge;

typedef struct Checker {
    const Class *class;
    const ClassFile *file;
    const MethodInfo *method;
    ClassFinder find;

    bool infers;
    /* Control may pass to `pc` with the present types. */
    void (*reach)(struct Checker *checker, uint32_t pc, Edge edge);
    TypeState *now;
    uint32_t size_before; /* now->size as the instruction began */
    bool *is_instruction; /* by pc */
    TypeState **states;   /* by pc, where paths meet */

    /* For inference. */
    bool *is_target;     /* by pc: whether paths may meet there */
    bool *in_subroutine; /* see subroutines.h */
    GPtrArray *pending;
    TypeState *spare;

    GPtrArray *allocations;
    size_t memory, work;
    Rejection *rejection;
    jmp_buf failure;
} Checker;

static inline Type plain_type(TypeTag tag)
{
    return (Type){.tag = tag};
}

static inline Type object_type(Symbol name)
{
    return (Type){.tag = TYPE_OBJECT, .name = name};
}

#define OBJECT_TYPE object_type(SYMBOL("java/lang/Object"))

static inline bool type_equals(Type a, Type b)
{
    return a.tag == b.tag && a.pc == b.pc && a.name == b.name;
}

static inline bool type_is_array(Type type)
{
    return type.tag == TYPE_OBJECT && type.name[0] == '[';
}

static inline bool type_is_wide(Type type)
{
    return type.tag == TYPE_LONG || type.tag == TYPE_DOUBLE;
}

static inline bool type_is_second_half(Type type)
{
    return type.tag == TYPE_LONG_2ND || type.tag == TYPE_DOUBLE_2ND;
}

static inline Type second_half(Type wide)
{
    return plain_type(wide.tag == TYPE_LONG ? TYPE_LONG_2ND : TYPE_DOUBLE_2ND);
}

/* checker.c */
/* A copy of the first `size` types, that lasts until the method is done. */
TypeState *type_state_copy(Checker *checker, const TypeState *original, uint32_t size);
void type_state_restore(Checker *checker, const TypeState *state);
/* Rejects a method that takes too much work or memory to verify. */
void count_work(Checker *checker, size_t work);
/* Sets the types on entry, and returns how many locals they fill. */
uint32_t enter_method(Checker *checker);
void reach_handlers(Checker *checker);

static inline bool starts_instruction(const Checker *checker, uint32_t pc)
{
    return pc < checker->method->code_length && checker->is_instruction[pc];
}

/* types.c */
/* For the first type in a descriptor, or a kind from the opcode table other than 'L'. */
Type type_of_descriptor(const char *descriptor);
Type type_array_of(Symbol component);
bool type_is_assignable(Checker *checker, Type from, Type to);
Type type_merge(Checker *checker, Type a, Type b);

/* instructions.c */
/* The rules that hold whether or not the instruction can be reached. */
void check_operands(Checker *checker, const Instruction *instruction);
/* Changes the present types as the instruction would, and reaches its targets and handlers. */
void check_instruction(Checker *checker, const Instruction *instruction);
void push_type(Checker *checker, Type type);
Type pop_type(Checker *checker, Type expected);

/* member_rules.c */
void check_field_instruction(Checker *checker, const Instruction *instruction);
void check_call(Checker *checker, const Instruction *instruction);

/* stack_maps.c and inference.c */
void check_against_stack_map(Checker *checker);
void infer_types(Checker *checker);

/* rejection.c */
G_NORETURN void reject(Checker *checker, const char *format, ...) G_GNUC_PRINTF(2, 3);
G_NORETURN void reject_format(Checker *checker, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The type in `slot` of the present frame is not the one expected. */
G_NORETURN void reject_type(Checker *checker, uint32_t slot, Type expected, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
