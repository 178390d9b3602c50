/* Shared libraries. libjava's own natives load the others, through the JVM_* functions here, so
 * loading is a library call like any other, and a replay loads nothing. */
#pragma once

#include "engine/jni/call.h"

/* Loads libjava, which every checkpoint therefore has, and watches for crashes in libraries. */
void libraries_init(void);
Symbol libjava_path(void);
void *libjava_find(const char *name);

/* The path of the library that holds this function. It is an input. */
Symbol library_of(void *function);
/* The file names of the loaded libraries: the user's, then the JDK's if asked for. NULL past the
 * last. */
const char *library_name_at(int index, bool with_jdks);
bool library_is_users(Symbol path);

/* Handles REQUEST_LIBRARY. The rest of the call, JNI_OnLoad above all, is that library's. */
void libraries_announce(NativeCall *call, const char *path);
