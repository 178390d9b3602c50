/* How much memory this process may have, which sets the default size of the heap. */
#pragma once

#include <stddef.h>

/* The host's physical memory, or less if a cgroup (a container, a systemd unit) limits it. */
size_t host_usable_memory(void);
/* The limit of `ulimit -v`, which counts reserved addresses too; SIZE_MAX if there is none. */
size_t host_address_space(void);
/* How many addresses are taken already. */
size_t host_addresses_in_use(void);
