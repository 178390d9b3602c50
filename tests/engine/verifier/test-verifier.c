/* The parser and the verifier accept and reject what `java` does. */
#include "engine/classfile/instruction.h"
#include "engine/classfile/monitor_pairing.h"
#include "tests/engine/verifier/world.h"
#include "tests/support/support.h"

static char *samples;

static void set_major(GByteArray *file, uint8_t major)
{
    file->data[7] = major;
}

static void verify_java_base(bool as_old_files)
{
    int count = 0;
    for (const char *const *entry = jar_names(world_java_base()); *entry; entry++) {
        if (!g_str_has_suffix(*entry, ".class") || strstr(*entry, "module-info"))
            continue;
        const char *name = *entry + strlen("classes/");
        Class *class = world_find(NULL, symbol_from_bytes(name, strlen(name) - strlen(".class")));
        g_auto(Rejection) rejection = {0};
        uint16_t major = class->file->major;
        class->file->major = as_old_files ? JAVA_5 : major;
        bool verified = verify_methods(class, world_find, &rejection);
        class->file->major = major;
        /* Only the calls of interfaces' own methods cannot pass for old. */
        if (as_old_files && !verified && g_str_has_prefix(rejection.problem, "Illegal type at"))
            continue;
        g_assert_cmpstr(rejection.message, ==, NULL);
        g_assert_true(verified);
        /* Otherwise the user's synchronized blocks would stay in the interpreter. */
        for (uint32_t i = 0, depth; i < class->file->method_count; i++)
            g_assert_true(method_pairs_monitors(&class->file->methods[i], &depth));
        count++;
    }
    g_assert_cmpint(count, >, 5000);
}

static void test_java_base(void)
{
    verify_java_base(false);
}

static void test_java_base_by_inference(void)
{
    verify_java_base(true);
}

static GByteArray *copy_of(const ClassFile *file)
{
    return g_byte_array_append(g_byte_array_new(), file->bytes, file->length);
}

/* Half of the changes fall in code, which is a small part of a file. */
static void damage(GByteArray *bytes, const ClassFile *file, GRand *random)
{
    const MethodInfo *method = &file->methods[g_rand_int_range(random, 0, file->method_count)];
    uint32_t start = 0, length = bytes->len;
    int way = g_rand_int_range(random, 0, 6);
    if (way < 3 && method->code) {
        start = method->code - file->bytes;
        length = method->code_length;
    } else if (way == 3) {
        start = method->attributes.bytes - file->bytes - 6;
        length = method->attributes.length + 6;
    }
    uint8_t *byte = &bytes->data[start + g_rand_int_range(random, 0, (int32_t)length)];
    switch (g_rand_int_range(random, 0, 4)) {
    case 0:
        *byte ^= 1 << g_rand_int_range(random, 0, 8);
        break;
    case 1:
        *byte += g_rand_boolean(random) ? 1 : -1;
        break;
    case 2:
        *byte = bytes->data[start + g_rand_int_range(random, 0, (int32_t)length)];
        break;
    default:
        *byte = g_rand_int_range(random, 0, OPCODE_COUNT + 2);
    }
}

static GByteArray *mutant_new(GRand *random)
{
    static const char *const names[] = {
        "Samples$Numbers", "Samples$Containers", "Samples$Handlers", "Samples$Inner",
        "Samples",         "Samples$Shape",      "Samples$Square",   "Samples$Colour",
    };
    int number = g_rand_int_range(random, 0, G_N_ELEMENTS(names));
    const ClassFile *file = world_find(NULL, symbol_of(names[number]))->file;
    GByteArray *bytes = copy_of(file);
    /* The first few use nothing new, so they can pass for old files. */
    if (number < 4 && g_rand_int_range(random, 0, 3) == 0)
        set_major(bytes, g_rand_int_range(random, JAVA_5 - 1, JAVA_7));
    damage(bytes, file, random);
    return bytes;
}

/* What java says of each, a line apiece. */
static char **ask_java(const GPtrArray *files)
{
    g_autoptr(GByteArray) bundle = g_byte_array_new();
    for (guint i = 0; i < files->len; i++) {
        const GByteArray *file = files->pdata[i];
        g_byte_array_append(bundle, (const guint8 *)&(guint32){GUINT32_TO_BE(file->len)}, 4);
        g_byte_array_append(bundle, file->data, file->len);
    }
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = g_build_filename(folder, "bundle", NULL);
    g_assert_true(g_file_set_contents(path, (const char *)bundle->data, bundle->len, NULL));
    g_autofree char *judge = test_compile(test_jdk(), "tests/engine/verifier/judge", NULL);
    g_autoptr(CommandResult) run = test_run_java(
        test_jdk(), WORDS("-XX:TieredStopAtLevel=1", "-cp", judge, "Judge", samples, path), NULL);
    g_assert_cmpstr(run->err, ==, "");
    char **lines = g_strsplit_set(run->out, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, files->len + 1);
    return lines;
}

static bool agrees(Verdict ours, const char *theirs)
{
    bool is_malformed = g_str_has_prefix(theirs, "define ClassFormatError") ||
                        g_str_has_prefix(theirs, "define UnsupportedClassVersionError");
    /* Other failures to define are the loader's business, which java mixes in with parsing. */
    if (g_str_has_prefix(theirs, "define"))
        return !is_malformed || ours == VERDICT_MALFORMED;
    return ours == (g_str_equal(theirs, "accepted") ? VERDICT_ACCEPTED : VERDICT_REJECTED);
}

static void test_mutants(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1995);
    g_autoptr(GPtrArray) mutants =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    while (mutants->len < (test_is_full() ? 100000 : 5000))
        g_ptr_array_add(mutants, mutant_new(random));
    g_auto(GStrv) theirs = ask_java(mutants);

    guint counts[VERDICT_REJECTED + 1] = {0};
    for (guint i = 0; i < mutants->len; i++) {
        const GByteArray *mutant = mutants->pdata[i];
        g_autofree char *why = NULL;
        Verdict ours = world_judge(mutant->data, mutant->len, i % 4 == 0, &why);
        counts[ours]++;
        if (!agrees(ours, theirs[i])) {
            g_test_message("mutant %u, version %u: java says %.300s; we say %u: %.300s", i,
                           mutant->data[7], theirs[i], ours, why ? why : "");
            g_test_fail();
        }
    }
    g_assert_cmpuint(counts[VERDICT_ACCEPTED], >, mutants->len / 20);
    g_assert_cmpuint(counts[VERDICT_MALFORMED], >, mutants->len / 20);
    g_assert_cmpuint(counts[VERDICT_REJECTED], >, mutants->len / 20);
}

/* Samples.Numbers with other code in choose(int), and room for four locals and operands. */
static GByteArray *with_code(const uint8_t *code, size_t length, uint8_t major)
{
    const ClassFile *file = world_find(NULL, SYMBOL("Samples$Numbers"))->file;
    const MethodInfo *method = file->methods;
    while (method->name != SYMBOL("choose"))
        method++;
    GByteArray *bytes = copy_of(file);
    uint8_t *start = bytes->data + (method->code - file->bytes);
    start[-5] = start[-7] = 4; /* max_locals and max_stack */
    memset(start, OP_NOP, method->code_length);
    memcpy(start, code, length);
    set_major(bytes, major);
    return bytes;
}

#define CODE(...)                                                              \
    {                                                                          \
        (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}) \
    }

/* The subroutine at 14 is called with a reference in local 1, and then with an int. */
static const Span two_callers =
    CODE(OP_ACONST_NULL, OP_ASTORE_1, OP_JSR, 0, 12, OP_ALOAD_1, OP_POP, OP_ICONST_1, OP_ISTORE_1,
         OP_JSR, 0, 5, OP_ILOAD_1, OP_IRETURN, OP_ASTORE_2, OP_RET, 2);

static void test_subroutines(void)
{
    const Span codes[] = {
        two_callers,
        CODE(OP_JSR, 0, 5, OP_ILOAD_0, OP_IRETURN, OP_ASTORE_2, OP_FCONST_0, OP_FSTORE_0, OP_RET,
             2),
        CODE(OP_JSR, 0, 5, OP_RET, 2, OP_ASTORE_2, OP_RET, 2),
        CODE(OP_JSR, 0, 5, OP_ILOAD_0, OP_IRETURN, OP_ASTORE_2, OP_ALOAD_2, OP_ATHROW),
        CODE(OP_RET, 0),
    };
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
        for (int major = JAVA_5; major <= JAVA_7; major++)
            g_ptr_array_add(files, with_code(codes[i].bytes, codes[i].length, major));
    g_auto(GStrv) theirs = ask_java(files);
    g_assert_cmpstr(theirs[0], ==, "accepted");
    for (guint i = 0; i < files->len; i++) {
        const GByteArray *file = files->pdata[i];
        g_assert_true(agrees(world_judge(file->data, file->len, true, NULL), theirs[i]));
    }
}

static void test_kinds_follow_the_caller(void)
{
    g_autoptr(GByteArray) bytes = with_code(two_callers.bytes, two_callers.length, JAVA_5);
    g_autoptr(ClassFile) file =
        classfile_parse(bytes->data, bytes->len, &(ParseOptions){.newest_major = JAVA_5}, NULL);
    Flow *flow = flow_new(file, &file->methods[2]);
    g_assert_cmpstr(flow_slot_kinds(flow, 15, (uint64_t[]){0, 0, 5, 0}, NULL), ==, "ILR-");
    g_assert_cmpstr(flow_slot_kinds(flow, 15, (uint64_t[]){0, 0, 12, 0}, NULL), ==, "IIR-");
    flow_free(flow);
}

static void test_message(void)
{
    const Class *numbers = world_find(NULL, SYMBOL("Samples$Numbers"));
    g_autoptr(GByteArray) bytes = copy_of(numbers->file);
    bytes->data[numbers->file->methods[2].code - numbers->file->bytes] = OP_ACONST_NULL;
    g_autofree char *why = NULL;
    g_assert_cmpint(world_judge(bytes->data, bytes->len, true, &why), ==, VERDICT_REJECTED);
    g_assert_cmpstr(why, ==,
                    "Bad type on operand stack\n"
                    "Exception Details:\n"
                    "  Location:\n"
                    "    Samples$Numbers.choose(I)I @1: tableswitch\n"
                    "  Reason:\n"
                    "    Type null (current frame, stack[0]) is not assignable to integer\n"
                    "  Current Frame:\n"
                    "    bci: @1\n"
                    "    flags: { }\n"
                    "    locals: { integer }\n"
                    "    stack: { null }\n");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    samples = test_compile(test_jdk(), "tests/engine/verifier/samples", NULL);
    world_open(test_jdk()->home, samples);
    g_test_add_func("/verifier/java-base", test_java_base);
    g_test_add_func("/verifier/java-base-by-inference", test_java_base_by_inference);
    g_test_add_func("/verifier/subroutines", test_subroutines);
    g_test_add_func("/verifier/kinds-follow-the-caller", test_kinds_follow_the_caller);
    g_test_add_func("/verifier/message", test_message);
    g_test_add_func("/verifier/mutants", test_mutants);
    return g_test_run();
}
