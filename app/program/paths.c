#include "app/program/paths.h"

static const struct {
    const char *in_place;
    const char *installed;
} places[] = {
    [PATH_ENGINE] = {BUILD_ROOT "/engine/jvmscope-engine", LIBEXEC_DIR "/jvmscope-engine"},
    [PATH_SESSION] = {BUILD_ROOT "/app/jvmscope-session", LIBEXEC_DIR "/jvmscope-session"},
    [PATH_WINDOW] = {BUILD_ROOT "/app/jvmscope-window", LIBEXEC_DIR "/jvmscope-window"},
    [PATH_COMPILE_HELPER] = {BUILD_ROOT "/app/program/compile-helper.jar",
                             DATA_DIR "/compile-helper.jar"},
    [PATH_TEST_RUNNER] = {BUILD_ROOT "/app/builder/test-runner/test-runner.jar",
                          DATA_DIR "/test-runner.jar"},
    [PATH_EXAMPLES] = {SOURCE_ROOT "/examples", DATA_DIR "/examples"},
    [PATH_LOCALE] = {BUILD_ROOT "/po", LOCALE_DIR},
    [PATH_SCHEMAS] = {BUILD_ROOT "/resources", SCHEMA_DIR},
    [PATH_STYLES] = {SOURCE_ROOT "/resources/styles", DATA_DIR "/styles"},
    [PATH_BUNDLE_RUNTIME] = {BUILD_ROOT "/runtime", LIBEXEC_DIR "/runtime"},
};

char *paths_locate(OwnPath which)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ?: "");
    static const char *const installed_folders[] = {"/" LIBEXEC_DIR, "/" BIN_DIR};
    for (gsize i = 0; i < G_N_ELEMENTS(installed_folders); i++) {
        if (g_str_has_suffix(folder, installed_folders[i])) {
            folder[strlen(folder) - strlen(installed_folders[i]) + 1] = '\0';
            return g_canonicalize_filename(places[which].installed, folder);
        }
    }
    return g_strdup(places[which].in_place);
}

gboolean path_is_in_examples(const char *path)
{
    g_autofree char *examples = paths_locate(PATH_EXAMPLES);
    g_autofree char *folder = g_canonicalize_filename(examples, NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_str_has_prefix(absolute, folder) && absolute[strlen(folder)] == G_DIR_SEPARATOR;
}
