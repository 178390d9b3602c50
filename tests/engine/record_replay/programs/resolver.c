/* A name service for Lookups.java that knows only this machine, and is as slow as the test likes.
 */
#include <arpa/inet.h>
#include <netdb.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>

/* Through stdio, whose system calls the engine cannot replace. */
static void await_answer(void)
{
    FILE *fifo = fopen("answer", "r");
    if (!fifo)
        abort();
    while (fgetc(fifo) != EOF)
        continue;
    (void)fclose(fifo);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc uses reserved ones */
int getaddrinfo(const char *host, const char *service, const struct addrinfo *hints,
                struct addrinfo **found)
{
    static struct sockaddr_in address = {.sin_family = AF_INET};
    static struct addrinfo only = {
        .ai_family = AF_INET, .ai_addr = (struct sockaddr *)&address, .ai_addrlen = sizeof address};
    static int calls; /* the second only confirms what getnameinfo() said */
    if (calls++ == 0)
        await_answer();
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    *found = &only;
    return 0;
}

void freeaddrinfo(struct addrinfo *found)
{
}

int getnameinfo(const struct sockaddr *address, socklen_t length, char *host, socklen_t host_size,
                char *service, socklen_t service_size, int flags)
{
    await_answer();
    (void)snprintf(host, host_size, "localhost");
    return 0;
}

int getpwnam_r(const char *name, struct passwd *entry, char *buffer, size_t size,
               struct passwd **found)
{
    await_answer();
    *entry = (struct passwd){.pw_name = "root"};
    *found = entry;
    return 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
