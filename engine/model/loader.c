#include "engine/model/loader.h"

#include "engine/model/fields.h"
#include "engine/model/text.h"

GPtrArray *loader_table, *module_table;

char *loader_label(const Loader *loader)
{
    static const char *const built_in[] = {"bootstrap", "platform", "app"};
    if (loader->kind <= LOADER_APP)
        return g_strdup(built_in[loader->kind]);

    const Object *object = loader_object(loader);
    if (!object)
        return loader->last_label ? g_strdup(loader->last_label)
                                  : g_strdup_printf("loader %u", loader->id);
    const Object *name = PEEK_REF(object, "name");
    return name ? string_to_utf8(name, INT32_MAX) : class_dotted_name(object_class(object));
}
