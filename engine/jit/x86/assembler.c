#include "engine/jit/x86/assembler.h"

#include "engine/jit/compiler.h"
#include "engine/model/machine.h"

enum {
    MEMO_BITS = 12
};

typedef struct {
    uint32_t end; /* of the instruction, whose last four bytes are the distance */
    CodeLabel label;
} Jump;

/* Encoding is a search through Zydis's tables, and the same instructions come again and again. */
typedef struct Memo {
    Operand operands[MAX_OPERANDS];
    uint32_t mnemonic;
    uint8_t length, bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
} Memo;

bool processor_is_supported(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

Assembler assembler_new(bool is_in_background)
{
    static Memo memos_by_thread[2][1 << MEMO_BITS];
    return (Assembler){g_byte_array_sized_new(4096), g_array_new(false, true, sizeof(uint32_t)),
                       g_array_new(false, false, sizeof(Jump)), memos_by_thread[is_in_background]};
}

GByteArray *assembler_finish(Assembler *assembler)
{
    for (guint i = 0; i < assembler->jumps->len; i++) {
        Jump jump = g_array_index(assembler->jumps, Jump, i);
        uint32_t distance = g_array_index(assembler->labels, uint32_t, jump.label) - jump.end;
        memcpy(assembler->bytes->data + jump.end - sizeof distance, &distance, sizeof distance);
    }
    g_array_unref(assembler->labels);
    g_array_unref(assembler->jumps);
    return assembler->bytes;
}

static ZydisRegister register_of(int number, int size)
{
    if (number == NO_REGISTER)
        return ZYDIS_REGISTER_NONE;
    if (number == RIP)
        return ZYDIS_REGISTER_RIP;
    /* Zydis lists ah, ch, dh and bh after the first four. */
    if (size == 1)
        return ZYDIS_REGISTER_AL + number + (number >= RSP ? 4 : 0);
    return (size == 2   ? ZYDIS_REGISTER_AX
            : size == 4 ? ZYDIS_REGISTER_EAX
                        : ZYDIS_REGISTER_RAX) +
           number;
}

const char *location_name(Location location)
{
    if (location.storage == IN_REGISTER)
        return ZydisRegisterGetString(register_of(location.index, 8));
    if (location.storage == IN_FLOAT_REGISTER)
        return ZydisRegisterGetString(ZYDIS_REGISTER_XMM0 + location.index);
    return location.storage == IN_NOTHING ? NULL : "memory";
}

static void describe(const Operand *operand, ZydisEncoderOperand *to)
{
    if (operand->type == OPERAND_IMMEDIATE) {
        to->type = ZYDIS_OPERAND_TYPE_IMMEDIATE;
        to->imm.s = operand->value;
    } else if (operand->type == OPERAND_MEMORY) {
        to->type = ZYDIS_OPERAND_TYPE_MEMORY;
        to->mem.base = register_of(operand->base, 8);
        to->mem.index = register_of(operand->index, 8);
        to->mem.scale = operand->scale;
        to->mem.displacement = operand->value;
        to->mem.size = operand->size;
    } else {
        to->type = ZYDIS_OPERAND_TYPE_REGISTER;
        to->reg.value = operand->type == OPERAND_REGISTER
                            ? register_of(operand->base, operand->size)
                            : (ZydisRegister)(ZYDIS_REGISTER_XMM0 + operand->base);
    }
}

static void encode(Memo *memo)
{
    ZydisEncoderRequest request = {
        .machine_mode = ZYDIS_MACHINE_MODE_LONG_64,
        .allowed_encodings = ZYDIS_ENCODABLE_ENCODING_LEGACY | ZYDIS_ENCODABLE_ENCODING_VEX,
        .mnemonic = memo->mnemonic,
    };
    for (int i = 0; i < MAX_OPERANDS && memo->operands[i].type; i++)
        describe(&memo->operands[i], &request.operands[request.operand_count++]);
    ZyanUSize length = sizeof memo->bytes;
    if (ZYAN_FAILED(ZydisEncoderEncodeInstruction(&request, memo->bytes, &length)))
        machine_fail("the JIT cannot encode a `%s` instruction",
                     ZydisMnemonicGetString(memo->mnemonic));
    memo->length = length;
}

void assemble(Assembler *assembler, ZydisMnemonic mnemonic, const Operand operands[MAX_OPERANDS])
{
    uint64_t words[MAX_OPERANDS * sizeof(Operand) / sizeof(uint64_t)], hash = mnemonic;
    memcpy(words, operands, sizeof words);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        hash = (hash + words[i]) * UINT64_C(0x9e3779b97f4a7c15);
    Memo *memo = &assembler->memos[hash >> (64 - MEMO_BITS)];
    if (memo->mnemonic != mnemonic || memcmp(memo->operands, operands, sizeof words) != 0) {
        memo->mnemonic = mnemonic;
        memcpy(memo->operands, operands, sizeof words);
        encode(memo);
    }
    g_byte_array_append(assembler->bytes, memo->bytes, memo->length);
}

void assemble_address(Assembler *assembler, int number, const void *address)
{
    assemble(assembler, ZYDIS_MNEMONIC_MOV,
             (Operand[MAX_OPERANDS]){reg(number, 8), imm(INT64_MAX)});
    memcpy(assembler->bytes->data + assembler->bytes->len - sizeof address, &address,
           sizeof address);
}

CodeLabel label_new(Assembler *assembler)
{
    return g_array_set_size(assembler->labels, assembler->labels->len + 1)->len - 1;
}

void label_place(Assembler *assembler, CodeLabel label)
{
    g_array_index(assembler->labels, uint32_t, label) = assembler->bytes->len;
}

static void refer_to(Assembler *assembler, CodeLabel label)
{
    Jump jump = {assembler->bytes->len, label};
    g_array_append_val(assembler->jumps, jump);
}

void assemble_jump(Assembler *assembler, ZydisMnemonic mnemonic, CodeLabel label)
{
    assemble(assembler, mnemonic, (Operand[MAX_OPERANDS]){imm(INT32_MAX / 2)});
    refer_to(assembler, label);
}

void assemble_label_address(Assembler *assembler, int number, CodeLabel label)
{
    assemble(assembler, ZYDIS_MNEMONIC_LEA, (Operand[MAX_OPERANDS]){reg(number, 8), at(RIP, 0, 8)});
    refer_to(assembler, label);
}

char *disassemble(const GByteArray *bytes, uint32_t offset, uint32_t *length)
{
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    ZydisDecoderDecodeFull(&decoder, bytes->data + offset, bytes->len - offset, &instruction,
                           operands);
    *length = instruction.length;

    ZydisFormatter formatter;
    ZydisFormatterInit(&formatter, ZYDIS_FORMATTER_STYLE_INTEL);
    static const ZydisFormatterProperty paddings[] = {ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE,
                                                      ZYDIS_FORMATTER_PROP_DISP_PADDING,
                                                      ZYDIS_FORMATTER_PROP_IMM_PADDING};
    for (size_t i = 0; i < G_N_ELEMENTS(paddings); i++)
        ZydisFormatterSetProperty(&formatter, paddings[i], ZYDIS_PADDING_DISABLED);
    char text[128];
    ZydisFormatterFormatInstruction(&formatter, &instruction, operands,
                                    instruction.operand_count_visible, text, sizeof text, offset,
                                    NULL);
    return g_strdup(text);
}
