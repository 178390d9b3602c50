#include "engine/natives/nesting.h"

#include "engine/loader/access.h"
#include "engine/model/roots.h"
#include "engine/natives/members.h"
#include "engine/natives/values.h"

static Symbol text_at(const Class *class, const uint8_t *index)
{
    return read_u2(index) ? class->file->constants[read_u2(index)].text : NULL;
}

/* for (int i = 0; read_nesting(class, i, &nesting); i++) */
static bool read_nesting(const Class *class, int number, Nesting *nesting)
{
    Span table = class_attribute(class, SYMBOL("InnerClasses"));
    if (!table.bytes || number >= read_u2(table.bytes))
        return false;
    const uint8_t *entry = table.bytes + 2 + 8 * number;
    *nesting = (Nesting){text_at(class, entry), text_at(class, entry + 2),
                         text_at(class, entry + 4), read_u2(entry + 6)};
    return true;
}

/* All zero if the class's table does not list that name. */
static Nesting nesting_of(const Class *class, Symbol name)
{
    Nesting nesting;
    for (int i = 0; read_nesting(class, i, &nesting); i++)
        if (nesting.inner == name)
            return nesting;
    return (Nesting){0};
}

Nesting class_nesting(const Class *class)
{
    return nesting_of(class, class->name);
}

int32_t class_modifiers(const Class *class)
{
    if (!class->file) {
        int32_t visibility = class->component ? class_modifiers(class->component) : ACC_PUBLIC;
        return (visibility & (ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED)) | ACC_ABSTRACT | ACC_FINAL;
    }
    /* A hidden class is nested in nothing, but keeps the modifiers that its file gives it. */
    Nesting nesting = nesting_of(class, class->file->name);
    return (nesting.inner ? nesting.access : class->file->access) & ~(ACC_SUPER | ACC_MODULE);
}

static Slot get_simple_name(Slot *args)
{
    return ref_slot(string_or_null(class_nesting(mirror_class(args[0].ref)).simple_name));
}

static Slot get_declaring_class(Slot *args)
{
    const Class *class = mirror_class(args[0].ref);
    Nesting nesting = class_nesting(class);
    if (!nesting.outer)
        return NO_VALUE;
    const Class *outer = TRY(class_load(class->loader, nesting.outer));
    for (int i = 0; read_nesting(outer, i, &nesting); i++)
        if (nesting.inner == class->name && TRY(class_load(outer->loader, class->name)) == class)
            return ref_slot(outer->mirror);

    g_autofree char *outer_name = class_dotted_name(outer);
    g_autofree char *inner_name = class_dotted_name(class);
    return THROW("java/lang/IncompatibleClassChangeError",
                 "%s and %s disagree on InnerClasses attribute", outer_name, inner_name);
}

static Slot get_declared_classes(Slot *args)
{
    const Class *class = mirror_class(args[0].ref);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    Nesting nesting;
    for (int i = 0; read_nesting(class, i, &nesting); i++)
        if (nesting.outer == class->name && nesting.inner)
            g_ptr_array_add(members, TRY(class_load(class->loader, nesting.inner)));
    return ref_slot(mirror_array(members));
}

/* The class, and the name and descriptor of the method if there is one. */
static Slot get_enclosing_method(Slot *args)
{
    const Class *class = mirror_class(args[0].ref);
    Span enclosing = class_attribute(class, SYMBOL("EnclosingMethod"));
    if (!enclosing.bytes)
        return NO_VALUE;
    const Class *outer = TRY(class_load(class->loader, text_at(class, enclosing.bytes)));
    Object *parts = TRY(LIBRARY_ARRAY("java/lang/Object", 3));
    KEEP(parts);
    SET_ELEMENT(parts, 0, outer->mirror);
    const Constant *constants = class->file->constants;
    uint16_t method = read_u2(enclosing.bytes + 2);
    if (method) {
        SET_ELEMENT(parts, 1, TRY(string_literal(constants[constants[method].first].text)));
        SET_ELEMENT(parts, 2, TRY(string_literal(constants[constants[method].second].text)));
    }
    return ref_slot(parts);
}

static Class *host_of(const Object *mirror)
{
    Class *class = mirror_class(mirror);
    return class->file ? class_nest_host(class) : class;
}

static Slot get_nest_host(Slot *args)
{
    return ref_slot(host_of(args[0].ref)->mirror);
}

static Slot are_nest_mates(Slot *args)
{
    return int_slot(host_of(args[0].ref) == host_of(args[1].ref));
}

static Slot get_nest_members(Slot *args)
{
    Class *host = host_of(args[0].ref);
    Object *listed = TRY(listed_classes(host, class_attribute(host, SYMBOL("NestMembers")), true));
    KEEP(listed);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_ptr_array_add(members, host);
    for (int32_t i = 0; i < listed->length; i++) {
        const Object *member = element_load(listed, i);
        if (host_of(member) == host)
            g_ptr_array_add(members, mirror_class(member));
    }
    return ref_slot(mirror_array(members));
}

static Slot get_permitted_subclasses(Slot *args)
{
    Class *class = mirror_class(args[0].ref);
    Span permitted = class_attribute(class, SYMBOL("PermittedSubclasses"));
    return ref_slot(permitted.bytes ? listed_classes(class, permitted, true) : NULL);
}

const Native nesting_natives[] = {
    {"java/lang/Class", NULL},
    {"getDeclaredClasses0()L", get_declared_classes},
    {"getDeclaringClass0()L", get_declaring_class},
    {"getEnclosingMethod0()L", get_enclosing_method},
    {"getNestHost0()L", get_nest_host},
    {"getNestMembers0()L", get_nest_members},
    {"getPermittedSubclasses0()L", get_permitted_subclasses},
    {"getSimpleBinaryName0()L", get_simple_name},

    {"jdk/internal/reflect/Reflection", NULL},
    {"areNestMates(LL)Z", are_nest_mates},
    {0},
};
