#include "app/project/xml.h"

#include "app/project/files.h"

enum {
    MAX_DEPTH = 100
};

struct Xml {
    char *name;
    GString *text;
    GStrv attribute_names, attribute_values;
    GPtrArray *children;
};

void xml_free(Xml *element)
{
    g_free(element->name);
    g_string_free(element->text, TRUE);
    g_strfreev(element->attribute_names);
    g_strfreev(element->attribute_values);
    g_ptr_array_unref(element->children);
    g_free(element);
}

static Xml *innermost(GPtrArray *open)
{
    return open->pdata[open->len - 1];
}

static Xml *element_new(const char *name, const char **names, const char **values)
{
    Xml *element = g_new(Xml, 1);
    *element =
        (Xml){g_strdup(name), g_string_new(NULL), g_strdupv((char **)names),
              g_strdupv((char **)values), g_ptr_array_new_with_free_func((GDestroyNotify)xml_free)};
    return element;
}

static void on_start(GMarkupParseContext *context, const char *name, const char **names,
                     const char **values, gpointer open, GError **error)
{
    Xml *element = element_new(name, names, values);
    g_ptr_array_add(innermost(open)->children, element);
    g_ptr_array_add(open, element);
    if (((GPtrArray *)open)->len > MAX_DEPTH)
        g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_PARSE, "nested too deeply");
}

static void on_end(GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
    GPtrArray *open = data;
    GString *text = innermost(open)->text;
    g_string_truncate(text, strlen(g_strstrip(text->str)));
    g_ptr_array_set_size(open, (int)open->len - 1);
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer open,
                    GError **error)
{
    g_string_append_len(innermost(open)->text, text, (gssize)length);
}

Xml *xml_read(const char *path)
{
    static const GMarkupParser parser = {on_start, on_end, on_text, NULL, NULL};
    g_autofree char *text = settings_file_read(path);
    if (!text)
        return NULL;
    g_autoptr(Xml) document = element_new("", NULL, NULL);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_ptr_array_add(open, document);
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, open, NULL);
    bool is_whole = g_markup_parse_context_parse(context, text, -1, NULL) &&
                    g_markup_parse_context_end_parse(context, NULL);
    return is_whole && document->children->len > 0 ? g_ptr_array_steal_index(document->children, 0)
                                                   : NULL;
}

static void select_into(GPtrArray *found, const Xml *element, const char *path)
{
    if (!*path) {
        g_ptr_array_add(found, (gpointer)element);
        return;
    }
    size_t length = strcspn(path, "/");
    for (guint i = 0; i < element->children->len; i++) {
        const Xml *child = element->children->pdata[i];
        if (*path == '*' || (strncmp(child->name, path, length) == 0 && !child->name[length]))
            select_into(found, child, path + length + (path[length] == '/'));
    }
}

GPtrArray *xml_select(const Xml *element, const char *path)
{
    GPtrArray *found = g_ptr_array_new();
    if (element)
        select_into(found, element, path);
    return found;
}

const char *xml_text(const Xml *element, const char *path)
{
    g_autoptr(GPtrArray) found = xml_select(element, path);
    return found->len > 0 ? ((const Xml *)found->pdata[0])->text->str : NULL;
}

const char *xml_name(const Xml *element)
{
    return element ? element->name : NULL;
}

const char *xml_attribute(const Xml *element, const char *name)
{
    for (int i = 0; element && element->attribute_names[i]; i++)
        if (g_str_equal(element->attribute_names[i], name))
            return element->attribute_values[i];
    return NULL;
}

bool xml_attribute_is(const Xml *element, const char *name, const char *value)
{
    return g_strcmp0(xml_attribute(element, name), value) == 0;
}
