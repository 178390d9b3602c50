#include "engine/protocol/value.h"

#include "engine/classfile/disassembly.h"

char *value_text(Value value)
{
    switch (value.kind) {
    case VALUE_NULL:
        return g_strdup("null");
    case VALUE_REFERENCE:
        return g_strdup(value.text);
    case VALUE_BOOLEAN:
        return g_strdup(value.integer ? "true" : "false");
    case VALUE_CHAR:
        return g_strdup_printf("'%s'", value.text);
    case VALUE_INT:
    case VALUE_LONG:
        return g_strdup_printf("%" G_GINT64_FORMAT, value.integer);
    case VALUE_DOUBLE:
        return number_text(value.real, false);
    default:
        return g_strdup("");
    }
}
