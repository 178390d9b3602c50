#include "app/program/json_text.h"

#include <string.h>

void json_append_string(GString *json, const char *text)
{
    static const char named[] = "\"\\\b\f\n\r\t", names[] = "\"\\bfnrt";
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(json, '"');
    for (const char *c = valid; *c; c++) {
        const char *escape = strchr(named, *c);
        if (escape)
            g_string_append_printf(json, "\\%c", names[escape - named]);
        else if (g_ascii_iscntrl(*c))
            g_string_append_printf(json, "\\u%04x", *c);
        else
            g_string_append_c(json, *c);
    }
    g_string_append_c(json, '"');
}

void json_add_raw(GString *json, const char *key, const char *value)
{
    if (json->len > 0 && !strchr("[{", json->str[json->len - 1]))
        g_string_append_c(json, ',');
    if (key) {
        json_append_string(json, key);
        g_string_append_c(json, ':');
    }
    g_string_append(json, value);
}

void json_add_string(GString *json, const char *key, const char *text)
{
    json_add_raw(json, key, text ? "" : "null");
    if (text)
        json_append_string(json, text);
}

void json_add_int(GString *json, const char *key, gint64 number)
{
    char digits[24];
    g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, number);
    json_add_raw(json, key, digits);
}

void json_add_list(GString *json, const char *key, const GString *elements)
{
    json_add_raw(json, key, "[");
    g_string_append_len(json, elements->str, (gssize)elements->len);
    g_string_append_c(json, ']');
}
