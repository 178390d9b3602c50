/* An image starts with an index: a perfect hash table from a file's path to its "location", which
 * lists the parts of that path and says where the contents are. */
#include "engine/loader/image.h"

#include "engine/loader/internal.h"
#include "engine/loader/modules.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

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

static struct {
    char *path;
    const Header *header;
    const int32_t *redirects;
    const uint32_t *location_offsets;
    const uint8_t *locations;
    const char *strings;
    const uint8_t *contents, *end;
} image;

static struct {
    void *image;
    int64_t (*find)(void *image, const char *module, const char *version, const char *name,
                    int64_t *size);
    int64_t (*read)(void *image, int64_t location, uint8_t *buffer, int64_t size);
} libjimage;

G_NORETURN static void refuse_image(void)
{
    machine_fail("%s is not a usable JDK: cannot read %s", machine.java_home, image.path);
}

void image_open(void)
{
    image.path = g_build_filename(machine.java_home, "lib/modules", NULL);
    int fd = open(image.path, O_RDONLY);
    struct stat file;
    if (fd < 0 || fstat(fd, &file) != 0 || file.st_size < (off_t)sizeof(Header))
        refuse_image();
    const Header *header = image.header = mmap(NULL, file.st_size, PROT_READ, MAP_SHARED, fd, 0);
    close(fd);
    if (header == MAP_FAILED || header->magic != IMAGE_MAGIC ||
        header->version >> 16 != MAJOR_VERSION || header->table_length == 0)
        refuse_image();

    image.redirects = (const int32_t *)(header + 1);
    image.location_offsets = (const uint32_t *)image.redirects + header->table_length;
    image.locations = (const uint8_t *)(image.location_offsets + header->table_length);
    image.strings = (const char *)image.locations + header->locations_size;
    image.contents = (const uint8_t *)image.strings + header->strings_size;
    image.end = image_bytes() + file.st_size;
    if (image.contents > image.end)
        refuse_image();
}

const uint8_t *image_bytes(void)
{
    return (const uint8_t *)image.header;
}

void image_open_in_libjimage(void)
{
    if (libjimage.image)
        return;
    g_autofree char *path = g_build_filename(machine.java_home, "lib/libjimage.so", NULL);
    void *library = dlopen(path, RTLD_LAZY);
    if (!library)
        machine_fail("%s is not a usable JDK: %s", machine.java_home, dlerror());

    void *(*open)(const char *path, int32_t *error) = dlsym(library, "JIMAGE_Open");
    libjimage.find = dlsym(library, "JIMAGE_FindResource");
    libjimage.read = dlsym(library, "JIMAGE_GetResource");
    int32_t error = 0;
    if (!open || !libjimage.find || !libjimage.read ||
        !(libjimage.image = open(image.path, &error)))
        refuse_image();
}

bool image_is_open_in_libjimage(void)
{
    return libjimage.image != NULL;
}

static const uint8_t *decompress(const char *module, const char *file_name)
{
    image_open_in_libjimage();
    int64_t size = 0;
    int64_t location = libjimage.find(libjimage.image, module, "9", file_name, &size);
    uint8_t *bytes = g_malloc(size);
    libjimage.read(libjimage.image, location, bytes, size);
    return bytes;
}

static uint32_t table_index(const char *path, uint32_t seed)
{
    for (; *path; path++)
        seed = (seed * HASH_MULTIPLIER) ^ (uint8_t)*path;
    return (seed & INT32_MAX) % image.header->table_length;
}

/* An attribute is a byte with its kind and length, and then a big-endian number. */
static Location location_at(const uint8_t *at)
{
    Location location = {0};
    while (*at >> 3 != LOCATION_END) {
        uint64_t *value = &location.attributes[*at >> 3];
        for (int length = (*at++ & 7) + 1; length > 0; length--)
            *value = *value << 8 | *at++;
    }
    return location;
}

static bool location_has_path(const Location *location, const char *path)
{
    for (int part = LOCATION_MODULE; part <= LOCATION_EXTENSION; part++) {
        const char *text = image.strings + location->attributes[part];
        size_t length = strlen(text);
        if (length == 0)
            continue;
        if (*path != (part == LOCATION_EXTENSION ? '.' : '/') || strncmp(path + 1, text, length))
            return false;
        path += 1 + length;
    }
    return *path == '\0';
}

/* The first hash finds a redirect: an index, negated, or else the seed of a second hash. A path
 * that is not in the image may lead to any location. */
static bool find_location(const char *path, Location *location)
{
    int32_t redirect = image.redirects[table_index(path, HASH_MULTIPLIER)];
    if (redirect == 0)
        return false;
    uint32_t index = redirect < 0 ? (uint32_t)(-1 - redirect) : table_index(path, redirect);
    *location = location_at(image.locations + image.location_offsets[index]);
    return location_has_path(location, path);
}

bool image_find_class(Definition *definition)
{
    /* Until the library has defined its modules, all there is is java.base. */
    const Module *module = package_of_class_name(definition->loader, definition->name)->module;
    const char *module_name = module->name ? module->name : "java.base";
    g_autofree char *path = g_strconcat("/", module_name, "/", definition->name, ".class", NULL);
    Location location;
    if (!find_location(path, &location))
        return false;

    const uint64_t *attributes = location.attributes;
    const uint8_t *stored = image.contents + attributes[LOCATION_OFFSET];
    if (stored + (attributes[LOCATION_COMPRESSED_SIZE] ?: attributes[LOCATION_SIZE]) > image.end)
        refuse_image();
    definition->bytes = attributes[LOCATION_COMPRESSED_SIZE]
                            ? decompress(module_name, strchr(path + 1, '/') + 1)
                            : stored;
    definition->length = attributes[LOCATION_SIZE];
    definition->bytes_are_permanent = true;
    g_autofree char *source = g_strconcat("jrt:/", module_name, NULL);
    definition->source = symbol_of(source);
    return true;
}
