#include "engine/record_replay/inputs.h"

#include "engine/heap/private_memory.h"
#include "engine/record_replay/clock.h"
#include "engine/record_replay/descriptors.h"
#include "engine/record_replay/input_log.h"
#include "engine/record_replay/signals.h"

void inputs_init(void)
{
    descriptors_raise_limit();
    private_memory_init();
    clock_init();
    signals_init();
}

void inputs_start_recording(int log_fd)
{
    log_start_recording(log_fd);
}

bool inputs_are_replayed(void)
{
    return log_mode == LOG_REPLAYING;
}

void inputs_start_replay(void)
{
    if (!inputs_are_replayed()) {
        descriptors_close_programs();
        descriptors_silence_streams();
    }
    log_start_replaying();
}

int64_t input_number(int64_t live)
{
    log_tag(RECORD_NUMBER);
    return (int64_t)log_number(live);
}

GBytes *input_fetch(GBytes *(*fetch)(void *data), void *data)
{
    GBytes *bytes = inputs_are_replayed() ? NULL : fetch(data);
    log_tag(RECORD_FETCH);
    if (!log_number(bytes != NULL))
        return NULL;
    size_t size = log_number(bytes ? g_bytes_get_size(bytes) : 0);
    if (!bytes)
        bytes = g_bytes_new_take(g_malloc(size), size);
    log_bytes((void *)g_bytes_get_data(bytes, NULL), size);
    return bytes;
}
