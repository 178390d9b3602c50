/* Big numbers, and the library's holders of one number. */
#include "engine/inspect/picture/value_texts.h"

#include "engine/model/fields.h"

#include <inttypes.h>

enum {
    MOST_WORDS = 512, /* about 4,900 digits; the time to write them grows with the square */
    BILLION = 1000000000,
};

/* Divides the magnitude by a billion again and again, for nine digits at a time. */
static bool write_big_integer(GString *text, const Object *number)
{
    const Object *magnitude = inspect_field(number, "mag");
    if (!magnitude || magnitude->length > MOST_WORDS)
        return false;
    uint32_t words[MOST_WORDS], groups[2 * MOST_WORDS];
    int length = magnitude->length, first = 0, count = 0;
    memcpy(words, ELEMENTS(uint32_t, magnitude), length * sizeof *words);
    do {
        uint64_t remainder = 0;
        for (int i = first; i < length; i++) {
            remainder = remainder << 32 | words[i];
            words[i] = remainder / BILLION;
            remainder %= BILLION;
        }
        groups[count++] = remainder;
        while (first < length && words[first] == 0)
            first++;
    } while (first < length);

    g_string_append(text, inspect_int_field(number, "signum") < 0 ? "-" : "");
    for (int i = count - 1; i >= 0; i--)
        g_string_append_printf(text, "%0*u", i == count - 1 ? 1 : 9, groups[i]);
    return true;
}

static bool write_big_decimal(GString *text, const Object *number)
{
    int64_t compact = inspect_primitive_field(number, "intCompact").j;
    int64_t scale = inspect_int_field(number, "scale");
    g_autoptr(GString) unscaled = g_string_new(NULL);
    if (compact != INT64_MIN)
        g_string_append_printf(unscaled, "%" PRId64, compact);
    else if (!write_field(unscaled, number, "intVal"))
        return false;

    bool is_negative = unscaled->str[0] == '-';
    const char *digits = unscaled->str + is_negative;
    int length = (int)strlen(digits);
    int64_t exponent = length - 1 - scale;
    g_string_append(text, is_negative ? "-" : "");
    if (scale == 0)
        g_string_append(text, digits);
    else if (scale < 0 || exponent < -6)
        g_string_append_printf(text, "%c%s%sE%+" PRId64, digits[0], length > 1 ? "." : "",
                               digits + 1, exponent);
    else if (exponent >= 0)
        g_string_append_printf(text, "%.*s.%s", (int)exponent + 1, digits, digits + exponent + 1);
    else
        g_string_append_printf(text, "0.%.*s%s", (int)(-exponent - 1), "00000", digits);
    return true;
}

static bool write_value(GString *text, const Object *holder)
{
    const Field *field = class_instance_field(object_class(holder), "value");
    g_autofree char *value =
        value_text(inspect_value_at(object_at(holder, field->offset), field->kind));
    g_string_append(text, value);
    return true;
}

static bool write_atomic_boolean(GString *text, const Object *flag)
{
    g_string_append(text, inspect_int_field(flag, "value") ? "true" : "false");
    return true;
}

static bool write_adder(GString *text, const Object *adder)
{
    const Object *cells = inspect_field(adder, "cells");
    uint64_t sum = inspect_primitive_field(adder, "base").bits;
    for (int32_t i = 0; cells && i < cells->length; i++)
        sum += inspect_primitive_field(inspect_element(cells, i), "value").bits;
    g_string_append_printf(text, "%" PRId64, (int64_t)sum);
    return true;
}

static bool write_optional(GString *text, const Object *optional)
{
    g_string_append(text, strrchr(object_class(optional)->name, '/') + 1);
    if (inspect_int_field(optional, "isPresent")) {
        write_value(g_string_append_c(text, '['), optional);
        g_string_append_c(text, ']');
    } else {
        g_string_append(text, ".empty");
    }
    return true;
}

const ValueClass number_classes[] = {
    {"java/math/BigInteger", write_big_integer},
    {"java/math/BigDecimal", write_big_decimal},
    {"java/util/concurrent/atomic/AtomicInteger", write_value},
    {"java/util/concurrent/atomic/AtomicLong", write_value},
    {"java/util/concurrent/atomic/AtomicBoolean", write_atomic_boolean},
    {"java/util/concurrent/atomic/LongAdder", write_adder},
    {"java/util/OptionalInt", write_optional},
    {"java/util/OptionalLong", write_optional},
    {"java/util/OptionalDouble", write_optional},
    {NULL, NULL},
};
