/* Instructions and constants as text, in the notation of `javap -c`, which the textbooks print.
 * Any file that parses will do, verified or not. All text is valid UTF-8 on one line. Free the
 * results. */
#pragma once

#include "engine/classfile/classfile.h"

typedef struct {
    uint32_t length; /* in bytes; at least 1 */
    char *mnemonic; /* "invokevirtual"; "iinc_w" after `wide`; "?" for bytes that are no instruction
                     */
    char *operands; /* "#7", "1, -1", "{ 1: 28, default: 40 }", or "" */
    char *comment;  /* "Method java/io/PrintStream.println:(I)V", or "" */
} InstructionText;

/* To list a method: for (pc = 0; pc < method->code_length; pc += text.length) */
InstructionText instruction_text(const ClassFile *file, const MethodInfo *method, uint32_t pc);
void instruction_text_clear(InstructionText *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InstructionText, instruction_text_clear)

/* "Methodref": a static string. */
const char *constant_tag_name(ConstantTag tag);
/* What an entry says, with its indices followed: "java/lang/Object.\"<init>\":()V". */
char *constant_text(const ClassFile *file, uint32_t index);

typedef enum {
    ACCESS_OF_CLASS,
    ACCESS_OF_FIELD,
    ACCESS_OF_METHOD,
} AccessOwner;

/* "public static final". */
char *access_text(uint16_t access, AccessOwner owner);

/* A symbol's modified UTF-8 for people, with control characters and lone surrogates escaped. */
char *symbol_text(Symbol symbol);
/* As Java prints a double, or a float: "1.0", "1.0E10", "NaN". */
char *number_text(double value, bool is_float);
