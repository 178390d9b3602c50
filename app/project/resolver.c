#include "app/project/resolver.h"

#include "app/project/junit.h"
#include "app/project/properties.h"

enum {
    MAX_DEPENDENCIES = 10000,
    MAX_ROUNDS = 20,
};

/* One walk through the graph, breadth first, so that the nearest mention of a library wins. */
typedef struct {
    const DependencyRequest *request;
    Repository *repository;
    GHashTable *raised; /* key to a newer version than the nearest; kept from walk to walk */
    GHashTable *chosen; /* key to version */
    GPtrArray *queue;   /* of Dependency */
    GPtrArray *jars, *missing;
    bool must_repeat;
} Walk;

static const char *managed_version(const Walk *walk, const char *key)
{
    const GPtrArray *managers = walk->request->managers;
    for (guint i = 0; managers && i < managers->len; i++) {
        const Dependency *managed = g_hash_table_lookup(pom_managed(managers->pdata[i]), key);
        if (managed && managed->version)
            return managed->version;
    }
    return NULL;
}

static bool is_passed_on(const Dependency *dependency, const Dependency *user)
{
    g_autofree char *key = dependency_key(dependency);
    for (guint i = 0; i < user->exclusions->len; i++)
        if (g_pattern_match_simple(user->exclusions->pdata[i], key))
            return false;
    return !dependency->is_optional &&
           (!dependency->scope || g_str_equal(dependency->scope, "compile") ||
            g_str_equal(dependency->scope, "runtime"));
}

static void enqueue(Walk *walk, const Dependency *dependency, const Dependency *user)
{
    g_autofree char *key = dependency_key(dependency);
    const char *managed = user || !dependency->version ? managed_version(walk, key) : NULL;
    Dependency *copy =
        dependency_new(dependency->group, dependency->artifact, managed ?: dependency->version);
    copy->type = g_strdup(dependency->type);
    copy->classifier = g_strdup(dependency->classifier);
    g_ptr_array_extend(copy->exclusions, dependency->exclusions, (GCopyFunc)(void *)g_strdup, NULL);
    for (guint i = 0; user && i < user->exclusions->len; i++)
        strings_add(copy->exclusions, user->exclusions->pdata[i]);
    g_ptr_array_add(walk->queue, copy);
}

static char *file_ending(const Dependency *dependency)
{
    if (g_strcmp0(dependency->type, "pom") == 0)
        return g_strdup(".pom");
    const char *classifier =
        g_strcmp0(dependency->type, "test-jar") == 0 ? "tests" : dependency->classifier;
    return classifier && *classifier ? g_strconcat("-", classifier, ".jar", NULL)
                                     : g_strdup(".jar");
}

static void visit(Walk *walk, const Dependency *dependency)
{
    const char *group = dependency->group, *artifact = dependency->artifact;
    g_autofree char *ending = file_ending(dependency);
    g_autofree char *key = g_strconcat(group, ":", artifact, ":", ending, NULL);
    const char *wanted = g_hash_table_lookup(walk->raised, key) ?: dependency->version;
    const char *chosen = g_hash_table_lookup(walk->chosen, key);
    if (chosen) {
        const char *other = dependency->version ?: "";
        if (walk->request->prefers_newest && g_ascii_isdigit(*other) && g_ascii_isdigit(*chosen) &&
            version_compare(other, chosen) > 0) {
            properties_set(walk->raised, key, other);
            properties_set(walk->chosen, key, other);
            walk->must_repeat = true;
        }
        return;
    }
    g_autofree char *version =
        repository_choose_version(walk->repository, group, artifact, wanted, ending);
    properties_set(walk->chosen, key, version ?: "");
    g_autofree char *file =
        version ? repository_find(walk->repository, group, artifact, version, ending) : NULL;
    Pom *pom = version ? pom_find(walk->repository, group, artifact, version) : NULL;
    bool needs_no_jar = pom && g_strcmp0(xml_text(pom->xml, "packaging"), "pom") == 0;
    if (file && g_str_has_suffix(file, ".jar"))
        g_ptr_array_add(walk->jars, g_steal_pointer(&file));
    else if (!file && !needs_no_jar && !junit_comes_with(artifact))
        g_ptr_array_add(walk->missing, g_strjoin(":", group, artifact, wanted, NULL));

    g_autoptr(GPtrArray) further = pom ? pom_dependencies(pom) : g_ptr_array_new();
    for (guint i = 0; i < further->len; i++)
        if (is_passed_on(further->pdata[i], dependency))
            enqueue(walk, further->pdata[i], dependency);
}

void resolve_dependencies(const DependencyRequest *request, SearchPaths *paths)
{
    g_autoptr(GHashTable) raised = properties_new(), chosen = properties_new();
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func((GDestroyNotify)dependency_free);
    g_autoptr(GPtrArray) jars = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free);
    Walk walk = {request, paths->repository, raised, chosen, queue, jars, missing, true};
    for (int round = 0; walk.must_repeat && round < MAX_ROUNDS; round++) {
        walk.must_repeat = false;
        g_hash_table_remove_all(chosen);
        g_ptr_array_set_size(queue, 0);
        g_ptr_array_set_size(jars, 0);
        g_ptr_array_set_size(missing, 0);
        for (guint i = 0; i < request->wanted->len; i++)
            enqueue(&walk, request->wanted->pdata[i], NULL);
        for (guint i = 0; i < MIN(queue->len, MAX_DEPENDENCIES); i++)
            visit(&walk, queue->pdata[i]);
    }
    for (guint i = 0; i < jars->len; i++)
        strings_add(request->is_for_compiler ? paths->processors : paths->libraries,
                    jars->pdata[i]);
    for (guint i = 0; i < missing->len; i++)
        strings_add(paths->missing, missing->pdata[i]);
}
