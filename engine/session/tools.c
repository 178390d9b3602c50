#include "engine/session/tools.h"

#include "engine/protocol/tools/endpoint.h"

#include <poll.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    /* However fast the user steps, the counters are read no more often. */
    SAMPLING_INTERVAL_MS = 100,
};

struct Tools {
    ToolsHost host;
    GThread *thread;
    int changed_fd, stopped_fd;
    atomic_int pid;
    Endpoint *endpoint;
};

static void publish_counters(Tools *tools)
{
    int pid = tools->pid;
    if (tools->endpoint && tools->endpoint->pid != pid)
        g_clear_pointer(&tools->endpoint, endpoint_close);
    g_autoptr(CountersReply) reply =
        pid ? tools->host.ask(tools->host.session, QUERY_COUNTERS(NULL), NULL) : NULL;
    if (!reply || pid != tools->pid)
        return;
    if (!tools->endpoint)
        tools->endpoint = endpoint_open(pid, reply);
    else if (tools->endpoint->counters)
        counters_file_update(tools->endpoint->counters, reply->counters);
}

static void answer(Tools *tools, AttachListener *listener, const ToolParams *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ToolReply) reply = tools->host.ask(tools->host.session, QUERY_TOOL(request), &error);
    if (!reply) {
        attach_listener_answer(listener, ATTACH_FAILED, error->message);
        return;
    }
    g_autofree char *text = tool_reply_text(reply);
    bool is_for_console = g_str_equal(request->operation, "datadump");
    if (is_for_console)
        tools->host.print(tools->host.session, text);
    attach_listener_answer(listener, reply->refused ? ATTACH_FAILED : ATTACH_OK,
                           is_for_console ? "" : text);
}

static gpointer serve(gpointer data)
{
    enum {
        STOPPED,
        CHANGED,
        HEARD
    };
    Tools *tools = data;
    for (gint64 next_sample = 0;;) {
        AttachListener *listener = tools->endpoint ? tools->endpoint->listener : NULL;
        gint64 rest_ms = (next_sample - g_get_monotonic_time()) / G_TIME_SPAN_MILLISECOND;
        struct pollfd fds[] = {
            [STOPPED] = {tools->stopped_fd, POLLIN, 0},
            [CHANGED] = {rest_ms > 0 ? -1 : tools->changed_fd, POLLIN, 0},
            [HEARD] = {listener ? attach_listener_fd(listener) : -1, POLLIN, 0},
        };
        poll(fds, G_N_ELEMENTS(fds), rest_ms > 0 ? (int)rest_ms : -1);
        if (fds[STOPPED].revents)
            break;
        const ToolParams *request = fds[HEARD].revents ? attach_listener_take(listener) : NULL;
        if (request)
            answer(tools, listener, request);
        if (fds[CHANGED].revents) {
            eventfd_read(tools->changed_fd, &(eventfd_t){0});
            publish_counters(tools);
            next_sample = g_get_monotonic_time() + SAMPLING_INTERVAL_MS * G_TIME_SPAN_MILLISECOND;
        }
    }
    g_clear_pointer(&tools->endpoint, endpoint_close);
    return NULL;
}

Tools *tools_start(ToolsHost host)
{
    Tools *tools = g_new0(Tools, 1);
    tools->host = host;
    tools->changed_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    tools->stopped_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    tools->thread = g_thread_new("tools", serve, tools);
    return tools;
}

void tools_note_change(Tools *tools, int pid)
{
    tools->pid = pid;
    eventfd_write(tools->changed_fd, 1);
}

void tools_stop(Tools *tools)
{
    eventfd_write(tools->stopped_fd, 1);
    g_thread_join(tools->thread);
    close(tools->changed_fd);
    close(tools->stopped_fd);
    g_free(tools);
}
