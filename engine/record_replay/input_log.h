/* The log of inputs: one stream, in the order in which the machine took them. A record opens with
 * its tag, so a replay that diverges notices at once. Numbers take a byte for each seven bits. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    LOG_OFF,
    LOG_RECORDING,
    LOG_REPLAYING,
} LogMode;

typedef enum {
    RECORD_NUMBER = 1,
    RECORD_FETCH,
    RECORD_CLOCK,
    RECORD_MEMORY,
    RECORD_POLL,
    RECORD_REQUEST,
    RECORD_RESULT,
} RecordTag;

extern LogMode log_mode;

/* The log is its own descriptor from here on. */
void log_start_recording(int fd);
/* Goes on reading where this process last wrote or read. */
void log_start_replaying(void);

/* These mirror each other in the two modes, so one piece of code describes a record for both: a
 * recording writes the value, a replay reads it instead, and with the log off nothing happens. */
void log_tag(RecordTag tag);
uint64_t log_number(uint64_t value);
void log_bytes(void *bytes, size_t size);

/* A native call's result. These are the commonest records, so the tag's byte holds the lowest bits.
 * The first does nothing unless it is recording; the second nothing unless a result is next. */
void log_result(uint64_t value);
bool log_take_result(uint64_t *value);
