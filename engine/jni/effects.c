/* The C library's calls that are interposed (interpose.h) only to announce them. Opening a file
 * and connecting a socket are announced in files.c and blocking.c. */
#include "engine/jni/effects.h"

#include "engine/jni/interpose.h"

#include <signal.h>

void (*side_effect_hook)(SideEffect effect, const char *subject);

/* All their parameters are integers or pointers, so one signature passes them on. */
#define ANNOUNCE(name, effect, subject)                                                          \
    INTERPOSE(int, name, intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e)             \
    {                                                                                            \
        if (call_is_in_library())                                                                \
            side_effect_announce(effect, (const char *)(subject));                               \
        int (*real)(intptr_t, intptr_t, intptr_t, intptr_t, intptr_t) = dlsym(RTLD_NEXT, #name); \
        return real(a, b, c, d, e);                                                              \
    }

ANNOUNCE(chmod, SIDE_EFFECT_FILE, a)
ANNOUNCE(chown, SIDE_EFFECT_FILE, a)
ANNOUNCE(fchmod, SIDE_EFFECT_FILE, NULL)
ANNOUNCE(fchmodat, SIDE_EFFECT_FILE, b)
ANNOUNCE(fchown, SIDE_EFFECT_FILE, NULL)
ANNOUNCE(fremovexattr, SIDE_EFFECT_FILE, NULL)
ANNOUNCE(fsetxattr, SIDE_EFFECT_FILE, NULL)
ANNOUNCE(futimens, SIDE_EFFECT_FILE, NULL)
ANNOUNCE(futimes, SIDE_EFFECT_FILE, NULL)
ANNOUNCE(futimesat, SIDE_EFFECT_FILE, b)
ANNOUNCE(lchown, SIDE_EFFECT_FILE, a)
ANNOUNCE(link, SIDE_EFFECT_FILE, b)
ANNOUNCE(lutimes, SIDE_EFFECT_FILE, a)
ANNOUNCE(mkdir, SIDE_EFFECT_FILE, a)
ANNOUNCE(mknod, SIDE_EFFECT_FILE, a)
ANNOUNCE(remove, SIDE_EFFECT_FILE, a)
ANNOUNCE(rename, SIDE_EFFECT_FILE, a)
ANNOUNCE(renameat, SIDE_EFFECT_FILE, b)
ANNOUNCE(rmdir, SIDE_EFFECT_FILE, a)
ANNOUNCE(symlink, SIDE_EFFECT_FILE, b)
ANNOUNCE(unlink, SIDE_EFFECT_FILE, a)
ANNOUNCE(unlinkat, SIDE_EFFECT_FILE, b)
ANNOUNCE(utimensat, SIDE_EFFECT_FILE, b)
ANNOUNCE(utimes, SIDE_EFFECT_FILE, a)

/* Not socket(), which the JDK calls as it loads its library for files, to see if IPv6 exists. */
ANNOUNCE(bind, SIDE_EFFECT_NETWORK, NULL)
ANNOUNCE(listen, SIDE_EFFECT_NETWORK, NULL)

/* Signal 0 only asks whether the process exists. */
INTERPOSE(int, kill, pid_t process, int signal)
{
    if (call_is_in_library() && signal != 0)
        side_effect_announce(SIDE_EFFECT_PROCESS, NULL);
    return REAL(kill)(process, signal);
}
