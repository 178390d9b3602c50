#include "engine/loader/image.h"

#include "engine/loader/image_index.h"
#include "engine/loader/internal.h"
#include "engine/loader/modules.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
    char *path;
    const uint8_t *bytes;
    ImageIndex index;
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
    if (fd < 0 || fstat(fd, &file) != 0)
        refuse_image();
    image.bytes = mmap(NULL, file.st_size, PROT_READ, MAP_SHARED, fd, 0);
    if (image.bytes == MAP_FAILED && errno == ENOMEM)
        machine_fail("could not map the JDK's classes; raise the limit of ulimit -v");
    close(fd);
    if (image.bytes == MAP_FAILED || !image_index_open(&image.index, image.bytes, file.st_size))
        refuse_image();
}

const uint8_t *image_bytes(void)
{
    return image.bytes;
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

bool image_find_class(Definition *definition)
{
    /* Until the library has defined its modules, all there is is java.base. */
    const Module *module = package_of_class_name(definition->loader, definition->name)->module;
    const char *module_name = module->name ? module->name : "java.base";
    g_autofree char *path = g_strconcat("/", module_name, "/", definition->name, ".class", NULL);
    ImageFile file = image_index_find(&image.index, path);
    if (file.outcome == IMAGE_FILE_DAMAGED)
        refuse_image();
    if (file.outcome == IMAGE_FILE_ABSENT)
        return false;

    definition->bytes = file.bytes ?: decompress(module_name, strchr(path + 1, '/') + 1);
    definition->length = file.size;
    definition->bytes_are_permanent = true;
    g_autofree char *source = g_strconcat("jrt:/", module_name, NULL);
    definition->source = symbol_of(source);
    return true;
}
