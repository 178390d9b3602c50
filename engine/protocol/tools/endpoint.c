#include "engine/protocol/tools/endpoint.h"

#include "engine/protocol/tools/cleanup.h"

#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

char *endpoint_socket_path(int pid)
{
    return g_strdup_printf("/tmp/.java_pid%d", pid);
}

/* NULL for a user without a name. g_get_user_name() would believe the environment. */
static char *counters_folder(void)
{
    char strings[4096];
    struct passwd entry, *user = NULL;
    getpwuid_r(geteuid(), &entry, strings, sizeof strings, &user);
    return user ? g_strconcat("/tmp/hsperfdata_", user->pw_name, NULL) : NULL;
}

/* Anyone can make a folder or a link of this name in /tmp beforehand. */
static bool make_own_folder(const char *folder, bool *is_new)
{
    struct stat status;
    *is_new |= mkdir(folder, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH) == 0;
    return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH));
}

Endpoint *endpoint_open(int pid, const CountersReply *first)
{
    /* Each step is tried twice, since another run that ends just now may remove the folder. */
    g_autofree char *folder = first->counters.count > 0 ? counters_folder() : NULL;
    bool is_new = false;
    bool has_folder = false;
    for (int tries = 0; folder && !has_folder && tries < 2; tries++)
        has_folder = make_own_folder(folder, &is_new);
    Endpoint *endpoint = g_new(Endpoint, 1);
    *endpoint = (Endpoint){
        .pid = pid,
        .socket_path = first->attachable ? endpoint_socket_path(pid) : g_strdup(""),
        .counters_path = has_folder ? g_strdup_printf("%s/%d", folder, pid) : g_strdup(""),
        .made_folder = g_strdup(is_new ? folder : ""),
        .cleanup = -1,
    };
    if (first->attachable || has_folder)
        endpoint->cleanup =
            cleanup_arrange(endpoint->socket_path, endpoint->counters_path, endpoint->made_folder);
    if (first->attachable)
        endpoint->listener = attach_listener_open(endpoint->socket_path);
    for (int tries = 0; has_folder && !endpoint->counters && tries < 2; tries++)
        if (make_own_folder(folder, &is_new))
            endpoint->counters = counters_file_create(endpoint->counters_path, first->counters);
    return endpoint;
}

void endpoint_close(Endpoint *endpoint)
{
    unlink(endpoint->socket_path);
    unlink(endpoint->counters_path);
    rmdir(endpoint->made_folder);
    g_clear_pointer(&endpoint->listener, attach_listener_close);
    g_clear_pointer(&endpoint->counters, counters_file_close);
    if (endpoint->cleanup >= 0)
        cleanup_cancel(endpoint->cleanup);
    g_free(endpoint->socket_path);
    g_free(endpoint->counters_path);
    g_free(endpoint->made_folder);
    g_free(endpoint);
}
