#include "engine/inspect/picture/value_texts.h"

#include "engine/model/fields.h"
#include "engine/model/text.h"

#include <inttypes.h>

enum {
    LONGEST_TEXT = 4096
};

static bool write_string(GString *text, const Object *string)
{
    if (!inspect_field(string, "value") || string_length(string) > LONGEST_TEXT)
        return false;
    g_autofree char *characters = string_to_utf8(string, LONGEST_TEXT);
    g_string_append(text, characters);
    return true;
}

bool write_field(GString *text, const Object *object, const char *name)
{
    const Object *part = inspect_field(object, name);
    if (!part)
        return false;
    const Class *class = object_class(part);
    ValueWriter write =
        class->name == SYMBOL("java/lang/String") ? write_string : value_writer_for(class);
    return write && write(text, part);
}

static bool write_name(GString *text, const Object *object)
{
    return write_field(text, object, "name");
}

static bool write_class(GString *text, const Object *mirror)
{
    const Class *class = mirror_class(mirror);
    if (!class)
        return false;
    g_autofree char *name = class_dotted_name(class);
    g_string_append(text, class->primitive_kind       ? ""
                          : class_is_interface(class) ? "interface "
                                                      : "class ");
    g_string_append(text, name);
    return true;
}

static bool write_file(GString *text, const Object *file)
{
    return write_field(text, file, "path");
}

static bool write_path(GString *text, const Object *path)
{
    const Object *bytes = inspect_field(path, "path");
    if (!bytes || bytes->length > LONGEST_TEXT)
        return false;
    g_string_append_len(text, ELEMENTS(char, bytes), bytes->length);
    return true;
}

static void write_part(GString *text, const char *before, const Object *uri, const char *name)
{
    if (inspect_field(uri, name))
        write_field(g_string_append(text, before), uri, name);
}

/* One that resolve() or normalize() has made is put together only when it is first printed. */
static bool write_uri(GString *text, const Object *uri)
{
    if (write_field(text, uri, "string"))
        return true;
    if (write_field(text, uri, "scheme"))
        g_string_append_c(text, ':');
    write_part(text, "//", uri, "authority");
    bool has_path = write_field(text, uri, "path");
    write_part(text, "?", uri, "query");
    write_part(text, "#", uri, "fragment");
    return has_path;
}

static bool write_pattern(GString *text, const Object *pattern)
{
    return write_field(text, pattern, "pattern");
}

static bool write_currency(GString *text, const Object *currency)
{
    return write_field(text, currency, "currencyCode");
}

static bool write_uuid(GString *text, const Object *uuid)
{
    uint64_t high = inspect_primitive_field(uuid, "mostSigBits").bits;
    uint64_t low = inspect_primitive_field(uuid, "leastSigBits").bits;
    g_string_append_printf(text, "%08x-%04x-%04x-%04x-%012" PRIx64, (uint32_t)(high >> 32),
                           (uint16_t)(high >> 16), (uint16_t)high, (uint16_t)(low >> 48),
                           low << 16 >> 16);
    return true;
}

static bool write_bit_set(GString *text, const Object *set)
{
    const Object *words = inspect_field(set, "words");
    const char *separator = "";
    g_string_append_c(text, '{');
    for (int64_t i = 0; words && i < words->length && text->len <= LONGEST_TEXT; i++) {
        for (uint64_t bits = ELEMENTS(uint64_t, words)[i]; bits; bits &= bits - 1) {
            g_string_append_printf(text, "%s%" PRId64, separator, 64 * i + __builtin_ctzll(bits));
            separator = ", ";
        }
    }
    g_string_append(text, text->len > LONGEST_TEXT ? ", …}" : "}");
    return words != NULL;
}

/* One that holds something shows that as a field. */
static bool write_empty_optional(GString *text, const Object *optional)
{
    g_string_append(text, "Optional.empty");
    return !inspect_field(optional, "value");
}

static const ValueClass other_classes[] = {
    {"java/lang/Class", write_class},
    {"java/io/File", write_file},
    {"sun/nio/fs/UnixPath", write_path},
    {"java/net/URI", write_uri},
    {"java/util/regex/Pattern", write_pattern},
    {"java/util/Currency", write_currency},
    {"java/util/UUID", write_uuid},
    {"java/util/BitSet", write_bit_set},
    {"java/util/Optional", write_empty_optional},
    {NULL, NULL},
};

ValueWriter value_writer_for(const Class *class)
{
    const ValueClass *const tables[] = {number_classes, time_classes, other_classes};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const ValueClass *each = tables[i]; each->class_name; each++)
            if (g_str_equal(each->class_name, class->name))
                return each->write;
    bool is_named = inspect_supertype(class, "java/lang/Enum") ||
                    (!class->is_user && inspect_supertype(class, "java/nio/charset/Charset"));
    return is_named ? write_name : NULL;
}
