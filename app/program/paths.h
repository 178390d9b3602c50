/* Where jvmscope's own parts are: in the build folder when run in place, otherwise under the
 * prefix that the running executable was installed to. */
#pragma once

#include <glib.h>

typedef enum {
    PATH_ENGINE,
    PATH_SESSION,
    PATH_WINDOW,
    PATH_COMPILE_HELPER,
    PATH_TEST_RUNNER,
    PATH_EXAMPLES,
    PATH_LOCALE,
    PATH_SCHEMAS,
    PATH_STYLES,         /* the editor's colours */
    PATH_BUNDLE_RUNTIME, /* GTK, fonts and a JDK; only the bundle has it */
} OwnPath;

char *paths_locate(OwnPath which);
gboolean path_is_in_examples(const char *path);
