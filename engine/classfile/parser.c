#include "engine/classfile/parser.h"

#include "engine/classfile/descriptor.h"

#include <stdlib.h>

G_DEFINE_QUARK(classfile_error, classfile_error)

void parser_refuse(Parser *parser, ClassFileError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(parser->error, g_error_new_valist(CLASSFILE_ERROR, code, format, arguments));
    va_end(arguments);
    longjmp(parser->failure, 1);
}

void keys_add(Parser *parser, uint64_t high, uint64_t low)
{
    if (!parser->options->trusted)
        g_array_append_vals(parser->keys, &(Key){high, low}, 1);
}

static int compare_keys(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Key));
}

guint keys_take_repeats(Parser *parser, Key *example)
{
    guint repeats = 0;
    g_array_sort(parser->keys, compare_keys);
    const Key *keys = (const Key *)parser->keys->data;
    for (guint i = 1; i < parser->keys->len; i++) {
        if (compare_keys(&keys[i - 1], &keys[i]) != 0)
            continue;
        repeats++;
        if (example)
            *example = keys[i];
    }
    g_array_set_size(parser->keys, 0);
    return repeats;
}

static void parse_version(Parser *parser)
{
    const uint8_t *header = take(parser, 8);
    REQUIRE(parser, read_u4(header) == 0xCAFEBABE, "Incompatible magic value %u", read_u4(header));
    unsigned minor = parser->file->minor = read_u2(header + 4);
    unsigned major = parser->file->major = read_u2(header + 6);
    unsigned newest = parser->options->newest_major;
    const char *name = parser->name;

    if (major < JAVA_1)
        parser_refuse(parser, CLASSFILE_ERROR_VERSION,
                      "%s (class file version %u.%u) was compiled with an invalid major version",
                      name, major, minor);
    if (major > newest)
        parser_refuse(parser, CLASSFILE_ERROR_VERSION,
                      "%s has been compiled by a more recent version of the Java Runtime (class "
                      "file version %u.%u), this version of the Java Runtime only recognizes class "
                      "file versions up to %u.0",
                      name, major, minor, newest);
    if (major < JAVA_12 || minor == 0 || newest == UINT16_MAX)
        return;
    if (minor != PREVIEW_MINOR)
        parser_refuse(parser, CLASSFILE_ERROR_VERSION,
                      "%s (class file version %u.%u) was compiled with an invalid non-zero minor "
                      "version",
                      name, major, minor);
    if (major != newest)
        parser_refuse(parser, CLASSFILE_ERROR_VERSION,
                      "%s (class file version %u.%u) was compiled with preview features that are "
                      "unsupported. This version of the Java Runtime only recognizes preview "
                      "features for class file version %u.%u",
                      name, major, minor, newest, minor);
    if (!parser->options->allow_preview)
        parser_refuse(parser, CLASSFILE_ERROR_VERSION,
                      "Preview features are not enabled for %s (class file version %u.%u). Try "
                      "running with '--enable-preview'",
                      name, major, minor);
}

static void parse_names(Parser *parser)
{
    ClassFile *file = parser->file;
    file->access = check_class_access(parser, take_u2(parser));
    for (int i = 1; i < file->constant_count && !(file->access & ACC_MODULE); i++)
        REQUIRE(parser, file->constants[i].tag < CONSTANT_MODULE, "Unknown constant tag %u",
                file->constants[i].tag);

    file->this_class = take_index(parser, CONSTANT_CLASS, "this class");
    parser->name = file->name = file->constants[file->this_class].text;
    REQUIRE(parser, file->name[0] != '[', "Bad class name");

    file->super_class = take_optional_index(parser, CONSTANT_CLASS, "superclass");
    Symbol object = SYMBOL("java/lang/Object"), super = file->constants[file->super_class].text;
    REQUIRE(parser, super || file->name == object || file->access & ACC_MODULE,
            "Invalid superclass index 0");
    REQUIRE(parser, !super || super[0] != '[', "Bad superclass name");
    REQUIRE(parser, super == object || !(file->access & ACC_INTERFACE),
            "Interfaces must have java.lang.Object as superclass");
}

static void parse_interfaces(Parser *parser)
{
    ClassFile *file = parser->file;
    file->interface_count = take_u2(parser);
    file->interfaces = g_new(uint16_t, file->interface_count);
    for (int i = 0; i < file->interface_count; i++) {
        file->interfaces[i] = take_index(parser, CONSTANT_CLASS, "interface");
        Symbol name = file->constants[file->interfaces[i]].text;
        REQUIRE(parser, name[0] != '[', "Bad interface name");
        keys_add(parser, (uintptr_t)name, 0);
    }
    Key twice;
    REQUIRE(parser, !keys_take_repeats(parser, &twice), "Duplicate interface name \"%s\"",
            (Symbol)twice.high);
}

static void refuse_duplicate_member(Parser *parser, const char *what)
{
    Key twice;
    REQUIRE(parser, !keys_take_repeats(parser, &twice),
            "Duplicate %s name \"%s\" with signature \"%s\"", what, (Symbol)twice.high,
            (Symbol)twice.low);
}

static void parse_fields(Parser *parser)
{
    ClassFile *file = parser->file;
    file->field_count = take_u2(parser);
    file->fields = g_new0(FieldInfo, file->field_count);
    for (int i = 0; i < file->field_count; i++) {
        FieldInfo *field = &file->fields[i];
        field->access = check_field_access(parser, take_u2(parser));
        field->name = take_text(parser, "field name");
        field->descriptor = take_text(parser, "field signature");
        check_field(parser, field->name, field->descriptor);
        field->attributes = parse_field_attributes(parser, field);
        keys_add(parser, (uintptr_t)field->name, (uintptr_t)field->descriptor);
    }
    refuse_duplicate_member(parser, "field");
}

static void parse_method(Parser *parser, MethodInfo *method)
{
    uint16_t access = take_u2(parser);
    method->name = take_text(parser, "method name");
    method->descriptor = take_text(parser, "method signature");
    method->access = check_method_access(parser, access, method->name);
    check_method(parser, method->name, method->descriptor);

    MethodShape shape = descriptor_shape(method->descriptor);
    int slots = shape.parameter_slots + !(method->access & ACC_STATIC);
    REQUIRE(parser, slots <= MAX_ARGUMENT_SLOTS, "Too many arguments in method signature");
    method->argument_slots = slots;
    method->result_kind = *shape.result;
    method->attributes = parse_method_attributes(parser, method);
    REQUIRE(parser, method->code || method->access & (ACC_NATIVE | ACC_ABSTRACT),
            "Absent Code attribute in method that is not native or abstract");
}

static void parse_methods(Parser *parser)
{
    ClassFile *file = parser->file;
    file->method_count = take_u2(parser);
    file->methods = g_new0(MethodInfo, file->method_count);
    for (int i = 0; i < file->method_count; i++)
        parse_method(parser, &file->methods[i]);
    for (int i = 0; i < file->method_count; i++)
        keys_add(parser, (uintptr_t)file->methods[i].name, (uintptr_t)file->methods[i].descriptor);
    refuse_duplicate_member(parser, "method");
}

static bool parse(Parser *parser)
{
    if (setjmp(parser->failure))
        return false;
    parse_version(parser);
    parse_constants(parser);
    parse_names(parser);
    parse_interfaces(parser);
    parse_fields(parser);
    parse_methods(parser);
    parser->file->attributes = parse_class_attributes(parser);
    if (parser->at != parser->end)
        parser_refuse(parser, CLASSFILE_ERROR_FORMAT, "Extra bytes at the end of class file %s",
                      parser->name);
    return true;
}

ClassFile *classfile_parse(const uint8_t *bytes, size_t length, const ParseOptions *options,
                           GError **error)
{
    g_autoptr(ClassFile) file = g_new0(ClassFile, 1);
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(Key));
    file->owns_bytes = !options->borrows_bytes;
    file->bytes = !file->owns_bytes ? bytes : length ? g_memdup2(bytes, length) : g_malloc(1);
    file->length = length;
    Parser parser = {.file = file,
                     .options = options,
                     .name = options->name ? options->name : "<Unknown>",
                     .at = file->bytes,
                     .end = file->bytes + length,
                     .keys = keys,
                     .error = error};
    return parse(&parser) ? g_steal_pointer(&file) : NULL;
}

void classfile_free(ClassFile *file)
{
    if (!file)
        return;
    for (int i = 0; i < file->method_count; i++)
        g_free(file->methods[i].handlers);
    for (int i = 0; i < file->bootstrap_count; i++)
        g_free(file->bootstraps[i].arguments);
    g_free(file->bootstraps);
    g_free(file->methods);
    g_free(file->fields);
    g_free(file->interfaces);
    g_free(file->constants);
    if (file->owns_bytes)
        g_free((void *)file->bytes);
    g_free(file);
}
