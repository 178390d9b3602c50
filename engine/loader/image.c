/* The JDK's class library, read from its run-time image through its own libjimage. The image never
 * changes, so reads of it need not go in the input log. */
#include "engine/loader/internal.h"

#include "engine/loader/bootstrap.h"
#include "engine/loader/modules.h"

#include <dlfcn.h>

static struct {
    void *file;
    int64_t (*find)(void *file, const char *module, const char *version, const char *name,
                    int64_t *size);
    int64_t (*read)(void *file, int64_t location, char *buffer, int64_t size);
} image;

void image_open(void)
{
    g_autofree char *library_path = g_build_filename(machine.java_home, "lib/libjimage.so", NULL);
    g_autofree char *path = g_build_filename(machine.java_home, "lib/modules", NULL);
    void *library = dlopen(library_path, RTLD_LAZY);
    if (!library)
        machine_fail("%s is not a usable JDK: %s", machine.java_home, dlerror());

    void *(*open)(const char *path, int32_t *error) = dlsym(library, "JIMAGE_Open");
    image.find = dlsym(library, "JIMAGE_FindResource");
    image.read = dlsym(library, "JIMAGE_GetResource");
    int32_t error = 0;
    if (!open || !image.find || !image.read || !(image.file = open(path, &error)))
        machine_fail("%s is not a usable JDK: cannot read %s", machine.java_home, path);
}

uint8_t *image_read_class(Loader *loader, Symbol name, size_t *length, char **source)
{
    /* Until the library has defined its modules, all there is is java.base. */
    const Module *module = package_of_class_name(loader, name)->module;
    const char *module_name = module->name ? module->name : "java.base";

    g_autofree char *file_name = g_strconcat(name, ".class", NULL);
    int64_t size = 0;
    int64_t location = image.find(image.file, module_name, "9", file_name, &size);
    if (!location)
        return NULL;
    char *bytes = g_malloc(size);
    image.read(image.file, location, bytes, size);
    *length = size;
    *source = g_strconcat("jrt:/", module_name, NULL);
    return (uint8_t *)bytes;
}
