/* An XML file as a tree. GLib's parser reads it, which follows no external entities. Every function
 * takes NULL for an absent element. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Xml Xml;

/* The top element; NULL if the file is absent or not well formed. */
Xml *xml_read(const char *path);
void xml_free(Xml *element);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Xml, xml_free)

/* The elements at a path such as "build/plugins/plugin". A step may be a star. */
GPtrArray *xml_select(const Xml *element, const char *path);

/* The trimmed text of the first of those, or NULL. The empty path is the element itself. */
const char *xml_text(const Xml *element, const char *path);

const char *xml_name(const Xml *element);
const char *xml_attribute(const Xml *element, const char *name);
bool xml_attribute_is(const Xml *element, const char *name, const char *value);

/* Runs the statement that follows for each element at the path. */
#define FOR_EACH_ELEMENT(each, element, path)                                              \
    for (g_autoptr(GPtrArray) each##_all = xml_select(element, path); each##_all->len > 0; \
         g_ptr_array_set_size(each##_all, 0))                                              \
        for (const Xml **each##_at = (const Xml **)each##_all->pdata, *(each);             \
             each##_at < (const Xml **)each##_all->pdata + each##_all->len &&              \
             ((each) = *each##_at);                                                        \
             each##_at++)
