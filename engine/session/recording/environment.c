#include "engine/session/recording/environment.h"

#include <glib.h>

static GStrv kept;

void environment_keep_for_programs(void)
{
    g_strfreev(kept);
    kept = g_get_environ();
}

const char *const *environment_for_programs(void)
{
    return (const char *const *)kept;
}
