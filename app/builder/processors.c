#include "app/builder/processors.h"

#include "app/builder/class_path.h"
#include "app/program/compiler.h"

#define SERVICES "META-INF/services/"

typedef struct {
    char *library;
    GStrv processors; /* none if it has only plug-ins */
} Provider;

struct Processors {
    char *path;
    GPtrArray *providers; /* NULL until needed */
    GHashTable *verdicts; /* an annotation's name to its Provider, or to NULL */
};

static void provider_free(gpointer data)
{
    Provider *provider = data;
    g_free(provider->library);
    g_strfreev(provider->processors);
    g_free(provider);
}

Processors *processors_new(const char *path)
{
    Processors *processors = g_new(Processors, 1);
    *processors = (Processors){g_strdup(path ?: ""), NULL,
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return processors;
}

void processors_free(Processors *processors)
{
    g_free(processors->path);
    g_clear_pointer(&processors->providers, g_ptr_array_unref);
    g_hash_table_unref(processors->verdicts);
    g_free(processors);
}

GStrv service_providers(GBytes *contents)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    gsize size = 0;
    const char *bytes = contents ? g_bytes_get_data(contents, &size) : NULL;
    g_autofree char *text = g_strndup(bytes ?: "", size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        (*line)[strcspn(*line, "#")] = '\0';
        if (*g_strstrip(*line))
            g_strv_builder_add(names, *line);
    }
    return g_strv_builder_end(names);
}

static GBytes *read_from(char *library, const char *name)
{
    g_autoptr(ClassPath) class_path = class_path_open(library);
    return class_path_read(class_path, name, NULL);
}

static const GPtrArray *providers_of(Processors *processors)
{
    if (processors->providers)
        return processors->providers;
    processors->providers = g_ptr_array_new_with_free_func(provider_free);
    g_auto(GStrv) entries = g_strsplit(processors->path, ":", -1);
    for (char **entry = entries; *entry; entry++) {
        g_autoptr(GBytes) list =
            read_from(*entry, SERVICES "javax.annotation.processing.Processor");
        g_autoptr(GBytes) plug_ins = read_from(*entry, SERVICES "com.sun.source.util.Plugin");
        if (!list && !plug_ins)
            continue;
        Provider *provider = g_new(Provider, 1);
        *provider = (Provider){g_strdup(*entry), service_providers(list)};
        g_ptr_array_add(processors->providers, provider);
    }
    return processors->providers;
}

bool processors_exist(Processors *processors)
{
    return providers_of(processors)->len > 0;
}

/* A processor comes in one jar with its annotations, or lies below their package. */
static bool serves(const Provider *provider, const char *name)
{
    g_autofree char *package = g_strndup(name, strrchr(name, '.') - name + 1);
    for (char **processor = provider->processors; *processor; processor++)
        if (g_str_has_prefix(*processor, package))
            return true;
    g_autofree char *file = class_file_name(name);
    g_autoptr(GBytes) class = provider->processors[0] ? read_from(provider->library, file) : NULL;
    return class != NULL;
}

static const char *library_serving(Processors *processors, const char *name)
{
    if (!strchr(name, '.') || g_str_has_prefix(name, "java.") ||
        g_str_has_prefix(name, "org.junit."))
        return NULL;
    const Provider *found = g_hash_table_lookup(processors->verdicts, name);
    if (!g_hash_table_contains(processors->verdicts, name)) {
        const GPtrArray *providers = providers_of(processors);
        for (guint i = 0; !found && i < providers->len; i++)
            found = serves(providers->pdata[i], name) ? providers->pdata[i] : NULL;
        g_hash_table_insert(processors->verdicts, g_strdup(name), (gpointer)found);
    }
    return found ? found->library : NULL;
}

static const char *library_of_annotation(Processors *processors, const Outline *outline,
                                         const char *annotation)
{
    if (g_str_equal(annotation, "Override"))
        return NULL;
    /* Of @Builder.Default, Builder is what gets imported. */
    g_autofree char *ending = g_strdup_printf(".%.*s", (int)strcspn(annotation, "."), annotation);
    for (guint i = 0; i < outline->imports->len; i++)
        if (g_str_has_suffix(outline->imports->pdata[i], ending))
            return library_serving(processors, outline->imports->pdata[i]);
    const char *library = library_serving(processors, annotation);
    for (guint i = 0; !library && i < outline->imports->len; i++) {
        const char *import = outline->imports->pdata[i];
        if (!g_str_has_suffix(import, ".*"))
            continue;
        g_autofree char *name = g_strdup_printf("%.*s%s", (int)strlen(import) - 2, import, ending);
        library = library_serving(processors, name);
    }
    return library;
}

const char *processors_needed_by(Processors *processors, const Outline *outline, bool has_errors)
{
    const char *library = NULL;
    for (guint i = 0; !library && i < outline->annotations->len; i++)
        library = library_of_annotation(processors, outline, outline->annotations->pdata[i]);
    for (guint i = 0; !library && has_errors && i < outline->imports->len; i++)
        if (g_str_has_prefix(outline->imports->pdata[i], "lombok."))
            library = library_serving(processors, outline->imports->pdata[i]);
    return library;
}
