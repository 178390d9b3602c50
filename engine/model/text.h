/* Reading java.lang.String, whose characters are Latin-1 or UTF-16 in a byte array. */
#pragma once

#include "engine/model/class.h"

int32_t string_length(const Object *string);
uint16_t string_char_at(const Object *string, int32_t index);

/* Part of a string's or a builder's array as valid UTF-8, for people: a lone surrogate becomes
 * U+FFFD and a zero U+2400. A pair that `end` would split is kept whole. Free the result. */
char *chars_to_utf8(const Object *bytes, bool is_utf16, int32_t first, int32_t end);
/* The same for a string's first `limit` chars. */
char *string_to_utf8(const Object *string, int32_t limit);
/* As modified UTF-8, for symbols and JNI. Free the result. */
char *string_to_modified_utf8(const Object *string);
/* The symbol for a name, with its dots turned into slashes if asked. */
Symbol string_to_symbol(const Object *string, bool dots_to_slashes);
