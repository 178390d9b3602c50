#include "engine/loader/folded_jars.h"

#include "engine/model/loader.h"

#include <stdlib.h>

static Symbol main_name;
static char *own_path;
static bool has_started;

void folded_jars_init(const char *main_class, const char *own_jar)
{
    g_autofree char *name = g_strdelimit(g_strdup(main_class ?: ""), ".", '/');
    main_name = symbol_of(name);
    own_path = own_jar ? realpath(own_jar, NULL) : NULL;
}

bool folded_jars_hold(const Class *class)
{
    if (!main_name || class->loader->kind != LOADER_APP)
        return false;
    has_started = has_started || class->name == main_name;
    /* The source is a URL, which for a folder ends in a slash. */
    if (!has_started || !class->source || !g_str_has_prefix(class->source, "file:") ||
        g_str_has_suffix(class->source, "/"))
        return false;
    g_autofree char *path = own_path ? g_filename_from_uri(class->source, NULL, NULL) : NULL;
    return !path || !g_str_equal(path, own_path);
}
