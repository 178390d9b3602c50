#include "tests/engine/verifier/world.h"

#include "engine/classfile/outline.h"
#include "engine/model/loader.h"

static Jar *java_base;
static char *own_folder;
static GHashTable *classes, *packages;

void world_open(const char *java_home, const char *folder)
{
    g_autofree char *path = g_build_filename(java_home, "jmods", "java.base.jmod", NULL);
    g_autoptr(GError) error = NULL;
    java_base = jar_open(path, &error);
    g_assert_no_error(error);
    own_folder = g_strdup(folder);
    classes = g_hash_table_new(NULL, NULL);
    packages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

Jar *world_java_base(void)
{
    return java_base;
}

static bool has_supertypes(Class *class)
{
    const ClassFile *file = class->file;
    for (int i = 0; i < file->interface_count; i++) {
        const Class *interface = world_find(NULL, file->constants[file->interfaces[i]].text);
        if (!interface || !class_is_interface(interface))
            return false;
    }
    if (!file->super_class)
        return true;
    class->super = world_find(NULL, file->constants[file->super_class].text);
    return class->super && !(class->super->access & (ACC_INTERFACE | ACC_FINAL));
}

static Class describe(ClassFile *file)
{
    char *package = g_path_get_dirname(file->name);
    if (!g_hash_table_contains(packages, package))
        g_hash_table_insert(packages, g_strdup(package), g_new0(Package, 1));
    Class class = {.name = file->name,
                   .file = file,
                   .access = file->access,
                   .package = g_hash_table_lookup(packages, package)};
    g_free(package);
    return class;
}

static GBytes *read_class(Symbol name)
{
    g_autofree char *entry = g_strdup_printf("classes/%s.class", name);
    g_autofree char *path = g_strdup_printf("%s/%s.class", own_folder ? own_folder : "", name);
    GBytes *bytes = jar_read(java_base, entry, NULL);
    char *contents = NULL;
    gsize length = 0;
    if (!bytes && own_folder && g_file_get_contents(path, &contents, &length, NULL))
        bytes = g_bytes_new_take(contents, length);
    return bytes;
}

Class *world_find(const Class *asker, Symbol name)
{
    Class *class = g_hash_table_lookup(classes, name);
    g_autoptr(GBytes) bytes = class ? NULL : read_class(name);
    if (!bytes)
        return class;
    class = g_new(Class, 1);
    *class = describe(classfile_parse_to_show(g_bytes_get_data(bytes, NULL),
                                              g_bytes_get_size(bytes), name, NULL));
    g_hash_table_insert(classes, (void *)name, class);
    g_assert_true(has_supertypes(class));
    return class;
}

static void follow(const ClassFile *file, const MethodInfo *method)
{
    g_autofree uint16_t *depths = flow_stack_depths(file, method);
    Flow *flow = flow_new(file, method);
    for (uint32_t pc = 0, asked = 0; pc < method->code_length && asked < 500; pc++) {
        if (depths[pc] == FLOW_UNREACHABLE)
            continue;
        asked++;
        g_assert_cmpuint(depths[pc], <=, method->max_stack);
        g_assert_cmpuint(strlen(flow_slot_kinds(flow, pc, NULL, NULL)), ==,
                         method->max_locals + depths[pc]);
    }
    flow_free(flow);
}

Verdict world_judge(const uint8_t *bytes, size_t length, bool thorough, char **why)
{
    g_autoptr(GError) error = NULL;
    g_auto(Rejection) rejection = {0};
    ParseOptions options = {.newest_major =
                                world_find(NULL, SYMBOL("java/lang/Object"))->file->major};
    g_autoptr(ClassFile) file = classfile_parse(bytes, length, &options, &error);
    if (!file) {
        if (why)
            *why = g_strdup(error->message);
        return VERDICT_MALFORMED;
    }
    if (thorough)
        g_array_unref(outline_new(file));
    Class class = describe(file);
    if (!has_supertypes(&class) || !class.super)
        return VERDICT_UNLOADABLE;
    if (!verify_methods(&class, world_find, &rejection)) {
        if (why)
            *why = g_strdup(rejection.message);
        return VERDICT_REJECTED;
    }
    for (int i = 0; thorough && i < file->method_count; i++)
        if (file->methods[i].code)
            follow(file, &file->methods[i]);
    return VERDICT_ACCEPTED;
}
