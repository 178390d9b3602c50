#include "engine/protocol/tools/attach_listener.h"

#include "engine/protocol/tools/descriptor.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

enum {
    MAX_CONNECTIONS = 16, /* one more ends the oldest */
};

typedef struct {
    int socket;
    GString *bytes; /* the request so far, and then the reply */
    bool is_answered;
    gsize sent;
} Connection;

struct AttachListener {
    int socket, epoll;
    GQueue connections;
    Connection *asking;
    ToolParams *request; /* of that connection */
};

static void watch(const AttachListener *listener, int change, int socket, uint32_t events)
{
    epoll_ctl(listener->epoll, change, socket, &(struct epoll_event){.events = events});
}

static void drop(AttachListener *listener, Connection *connection)
{
    g_queue_remove(&listener->connections, connection);
    watch(listener, EPOLL_CTL_DEL, connection->socket, 0);
    close(connection->socket);
    g_string_free(connection->bytes, TRUE);
    g_free(connection);
}

/* The tools refuse a socket that is not the user's alone. bind() takes the mode from the socket. */
static bool listen_at(int socket, const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_strlcpy(address.sun_path, path, sizeof address.sun_path);
    unlink(path);
    return fchmod(socket, S_IRUSR | S_IWUSR) == 0 &&
           bind(socket, (struct sockaddr *)&address, sizeof address) == 0 &&
           listen(socket, SOMAXCONN) == 0 && lchown(path, geteuid(), getegid()) == 0;
}

AttachListener *attach_listener_open(const char *path)
{
    AttachListener *listener = g_new0(AttachListener, 1);
    listener->socket =
        descriptor_set_aside(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    listener->epoll = descriptor_set_aside(epoll_create1(EPOLL_CLOEXEC));
    if (listener->epoll < 0 || !listen_at(listener->socket, path)) {
        attach_listener_close(listener);
        return NULL;
    }
    watch(listener, EPOLL_CTL_ADD, listener->socket, EPOLLIN);
    return listener;
}

void attach_listener_close(AttachListener *listener)
{
    while (listener->connections.head)
        drop(listener, listener->connections.head->data);
    close(listener->socket);
    close(listener->epoll);
    message_unref(listener->request);
    g_free(listener);
}

int attach_listener_fd(const AttachListener *listener)
{
    return listener->epoll;
}

static bool is_same_user(int socket)
{
    struct ucred peer;
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0 &&
           peer.uid == geteuid();
}

static void accept_connection(AttachListener *listener)
{
    int socket =
        descriptor_set_aside(accept4(listener->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (socket < 0)
        return;
    if (!is_same_user(socket)) {
        close(socket);
        return;
    }
    if (listener->connections.length == MAX_CONNECTIONS)
        drop(listener, listener->connections.head->data);
    Connection *connection = g_new(Connection, 1);
    *connection = (Connection){.socket = socket, .bytes = g_string_new(NULL)};
    g_queue_push_tail(&listener->connections, connection);
    watch(listener, EPOLL_CTL_ADD, socket, EPOLLIN);
}

static void send_reply(AttachListener *listener, Connection *connection)
{
    const GString *reply = connection->bytes;
    ssize_t sent = send(connection->socket, reply->str + connection->sent,
                        reply->len - connection->sent, MSG_NOSIGNAL);
    connection->sent += MAX(sent, 0);
    if (connection->sent == reply->len || (sent < 0 && errno != EAGAIN))
        drop(listener, connection);
}

static void answer(AttachListener *listener, Connection *connection, AttachStatus status,
                   const char *text)
{
    g_string_printf(connection->bytes, "%d\n%s", status, text);
    connection->is_answered = true;
    watch(listener, EPOLL_CTL_MOD, connection->socket, EPOLLOUT);
    send_reply(listener, connection);
}

static void receive_request(AttachListener *listener, Connection *connection)
{
    char bytes[ATTACH_LONGEST_REQUEST];
    ssize_t count = recv(connection->socket, bytes, sizeof bytes, 0);
    if (count <= 0) {
        if (count == 0 || errno != EAGAIN)
            drop(listener, connection);
        return;
    }
    g_string_append_len(connection->bytes, bytes, count);
    AttachStatus status;
    listener->request =
        attach_request_parse(connection->bytes->str, connection->bytes->len, &status);
    if (listener->request)
        listener->asking = connection;
    else if (status != ATTACH_OK)
        answer(listener, connection, status,
               status == ATTACH_FAILED ? "The request is too long\n" : "");
}

const ToolParams *attach_listener_take(AttachListener *listener)
{
    if (listener->asking)
        return NULL;
    accept_connection(listener);
    for (GList *link = listener->connections.head, *next; link && !listener->asking; link = next) {
        Connection *connection = link->data;
        next = link->next;
        (connection->is_answered ? send_reply : receive_request)(listener, connection);
    }
    return listener->request;
}

void attach_listener_answer(AttachListener *listener, AttachStatus status, const char *text)
{
    answer(listener, g_steal_pointer(&listener->asking), status, text);
    g_clear_pointer(&listener->request, message_unref);
}
