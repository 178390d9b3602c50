/* Unsafe's reads and writes of private memory (heap/private_memory.h), as plain loads and stores.
 */
#include "engine/classfile/descriptor.h"
#include "engine/heap/private_memory.h"
#include "engine/jit/parser/parser.h"

/* Any group would do, so long as it is always the same one. */
#define RAW_ALIASES (1U << (FIRST_ELEMENT_GROUP + OP_BALOAD - OP_IALOAD))

/* In a call, the Unsafe comes first. */
enum {
    OBJECT_SLOT = 1,
    ADDRESS_SLOT = 2,
    VALUE_SLOT = 4,
};

/* The kind of number that it gets or puts, or 0. */
static char cell_of_accessor(const Method *method)
{
    char last_parameter = strchr(method->descriptor, ')')[-1];
    char cell = g_str_has_prefix(method->name, "get")   ? method->result_kind
                : g_str_has_prefix(method->name, "put") ? last_parameter
                                                        : 0;
    return cell && strchr("BCSIJFD", cell) ? cell : 0;
}

static Node *emit_long(BytecodeParser *p, Operation operation, Node *a, uint64_t b)
{
    return emit(p, operation, 'J', a, integer_new(p->graph, 'J', (int64_t)b));
}

/* The address is forced into the arena before it is checked. So a pass that moves a load ahead of
 * the checks cannot make it fault. */
static Node *checked_address(BytecodeParser *p, Node *given)
{
    Node *offset = emit_long(p, IR_AND, given, PRIVATE_ARENA_SIZE - 1);
    Node *address = emit_long(p, IR_OR, offset, private_arena);
    emit_guard(p, IF_EQUAL, address, given, LEAVE_RAW_MEMORY);

    Node *page = emit(p, IR_USHR, 'J', offset, integer_new(p->graph, 'I', PRIVATE_PAGE_SHIFT));
    Node *entry = emit_load(p, 'B', address_of(p, private_pages, "private pages"), page, 0, 0);
    emit_guard(p, IF_NOT_EQUAL, entry, integer_new(p->graph, 'I', 0), LEAVE_RAW_MEMORY);
    return address;
}

static void emit_access(BytecodeParser *p, const Method *method, char cell, uint32_t base)
{
    Node *address = checked_address(p, slot_read(p, base + ADDRESS_SLOT)), *result = NULL;
    if (method->result_kind != 'V') {
        result = emit_load(p, cell, address, NULL, 0, RAW_ALIASES);
    } else {
        Node *value = slot_read(p, base + VALUE_SLOT);
        /* Storing an address exposes its block, which is left to the interpreter. */
        if (kind_slots(cell) == 2) {
            Node *bits = cell == 'D' ? emit(p, IR_BITS, 'J', value, NULL) : value;
            emit_guard(p, IF_NOT_EQUAL, emit_long(p, IR_AND, bits, -PRIVATE_ARENA_SIZE),
                       integer_new(p->graph, 'J', (int64_t)private_arena), LEAVE_RAW_MEMORY);
        }
        emit_store(p, cell, address, NULL, 0, RAW_ALIASES, value);
    }
    p->path.steps++;
    p->path.top = base;
    if (result)
        push(p, result);
}

Path *parse_private_access(BytecodeParser *p, const Method *method, uint32_t base)
{
    char cell = cell_of_accessor(method);
    if (!cell || !p->frame->method->profile->uses_private_memory)
        return NULL;
    Node *object = slot_read(p, base + OBJECT_SLOT);
    Path *in_heap = node_is_constant(object) && !object->number
                        ? NULL
                        : path_split(p, IF_EQUAL, object, integer_new(p->graph, 'L', 0));
    Path *done = NULL;
    emit_access(p, method, cell, base);
    path_suspend(p, &done);
    if (in_heap)
        path_resume(p, in_heap);
    return done;
}
