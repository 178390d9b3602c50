/* A lesson's libraries: subfolders that are built apart from its program, so that its options can
 * put them on another loader's path. The Java sources of library NAME become NAME.jar and its C
 * sources libNAME.so, in the folder that ${NAME} stands for. */
#pragma once

#include "app/program/program.h"

/* `request` gives the JDK and how to read and compile; its files are ignored. */
char *library_build(const char *folder, const CompileRequest *request, Build *build,
                    GCancellable *cancellable, GError **error);
