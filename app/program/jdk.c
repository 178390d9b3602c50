#include "app/program/jdk.h"

#include "app/program/error.h"
#include "app/program/folder.h"
#include "app/program/paths.h"

#include <glib/gi18n.h>

static bool is_supported(const Jdk *jdk)
{
    return jdk->release == 17 || jdk->release == 21 || jdk->release == 25;
}

Jdk *jdk_copy(const Jdk *jdk)
{
    Jdk *copy = g_new(Jdk, 1);
    *copy = (Jdk){g_strdup(jdk->home), g_strdup(jdk->version), jdk->release};
    return copy;
}

void jdk_free(Jdk *jdk)
{
    g_free(jdk->home);
    g_free(jdk->version);
    g_free(jdk);
}

static Jdk *read_release_file(const char *home)
{
    static const char key[] = "JAVA_VERSION=\"";
    g_autofree char *path = g_build_filename(home, "release", NULL);
    g_autofree char *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
    g_autofree char *real_home = found ? realpath(home, NULL) : NULL;
    if (!real_home)
        return NULL;
    found += strlen(key);
    g_autofree char *version = g_strndup(found, strcspn(found, "\"\n"));
    int release = atoi(g_str_has_prefix(version, "1.") ? version + 2 : version);
    return jdk_copy(&(Jdk){real_home, version, release});
}

static Jdk *jdk_of_launcher(const char *java)
{
    g_autofree char *real = java ? realpath(java, NULL) : NULL;
    g_autofree char *home = real ? g_canonicalize_filename("../..", real) : NULL;
    return home ? read_release_file(home) : NULL;
}

/* A conda environment is no JDK itself, but its bin/java leads to one. */
static Jdk *jdk_at(const char *folder)
{
    g_autofree char *java = g_build_filename(folder, "bin", "java", NULL);
    return read_release_file(folder) ?: jdk_of_launcher(java);
}

static bool has_class_library(const Jdk *jdk)
{
    g_autofree char *image = g_build_filename(jdk->home, "lib", "modules", NULL);
    return g_file_test(image, G_FILE_TEST_IS_REGULAR);
}

static bool is_usable(const Jdk *jdk)
{
    return jdk && is_supported(jdk) && has_class_library(jdk);
}

static bool has_compiler(const Jdk *jdk)
{
    g_autofree char *javac = g_build_filename(jdk->home, "bin", "javac", NULL);
    return g_file_test(javac, G_FILE_TEST_EXISTS);
}

static Jdk *bundled_jdk(void)
{
    g_autofree char *runtime = paths_locate(PATH_BUNDLE_RUNTIME);
    g_autofree char *home = g_build_filename(runtime, "lib", "jvm", NULL);
    return read_release_file(home);
}

static Jdk *jdk_on_path(void)
{
    g_autofree char *java = g_find_program_in_path("java");
    return jdk_of_launcher(java);
}

static int compare_versions(gconstpointer a, gconstpointer b)
{
    return strverscmp((*(Jdk *const *)a)->version, (*(Jdk *const *)b)->version);
}

static gboolean has_same_home(gconstpointer a, gconstpointer b)
{
    return g_str_equal(((const Jdk *)a)->home, ((const Jdk *)b)->home);
}

GPtrArray *jdk_list_installed(void)
{
    /* Distributions, IntelliJ IDEA, SDKMAN! and build-aux/fetch-jdks, in that order. */
    static const char *const places[] = {
        "/usr/lib/jvm", "/usr/lib64/jvm",          "/usr/java",
        ".jdks",        ".sdkman/candidates/java", ".cache/jvmscope/jdks"};
    GPtrArray *jdks = g_ptr_array_new_with_free_func((GDestroyNotify)jdk_free);
    Jdk *bundled = bundled_jdk();
    if (bundled)
        g_ptr_array_add(jdks, bundled);
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *place = g_canonicalize_filename(places[i], g_get_home_dir());
        g_autoptr(GPtrArray) folders = folder_list(place, "");
        for (guint j = 0; j < folders->len; j++) {
            g_autoptr(Jdk) jdk = jdk_at(folders->pdata[j]);
            if (is_usable(jdk) && !g_ptr_array_find_with_equal_func(jdks, jdk, has_same_home, NULL))
                g_ptr_array_add(jdks, g_steal_pointer(&jdk));
        }
    }
    g_ptr_array_sort(jdks, compare_versions);
    return jdks;
}

static Jdk *newest_installed(void)
{
    g_autoptr(GPtrArray) jdks = jdk_list_installed();
    return jdks->len > 0 ? g_ptr_array_steal_index(jdks, jdks->len - 1) : NULL;
}

static char *advice(void)
{
    g_autoptr(Jdk) jdk = newest_installed();
    return jdk ? g_strdup_printf(_("use JDK 17, 21 or 25, for example with --jdk %s"), jdk->home)
               : g_strdup(_("install JDK 17, 21 or 25, and name its folder with --jdk"));
}

static Jdk *check_choice(const char *folder, const char *chooser, GError **error)
{
    g_autoptr(Jdk) jdk = jdk_at(folder);
    if (is_usable(jdk))
        return g_steal_pointer(&jdk);
    g_autofree char *remedy = advice();
    if (jdk && !is_supported(jdk))
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_JDK,
                    _("%s (from %s) is JDK %d, which is not supported; %s"), folder, chooser,
                    jdk->release, remedy);
    else
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_JDK,
                    _("there is no JDK at %s (from %s); %s"), folder, chooser, remedy);
    return NULL;
}

Jdk *jdk_find(const char *chosen, GError **error)
{
    if (chosen)
        return check_choice(chosen, "--jdk", error);
    const char *java_home = g_getenv("JAVA_HOME");
    bool has_java_home = java_home && *java_home;
    g_autoptr(Jdk) bundled = bundled_jdk();
    if (bundled) {
        /* The bundle works whatever Java the machine has, be it JDK 8 or one without a compiler. */
        g_autoptr(Jdk) users = has_java_home ? jdk_at(java_home) : jdk_on_path();
        return jdk_copy(is_usable(users) && has_compiler(users) ? users : bundled);
    }
    if (has_java_home)
        return check_choice(java_home, "JAVA_HOME", error);

    g_autoptr(Jdk) on_path = jdk_on_path();
    if (is_usable(on_path))
        return g_steal_pointer(&on_path);
    Jdk *newest = newest_installed();
    if (!newest) {
        g_autofree char *remedy = advice();
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_JDK, _("no supported JDK was found; %s"),
                    remedy);
    }
    return newest;
}
