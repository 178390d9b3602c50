/* Attributes (JVMS 4.7). One table says which are known, where and since when. Most are only
 * checked here, and read from the file's bytes when somebody wants them. */
#include "engine/classfile/descriptor.h"
#include "engine/classfile/parser.h"

typedef enum {
    IN_CLASS = 1,
    IN_FIELD = 2,
    IN_METHOD = 4,
    IN_CODE = 8,
    IN_COMPONENT = 16,
    IN_MEMBERS = IN_CLASS | IN_FIELD | IN_METHOD,
    IN_DECLARATIONS = IN_MEMBERS | IN_COMPONENT,
} Place;

/* What a table belongs to. */
typedef struct {
    Place place;
    FieldInfo *field;
    MethodInfo *method;
} Owner;

static Span parse_table(Parser *parser, const Owner *owner);

static void parse_nothing(Parser *parser, const Owner *owner)
{
}

static void parse_anything(Parser *parser, const Owner *owner)
{
    parser->at = parser->end;
}

static void parse_signature(Parser *parser, const Owner *owner)
{
    take_text(parser, "Signature attribute");
}

static void parse_source_file(Parser *parser, const Owner *owner)
{
    parser->file->source_file = take_text(parser, "SourceFile attribute");
}

static void parse_constant_value(Parser *parser, const Owner *owner)
{
    FieldInfo *field = owner->field;
    char kind = kind_on_stack(field->descriptor[0]);
    REQUIRE(parser, kind != 'L' || field->descriptor == SYMBOL("Ljava/lang/String;"),
            "Bad string initial value");
    ConstantTag tag = kind == 'I'   ? CONSTANT_INTEGER
                      : kind == 'F' ? CONSTANT_FLOAT
                      : kind == 'J' ? CONSTANT_LONG
                      : kind == 'D' ? CONSTANT_DOUBLE
                                    : CONSTANT_STRING;
    field->constant_value = take_optional_index(parser, tag, "initial value");
    REQUIRE(parser, field->constant_value, "Bad initial value index 0 in ConstantValue attribute");
}

static void parse_class_list(Parser *parser, const Owner *owner)
{
    for (int count = take_u2(parser); count > 0; count--)
        take_index(parser, CONSTANT_CLASS, "a list of classes");
}

static void parse_permitted_subclasses(Parser *parser, const Owner *owner)
{
    REQUIRE(parser, !(parser->file->access & ACC_FINAL),
            "PermittedSubclasses attribute in final class");
    parse_class_list(parser, owner);
}

static void parse_nest_host(Parser *parser, const Owner *owner)
{
    take_index(parser, CONSTANT_CLASS, "nest host");
}

static void parse_method_parameters(Parser *parser, const Owner *owner)
{
    take(parser, 4 * *take(parser, 1));
}

static void parse_enclosing_method(Parser *parser, const Owner *owner)
{
    take_index(parser, CONSTANT_CLASS, "enclosing class");
    take_optional_index(parser, CONSTANT_NAME_AND_TYPE, "enclosing method");
}

static void parse_inner_classes(Parser *parser, const Owner *owner)
{
    for (int count = take_u2(parser); count > 0; count--) {
        uint64_t inner = take_index(parser, CONSTANT_CLASS, "inner class");
        uint16_t outer = take_optional_index(parser, CONSTANT_CLASS, "outer class");
        uint16_t name = take_optional_index(parser, CONSTANT_UTF8, "inner class name");
        REQUIRE(parser, !outer || parser->file->constants[outer].text[0] != '[',
                "Outer class is an array class in InnerClasses attribute");
        REQUIRE(parser, inner != outer, "Class is both outer and inner class");
        uint16_t access = take_u2(parser);
        access = check_class_access(parser, access) |
                 (access & (ACC_PRIVATE | ACC_PROTECTED | ACC_STATIC));
        keys_add(parser, inner << 16 | outer, (uint64_t)name << 16 | access);
    }
    REQUIRE(parser, !keys_take_repeats(parser, NULL) || parser->file->major < JAVA_5,
            "Duplicate entry in InnerClasses attribute");
    if (parser->file->major < JAVA_5)
        parse_anything(parser, owner);
}

static void parse_bootstrap_methods(Parser *parser, const Owner *owner)
{
    ClassFile *file = parser->file;
    file->bootstrap_count = take_u2(parser);
    file->bootstraps = g_new0(BootstrapMethod, file->bootstrap_count);
    for (int i = 0; i < file->bootstrap_count; i++) {
        BootstrapMethod *bootstrap = &file->bootstraps[i];
        bootstrap->handle = take_index(parser, CONSTANT_METHOD_HANDLE, "bootstrap method");
        bootstrap->argument_count = take_u2(parser);
        bootstrap->arguments = g_new(uint16_t, bootstrap->argument_count);
        for (int k = 0; k < bootstrap->argument_count; k++) {
            uint16_t index = bootstrap->arguments[k] = take_u2(parser);
            REQUIRE(parser, constant_kind(file, index), "argument_index %u has bad constant type",
                    index);
        }
    }
}

static void parse_record(Parser *parser, const Owner *owner)
{
    for (int count = take_u2(parser); count > 0; count--) {
        Symbol name = take_text(parser, "record component name");
        check_field(parser, name, take_text(parser, "record component descriptor"));
        parse_table(parser, &(Owner){.place = IN_COMPONENT});
    }
}

static void parse_line_numbers(Parser *parser, const Owner *owner)
{
    for (int count = take_u2(parser); count > 0; count--)
        REQUIRE(parser, read_u2(take(parser, 4)) < owner->method->code_length,
                "Invalid pc in LineNumberTable");
}

static void parse_variables(Parser *parser, const MethodInfo *method, bool is_generic)
{
    const char *table = is_generic ? "LocalVariableTypeTable" : "LocalVariableTable";
    for (int count = take_u2(parser); count > 0; count--) {
        uint32_t start = take_u2(parser), length = take_u2(parser);
        REQUIRE(parser, start < method->code_length, "Invalid pc %u in %s", start, table);
        REQUIRE(parser, start + length <= method->code_length, "Invalid length %u in %s", length,
                table);
        Symbol name = take_text(parser, "variable name");
        Symbol type = take_text(parser, "variable signature");
        check_field(parser, name, is_generic ? NULL : type);
        int slot = take_u2(parser);
        REQUIRE(parser, slot + (is_generic ? 1 : kind_slots(type[0])) <= method->max_locals,
                "Invalid index %d in %s", slot, table);
    }
}

static void parse_local_variables(Parser *parser, const Owner *owner)
{
    parse_variables(parser, owner->method, false);
}

static void parse_local_variable_types(Parser *parser, const Owner *owner)
{
    parse_variables(parser, owner->method, true);
}

/* Adds a key for each variable in the tables of that name, and returns how many there were. */
static guint add_variable_keys(Parser *parser, const MethodInfo *method, Symbol table)
{
    guint before = parser->keys->len;
    for (Attribute each = {0}; attribute_next(parser->file, method->code_attributes, &each);) {
        for (uint32_t at = 2; each.name == table && at < each.body.length; at += 10) {
            const uint8_t *entry = each.body.bytes + at;
            keys_add(parser, read_u4(entry),
                     (uint64_t)read_u2(entry + 4) << 16 | read_u2(entry + 8));
        }
    }
    return parser->keys->len - before;
}

/* No variable is listed twice, and each generic one is listed as a plain one too. */
static void check_variables_agree(Parser *parser, const MethodInfo *method)
{
    Symbol plain = SYMBOL("LocalVariableTable"), generic = SYMBOL("LocalVariableTypeTable");
    if (!add_variable_keys(parser, method, plain))
        return;
    REQUIRE(parser, !keys_take_repeats(parser, NULL),
            "Duplicated LocalVariableTable attribute entry");
    guint unmatched = add_variable_keys(parser, method, generic);
    if (!unmatched)
        return;
    REQUIRE(parser, !keys_take_repeats(parser, NULL),
            "Duplicated LocalVariableTypeTable attribute entry");
    add_variable_keys(parser, method, plain);
    add_variable_keys(parser, method, generic);
    REQUIRE(parser, keys_take_repeats(parser, NULL) == unmatched,
            "LocalVariableTypeTable entry does not match any LocalVariableTable entry");
}

static void parse_handlers(Parser *parser, MethodInfo *method)
{
    method->handler_count = take_u2(parser);
    method->handlers = g_new(Handler, method->handler_count);
    for (int i = 0; i < method->handler_count; i++) {
        Handler *handler = &method->handlers[i];
        handler->start = take_u2(parser);
        handler->end = take_u2(parser);
        handler->handler = take_u2(parser);
        handler->catch_type = take_optional_index(parser, CONSTANT_CLASS, "catch type");
        REQUIRE(parser, handler->start < handler->end && handler->end <= method->code_length,
                "Illegal exception table range");
        REQUIRE(parser, handler->handler < method->code_length, "Illegal exception table handler");
    }
}

static void parse_code(Parser *parser, const Owner *owner)
{
    MethodInfo *method = owner->method;
    REQUIRE(parser, !(method->access & (ACC_NATIVE | ACC_ABSTRACT)),
            "Code attribute in native or abstract methods");
    method->max_stack = take_u2(parser);
    method->max_locals = take_u2(parser);
    method->code_length = take_u4(parser);
    REQUIRE(parser, method->argument_slots <= method->max_locals,
            "Arguments can't fit into locals");
    REQUIRE(parser, method->code_length > 0 && method->code_length <= UINT16_MAX,
            "Invalid method Code length %u", method->code_length);
    method->code = take(parser, method->code_length);
    parse_handlers(parser, method);

    if (parser->options->trusted) {
        method->code_attributes = (Span){parser->at, parser->end - parser->at};
        parse_anything(parser, owner);
        return;
    }
    method->code_attributes = parse_table(parser, &(Owner){.place = IN_CODE, .method = method});
    if (parser->file->major >= JAVA_5)
        check_variables_agree(parser, method);
}

typedef struct {
    const char *name;
    Place places;
    uint16_t since;
    void (*parse)(Parser *parser, const Owner *owner);
    bool may_repeat;
} Rule;

static const Rule rules[] = {
    {"Code", IN_METHOD, JAVA_1, parse_code, false},
    {"LineNumberTable", IN_CODE, JAVA_1, parse_line_numbers, true},
    {"LocalVariableTable", IN_CODE, JAVA_1, parse_local_variables, true},
    {"LocalVariableTypeTable", IN_CODE, JAVA_5, parse_local_variable_types, true},
    {"StackMapTable", IN_CODE, JAVA_6, parse_anything, false},
    {"Signature", IN_DECLARATIONS, JAVA_5, parse_signature, false},
    {"ConstantValue", IN_FIELD, JAVA_1, parse_constant_value, false},
    {"Exceptions", IN_METHOD, JAVA_1, parse_class_list, true},
    {"RuntimeVisibleAnnotations", IN_DECLARATIONS, JAVA_5, parse_anything, false},
    {"RuntimeInvisibleAnnotations", IN_DECLARATIONS, JAVA_5, parse_anything, false},
    {"RuntimeVisibleTypeAnnotations", IN_DECLARATIONS, JAVA_5, parse_anything, false},
    {"RuntimeInvisibleTypeAnnotations", IN_DECLARATIONS, JAVA_5, parse_anything, false},
    {"RuntimeVisibleParameterAnnotations", IN_METHOD, JAVA_5, parse_anything, false},
    {"RuntimeInvisibleParameterAnnotations", IN_METHOD, JAVA_5, parse_anything, false},
    {"AnnotationDefault", IN_METHOD, JAVA_5, parse_anything, false},
    {"MethodParameters", IN_METHOD, JAVA_1, parse_method_parameters, false},
    {"Synthetic", IN_MEMBERS, JAVA_1, parse_nothing, true},
    {"Deprecated", IN_MEMBERS, JAVA_1, parse_nothing, true},
    {"SourceFile", IN_CLASS, JAVA_1, parse_source_file, false},
    {"SourceDebugExtension", IN_CLASS, JAVA_1, parse_anything, false},
    {"InnerClasses", IN_CLASS, JAVA_1, parse_inner_classes, false},
    {"EnclosingMethod", IN_CLASS, JAVA_5, parse_enclosing_method, false},
    {"BootstrapMethods", IN_CLASS, JAVA_7, parse_bootstrap_methods, false},
    {"NestHost", IN_CLASS, JAVA_11, parse_nest_host, false},
    {"NestMembers", IN_CLASS, JAVA_11, parse_class_list, false},
    {"Record", IN_CLASS, JAVA_16, parse_record, false},
    {"PermittedSubclasses", IN_CLASS, JAVA_17, parse_permitted_subclasses, false},
};

static const Rule *rule_named(Symbol name)
{
    static Symbol names[G_N_ELEMENTS(rules)];
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (!names[i])
            names[i] = symbol_of(rules[i].name);
        if (names[i] == name)
            return &rules[i];
    }
    return NULL;
}

bool attribute_is_recognized(const ClassFile *file, Symbol name)
{
    const Rule *rule = rule_named(name);
    return !rule || file->major >= rule->since;
}

static bool applies(const Parser *parser, const Rule *rule, const Owner *owner)
{
    return rule && rule->places & owner->place && parser->file->major >= rule->since &&
           (rule->parse != parse_constant_value || owner->field->access & ACC_STATIC);
}

static Span parse_table(Parser *parser, const Owner *owner)
{
    const uint8_t *start = parser->at, *end = parser->end;
    uint32_t seen = 0;
    for (int count = take_u2(parser); count > 0; count--) {
        const Rule *rule = rule_named(take_text(parser, "attribute name"));
        const uint8_t *body = take(parser, take_u4(parser));
        if (!applies(parser, rule, owner))
            continue;
        uint32_t bit = 1U << (rule - rules);
        REQUIRE(parser, rule->may_repeat || !(seen & bit), "Multiple '%s' attributes", rule->name);
        seen |= bit;

        parser->end = parser->at;
        parser->at = body;
        rule->parse(parser, owner);
        REQUIRE(parser, parser->at == parser->end, "%s attribute has wrong length", rule->name);
        parser->end = end;
    }
    return (Span){start, parser->at - start};
}

Span parse_field_attributes(Parser *parser, FieldInfo *field)
{
    return parse_table(parser, &(Owner){.place = IN_FIELD, .field = field});
}

Span parse_method_attributes(Parser *parser, MethodInfo *method)
{
    return parse_table(parser, &(Owner){.place = IN_METHOD, .method = method});
}

Span parse_class_attributes(Parser *parser)
{
    const ClassFile *file = parser->file;
    Span table = parse_table(parser, &(Owner){.place = IN_CLASS});
    REQUIRE(parser,
            !attribute_find(file, table, SYMBOL("NestHost")).bytes ||
                !attribute_find(file, table, SYMBOL("NestMembers")).bytes,
            "Conflicting NestHost and NestMembers attributes");
    for (int i = 1; i < file->constant_count && !parser->options->trusted; i++) {
        const Constant *constant = &file->constants[i];
        if (constant->tag == CONSTANT_DYNAMIC || constant->tag == CONSTANT_INVOKE_DYNAMIC)
            REQUIRE(parser, constant->first < file->bootstrap_count,
                    "Missing or short BootstrapMethods attribute");
    }
    return table;
}
