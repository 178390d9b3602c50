/* The instructions that compute, and those that read, write and create objects. */
#include "engine/heap/heap.h"
#include "engine/interpreter/step.h"
#include "engine/jit/parser/parser.h"
#include "engine/loader/calls.h"

#include <math.h>

static uint32_t field_aliases(const Field *field)
{
    if (!(field->access & ACC_STATIC))
        return 1U << (field->offset / 4 + field->kind) % FIELD_GROUPS;
    return 1U << (FIRST_STATIC_GROUP + (field - field->owner->fields) % STATIC_GROUPS);
}

static Node *integer(BytecodeParser *p, int32_t value)
{
    return integer_new(p->graph, 'I', value);
}

void push_exact(BytecodeParser *p, Node *node, Class *class)
{
    push_value(p, (StackValue){node, class, 'L', .is_exact = true, .is_non_null = true});
}

Node *emit_load(BytecodeParser *p, char cell, Node *base, Node *index, uint32_t offset,
                uint32_t aliases)
{
    /* The load barrier changes the heap, so no pass may drop or move such a load. */
    bool has_barrier = cell == 'L' && references_are_coloured();
    Node *load = has_barrier ? emit_check(p, IR_LOAD_COLOURED, base, index)
                             : emit(p, IR_LOAD, 0, base, index);
    load->kind = kind_on_stack(cell);
    load->cell = cell;
    load->number = offset;
    load->aliases = has_barrier ? 0 : aliases;
    return load;
}

Node *emit_store(BytecodeParser *p, char cell, Node *base, Node *index, uint32_t offset,
                 uint32_t aliases, Node *value)
{
    if (cell == 'Z')
        value = emit(p, IR_AND, 'I', value, integer(p, 1));
    Node *store = emit(p, IR_STORE, 0, value, base);
    if (index)
        node_add_input(p->graph, store, index);
    store->cell = cell;
    store->number = offset;
    store->aliases = aliases;
    return store;
}

Node *address_of(BytecodeParser *p, void *cell, const char *label)
{
    Node *address = constant_new(p->graph, 'P', (Slot){.bits = (uintptr_t)cell});
    address->label = label;
    return address;
}

Node *emit_field_load(BytecodeParser *p, Node *object, const Field *field)
{
    Node *load = emit_load(p, field->kind, object, NULL, field->offset, field_aliases(field));
    load->label = field->name;
    return load;
}

/* An object is a constant only in the system space, where it cannot move. Otherwise `load` reads it
 * from the cell that always holds it. */
void push_known_object(BytecodeParser *p, Object *object, Node *load, const char *label)
{
    if (!object) {
        push(p, integer_new(p->graph, 'L', 0));
        return;
    }
    object = heap_current(object);
    Node *node = heap_is_system(object) ? constant_new(p->graph, 'L', ref_slot(object)) : load;
    node->label = node == load ? load->label : label;
    push_exact(p, node, object_class(object));
    p->path.slots[p->path.top - 1].object = object;
}

void push_fixed_reference(BytecodeParser *p, HeapSlot *cell, const char *label)
{
    push_known_object(p, heap_slot_get(cell),
                      emit_load(p, 'L', address_of(p, cell, label), NULL, 0, 0), label);
}

static void parse_constant(BytecodeParser *p)
{
    const Instruction *now = &p->frame->now;
    const Class *from = p->frame->method->owner;
    if (now->general != OP_LDC) {
        char kind = opcode_info[now->opcode].pushes[0];
        push(p, constant_new(p->graph, kind,
                             kind == 'F'   ? float_slot((float)now->value)
                             : kind == 'D' ? double_slot(now->value)
                                           : long_slot(now->value)));
        return;
    }
    char kind = constant_kind(from->file, now->index);
    const Constant *constant = &from->file->constants[now->index];
    const Resolved *entry = &from->resolved[now->index];
    if (constant_is_number(from->file, now->index))
        push(p, constant_new(p->graph, kind, (Slot){.bits = constant->bits}));
    else if (!takes_as_linked(p, entry->any != NULL))
        emit_leave(p, LEAVE_UNLINKED);
    else if (kind != 'L')
        push(p, constant_new(p->graph, kind, box_value(heap_slot_get(entry->object))));
    else if (constant->tag == CONSTANT_CLASS)
        push_known_object(p, entry->class->mirror, NULL, "class");
    else
        push_fixed_reference(p, entry->object, constant->tag == CONSTANT_STRING ? "string" : NULL);
}

static void parse_shuffle(BytecodeParser *p)
{
    Shuffle shuffle = opcode_shuffle(p->frame->now.opcode);
    StackValue taken[4], *slots = p->path.slots;
    p->path.top -= shuffle.taken;
    for (int i = 0; i < shuffle.taken; i++) {
        if (*shuffle.result && slots[p->path.top + i].kind)
            slot_read(p, p->path.top + i);
        taken[i] = slots[p->path.top + i];
    }
    for (const char *each = shuffle.result; *each; each++)
        slots[p->path.top++] = taken[*each - '0'];
}

static Slot float_remainder(Slot *args)
{
    return float_slot(fmodf(args[0].f, args[1].f));
}

static Slot double_remainder(Slot *args)
{
    return double_slot(fmod(args[0].d, args[2].d));
}

/* The operations are listed in the order of the opcodes. */
static Operation operation_of(uint8_t opcode)
{
    if (opcode >= OP_LCMP)
        return IR_COMPARE;
    if (opcode >= OP_I2L)
        return IR_CONVERT;
    return opcode >= OP_ISHL ? IR_SHL + (opcode - OP_ISHL) / 2 : IR_ADD + (opcode - OP_IADD) / 4;
}

static void parse_math(BytecodeParser *p)
{
    uint8_t opcode = p->frame->now.opcode;
    const OpcodeInfo *info = &opcode_info[opcode];
    Node *b = info->pops[1] ? pop(p, info->pops[1]) : NULL, *a = pop(p, info->pops[0]);
    if ((info->flags & OPCODE_THROWS) && b && !(node_is_constant(b) && b->number))
        emit_guard(p, IF_NOT_EQUAL, b, integer_new(p->graph, b->kind, 0), LEAVE_SLOW_PATH);
    Node *node = emit(p, operation_of(opcode), *info->pushes, a, b);
    node->number = opcode;
    if (opcode == OP_FREM || opcode == OP_DREM) {
        node->operation = IR_HELPER;
        node->pointer = opcode == OP_FREM ? (void *)float_remainder : (void *)double_remainder;
        node->label = info->name;
    }
    if (node->operation < IR_CONVERT)
        node->number = 0;
    push(p, node);
}

/* Before Java 9, any method of a class could write its final fields. */
static bool is_written_after_initialization(const Field *field)
{
    const Class *owner = field->owner;
    for (uint32_t i = 0; owner->file->major < JAVA_9 && i < owner->method_count; i++) {
        const MethodInfo *info = owner->methods[i].info;
        if (!info->code || info->name == SYMBOL("<clinit>") ||
            !memchr(info->code, OP_PUTSTATIC, info->code_length))
            continue;
        for (uint32_t pc = 0; pc < info->code_length;) {
            Instruction each = instruction_decode(info->code, pc);
            if (each.opcode == OP_PUTSTATIC &&
                constant_member_name(owner->file, each.index) == field->name)
                return true;
            pc = each.next;
        }
    }
    return false;
}

/* System.in, out and err are final, yet the library sets them again. */
static bool is_constant_field(const Field *field)
{
    return (field->access & ACC_FINAL) && field->owner->state == CLASS_INITIALIZED &&
           field->owner->name != SYMBOL("java/lang/System") &&
           !is_written_after_initialization(field);
}

static void parse_static(BytecodeParser *p, const Field *field)
{
    Node *address = address_of(p, field->address, field->name);
    if (p->frame->now.opcode == OP_PUTSTATIC)
        emit_store(p, field->kind, address, NULL, 0, field_aliases(field), pop(p, field->kind));
    else if (!is_constant_field(field))
        push(p, emit_load(p, field->kind, address, NULL, 0, field_aliases(field)));
    else if (field->kind == 'L')
        push_fixed_reference(p, field->address, field->name);
    else
        push(p, constant_new(p->graph, kind_on_stack(field->kind),
                             value_get(field->address, field->kind)));
}

static void parse_field(BytecodeParser *p)
{
    const Method *method = p->frame->method;
    uint8_t opcode = p->frame->now.opcode;
    const Field *field = method->owner->resolved[p->frame->now.index].field;
    bool is_linked = field && field_misuse(field, method, opcode) == FIELD_USE_ALLOWED &&
                     (!(field->access & ACC_STATIC) || may_use(field->owner, method));
    if (!takes_as_linked(p, is_linked)) {
        emit_leave(p, LEAVE_UNLINKED);
        return;
    }
    if (field->access & ACC_STATIC) {
        parse_static(p, field);
        return;
    }
    Node *value = opcode == OP_PUTFIELD ? pop(p, field->kind) : NULL;
    Node *object = slot_read_non_null(p, p->path.top - 1);
    p->path.top--;
    const Object *holder = p->path.slots[p->path.top].object;
    if (value) {
        emit_store(p, field->kind, object, NULL, field->offset, field_aliases(field), value)
            ->label = field->name;
    } else if (!holder || !field_is_trusted(field) ||
               !class_is_subtype(object_class(holder), field->owner)) {
        push(p, emit_field_load(p, object, field));
    } else {
        Slot held = value_get(object_at(holder, field->offset), field->kind);
        if (field->kind == 'L')
            push_known_object(p, held.ref, emit_field_load(p, object, field), field->name);
        else
            push(p, constant_new(p->graph, kind_on_stack(field->kind), held));
    }
}

/* A reference must fit its array. And bastore serves arrays of boolean too, which keep only the
 * lowest bit; no compiler stores any other there, so the interpreter may see to that. */
static bool needs_store_check(char cell, const StackValue *array, const StackValue *value)
{
    bool is_constant = node_is_constant(value->node);
    if (cell != 'L')
        return cell == 'B' && !(is_constant && value->node->number <= 1);
    bool is_from_same_array =
        value->node->operation == IR_LOAD && value->node->inputs[0] == array->node;
    if (is_from_same_array || (is_constant && !value->node->pointer))
        return false;
    const Class *element = array->is_exact ? array->class->component : NULL;
    return !element || (element->depth > 0 && element != value->class);
}

static void parse_element(BytecodeParser *p, bool is_store)
{
    static const char cells[] = "IJFDLBCS";
    int type = p->frame->now.opcode - (is_store ? OP_IASTORE : OP_IALOAD);
    char cell = cells[type];
    uint32_t aliases = 1U << (FIRST_ELEMENT_GROUP + type);
    Node *value = is_store ? pop(p, cell) : NULL;
    Node *index = pop(p, 'I'), *array = slot_read_non_null(p, p->path.top - 1);
    const StackValue *operands = &p->path.slots[--p->path.top];
    emit_guard(p, IF_BELOW, index, emit(p, IR_LENGTH, 'I', array, NULL), LEAVE_SLOW_PATH);
    if (!value) {
        Node *load = emit_load(p, cell, array, index, ARRAY_HEADER_SIZE, aliases);
        if (!push_table_member(p, operands[0].object, index, load))
            push(p, load);
        return;
    }
    if (needs_store_check(cell, &operands[0], &operands[2]))
        emit_check(p, IR_CHECK_STORE, array, value);
    emit_store(p, cell, array, index, ARRAY_HEADER_SIZE, aliases, value);
}

static void parse_type_test(BytecodeParser *p, Class *target)
{
    bool is_cast = p->frame->now.opcode == OP_CHECKCAST;
    if (!takes_as_linked(p, target != NULL))
        target = NULL;
    Node *object = slot_read(p, p->path.top - 1);
    StackValue *known = &p->path.slots[p->path.top - 1];
    bool holds = target && known->class && class_is_subtype(known->class, target);
    if (!target) {
        /* Testing null resolves nothing. */
        emit_guard(p, IF_EQUAL, object, integer_new(p->graph, 'L', 0), LEAVE_UNLINKED);
    } else if (is_cast && !holds) {
        Node *check = emit_check(p, IR_CHECK_CAST, object, NULL);
        check->pointer = target;
        check->label = target->name;
        if (!known->is_exact && !(known->class && class_is_interface(target))) {
            known->class = target;
            known->is_exact = (target->access & ACC_FINAL) && !target->element_kind;
            slot_share_facts(p, p->path.top - 1);
        }
    }
    if (is_cast)
        return;
    p->path.top--;
    if (!target || (holds ? known->is_non_null : known->is_exact)) {
        push(p, integer(p, holds));
        return;
    }
    Node *test = emit(p, IR_INSTANCE_OF, 'I', object, NULL);
    test->pointer = target;
    test->label = target->name;
    push(p, test);
}

static void parse_new(BytecodeParser *p, Class *class)
{
    const Activation *frame = p->frame;
    if (!takes_as_linked(p, class != NULL)) {
        emit_leave(p, LEAVE_UNLINKED);
        return;
    }
    struct LocalSite *local = method_local_site(frame->method, frame->now.pc);
    Node *length = class->element_kind ? pop(p, 'I') : NULL;
    Node *object = emit_check(p, local ? IR_NEW_LOCAL : IR_NEW, length, NULL);
    object->kind = 'L';
    object->pointer = local ? (void *)local : class;
    object->label = class->name;
    push_exact(p, object, class);
}

static void parse_object(BytecodeParser *p)
{
    const Instruction *now = &p->frame->now;
    switch (now->opcode) {
    case OP_IALOAD ... OP_SALOAD:
    case OP_IASTORE ... OP_SASTORE:
        parse_element(p, now->opcode >= OP_IASTORE);
        break;
    case OP_ARRAYLENGTH: {
        Node *array = slot_read_non_null(p, p->path.top - 1);
        p->path.top--;
        push(p, emit(p, IR_LENGTH, 'I', array, NULL));
        break;
    }
    case OP_CHECKCAST:
    case OP_INSTANCEOF:
        parse_type_test(p, class_linked_by(p->frame->method, now));
        break;
    case OP_NEW:
    case OP_NEWARRAY:
    case OP_ANEWARRAY:
        parse_new(p, class_linked_by(p->frame->method, now));
        break;
    case OP_MONITORENTER:
    case OP_MONITOREXIT:
        emit_lock(p, now->opcode == OP_MONITORENTER ? IR_LOCK : IR_UNLOCK,
                  slot_read_non_null(p, p->path.top - 1), p->frame->scope,
                  method_block_locks_start(p->frame->method));
        p->path.top--;
        break;
    default:
        emit_leave(p, LEAVE_SLOW_PATH);
    }
}

void parse_operation(BytecodeParser *p)
{
    const Instruction *now = &p->frame->now;
    const OpcodeInfo *info = &opcode_info[now->opcode];
    StackValue *slots = p->path.slots;
    uint32_t local = p->frame->scope->base + now->index;
    switch (info->family) {
    case FAMILY_CONSTANT:
        parse_constant(p);
        break;
    case FAMILY_LOAD:
        slot_read(p, local);
        push_value(p, slots[local]);
        break;
    case FAMILY_STORE:
        pop(p, *info->pops);
        memmove(&slots[local], &slots[p->path.top], kind_slots(*info->pops) * sizeof(StackValue));
        break;
    case FAMILY_STACK:
        if (now->opcode != OP_NOP)
            parse_shuffle(p);
        break;
    case FAMILY_MATH:
    case FAMILY_CONVERSION:
    case FAMILY_COMPARISON:
        if (now->opcode == OP_IINC)
            slots[local].node = emit(p, IR_ADD, 'I', slot_read(p, local), integer(p, now->value));
        else
            parse_math(p);
        break;
    case FAMILY_FIELD:
        parse_field(p);
        break;
    default:
        parse_object(p);
    }
}
