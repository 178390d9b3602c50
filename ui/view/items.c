#include "ui/view/items.h"

Value value_at(ValueList values, gsize index)
{
    return index < values.count ? values.items[index] : (Value){.kind = VALUE_ABSENT};
}

Value value_named(NamedValueList fields, const char *name)
{
    FOR_EACH_ITEM(field, fields)
        if (g_str_equal(field->name, name))
            return field->value;
    return (Value){.kind = VALUE_ABSENT};
}

char *items_joined(TextList items, gsize most)
{
    GString *text = g_string_new(NULL);
    FOR_EACH_ITEM(item, items) {
        if (item_index > 0)
            g_string_append(text, ", ");
        g_string_append(text, item_index < most ? *item : "…");
        if (item_index >= most)
            break;
    }
    return g_string_free(text, FALSE);
}
