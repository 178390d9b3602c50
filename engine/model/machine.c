#include "engine/model/machine.h"

#include "engine/model/observer.h"

#include <stdio.h>
#include <stdlib.h>

Machine machine;
Observer observer = {.stop_at = UINT64_MAX};

G_NORETURN static void end_process(int status)
{
    /* Native libraries may have buffered output. Nothing in memory is worth tearing down. */
    fflush(NULL);
    quick_exit(status);
}

void machine_exit(int status)
{
    if (observer.ended)
        observer.ended(status, NULL);
    end_process(status);
}

void machine_fail(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *message = g_strdup_vprintf(format, args);
    va_end(args);
    machine.failure_format = format;

    if (observer.ended)
        observer.ended(1, message);
    else
        fprintf(stderr, "jvmscope: %s\n", message);
    end_process(1);
}
