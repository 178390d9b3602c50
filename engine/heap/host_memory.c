#include "engine/heap/host_memory.h"

#include <glib.h>
#include <stdint.h>
#include <sys/resource.h>
#include <unistd.h>

/* The least limit of a cgroup and its ancestors. A container sees only the top of that path. */
static size_t least_limit(const char *mount, char *group, const char *file)
{
    size_t least = SIZE_MAX;
    for (;;) {
        g_autofree char *path = g_build_filename(mount, group, file, NULL);
        g_autofree char *text = NULL;
        if (g_file_get_contents(path, &text, NULL, NULL) && g_ascii_isdigit(*text))
            least = MIN(least, g_ascii_strtoull(text, NULL, 10));
        char *slash = strrchr(group, '/');
        if (!slash)
            return least;
        *slash = '\0';
    }
}

/* A line of /proc/self/cgroup is ID:CONTROLLERS:PATH. Version 2 names no controllers. */
static size_t cgroup_limit(const char *line)
{
    g_auto(GStrv) parts = g_strsplit(line, ":", 3);
    if (g_strv_length(parts) < 3)
        return SIZE_MAX;
    if (!*parts[1])
        return least_limit("/sys/fs/cgroup", parts[2], "memory.max");
    if (g_str_equal(parts[1], "memory"))
        return least_limit("/sys/fs/cgroup/memory", parts[2], "memory.limit_in_bytes");
    return SIZE_MAX;
}

static size_t measure_usable_memory(void)
{
    size_t usable = (size_t)sysconf(_SC_PHYS_PAGES) * getpagesize();
    g_autofree char *groups = NULL;
    if (!g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL))
        return usable;
    g_auto(GStrv) lines = g_strsplit(groups, "\n", -1);
    for (char **line = lines; *line; line++) {
        size_t limit = cgroup_limit(*line);
        usable = MIN(usable, limit);
    }
    return usable;
}

size_t host_usable_memory(void)
{
    static size_t usable;
    if (!usable)
        usable = measure_usable_memory();
    return usable;
}

size_t host_address_space(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

size_t host_addresses_in_use(void)
{
    g_autofree char *pages = NULL;
    return g_file_get_contents("/proc/self/statm", &pages, NULL, NULL)
               ? g_ascii_strtoull(pages, NULL, 10) * getpagesize()
               : 0;
}
