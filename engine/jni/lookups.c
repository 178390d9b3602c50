/* Looking up a host, a user or a group may wait for a server, so a worker does it (offload.h). */
#include "engine/jni/effects.h"
#include "engine/jni/interpose.h"
#include "engine/jni/offload.h"

#include <grp.h>
#include <netdb.h>
#include <pwd.h>

INTERPOSE(int, getaddrinfo, const char *host, const char *service, const struct addrinfo *hints,
          struct addrinfo **found)
{
    side_effect_announce(SIDE_EFFECT_NETWORK, host);
    return OFFLOAD(OFFLOAD_LOOKUP, REAL(getaddrinfo), (intptr_t)host, (intptr_t)service,
                   (intptr_t)hints, (intptr_t)found);
}

INTERPOSE(int, getnameinfo, const struct sockaddr *address, socklen_t length, char *host,
          socklen_t host_size, char *service, socklen_t service_size, int flags)
{
    side_effect_announce(SIDE_EFFECT_NETWORK, NULL);
    return OFFLOAD(OFFLOAD_LOOKUP, REAL(getnameinfo), (intptr_t)address, length, (intptr_t)host,
                   host_size, (intptr_t)service, service_size, flags);
}

#define ACCOUNT_LOOKUP(name, Key)                                                       \
    INTERPOSE(int, name, Key key, void *entry, char *buffer, size_t size, void **found) \
    {                                                                                   \
        return OFFLOAD(OFFLOAD_LOOKUP, REAL(name), (intptr_t)key, (intptr_t)entry,      \
                       (intptr_t)buffer, (intptr_t)size, (intptr_t)found);              \
    }

ACCOUNT_LOOKUP(getpwnam_r, const char *)
ACCOUNT_LOOKUP(getpwuid_r, uid_t)
ACCOUNT_LOOKUP(getgrnam_r, const char *)
ACCOUNT_LOOKUP(getgrgid_r, gid_t)
