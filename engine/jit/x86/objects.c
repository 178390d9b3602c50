/* Machine code for fields, arrays, types, allocation and locks. */
#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/heap/locals.h"
#include "engine/jit/x86/generator.h"

#define M(name) ZYDIS_MNEMONIC_##name
#define HEADER(object, member) displaced(object, offsetof(Object, member), sizeof(uint32_t))

Operand cell_of(Generator *g, const Node *node, uint32_t first)
{
    int size = stored_size(node->cell);
    const Node *index = node->input_count > first + 1 ? node->inputs[first + 1] : NULL;
    if (!index || (node_is_constant(index) && index->value.bits <= UINT16_MAX))
        return displaced(object_of(g, node->inputs[first], RDI),
                         node->number + (index ? index->number * size : 0), size);
    int base = register_with(g, node->inputs[first], RDI).base;
    Operand cell = indexed(base, register_with(g, index, RAX).base, size, node->number, size);
    if (cell.index != RAX)
        return cell;
    ASM(LEA, reg(RDI, 8), resized(cell, 8));
    return at(RDI, 0, size);
}

void load_integer(Generator *g, const Node *node, Operand to, Operand cell)
{
    INSTRUCTION(cell.size >= 4      ? M(MOV)
                : node->cell == 'C' ? M(MOVZX)
                                    : M(MOVSX),
                resized(to, MAX(cell.size, 4)), cell);
}

static void load(Generator *g, const Node *node)
{
    if (node->cell == 'L') {
        load_reference(g, node);
        return;
    }
    Operand cell = cell_of(g, node, 0), result = result_register(node);
    if (kind_is_floating(node->kind))
        INSTRUCTION(node->kind == 'F' ? M(VMOVSS) : M(VMOVSD), result, cell);
    else
        load_integer(g, node, result, cell);
    set_result(g, node, result);
}

static void store(Generator *g, const Node *node)
{
    const Node *value = node->inputs[0];
    if (node->cell == 'L') {
        store_reference(g, node);
        return;
    }
    Operand cell = cell_of(g, node, 1);
    if (kind_is_floating(value->kind))
        INSTRUCTION(value->kind == 'F' ? M(VMOVSS) : M(VMOVSD), cell, register_with(g, value, 0));
    else if (node_is_constant(value) && value->kind != 'L' && value->value.bits <= INT8_MAX)
        ASM(MOV, cell, imm(value->number));
    else
        ASM(MOV, cell, resized(register_with(g, value, RAX), cell.size));
}

static void load_class(Generator *g, int to, Operand object)
{
    ASM(MOV, reg(to, 4), HEADER(object, class_id));
    ASM(MOV, reg(to, 8), indexed(NO_REGISTER, to, 8, (intptr_t)class_table, 8));
}

static Slot is_subtype(Slot *args)
{
    return int_slot(class_is_subtype((Class *)args[0].ref, (const Class *)args[1].ref));
}

/* Of the class in rax, for the one in rdi. */
static void search_supertypes(Generator *g, const Stub *stub)
{
    ASM(MOV, global(&scratch.helper_arguments[0], 8), reg(RAX, 8));
    ASM(MOV, global(&scratch.helper_arguments[1], 8), reg(RDI, 8));
    call_helper(g, is_subtype);
    ASM(TEST, reg(RAX, 4), reg(RAX, 4));
    JUMP(JNZ, stub->resume);
    JUMP(JMP, stub->failure);
}

/* Goes on if the object is an instance. */
static void test_type(Generator *g, const Node *node, CodeLabel if_null, CodeLabel failure)
{
    const Class *target = node->pointer;
    Operand object = object_unless_null(g, node->inputs[0], RAX, if_null);
    if (target->element_kind ? target->element_kind != 'L' : target->access & ACC_FINAL) {
        ASM(CMP, HEADER(object, class_id), imm(target->id));
        JUMP(JNZ, failure);
        return;
    }
    /* Most objects that are tested for a concrete class are of exactly that class. */
    CodeLabel passed = label_new(&g->assembler);
    if (!(target->access & ACC_ABSTRACT)) {
        ASM(CMP, HEADER(object, class_id), imm(target->id));
        JUMP(JZ, passed);
    }
    load_class(g, RAX, object);
    assemble_address(&g->assembler, RDI, target);
    if (target->depth < DISPLAY_DEPTH) {
        ASM(CMP, at(RAX, offsetof(Class, display) + target->depth * sizeof(Class *), 8),
            reg(RDI, 8));
        JUMP(JNZ, failure);
    } else {
        ASM(CMP, MEMBER(RAX, Class, last_supertype), reg(RDI, 8));
        stub_if(g, M(JNZ), (Stub){.emit = search_supertypes, .node = node, .failure = failure});
    }
    label_place(&g->assembler, passed);
}

void jump_on_type(Generator *g, const Node *node, bool answer, CodeLabel target)
{
    CodeLabel no = answer ? label_new(&g->assembler) : target;
    test_type(g, node, no, no);
    if (answer) {
        JUMP(JMP, target);
        label_place(&g->assembler, no);
    }
}

static void instance_of(Generator *g, const Node *node)
{
    CodeLabel no = label_new(&g->assembler), done = label_new(&g->assembler);
    Operand result = result_register(node);
    test_type(g, node, no, no);
    ASM(MOV, result, imm(1));
    JUMP(JMP, done);
    label_place(&g->assembler, no);
    ASM(XOR, result, result);
    label_place(&g->assembler, done);
    set_result(g, node, result);
}

static void check_reference_store(Generator *g, const Node *node, CodeLabel fits)
{
    load_class(g, RDI, object_of(g, node->inputs[0], RDI));
    ASM(MOV, reg(RDI, 8), MEMBER(RDI, Class, component));
    ASM(CMP, MEMBER(RDI, Class, depth), imm(0));
    JUMP(JZ, fits);
    load_class(g, RAX, object_unless_null(g, node->inputs[1], RAX, fits));
    ASM(CMP, reg(RAX, 8), reg(RDI, 8));
    JUMP(JZ, fits);
    ASM(CMP, MEMBER(RAX, Class, last_supertype), reg(RDI, 8));
    stub_if(g, M(JNZ),
            (Stub){.emit = search_supertypes, .node = node, .failure = exit_for(g, node)});
}

static void check_byte_store(Generator *g, const Node *node, CodeLabel fits)
{
    load_class(g, RDI, object_of(g, node->inputs[0], RDI));
    ASM(CMP, MEMBER(RDI, Class, element_kind), imm('B'));
    JUMP(JZ, fits);
    ASM(CMP, register_with(g, node->inputs[1], RAX), imm(1));
    JUMP(JNBE, exit_for(g, node));
}

/* A member of the allocation window, whose address is known or else in rdi. */
#define WINDOW(member) \
    (is_own ? global(&heap.program.member, 8) : MEMBER(RDI, AllocationWindow, member))

/* Leaves the size in rax, and gives the length of an array. */
static Operand find_size(Generator *g, const Node *node, int object)
{
    const Class *class = node->pointer;
    const Node *length = node->input_count ? node->inputs[0] : NULL;
    if (!length || (node_is_constant(length) && length->value.bits <= UINT16_MAX)) {
        ASM(MOV, reg(RAX, 4),
            imm(length ? array_size(class, length->value.i) : class->instance_size));
        return imm(length ? length->value.i : 0);
    }
    Operand count = register_with(g, length, RAX);
    ASM(TEST, count, count);
    JUMP(JS, exit_for(g, node));
    Operand kept =
        count.base == RAX || count.base == object ? global(&scratch.registers[RAX], 4) : count;
    if (kept.type == OPERAND_MEMORY)
        ASM(MOV, kept, count);
    ASM(LEA, reg(RAX, 8),
        indexed(NO_REGISTER, count.base, 1 << class->element_shift, ARRAY_HEADER_SIZE + 7, 8));
    ASM(AND, reg(RAX, 8), imm(-8));
    return kept;
}

/* As heap_try_allocate() does it. rax is first the object's end. */
static void allocate(Generator *g, const Node *node)
{
    const Class *class = node->pointer;
    bool is_own = node->scope->method->owner->is_user;
    /* Without a register of its own, the object borrows the budget's. */
    bool borrows = node->location.storage != IN_REGISTER;
    Operand object = borrows ? reg(BUDGET, 8) : result_register(node);
    Operand rax = reg(RAX, 8), top = WINDOW(top), mark = WINDOW(next_mark);
    if (!is_own) {
        ASM(MOV, reg(RDI, 8), global(&machine.thread, 8));
        ASM(MOV, reg(RDI, 8), MEMBER(RDI, Thread, window));
    }
    Operand length = find_size(g, node, object.base);
    ASM(ADD, rax, top);
    ASM(CMP, rax, WINDOW(end));
    JUMP(JNBE, exit_for(g, node));

    if (borrows)
        ASM(PUSH, object);
    ASM(MOV, object, top);
    ASM(MOV, top, rax);
    ASM(MOV, rax, mark);
    int64_t flags = class->element_kind && is_own ? MARK_OWN_ARRAY : 0;
    if (flags)
        ASM(ADD, rax, imm(flags));
    ASM(MOV, MEMBER(object.base, Object, mark), rax);
    ASM(ADD, rax, imm(MARK_SERIAL_STEP - flags));
    ASM(MOV, mark, rax);
    ASM(MOV, MEMBER(object.base, Object, class_id), imm(class->id));
    if (length.type == OPERAND_MEMORY)
        ASM(MOV, reg(RAX, 4), length);
    if (class->element_kind)
        ASM(MOV, MEMBER(object.base, Object, length),
            length.type == OPERAND_MEMORY ? reg(RAX, 4) : length);
    set_result(g, node, object);
    if (borrows)
        ASM(POP, object);
}

static Slot new_local(Slot *args)
{
    return ref_slot(local_object_new((LocalSite *)args[0].ref, (const Frame *)args[1].ref));
}

static void allocate_local(Generator *g, const Node *node)
{
    assemble_address(&g->assembler, RAX, node->pointer);
    ASM(MOV, global(&scratch.helper_arguments[0], 8), reg(RAX, 8));
    ASM(LEA, reg(RAX, 8), at(FRAME, -node->scope->depth * (int64_t)sizeof(Frame), 8));
    ASM(MOV, global(&scratch.helper_arguments[1], 8), reg(RAX, 8));
    call_helper(g, new_local);
    set_result(g, node, reg(RAX, 8));
}

Operand header_of(Generator *g, const Node *node, int spare)
{
    Operand object = object_of(g, node->inputs[0], spare);
    return node->operation == IR_LENGTH ? HEADER(object, length) : HEADER(object, class_id);
}

static void load_header(Generator *g, const Node *node)
{
    ASM(MOV, result_register(node), header_of(g, node, RAX));
    set_result(g, node, result_register(node));
}

static void load_mirror(Generator *g, const Node *node)
{
    int class_id = register_with(g, node->inputs[0], RAX).base;
    ASM(MOV, reg(RAX, 8), indexed(NO_REGISTER, class_id, 8, (intptr_t)class_table, 8));
    ASM(MOV, result_register(node), MEMBER(RAX, Class, mirror));
    set_result(g, node, result_register(node));
}

static void check_type(Generator *g, const Node *node)
{
    CodeLabel passed = label_new(&g->assembler);
    if (node->operation == IR_CHECK_CAST) {
        CodeLabel failure = exit_for(g, node);
        bool checks_null = node->next->is_fused && node->next->operation == IR_GUARD;
        test_type(g, node, checks_null ? exit_for(g, node->next) : passed, failure);
    } else if (node->inputs[1]->kind == 'L') {
        check_reference_store(g, node, passed);
    } else {
        check_byte_store(g, node, passed);
    }
    label_place(&g->assembler, passed);
}

void generate_object_operation(Generator *g, const Node *node)
{
    static void (*const generators[])(Generator * g, const Node *node) = {
        [IR_LENGTH] = load_header,
        [IR_CLASS_ID] = load_header,
        [IR_MIRROR] = load_mirror,
        [IR_INSTANCE_OF] = instance_of,
        [IR_LOAD] = load,
        [IR_LOAD_COLOURED] = load_coloured_reference,
        [IR_STORE] = store,
        [IR_NEW] = allocate,
        [IR_NEW_LOCAL] = allocate_local,
        [IR_LOCK] = generate_lock_operation,
        [IR_UNLOCK] = generate_lock_operation,
        [IR_CHECK_CAST] = check_type,
        [IR_CHECK_STORE] = check_type,
    };
    generators[node->operation](g, node);
}
