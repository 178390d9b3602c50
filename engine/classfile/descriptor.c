#include "engine/classfile/descriptor.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

MethodShape descriptor_shape(const char *method_descriptor)
{
    /* A class name may hold a parenthesis, so searching for one would not do. */
    int slots = 0;
    const char *type = method_descriptor + 1;
    for (; *type != ')'; type = descriptor_next(type))
        slots += kind_slots(*type);
    return (MethodShape){slots, type + 1};
}

const char *kind_name(char kind)
{
    static const char *const names[] = {
        ['B'] = "byte", ['C'] = "char",  ['D'] = "double", ['F'] = "float",   ['I'] = "int",
        ['J'] = "long", ['S'] = "short", ['V'] = "void",   ['Z'] = "boolean",
    };
    return (uint8_t)kind < G_N_ELEMENTS(names) ? names[(uint8_t)kind] : NULL;
}

static void append_type(GString *text, const char *type)
{
    size_t dimensions = strspn(type, "[");
    type += dimensions;
    if (*type == 'L') {
        for (type++; *type != ';'; type++)
            g_string_append_c(text, *type == '/' ? '.' : *type);
    } else {
        g_string_append(text, kind_name(*type));
    }
    while (dimensions--)
        g_string_append(text, "[]");
}

char *descriptor_to_source(const char *type)
{
    GString *text = g_string_new(NULL);
    append_type(text, type);
    return g_string_free(text, FALSE);
}

char *descriptor_method_to_source(const char *class_name, const char *name, const char *descriptor)
{
    GString *text = g_string_new(NULL);
    append_type(text, descriptor_result(descriptor));
    g_string_append_c(text, ' ');
    if (class_name) {
        g_autofree char *dotted = name_with_dots(class_name);
        g_string_append_printf(text, "%s.", dotted);
    }
    g_string_append_printf(text, "%s(", name);
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        if (type != descriptor + 1)
            g_string_append(text, ", ");
        append_type(text, type);
    }
    g_string_append_c(text, ')');
    return g_string_free(text, FALSE);
}

char *name_replace(char *name, char from, char to)
{
    for (char *at = name; (at = strchr(at, from)); at++)
        *at = to;
    return name;
}

char *name_with_dots(const char *name)
{
    return name_replace(g_strdup(name), '/', '.');
}

int kind_size(char kind)
{
    switch (kind) {
    case 'Z':
    case 'B':
        return 1;
    case 'C':
    case 'S':
        return 2;
    case 'I':
    case 'F':
        return 4;
    default:
        return 8;
    }
}
