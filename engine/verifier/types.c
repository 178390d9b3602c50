/* Which type may stand for which. Classes are compared by name, and loaded only when the names do
 * not settle it. Any object may stand for an interface: calls through one are checked as they run.
 */
#include "engine/verifier/checker.h"

Type type_of_descriptor(const char *descriptor)
{
    switch (*descriptor) {
    case 'F':
        return plain_type(TYPE_FLOAT);
    case 'D':
        return plain_type(TYPE_DOUBLE);
    case 'J':
        return plain_type(TYPE_LONG);
    case 'L':
        return object_type(symbol_from_bytes(descriptor + 1, strcspn(descriptor + 1, ";")));
    case '[':
        return object_type(symbol_from_bytes(descriptor, descriptor_next(descriptor) - descriptor));
    default:
        return plain_type(TYPE_INT);
    }
}

Type type_array_of(Symbol component)
{
    g_autofree char *name = g_strdup_printf(component[0] == '[' ? "[%s" : "[L%s;", component);
    return object_type(symbol_of(name));
}

static const Class *checker_load(Checker *checker, Symbol name)
{
    if (name == checker->file->name)
        return checker->class;
    const Class *class = checker->find(checker->class, name);
    if (!class)
        longjmp(checker->failure, 1);
    return class;
}

static bool holds_references(Type type)
{
    return type_is_array(type) && kind_is_reference(type.name[1]);
}

static bool extends(const Class *class, const Class *ancestor)
{
    while (class && class != ancestor)
        class = class->super;
    return class;
}

static bool object_is_assignable(Checker *checker, Type from, Type to)
{
    if (type_equals(to, OBJECT_TYPE))
        return true;
    if (type_is_array(to))
        return holds_references(from) && holds_references(to) &&
               type_is_assignable(checker, type_of_descriptor(from.name + 1),
                                  type_of_descriptor(to.name + 1));
    const Class *target = checker_load(checker, to.name);
    if (type_is_array(from))
        return to.name == SYMBOL("java/lang/Cloneable") ||
               to.name == SYMBOL("java/io/Serializable");
    return class_is_interface(target) || extends(checker_load(checker, from.name), target);
}

bool type_is_assignable(Checker *checker, Type from, Type to)
{
    if (to.tag == TYPE_TOP || type_equals(from, to))
        return true;
    if (to.tag == TYPE_ANY_REFERENCE)
        return from.tag >= TYPE_NULL && from.tag <= TYPE_UNINITIALIZED;
    return to.tag == TYPE_OBJECT &&
           (from.tag == TYPE_NULL ||
            (from.tag == TYPE_OBJECT && object_is_assignable(checker, from, to)));
}

static Type merge_objects(Checker *checker, Type a, Type b)
{
    if (holds_references(a) && holds_references(b)) {
        Type component =
            type_merge(checker, type_of_descriptor(a.name + 1), type_of_descriptor(b.name + 1));
        return type_array_of(component.name);
    }
    if (type_is_array(a) || type_is_array(b) || type_equals(a, OBJECT_TYPE) ||
        type_equals(b, OBJECT_TYPE))
        return OBJECT_TYPE;
    const Class *common = checker_load(checker, a.name), *other = checker_load(checker, b.name);
    while (!extends(other, common))
        common = common->super;
    return object_type(common->file->name);
}

Type type_merge(Checker *checker, Type a, Type b)
{
    if (type_equals(a, b) || (a.tag == TYPE_OBJECT && b.tag == TYPE_NULL))
        return a;
    if (b.tag == TYPE_OBJECT && a.tag == TYPE_NULL)
        return b;
    return a.tag == TYPE_OBJECT && b.tag == TYPE_OBJECT ? merge_objects(checker, a, b)
                                                        : plain_type(TYPE_TOP);
}
