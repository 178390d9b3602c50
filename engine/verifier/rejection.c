/* Saying why code was refused, in the shape that `java` does. */
#include "engine/verifier/checker.h"

enum {
    MAX_TYPES_SHOWN = 64
};

void rejection_clear(Rejection *rejection)
{
    g_free(rejection->problem);
    g_free(rejection->expected);
    g_free(rejection->found);
    g_free(rejection->message);
    *rejection = (Rejection){0};
}

static char *type_text(Type type)
{
    static const char *const names[] = {
        [TYPE_TOP] = "top",
        [TYPE_INT] = "integer",
        [TYPE_FLOAT] = "float",
        [TYPE_DOUBLE] = "double",
        [TYPE_LONG] = "long",
        [TYPE_NULL] = "null",
        [TYPE_UNINITIALIZED_THIS] = "uninitializedThis",
        [TYPE_DOUBLE_2ND] = "double_2nd",
        [TYPE_LONG_2ND] = "long_2nd",
        [TYPE_RETURN_ADDRESS] = "returnAddress",
        [TYPE_ANY_REFERENCE] = "reference type",
    };
    return type.tag == TYPE_OBJECT          ? g_strdup_printf("'%s'", type.name)
           : type.tag == TYPE_UNINITIALIZED ? g_strdup_printf("uninitialized %u", type.pc)
                                            : g_strdup(names[type.tag]);
}

static void append_types(GString *text, const char *label, const Type *types, uint32_t count)
{
    while (count > 0 && types[count - 1].tag == TYPE_TOP)
        count--;
    g_string_append_printf(text, "    %s: {", label);
    for (uint32_t i = 0; i < MIN(count, MAX_TYPES_SHOWN); i++) {
        g_autofree char *type = type_text(types[i]);
        g_string_append_printf(text, "%s %s", i ? "," : "", type);
    }
    g_string_append(text, count > MAX_TYPES_SHOWN ? ", ... }\n" : " }\n");
}

static char *detailed_message(const Checker *checker, uint32_t slot)
{
    const Rejection *rejection = checker->rejection;
    const MethodInfo *method = checker->method;
    const char *mnemonic = opcode_info[method->code[rejection->pc]].name;
    uint32_t locals = method->max_locals;
    GString *text = g_string_new(rejection->problem);
    g_string_append_printf(text, "\nException Details:\n  Location:\n    %s.%s%s @%u: %s\n",
                           checker->file->name, method->name, method->descriptor, rejection->pc,
                           mnemonic ? mnemonic : "<illegal>");
    if (rejection->found)
        g_string_append_printf(
            text, "  Reason:\n    Type %s (current frame, %s[%u]) is not assignable to %s\n",
            rejection->found, slot < locals ? "locals" : "stack",
            slot < locals ? slot : slot - locals, rejection->expected);
    g_string_append_printf(text, "  Current Frame:\n    bci: @%u\n    flags: { %s}\n",
                           rejection->pc,
                           checker->now->this_uninitialized ? "flagThisUninit " : "");
    append_types(text, "locals", checker->now->types, locals);
    append_types(text, "stack", checker->now->types + locals, checker->size_before - locals);
    return g_string_free(text, FALSE);
}

/* Takes ownership of `problem`. */
G_NORETURN static void finish(Checker *checker, char *problem, uint32_t slot)
{
    Rejection *rejection = checker->rejection;
    const MethodInfo *method = checker->method;
    rejection->method = method;
    rejection->pc = checker->now->pc;
    rejection->problem = problem;
    if (rejection->is_format_error)
        rejection->message = g_strdup_printf("%s in method '%s.%s%s'", problem, checker->file->name,
                                             method->name, method->descriptor);
    else
        rejection->message = detailed_message(checker, slot);
    longjmp(checker->failure, 1);
}

#define FORMATTED(format)                                 \
    ({                                                    \
        va_list arguments;                                \
        va_start(arguments, format);                      \
        char *text = g_strdup_vprintf(format, arguments); \
        va_end(arguments);                                \
        text;                                             \
    })

void reject(Checker *checker, const char *format, ...)
{
    finish(checker, FORMATTED(format), 0);
}

void reject_format(Checker *checker, const char *format, ...)
{
    checker->rejection->is_format_error = true;
    finish(checker, FORMATTED(format), 0);
}

void reject_type(Checker *checker, uint32_t slot, Type expected, const char *format, ...)
{
    checker->rejection->found = type_text(checker->now->types[slot]);
    /* pop, dup and swap expect `top`, and fail only by splitting a long or double. */
    checker->rejection->expected =
        expected.tag == TYPE_TOP ? g_strdup("category1 type") : type_text(expected);
    finish(checker, FORMATTED(format), slot);
}
