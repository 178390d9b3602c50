#include "engine/model/text.h"

#include "engine/classfile/descriptor.h"
#include "engine/model/fields.h"

static int string_coder(const Object *string)
{
    return FIELD(uint8_t, string, "coder");
}

static const Object *string_bytes(const Object *string)
{
    /* A string whose constructor is still running has no array yet. */
    static const Object none;
    const Object *bytes = PEEK_REF(string, "value");
    return bytes ? bytes : &none;
}

int32_t string_length(const Object *string)
{
    return string_bytes(string)->length >> string_coder(string);
}

uint16_t string_char_at(const Object *string, int32_t index)
{
    const Object *bytes = string_bytes(string);
    return string_coder(string) ? ELEMENTS(uint16_t, bytes)[index]
                                : ELEMENTS(uint8_t, bytes)[index];
}

char *chars_to_utf8(const Object *bytes, bool is_utf16, int32_t first, int32_t end)
{
    const uint16_t *units = ELEMENTS(uint16_t, bytes);
    GString *text = g_string_sized_new(end - first);
    for (int32_t i = first; i < end; i++) {
        gunichar c = is_utf16 ? units[i] : ELEMENTS(uint8_t, bytes)[i];
        bool has_next = i + 1 < bytes->length / 2;
        if (c > 0 && c < 0x80)
            g_string_append_c(text, (char)c);
        else if ((c & 0xfc00) == 0xd800 && has_next && (units[i + 1] & 0xfc00) == 0xdc00)
            g_string_append_unichar(text, 0x10000 + ((c & 0x3ff) << 10) + (units[++i] & 0x3ff));
        else
            g_string_append_unichar(text, !c ? 0x2400 : g_unichar_validate(c) ? c : 0xfffd);
    }
    return g_string_free(text, false);
}

char *string_to_utf8(const Object *string, int32_t limit)
{
    return chars_to_utf8(string_bytes(string), string_coder(string), 0,
                         MIN(string_length(string), limit));
}

/* Whether its bytes are modified UTF-8 as they stand, as those of nearly every name are. */
static bool is_plain_ascii(const Object *string)
{
    const Object *bytes = string_bytes(string);
    for (int32_t i = 0; i < bytes->length; i++)
        if (ELEMENTS(int8_t, bytes)[i] <= 0)
            return false;
    return !string_coder(string);
}

char *string_to_modified_utf8(const Object *string)
{
    int32_t length = string_length(string);
    if (is_plain_ascii(string))
        return g_strndup(ELEMENTS(char, string_bytes(string)), length);
    GString *text = g_string_sized_new(length);
    for (int32_t i = 0; i < length; i++) {
        /* Each half of a surrogate pair is encoded on its own. */
        gunichar c = string_char_at(string, i);
        if (c)
            g_string_append_unichar(text, c);
        else
            g_string_append(text, "\xc0\x80");
    }
    return g_string_free(text, false);
}

Symbol string_to_symbol(const Object *string, bool dots_to_slashes)
{
    g_autofree char *text = string_to_modified_utf8(string);
    return symbol_of(dots_to_slashes ? name_replace(text, '.', '/') : text);
}
