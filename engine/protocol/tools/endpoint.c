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

Endpoint *endpoint_open(int pid, const CountersReply *first)
{
    g_autofree char *name = g_strdup_printf("%d", pid);
    g_autofree char *folder = first->counters.count > 0 ? counters_folder() : NULL;
    bool is_new = folder && mkdir(folder, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH) == 0;
    Endpoint *endpoint = g_new(Endpoint, 1);
    *endpoint =
        (Endpoint){.pid = pid, .made_folder = g_strdup(is_new ? folder : ""), .cleanup = -1};
    endpoint->socket_path = first->attachable ? endpoint_socket_path(pid) : g_strdup("");
    if (first->attachable)
        endpoint->listener = attach_listener_open(endpoint->socket_path);
    if (folder)
        endpoint->counters = counters_file_create(folder, name, first->counters);
    endpoint->counters_path =
        endpoint->counters ? g_build_filename(folder, name, NULL) : g_strdup("");
    if (endpoint->listener || endpoint->counters)
        endpoint->cleanup =
            cleanup_arrange(endpoint->socket_path, endpoint->counters_path, endpoint->made_folder);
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
