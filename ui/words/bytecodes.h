/* Bytecodes in words: what each does in general, and what one just did with its real values. */
#pragma once

#include "engine/protocol/schema/overview.h"

/* NULL for a word that is no opcode. */
const char *opcode_help(const char *mnemonic);

/* `ran` is Overview.ran: the bytecode that just ran, with its inputs and outputs. */
char *explain_bytecode(const Executed *ran);
