/* Which texts, names, descriptors and access flags a class file may hold (JVMS 4.1-4.6). */
#include "engine/classfile/descriptor.h"
#include "engine/classfile/parser.h"

enum {
    VISIBILITY = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED,
    CLASS_FLAGS = ACC_PUBLIC | ACC_FINAL | ACC_SUPER | ACC_INTERFACE | ACC_ABSTRACT |
                  ACC_SYNTHETIC | ACC_ANNOTATION | ACC_ENUM,
    FIELD_FLAGS = VISIBILITY | ACC_STATIC | ACC_FINAL | ACC_VOLATILE | ACC_TRANSIENT |
                  ACC_SYNTHETIC | ACC_ENUM,
    METHOD_FLAGS = VISIBILITY | ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_BRIDGE |
                   ACC_VARARGS | ACC_NATIVE | ACC_ABSTRACT | ACC_STRICT | ACC_SYNTHETIC,
    LAST_WITH_OVERLONG_TEXT = 47,
};

void check_utf8(Parser *parser, const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length;) {
        uint8_t lead = bytes[i++];
        if (lead >= 1 && lead < 0x80)
            continue;
        int more = lead >> 5 == 6 ? 1 : lead >> 4 == 14 ? 2 : 0;
        bool legal = more && i + more <= length;
        uint32_t value = lead & (more == 1 ? 0x1f : 0x0f);
        for (int k = 0; legal && k < more; k++) {
            legal = bytes[i] >> 6 == 2;
            value = value << 6 | (bytes[i++] & 0x3f);
        }
        bool shortest = more == 1 ? value == 0 || value >= 0x80 : value >= 0x800;
        REQUIRE(parser, legal && (shortest || parser->file->major <= LAST_WITH_OVERLONG_TEXT),
                "Illegal UTF8 string in constant pool");
    }
}

/* Before Java 5, names had to be the language's identifiers. All beyond ASCII is let through. */
static bool is_identifier(const char *name, size_t length, bool with_slashes)
{
    for (size_t i = 0; i < length; i++) {
        char c = name[i];
        bool legal = c == '/' ? with_slashes && (i == 0 || name[i - 1] != '/')
                              : g_ascii_isalpha(c) || c == '_' || c == '$' || c & 0x80 ||
                                    (i > 0 && g_ascii_isdigit(c));
        if (!legal)
            return false;
    }
    return length > 0;
}

static bool is_name(const Parser *parser, const char *name, size_t length, const char *forbidden)
{
    if (parser->file->major < JAVA_5 && !parser->options->lax_names)
        return is_identifier(name, length, !strchr(forbidden, '/'));
    if (length == 0 || strcspn(name, forbidden) < length)
        return false;
    return name[0] != '/' && name[length - 1] != '/' && !memmem(name, length, "//", 2);
}

/* The text after one legal type, or NULL. */
static const char *skip_type(Parser *parser, const char *type)
{
    size_t dimensions = strspn(type, "[");
    if (dimensions > MAX_ARRAY_DIMENSIONS)
        MALFORMED(parser, "Array type descriptor has more than 255 dimensions");
    type += dimensions;
    if (*type != 'L')
        return *type != 'V' && kind_name(*type) ? type + 1 : NULL;
    const char *end = strchr(type, ';');
    return end && is_name(parser, type + 1, end - type - 1, ".;[") ? end + 1 : NULL;
}

static bool is_type(Parser *parser, const char *type)
{
    const char *end = skip_type(parser, type);
    return end && !*end;
}

void check_class_name(Parser *parser, Symbol name)
{
    REQUIRE(parser,
            name[0] == '[' ? is_type(parser, name) : is_name(parser, name, strlen(name), ".;["),
            "Illegal class name \"%s\"", name);
}

void refuse_descriptor(Parser *parser, const char *what, Symbol name, Symbol descriptor)
{
    parser_refuse(parser, CLASSFILE_ERROR_FORMAT,
                  "%s \"%s\" in class %s has illegal signature \"%s\"", what, name ? name : "",
                  parser->name, descriptor);
}

void check_field(Parser *parser, Symbol name, Symbol descriptor)
{
    if (parser->options->trusted)
        return;
    if (!is_name(parser, name, strlen(name), ".;[/"))
        parser_refuse(parser, CLASSFILE_ERROR_FORMAT, "Illegal field name \"%s\" in class %s", name,
                      parser->name);
    if (descriptor && !is_type(parser, descriptor))
        refuse_descriptor(parser, "Field", name, descriptor);
}

void check_method(Parser *parser, Symbol name, Symbol descriptor)
{
    if (parser->options->trusted)
        return;
    bool is_special = name == SYMBOL("<init>") || name == SYMBOL("<clinit>");
    if (name && !is_special && !is_name(parser, name, strlen(name), ".;[/<>"))
        parser_refuse(parser, CLASSFILE_ERROR_FORMAT, "Illegal method name \"%s\" in class %s",
                      name, parser->name);

    const char *type = descriptor[0] == '(' ? descriptor + 1 : NULL;
    while (type && *type != ')')
        type = skip_type(parser, type);
    bool legal = type && (strcmp(type, ")V") == 0 || (!is_special && is_type(parser, type + 1)));
    if (name == SYMBOL("<clinit>") && parser->file->major >= JAVA_7)
        legal = descriptor == SYMBOL("()V");
    if (!legal)
        refuse_descriptor(parser, "Method", name, descriptor);
}

/* The flags, for files of that version or later. */
static uint16_t since(const Parser *parser, uint16_t major, uint16_t flags)
{
    return parser->file->major >= major ? flags : 0;
}

static bool has_several(uint16_t access, uint16_t flags)
{
    return __builtin_popcount(access & flags) > 1;
}

uint16_t check_class_access(Parser *parser, uint16_t access)
{
    access &= CLASS_FLAGS | since(parser, JAVA_9, ACC_MODULE);
    if (access & ACC_MODULE && !parser->options->allow_module)
        parser_refuse(parser, CLASSFILE_ERROR_MODULE,
                      "%s is not a class because access_flag ACC_MODULE is set", parser->name);
    if (access & ACC_INTERFACE && parser->file->major < JAVA_6)
        access |= ACC_ABSTRACT;
    bool illegal = access & ACC_INTERFACE ? !(access & ACC_ABSTRACT) ||
                                                access & since(parser, JAVA_5, ACC_SUPER | ACC_ENUM)
                                          : access & since(parser, JAVA_5, ACC_ANNOTATION);
    if (!parser->options->trusted && (illegal || has_several(access, ACC_ABSTRACT | ACC_FINAL)))
        parser_refuse(parser, CLASSFILE_ERROR_FORMAT, "Illegal class modifiers in class %s: 0x%X",
                      parser->name, access);
    return access;
}

uint16_t check_field_access(Parser *parser, uint16_t access)
{
    access &= FIELD_FLAGS;
    bool illegal = has_several(access, VISIBILITY) || has_several(access, ACC_FINAL | ACC_VOLATILE);
    if (parser->file->access & ACC_INTERFACE)
        illegal = (access & ~(ACC_SYNTHETIC | ACC_ENUM)) != (ACC_PUBLIC | ACC_STATIC | ACC_FINAL) ||
                  access & since(parser, JAVA_5, ACC_ENUM);
    if (!parser->options->trusted && illegal)
        parser_refuse(parser, CLASSFILE_ERROR_FORMAT, "Illegal field modifiers in class %s: 0x%X",
                      parser->name, access);
    return access;
}

static bool is_legal_method_access(const Parser *parser, uint16_t access, bool is_constructor)
{
    uint16_t major = parser->file->major;
    uint16_t never_abstract =
        ACC_FINAL | ACC_NATIVE | ACC_PRIVATE | ACC_STATIC |
        since(parser, JAVA_5, ACC_SYNCHRONIZED | (major < JAVA_17 ? ACC_STRICT : 0));
    if (parser->file->access & ACC_INTERFACE) {
        if (major < JAVA_8)
            return access & ACC_PUBLIC && access & ACC_ABSTRACT &&
                   !(access & (major < JAVA_5 ? never_abstract & ~ACC_PRIVATE
                                              : never_abstract | ACC_PROTECTED));
        if (!(access & VISIBILITY) ||
            access & (ACC_NATIVE | ACC_PROTECTED | ACC_FINAL | ACC_SYNCHRONIZED))
            return false;
    }
    if (has_several(access, VISIBILITY))
        return false;
    if (is_constructor)
        return !(access & (ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT |
                           since(parser, JAVA_5, ACC_BRIDGE)));
    return !(access & ACC_ABSTRACT && access & never_abstract);
}

uint16_t check_method_access(Parser *parser, uint16_t access, Symbol name)
{
    if (name == SYMBOL("<clinit>")) {
        REQUIRE(parser, access & ACC_STATIC || parser->file->major < JAVA_7,
                "Method <clinit> is not static");
        return ACC_STATIC;
    }
    bool is_constructor = name == SYMBOL("<init>");
    if (!parser->options->trusted && !is_legal_method_access(parser, access, is_constructor))
        parser_refuse(parser, CLASSFILE_ERROR_FORMAT,
                      "Method %s in class %s has illegal modifiers: 0x%X", name, parser->name,
                      access);
    REQUIRE(parser, !is_constructor || !(parser->file->access & ACC_INTERFACE),
            "Interface cannot have a method named <init>");
    return access & METHOD_FLAGS;
}
