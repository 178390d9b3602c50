#include "engine/natives/method_handles.h"

#include "engine/loader/members.h"
#include "engine/loader/resolution.h"
#include "engine/model/roots.h"
#include "engine/natives/callers.h"
#include "engine/natives/members.h"
#include "engine/natives/unsafe.h"
#include "engine/natives/values.h"

/* MemberName.flags, above the modifiers. */
enum {
    IS_METHOD = 0x10000,
    IS_CONSTRUCTOR = 0x20000,
    IS_FIELD = 0x40000,
    IS_CALLER_SENSITIVE = 0x100000,
    IS_TRUSTED_FINAL = 0x200000,
    KIND_SHIFT = 24,
};

/* The mode of MethodHandles.publicLookup(), which stands for no class in particular. */
enum {
    LOOKUP_UNCONDITIONAL = 0x20
};

static int32_t *flags_of(const Object *member_name)
{
    return &FIELD(int32_t, member_name, "flags");
}

static HandleKind kind_of(const Object *member_name)
{
    return *flags_of(member_name) >> KIND_SHIFT & 0xf;
}

static Class *class_of(const Object *member_name)
{
    return mirror_class(REF(member_name, "clazz"));
}

static Field *field_of(const Object *member_name)
{
    return &class_of(member_name)->fields[FIELD(int64_t, member_name, "vm_index")];
}

int32_t member_name_method_flags(const Method *method)
{
    return (method->access & METHOD_MODIFIERS) |
           (method->name == SYMBOL("<init>") ? IS_CONSTRUCTOR : IS_METHOD) |
           (method_is_caller_sensitive(method) ? IS_CALLER_SENSITIVE : 0);
}

/* `named` is the class through which the method was found. */
static void set_method(Object *member_name, const Method *method, Class *named, bool dispatches)
{
    Class *owner = method->owner;
    HandleKind kind = REF_INVOKE_VIRTUAL;
    if (method->access & ACC_STATIC)
        kind = REF_INVOKE_STATIC;
    else if (!dispatches || method->name == SYMBOL("<init>") ||
             (method->access | (owner->access & ACC_FINAL)) & (ACC_PRIVATE | ACC_FINAL))
        kind = REF_INVOKE_SPECIAL;
    else if (class_is_interface(owner) && class_is_interface(named))
        kind = REF_INVOKE_INTERFACE;
    else if (class_is_interface(owner))
        owner = named;

    *flags_of(member_name) = member_name_method_flags(method) | (int32_t)kind << KIND_SHIFT;
    FIELD(uint32_t, member_name, "vm_method") = method->id;
    SET_REF(member_name, "clazz", owner->mirror);
}

void member_name_set_method(Object *member_name, const Method *method)
{
    set_method(member_name, method, method->owner, false);
}

static void set_field(Object *member_name, const Field *field, bool writes)
{
    int32_t kind = (writes ? REF_PUT_FIELD : REF_GET_FIELD) + !!(field->access & ACC_STATIC);
    *flags_of(member_name) = (field->access & FIELD_MODIFIERS) | IS_FIELD | kind << KIND_SHIFT |
                             (field_is_trusted_final(field) ? IS_TRUSTED_FINAL : 0);
    FIELD(int64_t, member_name, "vm_index") = field - field->owner->fields;
    SET_REF(member_name, "clazz", field->owner->mirror);
}

static Slot init_from_reflection(Slot *args)
{
    const Object *reflected = args[1].ref;
    if (object_class(reflected) == LIBRARY_CLASS("java/lang/reflect/Field")) {
        set_field(args[0].ref, reflected_field(reflected), false);
        return NO_VALUE;
    }
    /* A signature-polymorphic method means nothing until a call gives it a type. */
    const Method *method = reflected_method(reflected);
    if (class_polymorphic_method(method->owner, method->name) != method)
        set_method(args[0].ref, method, method->owner, true);
    return NO_VALUE;
}

/* The intrinsics take only basic types: every reference is an Object, every small type an int. */
static void append_type(GString *descriptor, const Object *mirror, bool basic)
{
    const Class *class = mirror_class(mirror);
    if (class->primitive_kind)
        g_string_append_c(descriptor,
                          basic ? kind_on_stack(class->primitive_kind) : class->primitive_kind);
    else if (basic)
        g_string_append(descriptor, "Ljava/lang/Object;");
    else
        g_string_append_printf(descriptor, class->element_kind ? "%s" : "L%s;", class->name);
}

/* `type` is a MethodType, a Class or a String. */
static Symbol descriptor_of(const Object *type, bool basic)
{
    if (object_class(type) == LIBRARY_CLASS("java/lang/String"))
        return string_to_symbol(type, false);
    g_autoptr(GString) descriptor = g_string_new(NULL);
    if (object_class(type) == LIBRARY_CLASS("java/lang/Class")) {
        append_type(descriptor, type, basic);
    } else {
        const Object *parameters = REF(type, "ptypes");
        g_string_append_c(descriptor, '(');
        for (int32_t i = 0; i < parameters->length; i++)
            append_type(descriptor, element_load(parameters, i), basic);
        g_string_append_c(descriptor, ')');
        append_type(descriptor, REF(type, "rtype"), basic);
    }
    return symbol_of(descriptor->str);
}

static bool resolve_member(Slot *args, const HandleTarget *target)
{
    if (*flags_of(args[0].ref) & IS_FIELD) {
        const Field *field = resolve_handle_field(target);
        if (field)
            set_field(args[0].ref, field, target->kind >= REF_PUT_FIELD);
        return field != NULL;
    }
    const Method *method = resolve_handle_method(target);
    if (method)
        set_method(args[0].ref, method, target->named,
                   target->kind == REF_INVOKE_VIRTUAL || target->kind == REF_INVOKE_INTERFACE);
    return method != NULL;
}

/* (member name, caller, lookup mode, speculative). A speculation fails with null. */
static Slot resolve(Slot *args)
{
    const Object *member_name = args[0].ref;
    if (member_name_method(member_name))
        return args[0];
    if (!REF(member_name, "clazz") || !REF(member_name, "name") || !REF(member_name, "type"))
        return THROW(ILLEGAL_ARGUMENT, "nothing to resolve");
    Class *named = class_of(member_name);
    Symbol name = string_to_symbol(REF(member_name, "name"), false);
    bool is_method = !(*flags_of(member_name) & IS_FIELD), speculative = args[3].i;
    bool is_polymorphic = is_method && class_polymorphic_method(named, name);
    HandleTarget target = {.kind = kind_of(member_name),
                           .named = named,
                           .name = name,
                           .descriptor = descriptor_of(REF(member_name, "type"), is_polymorphic),
                           .from = args[1].ref ? mirror_class(args[1].ref) : NULL,
                           .checks_constraints =
                               args[1].ref && !(args[2].i & LOOKUP_UNCONDITIONAL)};
    TRY(!named->file || class_link(named));

    /* The library often speculates on methods that are not there, and an error is costly to make.
     */
    bool is_absent =
        is_method && (is_polymorphic ? !method_handle_intrinsic(name, target.descriptor)
                                     : name == SYMBOL("<clinit>") ||
                                           !class_lookup_method(named, name, target.descriptor));
    if (is_absent && !speculative) {
        g_autofree char *text = descriptor_method_to_source(named->name, name, target.descriptor);
        return THROW("java/lang/NoSuchMethodError", "'%s'", text);
    }
    if (!is_absent && resolve_member(args, &target))
        return args[0];
    if (speculative)
        exception_take();
    return NO_VALUE;
}

/* Gives a name and type to a MemberName that a stack walk made. */
static Slot expand(Slot *args)
{
    const Method *method = member_name_method(args[0].ref);
    if (method && !REF(args[0].ref, "name"))
        SET_REF(args[0].ref, "name", TRY(string_literal(method->name)));
    if (method && !REF(args[0].ref, "type"))
        SET_REF(args[0].ref, "type", TRY(string_literal(method->descriptor)));
    return NO_VALUE;
}

static Slot field_offset_of(Slot *args)
{
    return long_slot(unsafe_field_offset(field_of(args[0].ref)));
}

static Slot static_field_base(Slot *args)
{
    return ref_slot(REF(args[0].ref, "clazz"));
}

/* For the library's own assertions: an index that is negative for a direct call, and a target. */
static Slot get_member_info(Slot *args)
{
    HandleKind kind = kind_of(args[0].ref);
    bool is_field = *flags_of(args[0].ref) & IS_FIELD;
    bool is_direct = !is_field && kind != REF_INVOKE_VIRTUAL && kind != REF_INVOKE_INTERFACE;
    Object *info = TRY(LIBRARY_ARRAY("java/lang/Object", 2));
    KEEP(info);
    SET_ELEMENT(info, 0, TRY(box_new('J', long_slot(is_direct ? -1 : 0))));
    SET_ELEMENT(info, 1, is_field ? REF(args[0].ref, "clazz") : args[0].ref);
    return ref_slot(info);
}

static Slot set_call_site_target(Slot *args)
{
    SET_REF(args[0].ref, "target", args[1].ref);
    return NO_VALUE;
}

/* The library asks for these only of a machine that links in ways that this one does not. */
static Slot refuse(Slot *args)
{
    return native_refuse("listing members or bootstrap arguments through MethodHandleNatives");
}

static Slot refuse_reflective_call(Slot *args)
{
    const Method *method = machine.thread->frame->method;
    return THROW("java/lang/UnsupportedOperationException", "cannot reflectively invoke %s",
                 strrchr(method->owner->name, '/') + 1);
}

/* The library counts which way each conditional handle goes, for HotSpot's compiler to read. That
 * is slow, and nothing here reads the counts. */
static void turn_off_branch_counts(Frame *frame, const Slot *result)
{
    const Class *settings = frame->method->owner;
    *(uint8_t *)static_address(settings, "PROFILE_GWT") = false;
    *(int32_t *)static_address(settings, "DONT_INLINE_THRESHOLD") = -1;
}

void hook_handle_settings(Class *class)
{
    static const MethodHooks hooks = {.leave = turn_off_branch_counts};
    if (class->name == SYMBOL("java/lang/invoke/MethodHandleStatics"))
        class_declared_method(class, SYMBOL("<clinit>"), SYMBOL("()V"))->hooks = &hooks;
}

const Native method_handle_natives[] = {
    {"java/lang/invoke/MethodHandleNatives", NULL},
    {"clearCallSiteContext(L)V", native_nothing},
    {"expand(L)V", expand},
    {"getMemberVMInfo(L)L", get_member_info},
    {"getNamedCon(IL)I", native_nothing},
    {"init(LL)V", init_from_reflection},
    {"objectFieldOffset(L)J", field_offset_of},
    {"registerNatives()V", native_nothing},
    {"resolve(LLIZ)L", resolve},
    {"setCallSiteTargetNormal(LL)V", set_call_site_target},
    {"setCallSiteTargetVolatile(LL)V", set_call_site_target},
    {"staticFieldBase(L)L", static_field_base},
    {"staticFieldOffset(L)J", field_offset_of},
    {"*", refuse},

    /* Bytecode never calls these declarations: each call is linked by its own type. */
    {"java/lang/invoke/MethodHandle", NULL},
    {"*", refuse_reflective_call},
    {"java/lang/invoke/VarHandle", NULL},
    {"*", refuse_reflective_call},
    {0},
};
