/* Verification by type checking (JVMS 4.10.1): one pass from top to bottom, in which every path
 * into a frame of the StackMapTable must bring types that fit it. */
#include "engine/classfile/stack_map.h"
#include "engine/verifier/checker.h"

#define BAD_TABLE "StackMapTable format error: "

G_NORETURN static void reject_unreadable(Checker *checker, const char *problem)
{
    checker->rejection->is_unreadable = true;
    reject_format(checker, BAD_TABLE "%s", problem);
}

static Type item_type(Checker *checker, StackMapItem item)
{
    G_STATIC_ASSERT((int)ITEM_UNINITIALIZED == (int)TYPE_UNINITIALIZED);
    if (item.tag == ITEM_OBJECT) {
        if (constant_tag(checker->file, item.operand) != CONSTANT_CLASS)
            reject_unreadable(checker, "bad class index");
        return object_type(checker->file->constants[item.operand].text);
    }
    if (item.tag == ITEM_UNINITIALIZED && (!starts_instruction(checker, item.operand) ||
                                           checker->method->code[item.operand] != OP_NEW))
        reject_format(checker, BAD_TABLE "bad offset for Uninitialized");
    return (Type){.tag = (TypeTag)item.tag, .pc = item.operand};
}

/* Writes types into the present frame from slot `at`, and returns the slot after them. */
static uint32_t read_items(Checker *checker, const uint8_t *items, int count, uint32_t at,
                           uint32_t limit)
{
    for (; count > 0; count--) {
        Type type = item_type(checker, stack_map_item(&items));
        if (at + 1 + type_is_wide(type) > limit)
            reject_format(checker, BAD_TABLE "bad type array size");
        checker->now->types[at++] = type;
        if (type_is_wide(type))
            checker->now->types[at++] = second_half(type);
        checker->now->this_uninitialized |= type.tag == TYPE_UNINITIALIZED_THIS;
    }
    return at;
}

/* Removes what the frame does not keep of `count` locals, and returns how many are left. */
static uint32_t drop_locals(Checker *checker, const StackMapFrame *frame, uint32_t count)
{
    TypeState *now = checker->now;
    uint32_t kept = frame->is_full ? 0 : count;
    for (int i = 0; i < frame->chopped; i++) {
        if (kept == 0)
            reject_format(checker, BAD_TABLE "bad chop");
        kept -= type_is_second_half(now->types[kept - 1]) ? 2 : 1;
    }
    memset(now->types + kept, 0, (count - kept) * sizeof(Type));
    if (frame->is_full || frame->chopped) {
        now->this_uninitialized = false;
        for (uint32_t i = 0; i < kept; i++)
            now->this_uninitialized |= now->types[i].tag == TYPE_UNINITIALIZED_THIS;
    }
    return kept;
}

static void read_table(Checker *checker)
{
    const MethodInfo *method = checker->method;
    uint32_t count = enter_method(checker), locals = method->max_locals;
    StackMapReader reader = stack_map_open(
        attribute_find(checker->file, method->code_attributes, SYMBOL("StackMapTable")));
    while (stack_map_next(&reader) || reader.is_malformed) {
        const StackMapFrame *frame = &reader.frame;
        for (int i = 0; frame->lacks_locals && i < frame->local_count; i++)
            item_type(checker, stack_map_item(&reader.frame.locals));
        if (frame->lacks_locals)
            reject_unreadable(checker, "malformed frame");
        count = drop_locals(checker, frame, count);
        count = read_items(checker, frame->locals, frame->local_count, count, locals);
        uint32_t size = read_items(checker, frame->operands, frame->operand_count, locals,
                                   locals + method->max_stack);
        /* Only now, because a fault in what could be read comes first. */
        if (reader.is_malformed)
            reject_unreadable(checker, "malformed frame");
        if (!starts_instruction(checker, frame->pc))
            reject(checker, "StackMapTable error: bad offset");
        checker->states[frame->pc] = type_state_copy(checker, checker->now, size);
        checker->states[frame->pc]->pc = frame->pc;
    }
}

static void match_stack_map(Checker *checker, uint32_t pc, Edge edge)
{
    static const char *const mismatches[] = {
        [EDGE_FALLS] = "Instruction type does not match stack map at",
        [EDGE_JUMPS] = "Inconsistent stackmap frames at branch target",
        [EDGE_THROWS] = "Stack map does not match the one at exception handler",
    };
    const TypeState *now = checker->now;
    const TypeState *declared = starts_instruction(checker, pc) ? checker->states[pc] : NULL;
    if (!declared)
        reject(checker, "Expecting a stackmap frame at %s %d",
               edge == EDGE_THROWS ? "exception handler" : "branch target", (int32_t)pc);
    checker->size_before = now->size;
    if (now->size != declared->size || (now->this_uninitialized && !declared->this_uninitialized))
        reject(checker, "%s %u", mismatches[edge], pc);
    count_work(checker, now->size);
    for (uint32_t i = 0; i < now->size; i++)
        if (!type_is_assignable(checker, now->types[i], declared->types[i]))
            reject_type(checker, i, declared->types[i], "%s %u", mismatches[edge], pc);
}

void check_against_stack_map(Checker *checker)
{
    checker->reach = match_stack_map;
    read_table(checker);
    enter_method(checker);
    bool falls = true;
    for (uint32_t pc = 0; pc < checker->method->code_length;) {
        checker->now->pc = pc;
        if (checker->states[pc]) {
            if (falls)
                match_stack_map(checker, pc, EDGE_FALLS);
            type_state_restore(checker, checker->states[pc]);
        } else if (!falls) {
            reject(checker, "Expecting a stack map frame");
        }
        Instruction instruction = instruction_decode(checker->method->code, pc);
        check_operands(checker, &instruction);
        check_instruction(checker, &instruction);
        falls = opcode_info[instruction.opcode].flags & OPCODE_CONTINUES;
        pc = instruction.next;
    }
    if (falls)
        reject(checker, "Control flow falls through code end");
}
