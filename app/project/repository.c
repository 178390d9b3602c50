#include "app/project/repository.h"

#include "app/project/files.h"
#include "app/project/properties.h"
#include "app/project/xml.h"

struct Repository {
    char *maven;  /* GROUP/AS/FOLDERS/ARTIFACT/VERSION/FILE */
    char *gradle; /* GROUP/ARTIFACT/VERSION/CHECKSUM/FILE */
    GHashTable *poms;
};

static const char system_repository[] = "/usr/share/maven-repo";

static char *find_maven_repository(void)
{
    g_autofree char *path = g_build_filename(g_get_home_dir(), ".m2", "settings.xml", NULL);
    g_autoptr(Xml) settings = xml_read(path);
    g_autoptr(GHashTable) properties = properties_new();
    properties_set(properties, "user.home", g_get_home_dir());
    properties_set(properties, "env.HOME", g_get_home_dir());
    const char *named = xml_text(settings, "localRepository");
    return properties_expand(properties, named && *named ? named : "${user.home}/.m2/repository");
}

Repository *repository_new(void)
{
    g_autofree char *usual = g_build_filename(g_get_home_dir(), ".gradle", NULL);
    Repository *repository = g_new(Repository, 1);
    *repository = (Repository){
        find_maven_repository(),
        g_build_filename(g_getenv("GRADLE_USER_HOME") ?: usual, "caches/modules-2/files-2.1", NULL),
        NULL};
    return repository;
}

void repository_free(Repository *repository)
{
    g_free(repository->maven);
    g_free(repository->gradle);
    g_clear_pointer(&repository->poms, g_hash_table_unref);
    g_free(repository);
}

GHashTable **repository_poms(Repository *repository)
{
    return &repository->poms;
}

/* The folders that may hold an artifact's versions, in the order of preference. */
static GStrv artifact_folders(const Repository *repository, const char *group, const char *artifact)
{
    g_autofree char *folders = g_strdelimit(g_strdup(group), ".", '/');
    GStrv places = g_new0(char *, 4);
    places[0] = g_build_filename(repository->maven, folders, artifact, NULL);
    places[1] = g_build_filename(repository->gradle, group, artifact, NULL);
    places[2] = g_build_filename(system_repository, folders, artifact, NULL);
    return places;
}

char *repository_find(Repository *repository, const char *group, const char *artifact,
                      const char *version, const char *ending)
{
    g_autofree char *name = g_strconcat(artifact, "-", version, ending, NULL);
    g_auto(GStrv) places = artifact_folders(repository, group, artifact);
    for (char **place = places; *place; place++) {
        g_autofree char *folder = g_build_filename(*place, version, NULL);
        g_autoptr(GPtrArray) holders = g_str_has_prefix(folder, repository->gradle)
                                           ? folder_list(folder, "")
                                           : g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(holders, g_strdup(folder));
        for (guint i = 0; i < holders->len; i++)
            if (folder_has(holders->pdata[i], name))
                return g_build_filename(holders->pdata[i], name, NULL);
    }
    return NULL;
}

/* Numbers compare as numbers, and a word such as "RC1" or "SNAPSHOT" comes before its release. */
int version_compare(const char *a, const char *b)
{
    while (*a || *b) {
        bool a_is_word = *a && !g_ascii_isdigit(*a), b_is_word = *b && !g_ascii_isdigit(*b);
        if (a_is_word || b_is_word)
            return a_is_word && b_is_word ? strverscmp(a, b) : a_is_word ? -1 : 1;
        guint64 left = g_ascii_strtoull(a, (char **)&a, 10);
        guint64 right = g_ascii_strtoull(b, (char **)&b, 10);
        if (left != right)
            return left < right ? -1 : 1;
        a += strspn(a, ".-");
        b += strspn(b, ".-");
    }
    return 0;
}

static bool means_any(const char *wanted)
{
    return !wanted || !*wanted || g_str_equal(wanted, "LATEST") || g_str_equal(wanted, "RELEASE") ||
           g_str_has_prefix(wanted, "latest.");
}

static bool is_in_range(const char *version, const char *range)
{
    if (means_any(range))
        return true;
    size_t length = strlen(range);
    if (range[length - 1] == '+')
        return strncmp(version, range, length - 1) == 0;
    g_autofree char *inside = g_strndup(range + 1, MAX(length, 2) - 2);
    char *comma = strchr(inside, ',');
    if (comma)
        *comma = '\0';
    const char *low = g_strstrip(inside), *high = comma ? g_strstrip(comma + 1) : low;
    return (!*low || version_compare(version, low) >= (range[0] == '(')) &&
           (!*high || version_compare(high, version) >= (range[length - 1] == ')'));
}

char *repository_choose_version(Repository *repository, const char *group, const char *artifact,
                                const char *wanted, const char *ending)
{
    if (!means_any(wanted) && !strchr("[(", *wanted) && !g_str_has_suffix(wanted, "+"))
        return g_strdup(wanted);
    char *newest = NULL;
    g_auto(GStrv) places = artifact_folders(repository, group, artifact);
    for (char **place = places; *place; place++) {
        g_autoptr(GPtrArray) folders = folder_list(*place, "");
        for (guint i = 0; i < folders->len; i++) {
            const char *version = strrchr(folders->pdata[i], '/') + 1;
            if (!is_in_range(version, wanted) || (newest && version_compare(version, newest) <= 0))
                continue;
            g_autofree char *file = repository_find(repository, group, artifact, version, ending);
            if (file) {
                g_free(newest);
                newest = g_strdup(version);
            }
        }
    }
    return newest;
}

char *repository_find_moved(Repository *repository, const char *path)
{
    g_autoptr(GRegex) layout = g_regex_new(
        "/(?:repository|M2_REPO|\\$MAVEN_REPOSITORY\\$)/(.+)/([^/]+)/([^/]+)/\\2-\\3([^/]+)$",
        G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(layout, path, 0);
    if (g_strv_length(parts) < 5)
        return NULL;
    return repository_find(repository, g_strdelimit(parts[1], "/", '.'), parts[2], parts[3],
                           parts[4]);
}
