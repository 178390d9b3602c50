/* The parser, the flow analysis and the disassembler, against the JDK's own classes and javap. */
#include "engine/classfile/descriptor.h"
#include "engine/classfile/disassembly.h"
#include "engine/classfile/flow.h"
#include "engine/classfile/jar.h"
#include "engine/classfile/outline.h"
#include "engine/classfile/stack_map.h"
#include "tests/support/support.h"

#include <math.h>

static Jar *open_java_base(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(test_jdk()->home, "jmods", "java.base.jmod", NULL);
    Jar *jar = jar_open(path, &error);
    g_assert_no_error(error);
    return jar;
}

static ClassFile *parse_entry(Jar *jar, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = jar_read(jar, name, &error);
    g_assert_no_error(error);
    ClassFile *file = classfile_parse_to_show(g_bytes_get_data(bytes, NULL),
                                              g_bytes_get_size(bytes), name, &error);
    g_assert_no_error(error);
    return file;
}

/* Visits one in every `stride` classes. */
static void for_each_class(int stride, void (*visit)(const ClassFile *file, void *data), void *data)
{
    g_autoptr(Jar) jar = open_java_base();
    int count = 0;
    for (const char *const *name = jar_names(jar); *name; name++) {
        if (g_str_has_suffix(*name, ".class") && count++ % stride == 0) {
            g_autoptr(ClassFile) file = parse_entry(jar, *name);
            visit(file, data);
        }
    }
    g_assert_cmpint(count, >, 5000);
}

/* What javac wrote in each stack map is what we find by following the code. */
static void check_flow(const ClassFile *file, const MethodInfo *method)
{
    static const char kinds_of_items[] = "-IFDJLLLL";
    g_autofree uint16_t *depths = flow_stack_depths(file, method);
    Flow *flow = flow_new(file, method);
    for (uint32_t pc = 0; pc < method->code_length; pc++)
        if (depths[pc] != FLOW_UNREACHABLE)
            g_assert_cmpuint(strlen(flow_slot_kinds(flow, pc, NULL, NULL)), ==,
                             method->max_locals + depths[pc]);

    StackMapReader map =
        stack_map_open(attribute_find(file, method->code_attributes, SYMBOL("StackMapTable")));
    while (stack_map_next(&map)) {
        StackMapFrame frame = map.frame;
        if (depths[frame.pc] == FLOW_UNREACHABLE)
            continue;
        const char *local = flow_slot_kinds(flow, frame.pc, NULL, NULL);
        const char *operand = local + method->max_locals;
        for (int i = 0; frame.is_full && i < frame.local_count; i++) {
            char kind = kinds_of_items[stack_map_item(&frame.locals).tag];
            g_assert_true(kind == SLOT_UNUSABLE || kind == *local);
            local += kind_slots(kind);
        }
        for (int i = 0; i < frame.operand_count; i++, operand += kind_slots(*operand))
            g_assert_true(*operand == kinds_of_items[stack_map_item(&frame.operands).tag]);
        g_assert_cmpstr(operand, ==, "");
    }
    g_assert_false(map.is_malformed);
    flow_free(flow);
}

static void check_methods(const ClassFile *file, void *data)
{
    for (int i = 0; i < file->method_count; i++)
        if (file->methods[i].code)
            check_flow(file, &file->methods[i]);
}

static void test_java_base(void)
{
    for_each_class(1, check_methods, NULL);
}

static void check_outline(const ClassFile *file, void *data)
{
    g_autoptr(GArray) outline = outline_new(file);
    uint32_t offset = 0;
    for (guint i = 0; i < outline->len; i++) {
        const OutlineRow *row = &g_array_index(outline, OutlineRow, i);
        g_assert_cmpuint(row->offset, ==, offset);
        g_assert_true(g_utf8_validate(row->value, -1, NULL));
        if (i + 1 == outline->len || row[1].depth <= row->depth)
            offset += row->length;
    }
    g_assert_cmpuint(offset, ==, file->length);
    guint row = outline_row_at(outline, 7);
    g_assert_cmpstr(g_array_index(outline, OutlineRow, row).name, ==, "major_version");
}

static void test_outline(void)
{
    for_each_class(test_is_full() ? 1 : 40, check_outline, NULL);
}

typedef struct {
    const char *folder;
    GPtrArray *command;
    GString *listing;
} Sample;

static bool is_ascii_only(const ClassFile *file)
{
    for (int i = 1; i < file->constant_count; i++)
        if (file->constants[i].tag == CONSTANT_UTF8 && !g_str_is_ascii(file->constants[i].text))
            return false;
    return true;
}

/* Texts beyond ASCII are left out, because javap prints them in the locale's encoding. */
static void add_to_sample(const ClassFile *file, void *data)
{
    Sample *sample = data;
    if (file->access & ACC_MODULE || !is_ascii_only(file))
        return;
    char *path = g_strdup_printf("%s/%u.class", sample->folder, sample->command->len);
    g_assert_true(g_file_set_contents_full(path, (const char *)file->bytes, (gssize)file->length,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_ptr_array_add(sample->command, path);
    for (int i = 0; i < file->method_count; i++) {
        for (uint32_t pc = 0; pc < file->methods[i].code_length;) {
            g_auto(InstructionText) text = instruction_text(file, &file->methods[i], pc);
            g_string_append_printf(sample->listing, "%u: %s %s %s %s\n", pc, text.mnemonic,
                                   text.operands, *text.comment ? "//" : "", text.comment);
            pc += text.length;
        }
    }
}

/* The lines of instructions without their spaces and commas, a switch on one line. */
static char *instructions_only(const char *listing)
{
    g_auto(GStrv) lines = g_strsplit_set(listing, "\n", -1);
    GString *result = g_string_new(NULL);
    bool in_switch = false;
    for (char **each = lines; *each; each++) {
        char *line = g_strstrip(*each), *remark = strstr(line, "{ //");
        size_t digits = strspn(line, "0123456789");
        if (!in_switch && (!digits || line[digits] != ':'))
            continue;
        if (remark)
            remark[1] = 0;
        in_switch = remark || (in_switch && *line != '}');
        /* Before JDK 19 some numbers were printed with more digits than they need. */
        char *number =
            strstr(line, "// float ") ? strstr(line, "// float ") : strstr(line, "// double ");
        if (number) {
            double value = g_ascii_strtod(strrchr(number, ' '), NULL);
            g_string_append_printf(result, "%a ", number[3] == 'f' ? (float)value : value);
            strrchr(number, ' ')[0] = 0;
        }
        for (; *line; line++)
            if (*line != ' ' && *line != ',')
                g_string_append_c(result, *line);
        g_string_append(result, in_switch ? "" : "\n");
    }
    return g_string_free(result, FALSE);
}

static void test_like_javap(void)
{
    g_autoptr(GPtrArray) command = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_autoptr(GString) listing = g_string_new(NULL);
    g_autofree char *folder = test_scratch_folder();
    g_ptr_array_add(command, g_build_filename(test_jdk()->home, "bin", "javap", NULL));
    g_ptr_array_add(command, g_strdup("-J-XX:TieredStopAtLevel=1"));
    g_ptr_array_add(command, g_strdup("-c"));
    g_ptr_array_add(command, g_strdup("-p"));
    for_each_class(test_is_full() ? 2 : 29, add_to_sample, &(Sample){folder, command, listing});

    g_autoptr(CommandResult) javap = test_run((const char *const *)command->pdata, NULL);
    g_assert_cmpint(javap->status, ==, 0);
    g_autofree char *ours = instructions_only(listing->str);
    g_autofree char *theirs = instructions_only(javap->out);
    g_assert_cmpuint(strlen(theirs), >, 100000);
    test_assert_same_text(ours, theirs);
}

static void test_truncated(void)
{
    g_autoptr(Jar) jar = open_java_base();
    g_autoptr(ClassFile) whole = parse_entry(jar, "classes/java/lang/Object.class");
    for (size_t length = 0; length < whole->length; length++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(classfile_parse_to_show(whole->bytes, length, "Object", &error));
        g_assert_error(error, CLASSFILE_ERROR, CLASSFILE_ERROR_FORMAT);
        g_assert_cmpstr(error->message, ==, "Truncated class file");
    }
}

static void test_numbers(void)
{
    static const struct {
        double value;
        bool is_float;
        const char *text;
    } cases[] = {
        {0.0, false, "0.0"},           {-0.0, true, "-0.0"},
        {100, false, "100.0"},         {0.1F, true, "0.1"},
        {0.001, false, "0.001"},       {0.00025, false, "2.5E-4"},
        {1e7, false, "1.0E7"},         {NAN, false, "NaN"},
        {4.9e-324, false, "4.9E-324"}, {123.456, false, "123.456"},
        {1.4e-45F, true, "1.4E-45"},   {0.1F, false, "0.10000000149011612"},
        {1.25e20, false, "1.25E20"},   {1.0 / 3, false, "0.3333333333333333"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = number_text(cases[i].value, cases[i].is_float);
        g_assert_cmpstr(text, ==, cases[i].text);
    }
}

static char *rounded_text(double value, int decimals)
{
    return g_strdup_printf("%.*f", decimals, value);
}

static bool reads_back(const char *text, double value, bool is_float)
{
    return (is_float ? strtof(text, NULL) : strtod(text, NULL)) == value;
}

/* The C library says which digits are right, and that one fewer would not do. */
static void test_plain_numbers(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        bool is_float = i % 2;
        double value =
            ldexp(i % 7 ? g_rand_double_range(random, 1, 2) : 1, g_rand_int_range(random, -9, 23));
        if (i % 3 == 0)
            value = (double)(gint64)(value * 1000) / 1000;
        value = (is_float ? (float)value : value) * (i % 5 ? 1 : -1);
        g_autofree char *text = number_text(value, is_float);
        int decimals = (int)strlen(strchr(text, '.') + 1);
        g_autofree char *right = rounded_text(value, decimals);
        g_autofree char *shorter = rounded_text(value, decimals - 1);
        g_assert_cmpstr(text, ==, right);
        g_assert_true(reads_back(text, value, is_float));
        g_assert_true(decimals == 1 || !reads_back(shorter, value, is_float));
    }
}

static void test_symbol_text(void)
{
    g_autofree char *text = symbol_text("类\xed\xa0\xbd\xed\xb8\x80\xc0\x80\n\xed\xa0\xbd!");
    g_assert_cmpstr(text, ==, "类😀\\u0000\\n\\ud83d!");
}

static void test_bad_jars(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = test_write(folder, "text.jar", "This is no archive.");
    g_autoptr(GError) damaged = NULL, absent = NULL, no_entry = NULL;
    g_assert_null(jar_open(path, &damaged));
    g_assert_error(damaged, G_FILE_ERROR, G_FILE_ERROR_INVAL);
    g_autofree char *missing = g_build_filename(folder, "missing.jar", NULL);
    g_assert_null(jar_open(missing, &absent));
    g_assert_error(absent, G_FILE_ERROR, G_FILE_ERROR_NOENT);
    g_autoptr(Jar) jar = open_java_base();
    g_assert_null(jar_read(jar, "Missing.class", &no_entry));
    g_assert_error(no_entry, G_FILE_ERROR, G_FILE_ERROR_NOENT);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/classfile/java-base", test_java_base);
    g_test_add_func("/classfile/outline", test_outline);
    g_test_add_func("/classfile/like-javap", test_like_javap);
    g_test_add_func("/classfile/truncated", test_truncated);
    g_test_add_func("/classfile/numbers", test_numbers);
    g_test_add_func("/classfile/plain-numbers", test_plain_numbers);
    g_test_add_func("/classfile/symbol-text", test_symbol_text);
    g_test_add_func("/classfile/bad-jars", test_bad_jars);
    return g_test_run();
}
