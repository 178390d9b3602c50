#include "engine/loader/bootstrap.h"

#include "engine/classfile/jar.h"
#include "engine/loader/image.h"
#include "engine/loader/internal.h"
#include "engine/loader/modules.h"
#include "engine/model/options.h"
#include "engine/model/upcalls_inputs.h"

const char *const *bootstrap_path(void)
{
    static char **entries;
    if (!entries) {
        g_auto(GStrv) values = options_values("-Xbootclasspath/a:");
        g_autofree char *joined = g_strjoinv(":", values);
        entries = g_strsplit(joined, ":", -1);
    }
    return (const char *const *)entries;
}

typedef struct {
    const char *entry;
    const char *file_name;
} Search;

GBytes *path_entry_read(const char *entry, const char *file_name)
{
    static GHashTable *jars; /* path -> Jar, or NULL where that is none */
    if (g_file_test(entry, G_FILE_TEST_IS_DIR)) {
        g_autofree char *path = g_build_filename(entry, file_name, NULL);
        char *contents = NULL;
        gsize length = 0;
        return g_file_get_contents(path, &contents, &length, NULL)
                   ? g_bytes_new_take(contents, length)
                   : NULL;
    }
    if (!jars)
        jars = g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(jars, entry))
        g_hash_table_insert(jars, (void *)entry, jar_open(entry, NULL));
    Jar *jar = g_hash_table_lookup(jars, entry);
    return jar ? jar_read(jar, file_name, NULL) : NULL;
}

static GBytes *read_from_entry(void *data)
{
    const Search *search = data;
    return path_entry_read(search->entry, search->file_name);
}

static Class *define_from_path(Symbol name)
{
    g_autofree char *file_name = g_strconcat(name, ".class", NULL);
    /* The name may be any text, and must not lead out of a folder. */
    if (strchr(name, '.'))
        return NULL;
    for (const char *const *entry = bootstrap_path(); *entry; entry++) {
        if (!**entry)
            continue;
        g_autoptr(GBytes) bytes = input_fetch(read_from_entry, &(Search){*entry, file_name});
        delegation_search("path", symbol_of(*entry), bytes != NULL);
        if (bytes)
            return class_define(&(Definition){.loader = bootstrap_loader(),
                                              .name = name,
                                              .bytes = g_bytes_get_data(bytes, NULL),
                                              .length = g_bytes_get_size(bytes),
                                              .source = *entry});
    }
    return NULL;
}

static Class *search(Symbol name)
{
    Definition definition = {.loader = bootstrap_loader(), .name = name};
    bool is_found = image_find_class(&definition);
    delegation_search("image", is_found ? definition.source : SYMBOL("jrt:/"), is_found);
    if (is_found)
        return class_define(&definition);
    return package_of_class_name(definition.loader, name)->module->name ? NULL
                                                                        : define_from_path(name);
}

Class *bootstrap_find(Symbol name, LoadReason reason)
{
    delegation_ask(bootstrap_loader(), name, reason);
    Class *class = class_find_loaded(bootstrap_loader(), name);
    delegation_check(class != NULL);
    if (!class)
        class = search(name);
    delegation_answer(class);
    return class;
}

Class *class_find_bootstrap(Symbol name)
{
    return bootstrap_find(name, LOAD_FOR_MACHINE);
}
