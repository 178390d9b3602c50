#include "engine/loader/image_index.h"

#include <string.h>

#define IMAGE_MAGIC 0xCAFEDADA

enum {
    MAJOR_VERSION = 1,
    HASH_MULTIPLIER = 0x01000193, /* FNV's, and the first seed too */
};

typedef struct {
    uint32_t magic, version, flags, file_count, table_length, locations_size, strings_size;
} Header;

/* A location's attributes. Those for the path, /MODULE/PARENT/BASE.EXTENSION, are offsets of
 * strings. */
enum {
    LOCATION_END,
    LOCATION_MODULE,
    LOCATION_PARENT,
    LOCATION_BASE,
    LOCATION_EXTENSION,
    LOCATION_OFFSET,
    LOCATION_COMPRESSED_SIZE, /* 0 if it is not compressed */
    LOCATION_SIZE,
};

typedef struct {
    uint64_t attributes[32];
} Location;

bool image_index_open(ImageIndex *index, const uint8_t *bytes, size_t size)
{
    const Header *header = (const Header *)bytes;
    if (size < sizeof *header || header->magic != IMAGE_MAGIC ||
        header->version >> 16 != MAJOR_VERSION || header->table_length == 0)
        return false;
    size_t index_size = sizeof *header + 2 * sizeof(uint32_t) * header->table_length +
                        header->locations_size + header->strings_size;
    if (index_size > size)
        return false;
    *index = (ImageIndex){.table_length = header->table_length,
                          .locations_size = header->locations_size,
                          .strings_size = header->strings_size,
                          .contents_size = size - index_size,
                          .redirects = (const int32_t *)(header + 1),
                          .contents = bytes + index_size};
    index->location_offsets = (const uint32_t *)index->redirects + index->table_length;
    index->locations = (const uint8_t *)(index->location_offsets + index->table_length);
    index->strings = (const char *)index->locations + index->locations_size;
    return true;
}

static uint32_t table_slot(const ImageIndex *index, const char *path, uint32_t seed)
{
    for (; *path; path++)
        seed = (seed * HASH_MULTIPLIER) ^ (uint8_t)*path;
    return (seed & INT32_MAX) % index->table_length;
}

/* An attribute is a byte with its kind and length, and then a big-endian number. */
static bool read_location(const ImageIndex *index, size_t at, Location *location)
{
    const uint8_t *bytes = index->locations;
    while (at < index->locations_size && bytes[at] >> 3 != LOCATION_END) {
        uint64_t *value = &location->attributes[bytes[at] >> 3];
        for (int left = (bytes[at++] & 7) + 1; left > 0 && at < index->locations_size; left--)
            *value = *value << 8 | bytes[at++];
    }
    for (int part = LOCATION_MODULE; part <= LOCATION_EXTENSION; part++)
        if (location->attributes[part] >= index->strings_size)
            return false;
    return at < index->locations_size;
}

static bool location_has_path(const ImageIndex *index, const Location *location, const char *path)
{
    for (int part = LOCATION_MODULE; part <= LOCATION_EXTENSION; part++) {
        const char *text = index->strings + location->attributes[part];
        size_t length = strnlen(text, index->strings_size - location->attributes[part]);
        if (length == 0)
            continue;
        if (*path != (part == LOCATION_EXTENSION ? '.' : '/') ||
            strncmp(path + 1, text, length) != 0)
            return false;
        path += 1 + length;
    }
    return *path == '\0';
}

static ImageFile file_at(const ImageIndex *index, const Location *location)
{
    uint64_t offset = location->attributes[LOCATION_OFFSET];
    uint64_t size = location->attributes[LOCATION_SIZE];
    uint64_t compressed_size = location->attributes[LOCATION_COMPRESSED_SIZE];
    if (offset > index->contents_size || (compressed_size ?: size) > index->contents_size - offset)
        return (ImageFile){.outcome = IMAGE_FILE_DAMAGED};
    return (ImageFile){IMAGE_FILE_FOUND, compressed_size ? NULL : index->contents + offset, size};
}

/* The first hash finds a redirect: a slot, negated, or else the seed of a second hash. A path that
 * is not in the image may lead to any location. */
ImageFile image_index_find(const ImageIndex *index, const char *path)
{
    int32_t redirect = index->redirects[table_slot(index, path, HASH_MULTIPLIER)];
    if (redirect == 0)
        return (ImageFile){.outcome = IMAGE_FILE_ABSENT};
    uint32_t slot = redirect < 0 ? (uint32_t)(-1 - redirect) : table_slot(index, path, redirect);
    Location location = {0};
    if (slot >= index->table_length ||
        !read_location(index, index->location_offsets[slot], &location))
        return (ImageFile){.outcome = IMAGE_FILE_DAMAGED};
    return location_has_path(index, &location, path) ? file_at(index, &location)
                                                     : (ImageFile){.outcome = IMAGE_FILE_ABSENT};
}
