/* Bytecodes in words: what each does in general, and what one just did with its real values. */
#pragma once

#include "engine/protocol/schema/overview.h"

/* NULL for a word that is no opcode. */
const char *opcode_help(const char *mnemonic);

/* `ran` is the overview's record of that name; the overview has the objects' labels. */
char *explain_bytecode(const Executed *ran);
