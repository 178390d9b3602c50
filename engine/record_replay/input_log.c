#include "engine/record_replay/input_log.h"

#include "engine/record_replay/inputs.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

LogMode log_mode;

/* A window on the file. Forks share the descriptor, so its own offset is never used. */
static struct {
    int fd;
    uint64_t start; /* of the buffer, in the file */
    size_t cursor, filled;
    uint8_t buffer[64 * 1024];
} window;

static void (*input_needed)(void);

void inputs_cut_off(void (*needed)(void))
{
    log_start_replaying();
    input_needed = needed;
}

bool inputs_are_cut_off(void)
{
    return input_needed != NULL;
}

void log_start_recording(int fd)
{
    window.fd = fd;
    log_mode = LOG_RECORDING;
}

static void slide_window(void)
{
    window.start += window.cursor;
    window.cursor = window.filled = 0;
}

void log_start_replaying(void)
{
    slide_window();
    log_mode = LOG_REPLAYING;
}

uint64_t inputs_log_position(void)
{
    return window.start + window.cursor;
}

void inputs_flush(void)
{
    if (log_mode != LOG_RECORDING)
        return;
    for (size_t done = 0; done < window.cursor;) {
        ssize_t count =
            pwrite(window.fd, window.buffer + done, window.cursor - done, window.start + done);
        if (count < 0) {
            log_mode = LOG_OFF;
            machine_fail("cannot record the run: %s", g_strerror(errno));
        }
        done += count;
    }
    slide_window();
}

/* How many bytes may pass at the cursor: at least one. */
static size_t make_room(void)
{
    if (log_mode == LOG_RECORDING) {
        if (window.cursor == sizeof window.buffer)
            inputs_flush();
        return sizeof window.buffer - window.cursor;
    }
    if (window.cursor == window.filled) {
        if (input_needed)
            input_needed();
        slide_window();
        ssize_t count = pread(window.fd, window.buffer, sizeof window.buffer, window.start);
        if (count <= 0)
            machine_fail("the replay diverged at step %" PRIu64 ": the log has ended",
                         machine.steps);
        window.filled = count;
    }
    return window.filled - window.cursor;
}

static uint8_t log_byte(uint8_t value)
{
    make_room();
    if (log_mode == LOG_RECORDING)
        window.buffer[window.cursor] = value;
    return window.buffer[window.cursor++];
}

void log_tag(RecordTag tag)
{
    if (log_mode != LOG_OFF && log_byte(tag) != tag)
        machine_fail("the replay diverged at step %" PRIu64 ": the log holds another kind of input",
                     machine.steps);
}

uint64_t log_number(uint64_t value)
{
    if (log_mode == LOG_OFF)
        return value;
    uint64_t result = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t rest = value >> shift;
        uint8_t byte = log_byte((rest & 0x7f) | (rest > 0x7f ? 0x80 : 0));
        result |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            break;
    }
    return result;
}

void log_bytes(void *bytes, size_t size)
{
    if (log_mode == LOG_OFF)
        return;
    for (uint8_t *at = bytes; size > 0;) {
        size_t room = make_room(), count = MIN(size, room);
        if (log_mode == LOG_RECORDING)
            memcpy(window.buffer + window.cursor, at, count);
        else
            memcpy(at, window.buffer + window.cursor, count);
        window.cursor += count;
        at += count;
        size -= count;
    }
}

enum {
    TAG_BITS = 3,
    RESULT_BITS_IN_TAG = 7 - TAG_BITS,
    LONGEST_RESULT = 11, /* bytes */
};

G_STATIC_ASSERT(RECORD_RESULT < 1 << TAG_BITS);

void log_result(uint64_t value)
{
    if (log_mode != LOG_RECORDING)
        return;
    if (sizeof window.buffer - window.cursor < LONGEST_RESULT)
        inputs_flush();
    uint8_t *at = window.buffer + window.cursor;
    uint8_t byte = (value << TAG_BITS | RECORD_RESULT) & 0x7f;
    for (value >>= RESULT_BITS_IN_TAG; value; value >>= 7) {
        *at++ = byte | 0x80;
        byte = value & 0x7f;
    }
    *at++ = byte;
    window.cursor = at - window.buffer;
}

bool log_take_result(uint64_t *value)
{
    make_room();
    uint8_t byte = window.buffer[window.cursor];
    if (byte % (1 << TAG_BITS) != RECORD_RESULT)
        return false;
    window.cursor++;
    *value = (byte & 0x7f) >> TAG_BITS | (byte & 0x80 ? log_number(0) << RESULT_BITS_IN_TAG : 0);
    return true;
}
