#include "app/program/helper.h"

#include "app/program/error.h"
#include "app/program/paths.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>

struct Helper {
    char *jdk_home;
    GPid process;
    int socket;
    GString *received;
    bool broken;
};

static GStrv helper_environment(void)
{
    GStrv environment = g_get_environ();
    environment = g_environ_unsetenv(environment, "JAVA_TOOL_OPTIONS");
    environment = g_environ_unsetenv(environment, "JDK_JAVA_OPTIONS");
    environment = g_environ_unsetenv(environment, "_JAVA_OPTIONS");
    /* The locale decides how Java reads the names of files on the class path. */
    return g_environ_setenv(environment, "LC_ALL", "C.UTF-8", TRUE);
}

static Helper *spawn(const Jdk *jdk, GError **error)
{
    g_autofree char *java = g_build_filename(jdk->home, "bin", "java", NULL);
    g_autofree char *jar = paths_locate(PATH_COMPILE_HELPER);
    g_auto(GStrv) environment = helper_environment();
    const char *command[] = {java,
                             "-XX:+UseSerialGC",
                             "-XX:TieredStopAtLevel=1",
                             "-XX:-UsePerfData",
                             "-XX:+DisplayVMOutputToStderr",
                             "-Xlog:disable",
                             "-Xms16m",
                             "-Xss8m",
                             "-cp",
                             jar,
                             "CompileHelper",
                             NULL};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_COMPILER,
                    _("cannot start the compiler: %s"), g_strerror(errno));
        return NULL;
    }
    GPid process;
    bool started = g_spawn_async_with_fds(NULL, (char **)command, environment,
                                          G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                                          NULL, NULL, &process, ends[1], ends[1], -1, error);
    close(ends[1]);
    if (!started) {
        close(ends[0]);
        return NULL;
    }
    Helper *helper = g_new(Helper, 1);
    *helper = (Helper){g_strdup(jdk->home), process, ends[0], g_string_new(NULL), false};
    return helper;
}

typedef struct {
    const Jdk *jdk;
    GError **error;
} Start;

static gpointer spawn_on_own_thread(gpointer data)
{
    const Start *start = data;
    return spawn(start->jdk, start->error);
}

/* It must not be a child of a session's thread, which waits for all of those as it ends. */
Helper *helper_start(const Jdk *jdk, GError **error)
{
    return g_thread_join(g_thread_new("javac", spawn_on_own_thread, &(Start){jdk, error}));
}

void helper_stop(Helper *helper)
{
    kill(helper->process, SIGKILL);
    waitpid(helper->process, NULL, 0);
    close(helper->socket);
    g_string_free(helper->received, TRUE);
    g_free(helper->jdk_home);
    g_free(helper);
}

bool helper_serves(const Helper *helper, const Jdk *jdk)
{
    GPollFD hang_up = {helper->socket, G_IO_HUP, 0};
    return !helper->broken && g_str_equal(helper->jdk_home, jdk->home) &&
           g_poll(&hang_up, 1, 0) <= 0;
}

void helper_send(Helper *helper, const char *word)
{
    size_t left = strlen(word) + 1;
    while (left > 0 && !helper->broken) {
        ssize_t sent = send(helper->socket, word, left, MSG_NOSIGNAL);
        if (sent >= 0) {
            word += sent;
            left -= sent;
        } else if (errno != EINTR) {
            helper->broken = true;
        }
    }
}

void helper_send_list(Helper *helper, const char *const *words)
{
    g_autofree char *count = g_strdup_printf("%u", g_strv_length((char **)words));
    helper_send(helper, count);
    for (; *words; words++)
        helper_send(helper, *words);
}

static void receive_more(Helper *helper, const Cancellation *cancellation)
{
    GPollFD waits[] = {{helper->socket, G_IO_IN, 0}, cancellation_poll_fd(cancellation)};
    if (g_poll(waits, G_N_ELEMENTS(waits), -1) <= 0)
        return;
    char buffer[16384];
    ssize_t size = waits[1].revents ? 0 : read(helper->socket, buffer, sizeof buffer);
    if (size > 0)
        g_string_append_len(helper->received, buffer, size);
    else
        helper->broken = true;
}

char *helper_receive(Helper *helper, const Cancellation *cancellation)
{
    GString *received = helper->received;
    while (!helper->broken && strlen(received->str) == received->len)
        receive_more(helper, cancellation);
    if (helper->broken)
        return g_strdup("");
    char *word = g_strdup(received->str);
    g_string_erase(received, 0, (gssize)strlen(word) + 1);
    return word;
}
