#include "app/project/pom.h"

#include "app/project/files.h"
#include "app/project/properties.h"

enum {
    MAX_POMS = 5000
};

Dependency *dependency_new(const char *group, const char *artifact, const char *version)
{
    Dependency *dependency = g_new(Dependency, 1);
    *dependency = (Dependency){.group = g_strdup(group ?: ""),
                               .artifact = g_strdup(artifact ?: ""),
                               .version = g_strdup(version),
                               .exclusions = g_ptr_array_new_with_free_func(g_free)};
    return dependency;
}

void dependency_free(Dependency *dependency)
{
    g_free(dependency->group);
    g_free(dependency->artifact);
    g_free(dependency->version);
    g_free(dependency->scope);
    g_free(dependency->type);
    g_free(dependency->classifier);
    g_ptr_array_unref(dependency->exclusions);
    g_free(dependency);
}

char *dependency_key(const Dependency *dependency)
{
    return g_strconcat(dependency->group, ":", dependency->artifact, NULL);
}

static void pom_free(gpointer data)
{
    Pom *pom = data;
    if (!pom)
        return;
    xml_free(pom->xml);
    g_ptr_array_unref(pom->layers);
    g_hash_table_unref(pom->properties);
    g_clear_pointer(&pom->managed, g_hash_table_unref);
    g_free(pom);
}

static Pom *find_parent(Repository *repository, const Xml *xml, const char *folder)
{
    const char *artifact = xml_text(xml, "parent/artifactId");
    if (!artifact)
        return NULL;
    g_autofree char *beside =
        g_canonicalize_filename(xml_text(xml, "parent/relativePath") ?: "..", folder);
    g_autofree char *path =
        g_build_filename(beside, folder_exists(beside) ? "pom.xml" : NULL, NULL);
    Pom *parent = pom_read(repository, path);
    if (parent && g_strcmp0(xml_text(parent->xml, "artifactId"), artifact) == 0)
        return parent;
    return pom_find(repository, xml_text(xml, "parent/groupId") ?: "", artifact,
                    xml_text(xml, "parent/version") ?: "");
}

static void collect_properties(Pom *pom, const char *folder)
{
    for (guint i = pom->layers->len; i-- > 0;)
        FOR_EACH_ELEMENT(property, pom->layers->pdata[i], "properties/*")
            properties_set(pom->properties, xml_name(property), xml_text(property, ""));
    static const char *const names[] = {"groupId", "artifactId", "version"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *in_parent = g_strconcat("parent/", names[i], NULL);
        const char *inherited = xml_text(pom->xml, in_parent);
        const char *own = xml_text(pom->xml, names[i]) ?: inherited;
        const char *const forms[][2] = {{"project.", own},
                                        {"pom.", own},
                                        {"project.parent.", inherited},
                                        {"parent.", inherited}};
        for (gsize j = 0; j < G_N_ELEMENTS(forms); j++) {
            g_autofree char *name = g_strconcat(forms[j][0], names[i], NULL);
            properties_set(pom->properties, name, forms[j][1]);
        }
    }
    properties_set(pom->properties, "basedir", folder);
    properties_set(pom->properties, "project.basedir", folder);
    properties_set(pom->properties, "pom.basedir", folder);
    properties_set(pom->properties, "project.build.directory", "${basedir}/target");
}

Pom *pom_read(Repository *repository, const char *path)
{
    GHashTable **known = repository_poms(repository);
    if (!*known)
        *known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, pom_free);
    if (g_hash_table_contains(*known, path) || g_hash_table_size(*known) >= MAX_POMS)
        return g_hash_table_lookup(*known, path);
    g_hash_table_insert(*known, g_strdup(path), NULL); /* so that none is its own ancestor */
    Xml *xml = xml_read(path);
    if (!xml)
        return NULL;
    Pom *pom = g_new(Pom, 1);
    *pom = (Pom){repository, xml, g_ptr_array_new(), properties_new(), NULL};
    FOR_EACH_ELEMENT(profile, xml, "profiles/profile")
        if (g_strcmp0(xml_text(profile, "activation/activeByDefault"), "true") == 0)
            g_ptr_array_add(pom->layers, (gpointer)profile);
    g_ptr_array_add(pom->layers, xml);
    g_autofree char *folder = g_path_get_dirname(path);
    const Pom *parent = find_parent(repository, xml, folder);
    if (parent)
        g_ptr_array_extend(pom->layers, parent->layers, NULL, NULL);
    collect_properties(pom, folder);
    g_hash_table_insert(*known, g_strdup(path), pom);
    return pom;
}

Pom *pom_find(Repository *repository, const char *group, const char *artifact, const char *version)
{
    g_autofree char *path = repository_find(repository, group, artifact, version, ".pom");
    return path ? pom_read(repository, path) : NULL;
}

static char *expanded(const Pom *pom, const Xml *element, const char *path)
{
    return properties_expand(pom->properties, xml_text(element, path));
}

static Dependency *as_written(const Pom *pom, const Xml *element)
{
    g_autofree char *group = expanded(pom, element, "groupId");
    g_autofree char *artifact = expanded(pom, element, "artifactId");
    Dependency *dependency = dependency_new(group, artifact, NULL);
    dependency->version = expanded(pom, element, "version");
    dependency->scope = expanded(pom, element, "scope");
    dependency->type = expanded(pom, element, "type");
    dependency->classifier = expanded(pom, element, "classifier");
    dependency->is_optional = g_strcmp0(xml_text(element, "optional"), "true") == 0;
    FOR_EACH_ELEMENT(exclusion, element, "exclusions/exclusion")
        g_ptr_array_add(dependency->exclusions,
                        g_strconcat(xml_text(exclusion, "groupId") ?: "*", ":",
                                    xml_text(exclusion, "artifactId") ?: "*", NULL));
    return dependency;
}

static void complete(Dependency *dependency, const Dependency *managed)
{
    dependency->version = dependency->version ?: g_strdup(managed->version);
    dependency->scope = dependency->scope ?: g_strdup(managed->scope);
    for (guint i = 0; i < managed->exclusions->len; i++)
        strings_add(dependency->exclusions, managed->exclusions->pdata[i]);
}

static void manage(Pom *pom, const Dependency *managed)
{
    g_autofree char *key = dependency_key(managed);
    if (g_hash_table_contains(pom->managed, key))
        return;
    Dependency *copy = dependency_new(managed->group, managed->artifact, NULL);
    complete(copy, managed);
    g_hash_table_insert(pom->managed, g_steal_pointer(&key), copy);
}

GHashTable *pom_managed(Pom *pom)
{
    if (pom->managed)
        return pom->managed;
    pom->managed =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)dependency_free);
    g_autoptr(GPtrArray) imports = g_ptr_array_new();
    for (guint i = 0; i < pom->layers->len; i++) {
        FOR_EACH_ELEMENT(element, pom->layers->pdata[i], "dependencyManagement/dependencies/*") {
            g_autoptr(Dependency) managed = as_written(pom, element);
            if (g_strcmp0(managed->scope, "import") == 0)
                g_ptr_array_add(imports, pom_find(pom->repository, managed->group,
                                                  managed->artifact, managed->version ?: ""));
            else
                manage(pom, managed);
        }
    }
    for (guint i = 0; i < imports->len; i++) {
        g_autoptr(GList) all =
            imports->pdata[i] ? g_hash_table_get_values(pom_managed(imports->pdata[i])) : NULL;
        for (const GList *each = all; each; each = each->next)
            manage(pom, each->data);
    }
    return pom->managed;
}

Dependency *pom_dependency(Pom *pom, const Xml *element)
{
    Dependency *dependency = as_written(pom, element);
    g_autofree char *key = dependency_key(dependency);
    const Dependency *managed = g_hash_table_lookup(pom_managed(pom), key);
    if (managed)
        complete(dependency, managed);
    return dependency;
}

GPtrArray *pom_dependencies(Pom *pom)
{
    GPtrArray *dependencies = g_ptr_array_new_with_free_func((GDestroyNotify)dependency_free);
    for (guint i = 0; i < pom->layers->len; i++)
        FOR_EACH_ELEMENT(element, pom->layers->pdata[i], "dependencies/dependency")
            g_ptr_array_add(dependencies, pom_dependency(pom, element));
    return dependencies;
}
