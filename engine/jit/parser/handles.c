/* Method handles. A lambda or a string concatenation is a chain of them, which starts from a
 * constant. The parser follows the chain through the objects as they are now, so that the methods
 * along it can be inlined like any others. */
#include "engine/heap/heap.h"
#include "engine/jit/parser/parser.h"
#include "engine/loader/members.h"
#include "engine/model/loader.h"

bool class_is_of_handles(const Class *class)
{
    return class->loader->kind == LOADER_BOOTSTRAP &&
           g_str_has_prefix(class->name, "java/lang/invoke/");
}

/* Reflection cannot write these. The library itself replaces a handle's form, and a call site's
 * target. */
bool field_is_trusted(const Field *field)
{
    return (field->access & ACC_FINAL) && class_is_of_handles(field->owner) &&
           field->name != SYMBOL("form") &&
           field->owner->name != SYMBOL("java/lang/invoke/CallSite");
}

/* Loads a field, and moves `object` on to what the field holds now. */
static Node *follow(BytecodeParser *p, Node *base, Object **object, const char *name)
{
    const Field *field = class_instance_field(object_class(*object), name);
    if (field->kind == 'L')
        *object = heap_peek(field_slot(*object, field->offset));
    return emit_field_load(p, base, field);
}

/* Checks that a member name stands for the method that `object` does. */
static Method *expect_member(BytecodeParser *p, Node *member, Object *object)
{
    Method *target = member_name_method(object);
    emit_guard(p, IF_NOT_EQUAL, member, integer_new(p->graph, 'L', 0), LEAVE_UNLINKED);
    emit_guard(p, IF_EQUAL, follow(p, member, &object, "vm_method"),
               integer_new(p->graph, 'I', target->id), LEAVE_UNLINKED);
    return target;
}

bool push_table_member(BytecodeParser *p, const Object *table, const Node *index, Node *load)
{
    if (!table || object_class(table)->name != SYMBOL("[Ljava/lang/invoke/MemberName;") ||
        !node_is_constant(index) || !array_holds(table, index->value.i, 1))
        return false;
    Object *member = heap_peek(element_slot(table, index->value.i));
    if (!member || !member_name_method(member))
        return false;
    expect_member(p, load, member);
    push_value(p, (StackValue){load, object_class(member), 'L', true, true, member});
    return true;
}

/* The handle may get another form at any time, so the code checks that it leads the same way. */
static Method *entry_of_handle(BytecodeParser *p, uint32_t slot)
{
    Object *object = p->path.slots[slot].object;
    const Object *form = heap_peek(REF_SLOT(object, "form"));
    if (!form || !heap_slot_get(REF_SLOT(form, "vmentry")))
        return NULL;
    g_array_append_vals(p->job->dependencies->handles,
                        (int64_t[]){object_id(object), object_id(form)}, 2);
    Node *member = follow(p, follow(p, slot_read(p, slot), &object, "form"), &object, "vmentry");
    return expect_member(p, member, object);
}

Method *parse_handle_target(BytecodeParser *p, const Method *intrinsic, uint32_t base)
{
    bool is_basic = intrinsic->intrinsic == INTRINSIC_INVOKE_BASIC;
    const StackValue *first = &p->path.slots[base],
                     *known = is_basic ? first : &p->path.slots[p->path.top - 1];
    if (!known->object)
        return NULL;
    Method *target = is_basic ? entry_of_handle(p, base) : member_name_method(known->object);
    if (target && intrinsic->intrinsic == INTRINSIC_LINK_TO_VIRTUAL)
        target = first->is_exact && class_is_subtype(first->class, target->owner)
                     ? class_try_select_method(first->class, target)
                     : NULL;
    if (!target || target->intrinsic || target->owner->state < CLASS_PREPARED ||
        (target->access & ACC_ABSTRACT) ||
        target->argument_slots != intrinsic->argument_slots - !is_basic ||
        kind_on_stack(target->result_kind) != kind_on_stack(intrinsic->result_kind))
        return NULL;

    if (!(target->access & ACC_STATIC))
        slot_read_non_null(p, base);
    need_stack(p, base, intrinsic, p->frame->scope->depth + 1);
    p->path.top = base + target->argument_slots;
    return target;
}
