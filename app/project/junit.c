#include "app/project/junit.h"

#include "app/project/resolver.h"

bool junit_comes_with(const char *name)
{
    return g_regex_match_simple(
        "^(org\\.)?(junit([-_. ]?\\d.*|\\.jar|[-.](jupiter|platform|vintage).*)?|"
        "hamcrest([-._](core|\\d).*)?|opentest4j.*|apiguardian.*)$",
        name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* The version in the name of a library that matches, "" if the name has none; or NULL. */
static char *version_present(const SearchPaths *paths, const char *name_pattern)
{
    g_autofree char *pattern = g_strdup_printf("/(?:%s)(?:[-_](\\d[^/]*))?\\.jar$", name_pattern);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < paths->libraries->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, paths->libraries->pdata[i], 0, &match))
            return g_match_info_fetch(match, 1) ?: g_strdup("");
    }
    return NULL;
}

/* `version` is taken if it is on the machine, and else the newest in `range`. */
static void add_part(SearchPaths *paths, const char *group, const char *artifact,
                     const char *version, const char *range)
{
    g_autofree char *present = version_present(paths, artifact);
    if (present)
        return;
    g_autofree char *exact = repository_find(paths->repository, group, artifact, version, ".jar");
    g_autofree char *chosen = repository_choose_version(paths->repository, group, artifact,
                                                        exact ? version : range, ".jar");
    g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func((GDestroyNotify)dependency_free);
    g_ptr_array_add(wanted, dependency_new(group, artifact, chosen));
    g_autofree char *name = dependency_key(wanted->pdata[0]);
    if (chosen)
        resolve_dependencies(&(DependencyRequest){.wanted = wanted}, paths);
    else
        strings_add(paths->missing, name);
}

static void add_jupiter(SearchPaths *paths)
{
    g_autofree char *api = version_present(paths, "junit-jupiter-api");
    add_part(paths, "org.junit.jupiter", "junit-jupiter-engine", api ?: "", "[5,)");
    g_autofree char *jupiter = version_present(paths, "junit-jupiter-engine");
    g_autofree char *parameters = repository_find(paths->repository, "org.junit.jupiter",
                                                  "junit-jupiter-params", jupiter ?: "", ".jar");
    if (parameters)
        strings_add(paths->libraries, parameters);
}

void junit_add(SearchPaths *paths, JunitGeneration generation)
{
    g_autofree char *whole = version_present(paths, "junit-platform-console-standalone");
    if (whole)
        return;
    if (generation == JUNIT_5) {
        add_jupiter(paths);
        return;
    }
    g_autofree char *from_debian = version_present(paths, "junit4");
    if (!from_debian)
        add_part(paths, "junit", "junit", "", "[4,5)");
    g_autofree char *matchers = version_present(paths, "hamcrest(?:-core|-all)?");
    if (matchers)
        return;
    /* Since version 2, hamcrest holds what hamcrest-core did. */
    g_autofree char *newer =
        repository_choose_version(paths->repository, "org.hamcrest", "hamcrest", NULL, ".jar");
    add_part(paths, "org.hamcrest", newer ? "hamcrest" : "hamcrest-core", "", NULL);
}
