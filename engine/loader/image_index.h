/* A run-time image starts with an index: a perfect hash table from a file's path to its "location",
 * which lists the parts of that path and says where the contents are. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t table_length, locations_size, strings_size;
    size_t contents_size;
    const int32_t *redirects;
    const uint32_t *location_offsets;
    const uint8_t *locations;
    const char *strings;
    const uint8_t *contents;
} ImageIndex;

typedef struct {
    enum {
        IMAGE_FILE_FOUND,
        IMAGE_FILE_ABSENT,
        IMAGE_FILE_DAMAGED,
    } outcome;
    const uint8_t *bytes; /* NULL if they are compressed */
    size_t size;
} ImageFile;

/* False if the bytes are no image. They must be aligned for an int, and outlive the index. */
bool image_index_open(ImageIndex *index, const uint8_t *bytes, size_t size);

/* A path is "/MODULE/NAME". */
ImageFile image_index_find(const ImageIndex *index, const char *path);
