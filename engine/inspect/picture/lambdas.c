#include "engine/inspect/picture/lambdas.h"

#include "engine/classfile/descriptor.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/picture/class_names.h"
#include "engine/loader/loading.h"

#define BODY_PREFIX "lambda$"

bool class_is_lambda(const Class *class)
{
    return class->is_hidden && !class->is_user && class->interface_count > 0 &&
           strstr(class->name, "$$Lambda");
}

bool class_is_proxy(const Class *class)
{
    return class->super && class->super->name == SYMBOL("java/lang/reflect/Proxy") &&
           !class->is_user;
}

static bool is_boxing(const ClassFile *file, uint16_t constant)
{
    Symbol class = constant_member_class(file, constant),
           name = constant_member_name(file, constant);
    Symbol descriptor = constant_member_descriptor(file, constant);
    return g_str_has_prefix(class, "java/lang/") && class != SYMBOL("java/lang/String") &&
           (name == SYMBOL("valueOf") ? !kind_is_reference(descriptor[1])
                                      : g_str_has_suffix(name, "Value"));
}

/* The constant that names the target, or 0. Any other calls only box and unbox around it. */
static uint16_t find_target(const Class *class)
{
    uint16_t target = 0;
    for (uint32_t i = 0; i < class->method_count && !target; i++) {
        const MethodInfo *info = class->methods[i].info;
        if (!(info->access & ACC_PUBLIC) || info->name[0] == '<')
            continue;
        for (uint32_t pc = 0; pc < info->code_length;) {
            Instruction instruction = instruction_decode(info->code, pc);
            if (opcode_info[instruction.opcode].family == FAMILY_INVOKE &&
                (!target || !is_boxing(class->file, instruction.index)))
                target = instruction.index;
            pc = instruction.next;
        }
    }
    return target;
}

Lambda lambda_describe(const Class *class)
{
    uint16_t target = find_target(class);
    const Class *owner =
        target ? class_find_loaded(class->loader, constant_member_class(class->file, target))
               : NULL;
    if (!target)
        return (Lambda){.text = class_student_name(class)};
    Symbol name = constant_member_name(class->file, target);
    Symbol binary_name = constant_member_class(class->file, target);
    const char *slash = strrchr(binary_name, '/');
    const char *owner_name = owner ? class_student_name(owner) : slash ? slash + 1 : binary_name;

    Lambda lambda = {0};
    if (owner && g_str_has_prefix(name, BODY_PREFIX))
        lambda.body =
            class_declared_method(owner, name, constant_member_descriptor(class->file, target));
    if (!lambda.body) {
        name = name == SYMBOL("<init>") ? "new" : name;
        lambda.text = reply_keep(g_strconcat(owner_name, "::", name, NULL));
    } else if (owner->is_user && lambda.body->info->code && method_line(lambda.body, 0) > 0) {
        lambda.line = method_line(lambda.body, 0);
        lambda.text = reply_keep(g_strdup_printf("line %d", lambda.line));
    } else {
        name += strlen(BODY_PREFIX); /* lambda$comparing$1 was written in comparing() */
        lambda.text =
            reply_keep(g_strdup_printf("%s.%.*s", owner_name, (int)strcspn(name, "$"), name));
    }
    return lambda;
}

const char *lambda_captured_name(const Lambda *lambda, const Field *field)
{
    uint32_t slot = 0;
    for (const Field *earlier = field->owner->fields; earlier < field; earlier++)
        slot += earlier->access & ACC_STATIC ? 0 : kind_slots(earlier->kind);
    return lambda->body ? reply_keep(inspect_local_name(lambda->body, 0, slot)) : field->name;
}
