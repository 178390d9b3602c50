/* The one table of bytecodes (JVMS 6.5), in opcode order. The interpreter, the verifier, the JIT
 * and the disassembler all take their facts from it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What follows the opcode byte. */
typedef enum {
    FORMAT_NONE,
    FORMAT_BYTE,           /* a signed immediate */
    FORMAT_SHORT,          /* a signed immediate */
    FORMAT_LOCAL,          /* a local slot */
    FORMAT_IINC,           /* a local slot and a signed immediate */
    FORMAT_CONSTANT_BYTE,  /* a constant's index in one byte */
    FORMAT_CONSTANT,       /* a constant's index */
    FORMAT_INTERFACE_CALL, /* a constant, a count of argument slots, a zero */
    FORMAT_DYNAMIC_CALL,   /* a constant, two zeros */
    FORMAT_DIMENSIONS,     /* a constant, a count of dimensions */
    FORMAT_ARRAY_TYPE,     /* the code of a primitive type */
    FORMAT_BRANCH,         /* an offset from this instruction */
    FORMAT_BRANCH_WIDE,
    FORMAT_TABLE_SWITCH,
    FORMAT_LOOKUP_SWITCH,
    FORMAT_WIDE, /* another instruction, with operands twice as wide */
} OperandFormat;

typedef enum {
    FAMILY_CONSTANT,
    FAMILY_LOAD,  /* from a local */
    FAMILY_STORE, /* to a local */
    FAMILY_STACK, /* with nop and wide */
    FAMILY_MATH,  /* with iinc */
    FAMILY_CONVERSION,
    FAMILY_COMPARISON, /* lcmp to dcmpg */
    FAMILY_BRANCH,     /* with the switches, jsr and ret */
    FAMILY_RETURN,
    FAMILY_FIELD,
    FAMILY_INVOKE,
    FAMILY_OBJECT, /* new, checkcast, instanceof */
    FAMILY_ARRAY,
    FAMILY_THROW,
    FAMILY_MONITOR,
} OpcodeFamily;

/* Where control may go after an instruction. */
enum {
    OPCODE_CONTINUES = 1, /* to the next instruction; after a jsr, once its subroutine returns */
    OPCODE_JUMPS = 2,     /* to its target, which for a switch is the default */
    OPCODE_SWITCHES = 4,  /* to one of its cases */
    OPCODE_THROWS = 8,    /* to a handler */
};

/* Columns: the enum's name, mnemonic, format, family, pops, pushes, control, general form, and the
 * slot or value that the opcode implies. */
/* clang-format off */
#define OPCODES(X) \
    X(NOP, "nop", NONE, STACK, "", "", NEXT, NOP, 0) \
    X(ACONST_NULL, "aconst_null", NONE, CONSTANT, "", "L", NEXT, ACONST_NULL, 0) \
    X(ICONST_M1, "iconst_m1", NONE, CONSTANT, "", "I", NEXT, SIPUSH, -1) \
    X(ICONST_0, "iconst_0", NONE, CONSTANT, "", "I", NEXT, SIPUSH, 0) \
    X(ICONST_1, "iconst_1", NONE, CONSTANT, "", "I", NEXT, SIPUSH, 1) \
    X(ICONST_2, "iconst_2", NONE, CONSTANT, "", "I", NEXT, SIPUSH, 2) \
    X(ICONST_3, "iconst_3", NONE, CONSTANT, "", "I", NEXT, SIPUSH, 3) \
    X(ICONST_4, "iconst_4", NONE, CONSTANT, "", "I", NEXT, SIPUSH, 4) \
    X(ICONST_5, "iconst_5", NONE, CONSTANT, "", "I", NEXT, SIPUSH, 5) \
    X(LCONST_0, "lconst_0", NONE, CONSTANT, "", "J", NEXT, LCONST_0, 0) \
    X(LCONST_1, "lconst_1", NONE, CONSTANT, "", "J", NEXT, LCONST_1, 1) \
    X(FCONST_0, "fconst_0", NONE, CONSTANT, "", "F", NEXT, FCONST_0, 0) \
    X(FCONST_1, "fconst_1", NONE, CONSTANT, "", "F", NEXT, FCONST_1, 1) \
    X(FCONST_2, "fconst_2", NONE, CONSTANT, "", "F", NEXT, FCONST_2, 2) \
    X(DCONST_0, "dconst_0", NONE, CONSTANT, "", "D", NEXT, DCONST_0, 0) \
    X(DCONST_1, "dconst_1", NONE, CONSTANT, "", "D", NEXT, DCONST_1, 1) \
    X(BIPUSH, "bipush", BYTE, CONSTANT, "", "I", NEXT, SIPUSH, 0) \
    X(SIPUSH, "sipush", SHORT, CONSTANT, "", "I", NEXT, SIPUSH, 0) \
    X(LDC, "ldc", CONSTANT_BYTE, CONSTANT, "", NULL, MAY_THROW, LDC, 0) \
    X(LDC_W, "ldc_w", CONSTANT, CONSTANT, "", NULL, MAY_THROW, LDC, 0) \
    X(LDC2_W, "ldc2_w", CONSTANT, CONSTANT, "", NULL, MAY_THROW, LDC, 0) \
    X(ILOAD, "iload", LOCAL, LOAD, "", "I", NEXT, ILOAD, 0) \
    X(LLOAD, "lload", LOCAL, LOAD, "", "J", NEXT, LLOAD, 0) \
    X(FLOAD, "fload", LOCAL, LOAD, "", "F", NEXT, FLOAD, 0) \
    X(DLOAD, "dload", LOCAL, LOAD, "", "D", NEXT, DLOAD, 0) \
    X(ALOAD, "aload", LOCAL, LOAD, "", "L", NEXT, ALOAD, 0) \
    X(ILOAD_0, "iload_0", NONE, LOAD, "", "I", NEXT, ILOAD, 0) \
    X(ILOAD_1, "iload_1", NONE, LOAD, "", "I", NEXT, ILOAD, 1) \
    X(ILOAD_2, "iload_2", NONE, LOAD, "", "I", NEXT, ILOAD, 2) \
    X(ILOAD_3, "iload_3", NONE, LOAD, "", "I", NEXT, ILOAD, 3) \
    X(LLOAD_0, "lload_0", NONE, LOAD, "", "J", NEXT, LLOAD, 0) \
    X(LLOAD_1, "lload_1", NONE, LOAD, "", "J", NEXT, LLOAD, 1) \
    X(LLOAD_2, "lload_2", NONE, LOAD, "", "J", NEXT, LLOAD, 2) \
    X(LLOAD_3, "lload_3", NONE, LOAD, "", "J", NEXT, LLOAD, 3) \
    X(FLOAD_0, "fload_0", NONE, LOAD, "", "F", NEXT, FLOAD, 0) \
    X(FLOAD_1, "fload_1", NONE, LOAD, "", "F", NEXT, FLOAD, 1) \
    X(FLOAD_2, "fload_2", NONE, LOAD, "", "F", NEXT, FLOAD, 2) \
    X(FLOAD_3, "fload_3", NONE, LOAD, "", "F", NEXT, FLOAD, 3) \
    X(DLOAD_0, "dload_0", NONE, LOAD, "", "D", NEXT, DLOAD, 0) \
    X(DLOAD_1, "dload_1", NONE, LOAD, "", "D", NEXT, DLOAD, 1) \
    X(DLOAD_2, "dload_2", NONE, LOAD, "", "D", NEXT, DLOAD, 2) \
    X(DLOAD_3, "dload_3", NONE, LOAD, "", "D", NEXT, DLOAD, 3) \
    X(ALOAD_0, "aload_0", NONE, LOAD, "", "L", NEXT, ALOAD, 0) \
    X(ALOAD_1, "aload_1", NONE, LOAD, "", "L", NEXT, ALOAD, 1) \
    X(ALOAD_2, "aload_2", NONE, LOAD, "", "L", NEXT, ALOAD, 2) \
    X(ALOAD_3, "aload_3", NONE, LOAD, "", "L", NEXT, ALOAD, 3) \
    X(IALOAD, "iaload", NONE, ARRAY, "LI", "I", MAY_THROW, IALOAD, 0) \
    X(LALOAD, "laload", NONE, ARRAY, "LI", "J", MAY_THROW, LALOAD, 0) \
    X(FALOAD, "faload", NONE, ARRAY, "LI", "F", MAY_THROW, FALOAD, 0) \
    X(DALOAD, "daload", NONE, ARRAY, "LI", "D", MAY_THROW, DALOAD, 0) \
    X(AALOAD, "aaload", NONE, ARRAY, "LI", "L", MAY_THROW, AALOAD, 0) \
    X(BALOAD, "baload", NONE, ARRAY, "LI", "I", MAY_THROW, BALOAD, 0) \
    X(CALOAD, "caload", NONE, ARRAY, "LI", "I", MAY_THROW, CALOAD, 0) \
    X(SALOAD, "saload", NONE, ARRAY, "LI", "I", MAY_THROW, SALOAD, 0) \
    X(ISTORE, "istore", LOCAL, STORE, "I", "", NEXT, ISTORE, 0) \
    X(LSTORE, "lstore", LOCAL, STORE, "J", "", NEXT, LSTORE, 0) \
    X(FSTORE, "fstore", LOCAL, STORE, "F", "", NEXT, FSTORE, 0) \
    X(DSTORE, "dstore", LOCAL, STORE, "D", "", NEXT, DSTORE, 0) \
    X(ASTORE, "astore", LOCAL, STORE, "L", "", NEXT, ASTORE, 0) \
    X(ISTORE_0, "istore_0", NONE, STORE, "I", "", NEXT, ISTORE, 0) \
    X(ISTORE_1, "istore_1", NONE, STORE, "I", "", NEXT, ISTORE, 1) \
    X(ISTORE_2, "istore_2", NONE, STORE, "I", "", NEXT, ISTORE, 2) \
    X(ISTORE_3, "istore_3", NONE, STORE, "I", "", NEXT, ISTORE, 3) \
    X(LSTORE_0, "lstore_0", NONE, STORE, "J", "", NEXT, LSTORE, 0) \
    X(LSTORE_1, "lstore_1", NONE, STORE, "J", "", NEXT, LSTORE, 1) \
    X(LSTORE_2, "lstore_2", NONE, STORE, "J", "", NEXT, LSTORE, 2) \
    X(LSTORE_3, "lstore_3", NONE, STORE, "J", "", NEXT, LSTORE, 3) \
    X(FSTORE_0, "fstore_0", NONE, STORE, "F", "", NEXT, FSTORE, 0) \
    X(FSTORE_1, "fstore_1", NONE, STORE, "F", "", NEXT, FSTORE, 1) \
    X(FSTORE_2, "fstore_2", NONE, STORE, "F", "", NEXT, FSTORE, 2) \
    X(FSTORE_3, "fstore_3", NONE, STORE, "F", "", NEXT, FSTORE, 3) \
    X(DSTORE_0, "dstore_0", NONE, STORE, "D", "", NEXT, DSTORE, 0) \
    X(DSTORE_1, "dstore_1", NONE, STORE, "D", "", NEXT, DSTORE, 1) \
    X(DSTORE_2, "dstore_2", NONE, STORE, "D", "", NEXT, DSTORE, 2) \
    X(DSTORE_3, "dstore_3", NONE, STORE, "D", "", NEXT, DSTORE, 3) \
    X(ASTORE_0, "astore_0", NONE, STORE, "L", "", NEXT, ASTORE, 0) \
    X(ASTORE_1, "astore_1", NONE, STORE, "L", "", NEXT, ASTORE, 1) \
    X(ASTORE_2, "astore_2", NONE, STORE, "L", "", NEXT, ASTORE, 2) \
    X(ASTORE_3, "astore_3", NONE, STORE, "L", "", NEXT, ASTORE, 3) \
    X(IASTORE, "iastore", NONE, ARRAY, "LII", "", MAY_THROW, IASTORE, 0) \
    X(LASTORE, "lastore", NONE, ARRAY, "LIJ", "", MAY_THROW, LASTORE, 0) \
    X(FASTORE, "fastore", NONE, ARRAY, "LIF", "", MAY_THROW, FASTORE, 0) \
    X(DASTORE, "dastore", NONE, ARRAY, "LID", "", MAY_THROW, DASTORE, 0) \
    X(AASTORE, "aastore", NONE, ARRAY, "LIL", "", MAY_THROW, AASTORE, 0) \
    X(BASTORE, "bastore", NONE, ARRAY, "LII", "", MAY_THROW, BASTORE, 0) \
    X(CASTORE, "castore", NONE, ARRAY, "LII", "", MAY_THROW, CASTORE, 0) \
    X(SASTORE, "sastore", NONE, ARRAY, "LII", "", MAY_THROW, SASTORE, 0) \
    X(POP, "pop", NONE, STACK, NULL, NULL, NEXT, POP, 0) \
    X(POP2, "pop2", NONE, STACK, NULL, NULL, NEXT, POP2, 0) \
    X(DUP, "dup", NONE, STACK, NULL, NULL, NEXT, DUP, 0) \
    X(DUP_X1, "dup_x1", NONE, STACK, NULL, NULL, NEXT, DUP_X1, 0) \
    X(DUP_X2, "dup_x2", NONE, STACK, NULL, NULL, NEXT, DUP_X2, 0) \
    X(DUP2, "dup2", NONE, STACK, NULL, NULL, NEXT, DUP2, 0) \
    X(DUP2_X1, "dup2_x1", NONE, STACK, NULL, NULL, NEXT, DUP2_X1, 0) \
    X(DUP2_X2, "dup2_x2", NONE, STACK, NULL, NULL, NEXT, DUP2_X2, 0) \
    X(SWAP, "swap", NONE, STACK, NULL, NULL, NEXT, SWAP, 0) \
    X(IADD, "iadd", NONE, MATH, "II", "I", NEXT, IADD, 0) \
    X(LADD, "ladd", NONE, MATH, "JJ", "J", NEXT, LADD, 0) \
    X(FADD, "fadd", NONE, MATH, "FF", "F", NEXT, FADD, 0) \
    X(DADD, "dadd", NONE, MATH, "DD", "D", NEXT, DADD, 0) \
    X(ISUB, "isub", NONE, MATH, "II", "I", NEXT, ISUB, 0) \
    X(LSUB, "lsub", NONE, MATH, "JJ", "J", NEXT, LSUB, 0) \
    X(FSUB, "fsub", NONE, MATH, "FF", "F", NEXT, FSUB, 0) \
    X(DSUB, "dsub", NONE, MATH, "DD", "D", NEXT, DSUB, 0) \
    X(IMUL, "imul", NONE, MATH, "II", "I", NEXT, IMUL, 0) \
    X(LMUL, "lmul", NONE, MATH, "JJ", "J", NEXT, LMUL, 0) \
    X(FMUL, "fmul", NONE, MATH, "FF", "F", NEXT, FMUL, 0) \
    X(DMUL, "dmul", NONE, MATH, "DD", "D", NEXT, DMUL, 0) \
    X(IDIV, "idiv", NONE, MATH, "II", "I", MAY_THROW, IDIV, 0) \
    X(LDIV, "ldiv", NONE, MATH, "JJ", "J", MAY_THROW, LDIV, 0) \
    X(FDIV, "fdiv", NONE, MATH, "FF", "F", NEXT, FDIV, 0) \
    X(DDIV, "ddiv", NONE, MATH, "DD", "D", NEXT, DDIV, 0) \
    X(IREM, "irem", NONE, MATH, "II", "I", MAY_THROW, IREM, 0) \
    X(LREM, "lrem", NONE, MATH, "JJ", "J", MAY_THROW, LREM, 0) \
    X(FREM, "frem", NONE, MATH, "FF", "F", NEXT, FREM, 0) \
    X(DREM, "drem", NONE, MATH, "DD", "D", NEXT, DREM, 0) \
    X(INEG, "ineg", NONE, MATH, "I", "I", NEXT, INEG, 0) \
    X(LNEG, "lneg", NONE, MATH, "J", "J", NEXT, LNEG, 0) \
    X(FNEG, "fneg", NONE, MATH, "F", "F", NEXT, FNEG, 0) \
    X(DNEG, "dneg", NONE, MATH, "D", "D", NEXT, DNEG, 0) \
    X(ISHL, "ishl", NONE, MATH, "II", "I", NEXT, ISHL, 0) \
    X(LSHL, "lshl", NONE, MATH, "JI", "J", NEXT, LSHL, 0) \
    X(ISHR, "ishr", NONE, MATH, "II", "I", NEXT, ISHR, 0) \
    X(LSHR, "lshr", NONE, MATH, "JI", "J", NEXT, LSHR, 0) \
    X(IUSHR, "iushr", NONE, MATH, "II", "I", NEXT, IUSHR, 0) \
    X(LUSHR, "lushr", NONE, MATH, "JI", "J", NEXT, LUSHR, 0) \
    X(IAND, "iand", NONE, MATH, "II", "I", NEXT, IAND, 0) \
    X(LAND, "land", NONE, MATH, "JJ", "J", NEXT, LAND, 0) \
    X(IOR, "ior", NONE, MATH, "II", "I", NEXT, IOR, 0) \
    X(LOR, "lor", NONE, MATH, "JJ", "J", NEXT, LOR, 0) \
    X(IXOR, "ixor", NONE, MATH, "II", "I", NEXT, IXOR, 0) \
    X(LXOR, "lxor", NONE, MATH, "JJ", "J", NEXT, LXOR, 0) \
    X(IINC, "iinc", IINC, MATH, "", "", NEXT, IINC, 0) \
    X(I2L, "i2l", NONE, CONVERSION, "I", "J", NEXT, I2L, 0) \
    X(I2F, "i2f", NONE, CONVERSION, "I", "F", NEXT, I2F, 0) \
    X(I2D, "i2d", NONE, CONVERSION, "I", "D", NEXT, I2D, 0) \
    X(L2I, "l2i", NONE, CONVERSION, "J", "I", NEXT, L2I, 0) \
    X(L2F, "l2f", NONE, CONVERSION, "J", "F", NEXT, L2F, 0) \
    X(L2D, "l2d", NONE, CONVERSION, "J", "D", NEXT, L2D, 0) \
    X(F2I, "f2i", NONE, CONVERSION, "F", "I", NEXT, F2I, 0) \
    X(F2L, "f2l", NONE, CONVERSION, "F", "J", NEXT, F2L, 0) \
    X(F2D, "f2d", NONE, CONVERSION, "F", "D", NEXT, F2D, 0) \
    X(D2I, "d2i", NONE, CONVERSION, "D", "I", NEXT, D2I, 0) \
    X(D2L, "d2l", NONE, CONVERSION, "D", "J", NEXT, D2L, 0) \
    X(D2F, "d2f", NONE, CONVERSION, "D", "F", NEXT, D2F, 0) \
    X(I2B, "i2b", NONE, CONVERSION, "I", "I", NEXT, I2B, 0) \
    X(I2C, "i2c", NONE, CONVERSION, "I", "I", NEXT, I2C, 0) \
    X(I2S, "i2s", NONE, CONVERSION, "I", "I", NEXT, I2S, 0) \
    X(LCMP, "lcmp", NONE, COMPARISON, "JJ", "I", NEXT, LCMP, 0) \
    X(FCMPL, "fcmpl", NONE, COMPARISON, "FF", "I", NEXT, FCMPL, 0) \
    X(FCMPG, "fcmpg", NONE, COMPARISON, "FF", "I", NEXT, FCMPG, 0) \
    X(DCMPL, "dcmpl", NONE, COMPARISON, "DD", "I", NEXT, DCMPL, 0) \
    X(DCMPG, "dcmpg", NONE, COMPARISON, "DD", "I", NEXT, DCMPG, 0) \
    X(IFEQ, "ifeq", BRANCH, BRANCH, "I", "", BRANCH, IFEQ, 0) \
    X(IFNE, "ifne", BRANCH, BRANCH, "I", "", BRANCH, IFNE, 0) \
    X(IFLT, "iflt", BRANCH, BRANCH, "I", "", BRANCH, IFLT, 0) \
    X(IFGE, "ifge", BRANCH, BRANCH, "I", "", BRANCH, IFGE, 0) \
    X(IFGT, "ifgt", BRANCH, BRANCH, "I", "", BRANCH, IFGT, 0) \
    X(IFLE, "ifle", BRANCH, BRANCH, "I", "", BRANCH, IFLE, 0) \
    X(IF_ICMPEQ, "if_icmpeq", BRANCH, BRANCH, "II", "", BRANCH, IF_ICMPEQ, 0) \
    X(IF_ICMPNE, "if_icmpne", BRANCH, BRANCH, "II", "", BRANCH, IF_ICMPNE, 0) \
    X(IF_ICMPLT, "if_icmplt", BRANCH, BRANCH, "II", "", BRANCH, IF_ICMPLT, 0) \
    X(IF_ICMPGE, "if_icmpge", BRANCH, BRANCH, "II", "", BRANCH, IF_ICMPGE, 0) \
    X(IF_ICMPGT, "if_icmpgt", BRANCH, BRANCH, "II", "", BRANCH, IF_ICMPGT, 0) \
    X(IF_ICMPLE, "if_icmple", BRANCH, BRANCH, "II", "", BRANCH, IF_ICMPLE, 0) \
    X(IF_ACMPEQ, "if_acmpeq", BRANCH, BRANCH, "LL", "", BRANCH, IF_ACMPEQ, 0) \
    X(IF_ACMPNE, "if_acmpne", BRANCH, BRANCH, "LL", "", BRANCH, IF_ACMPNE, 0) \
    X(GOTO, "goto", BRANCH, BRANCH, "", "", GOTO, GOTO, 0) \
    X(JSR, "jsr", BRANCH, BRANCH, "", "R", BRANCH, JSR, 0) \
    X(RET, "ret", LOCAL, BRANCH, "", "", LEAVE, RET, 0) \
    X(TABLESWITCH, "tableswitch", TABLE_SWITCH, BRANCH, "I", "", SWITCH, TABLESWITCH, 0) \
    X(LOOKUPSWITCH, "lookupswitch", LOOKUP_SWITCH, BRANCH, "I", "", SWITCH, LOOKUPSWITCH, 0) \
    X(IRETURN, "ireturn", NONE, RETURN, "I", "", LEAVE, IRETURN, 0) \
    X(LRETURN, "lreturn", NONE, RETURN, "J", "", LEAVE, LRETURN, 0) \
    X(FRETURN, "freturn", NONE, RETURN, "F", "", LEAVE, FRETURN, 0) \
    X(DRETURN, "dreturn", NONE, RETURN, "D", "", LEAVE, DRETURN, 0) \
    X(ARETURN, "areturn", NONE, RETURN, "L", "", LEAVE, ARETURN, 0) \
    X(RETURN, "return", NONE, RETURN, "", "", LEAVE, RETURN, 0) \
    X(GETSTATIC, "getstatic", CONSTANT, FIELD, "", NULL, MAY_THROW, GETSTATIC, 0) \
    X(PUTSTATIC, "putstatic", CONSTANT, FIELD, NULL, "", MAY_THROW, PUTSTATIC, 0) \
    X(GETFIELD, "getfield", CONSTANT, FIELD, "L", NULL, MAY_THROW, GETFIELD, 0) \
    X(PUTFIELD, "putfield", CONSTANT, FIELD, NULL, "", MAY_THROW, PUTFIELD, 0) \
    X(INVOKEVIRTUAL, "invokevirtual", CONSTANT, INVOKE, NULL, NULL, MAY_THROW, INVOKEVIRTUAL, 0) \
    X(INVOKESPECIAL, "invokespecial", CONSTANT, INVOKE, NULL, NULL, MAY_THROW, INVOKESPECIAL, 0) \
    X(INVOKESTATIC, "invokestatic", CONSTANT, INVOKE, NULL, NULL, MAY_THROW, INVOKESTATIC, 0) \
    X(INVOKEINTERFACE, "invokeinterface", INTERFACE_CALL, INVOKE, NULL, NULL, MAY_THROW, INVOKEINTERFACE, 0) \
    X(INVOKEDYNAMIC, "invokedynamic", DYNAMIC_CALL, INVOKE, NULL, NULL, MAY_THROW, INVOKEDYNAMIC, 0) \
    X(NEW, "new", CONSTANT, OBJECT, "", "L", MAY_THROW, NEW, 0) \
    X(NEWARRAY, "newarray", ARRAY_TYPE, ARRAY, "I", "L", MAY_THROW, NEWARRAY, 0) \
    X(ANEWARRAY, "anewarray", CONSTANT, ARRAY, "I", "L", MAY_THROW, ANEWARRAY, 0) \
    X(ARRAYLENGTH, "arraylength", NONE, ARRAY, "L", "I", MAY_THROW, ARRAYLENGTH, 0) \
    X(ATHROW, "athrow", NONE, THROW, "L", "", THROW, ATHROW, 0) \
    X(CHECKCAST, "checkcast", CONSTANT, OBJECT, "L", "L", MAY_THROW, CHECKCAST, 0) \
    X(INSTANCEOF, "instanceof", CONSTANT, OBJECT, "L", "I", MAY_THROW, INSTANCEOF, 0) \
    X(MONITORENTER, "monitorenter", NONE, MONITOR, "L", "", MAY_THROW, MONITORENTER, 0) \
    X(MONITOREXIT, "monitorexit", NONE, MONITOR, "L", "", MAY_THROW, MONITOREXIT, 0) \
    X(WIDE, "wide", WIDE, STACK, "", "", NEXT, WIDE, 0) \
    X(MULTIANEWARRAY, "multianewarray", DIMENSIONS, ARRAY, NULL, "L", MAY_THROW, MULTIANEWARRAY, 0) \
    X(IFNULL, "ifnull", BRANCH, BRANCH, "L", "", BRANCH, IFNULL, 0) \
    X(IFNONNULL, "ifnonnull", BRANCH, BRANCH, "L", "", BRANCH, IFNONNULL, 0) \
    X(GOTO_W, "goto_w", BRANCH_WIDE, BRANCH, "", "", GOTO, GOTO, 0) \
    X(JSR_W, "jsr_w", BRANCH_WIDE, BRANCH, "", "R", BRANCH, JSR, 0)
/* clang-format on */

typedef enum {
#define X(NAME, ...) OP_##NAME,
    OPCODES(X)
#undef X
    OPCODE_COUNT
} Opcode;

typedef struct {
    const char *name; /* NULL for a byte that is no opcode */
    /* One kind for each value, deepest first: 'I', 'F', 'J', 'D', 'L' for a reference, 'R' for a
     * return address. J and D fill two slots. NULL where a constant or the stack decides. */
    const char *pops, *pushes;
    uint8_t format;  /* an OperandFormat */
    uint8_t family;  /* an OpcodeFamily */
    uint8_t flags;   /* OPCODE_CONTINUES and the rest */
    uint8_t general; /* see Instruction */
    int8_t implied;  /* the 2 of iload_2 or iconst_2 */
    uint8_t length;  /* in bytes; 0 where that varies */
} OpcodeInfo;

extern const OpcodeInfo opcode_info[256];

static inline bool opcode_names_constant(uint8_t opcode)
{
    return opcode_info[opcode].format >= FORMAT_CONSTANT_BYTE &&
           opcode_info[opcode].format <= FORMAT_DIMENSIONS;
}

/* How pop, dup, swap and their kin rearrange the top of the stack: they take `taken` slots,
 * numbered from the deepest as '0', and leave those that `result` lists. dup_x1 takes 2 and leaves
 * "101". */
typedef struct {
    int taken;
    const char *result;
} Shuffle;

/* For OP_POP to OP_SWAP. */
Shuffle opcode_shuffle(uint8_t opcode);
