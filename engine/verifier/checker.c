#include "engine/verifier/checker.h"

/* The largest methods that compilers write need a small part of these. */
enum {
    MAX_MEMORY = 128 << 20, /* bytes */
    MAX_WORK = 200000000,   /* types compared */
};

static void *allocate(Checker *checker, size_t size)
{
    checker->memory += size;
    count_work(checker, 0);
    void *memory = g_malloc0(size);
    g_ptr_array_add(checker->allocations, memory);
    return memory;
}

void count_work(Checker *checker, size_t work)
{
    checker->work += work;
    if (checker->work > MAX_WORK || checker->memory > MAX_MEMORY)
        reject(checker, "Method is too complex to verify");
}

TypeState *type_state_copy(Checker *checker, const TypeState *original, uint32_t size)
{
    TypeState *state = allocate(checker, sizeof(TypeState) + size * sizeof(Type));
    state->size = size;
    state->this_uninitialized = original->this_uninitialized;
    memcpy(state->types, original->types, size * sizeof(Type));
    return state;
}

void type_state_restore(Checker *checker, const TypeState *state)
{
    memcpy(checker->now, state, sizeof(TypeState) + state->size * sizeof(Type));
    checker->size_before = state->size;
}

uint32_t enter_method(Checker *checker)
{
    const MethodInfo *method = checker->method;
    TypeState *now = checker->now;
    uint32_t count = 0;
    now->pc = 0;
    now->size = checker->size_before = method->max_locals;
    now->this_uninitialized = method->name == SYMBOL("<init>") && checker->class->super;
    memset(now->types, 0, now->size * sizeof(Type));
    if (!(method->access & ACC_STATIC))
        now->types[count++] = now->this_uninitialized ? plain_type(TYPE_UNINITIALIZED_THIS)
                                                      : object_type(checker->file->name);
    for (const char *each = method->descriptor + 1; *each != ')'; each = descriptor_next(each)) {
        Type type = now->types[count++] = type_of_descriptor(each);
        if (type_is_wide(type))
            now->types[count++] = second_half(type);
    }
    return count;
}

static Type caught_type(const Checker *checker, const Handler *handler)
{
    return object_type(handler->catch_type ? checker->file->constants[handler->catch_type].text
                                           : SYMBOL("java/lang/Throwable"));
}

void reach_handlers(Checker *checker)
{
    const MethodInfo *method = checker->method;
    TypeState *now = checker->now;
    uint32_t size = now->size, size_before = checker->size_before;
    Type bottom = now->types[method->max_locals];
    count_work(checker, method->handler_count);
    for (int i = 0; i < method->handler_count; i++) {
        const Handler *handler = &method->handlers[i];
        if (now->pc < handler->start || now->pc >= handler->end)
            continue;
        now->size = method->max_locals;
        push_type(checker, caught_type(checker, handler));
        checker->size_before = now->size;
        checker->reach(checker, handler->handler, EDGE_THROWS);
    }
    now->types[method->max_locals] = bottom;
    now->size = size;
    checker->size_before = size_before;
}

static void find_instructions(Checker *checker)
{
    const MethodInfo *method = checker->method;
    for (uint32_t pc = 0, length; pc < method->code_length; pc += length) {
        checker->now->pc = pc;
        checker->is_instruction[pc] = true;
        length = instruction_checked_length(method->code, method->code_length, pc);
        if (!length)
            reject(checker, "Bad instruction");
    }
    checker->now->pc = 0;
}

static bool is_range(const Checker *checker, uint32_t start, uint32_t end)
{
    return starts_instruction(checker, start) &&
           (end == checker->method->code_length || starts_instruction(checker, end));
}

static void check_handlers(Checker *checker)
{
    for (int i = 0; i < checker->method->handler_count; i++) {
        const Handler *handler = &checker->method->handlers[i];
        if (!is_range(checker, handler->start, handler->end))
            reject_format(checker, "Illegal exception table range [%u, %u)", handler->start,
                          handler->end);
        if (!starts_instruction(checker, handler->handler))
            reject_format(checker, "Illegal exception table handler %u", handler->handler);
        if (!type_is_assignable(checker, caught_type(checker, handler),
                                object_type(SYMBOL("java/lang/Throwable"))))
            reject(checker, "Catch type is not a subclass of Throwable in exception handler %u",
                   handler->handler);
    }
}

static void check_variable_ranges(Checker *checker)
{
    for (Attribute each = {0};
         attribute_next(checker->file, checker->method->code_attributes, &each);) {
        if (each.name != SYMBOL("LocalVariableTable"))
            continue;
        for (uint32_t at = 2; at < each.body.length; at += 10) {
            uint32_t start = read_u2(each.body.bytes + at);
            uint32_t length = read_u2(each.body.bytes + at + 2);
            if (!is_range(checker, start, start + length))
                reject_format(checker, "Illegal local variable table range [%u, %u)", start,
                              start + length);
        }
    }
}

static bool check_method(Checker *checker)
{
    if (setjmp(checker->failure))
        return false;
    const MethodInfo *method = checker->method;
    size_t slots = method->max_locals + method->max_stack + 1;
    checker->now = allocate(checker, sizeof(TypeState) + slots * sizeof(Type));
    checker->is_instruction = allocate(checker, method->code_length);
    checker->is_target = allocate(checker, method->code_length);
    checker->states = allocate(checker, method->code_length * sizeof(TypeState *));
    enter_method(checker);
    find_instructions(checker);
    check_handlers(checker);
    if (checker->infers) {
        infer_types(checker);
    } else {
        check_variable_ranges(checker);
        check_against_stack_map(checker);
    }
    return true;
}

static bool check_methods(const Class *class, ClassFinder find, bool infers, Rejection *rejection)
{
    for (int i = 0; i < class->file->method_count; i++) {
        if (!class->file->methods[i].code)
            continue;
        g_autoptr(GPtrArray) allocations = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GPtrArray) pending = g_ptr_array_new();
        Checker checker = {.class = class,
                           .file = class->file,
                           .method = &class->file->methods[i],
                           .find = find,
                           .infers = infers,
                           .pending = pending,
                           .allocations = allocations,
                           .rejection = rejection};
        if (!check_method(&checker))
            return false;
    }
    return true;
}

bool verify_methods(const Class *class, ClassFinder find, Rejection *rejection)
{
    if (check_methods(class, find, class->file->major < JAVA_6, rejection))
        return true;
    /* In Java 6 alone, stack maps were optional. */
    if (class->file->major != JAVA_6 || !rejection->problem || rejection->is_unreadable)
        return false;
    rejection_clear(rejection);
    return check_methods(class, find, true, rejection);
}
