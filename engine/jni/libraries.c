#include "engine/jni/libraries.h"

#include "engine/jni/effects.h"
#include "engine/jni/exports.h"
#include "engine/loader/image.h"
#include "engine/model/event.h"
#include "engine/record_replay/inputs.h"

#include <dlfcn.h>
#include <stdlib.h>

static void *libjava;
static Symbol libjava_file;
static GSList *users_libraries, *jdk_libraries; /* their file names */
static char *jdk_folder;                        /* the real path of its lib/, with the slash */

/* Returns the file's name. */
static const char *remember(GSList **list, Symbol path)
{
    char *name = strrchr(path, '/') + 1;
    if (!g_slist_find(*list, name))
        *list = g_slist_append(*list, name);
    return name;
}

/* On failure gives NULL, and the linker's complaint for the caller to free. */
static void *open_library(const char *path, int flags, char **complaint)
{
    for (;;) {
        void *handle = dlopen(path, flags);
        if (handle)
            return handle;
        *complaint = g_strdup(dlerror());
        if (!exports_add_missing(*complaint))
            return NULL;
        g_clear_pointer(complaint, g_free);
    }
}

static void *open_jdk_library(const char *name, int flags)
{
    g_autofree char *path = g_strconcat(jdk_folder, name, NULL);
    g_autofree char *complaint = NULL;
    return open_library(path, flags, &complaint);
}

void libraries_init(void)
{
    call_catch_crashes();
    g_autofree char *given = g_build_filename(machine.java_home, "lib", "libjava.so", NULL);
    g_autofree char *path = realpath(given, NULL);
    g_autofree char *complaint = NULL;
    libjava = open_library(path ? path : given, RTLD_NOW, &complaint);
    if (!libjava)
        machine_fail("cannot use the JDK in %s: %s", machine.java_home, complaint);
    libjava_file = symbol_of(path);
    remember(&jdk_libraries, libjava_file);
    g_autofree char *folder = g_path_get_dirname(path);
    jdk_folder = g_strconcat(folder, "/", NULL);
}

Symbol libjava_path(void)
{
    return libjava_file;
}

void *libjava_find(const char *name)
{
    return dlsym(libjava, name);
}

static GBytes *fetch_library_path(void *function)
{
    Dl_info info;
    char *path = dladdr(function, &info) ? realpath(info.dli_fname, NULL) : NULL;
    return path ? g_bytes_new_take(path, strlen(path) + 1) : NULL;
}

Symbol library_of(void *function)
{
    g_autoptr(GBytes) path = input_fetch(fetch_library_path, function);
    return symbol_of(path ? g_bytes_get_data(path, NULL) : "?");
}

bool library_is_users(Symbol path)
{
    return path != libjava_file && !g_str_has_prefix(path, jdk_folder);
}

void libraries_announce(NativeCall *call, const char *path)
{
    call->library = symbol_of(path);
    call->is_users = library_is_users(call->library);
    const char *name = remember(call->is_users ? &users_libraries : &jdk_libraries, call->library);
    if (call->is_users)
        RAISE(EVENT_NATIVE_LIBRARY, .name = name, .thread = machine.thread,
              .facts = {{FACT(library), .text = call->library}});
}

const char *library_name_at(int index, bool with_jdks)
{
    int users = (int)g_slist_length(users_libraries);
    if (index < users)
        return g_slist_nth_data(users_libraries, index);
    return with_jdks ? g_slist_nth_data(jdk_libraries, index - users) : NULL;
}

/* The JDK passes only absolute paths here, bar those for the foreign-function API. */
void *JVM_LoadLibrary(const char *path, bool throws)
{
    /* Loading a library runs its constructors. */
    g_autofree char *real = side_effect_hook ? realpath(path, NULL) : NULL;
    if (side_effect_hook && library_is_users(symbol_of(real ?: path)))
        side_effect_announce(SIDE_EFFECT_NATIVE, path);
    g_autofree char *complaint = NULL;
    void *handle = open_library(path, RTLD_LAZY, &complaint);
    if (handle && g_str_has_suffix(path, "/libjimage.so") && !library_is_users(symbol_of(path)))
        image_open_in_libjimage();
    if (handle && path[0] == '/') {
        ASK(REQUEST_LIBRARY, text_operand(path));
    } else if (!handle && throws) {
        g_autofree char *message = g_strdup_printf("%s: %s", path, complaint);
        ASK(REQUEST_THROW, text_operand("java/lang/UnsatisfiedLinkError"), text_operand(message));
    }
    return handle;
}

void JVM_UnloadLibrary(void *handle)
{
    dlclose(handle);
}

void *JVM_FindLibraryEntry(void *handle, const char *name)
{
    return dlsym(handle, name);
}

/* libjimage asks, for a compressed image. */
void *JVM_LoadZipLibrary(void)
{
    return open_jdk_library("libzip.so", RTLD_NOW);
}
