#include "engine/protocol/tools/cleanup.h"

#include "engine/protocol/tools/descriptor.h"

#include <errno.h>
#include <glib.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

/* The first shell ends at once, so the one that stays is no child that the program could see. */
static const char script[] =
    "exec 3<&0; cd /; { read _ <&3 || { rm -f \"$1\" \"$2\"; rmdir \"$3\"; }; } &";

/* It must keep none of the program's files, sockets or pipes open. */
static void close_all_but_input(posix_spawn_file_actions_t *actions)
{
    g_autoptr(GDir) open_files = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name; open_files && (name = g_dir_read_name(open_files));) {
        int fd = (int)g_ascii_strtoll(name, NULL, 10);
        if (fd != STDIN_FILENO)
            posix_spawn_file_actions_addclose(actions, fd);
    }
    posix_spawn_file_actions_addopen(actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(actions, STDOUT_FILENO, STDERR_FILENO);
}

/* g_spawn_async() would fork, which takes long with a large heap. */
int cleanup_arrange(const char *file, const char *other_file, const char *folder)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    close_all_but_input(&actions);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    const char *words[] = {"sh", "-c", script, "jvmscope-cleanup", file, other_file, folder, NULL};
    const char *environment[] = {"PATH=/usr/bin:/bin", NULL};
    pid_t shell;
    if (posix_spawn(&shell, "/bin/sh", &actions, &attributes, (char **)words,
                    (char **)environment) == 0)
        TEMP_FAILURE_RETRY(waitpid(shell, NULL, 0));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    return descriptor_set_aside(ends[1]);
}

void cleanup_cancel(int socket)
{
    send(socket, "\n", 1, MSG_NOSIGNAL);
    close(socket);
}
