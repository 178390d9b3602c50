/* A lesson's libraries: subfolders that are built apart from its program, so that its options can
 * put them on another loader's path. The Java sources of library NAME become NAME.jar and its C
 * sources libNAME.so, in the folder that ${NAME} stands for. */
#pragma once

#include "app/builder/steps.h"

char *library_build(Builder *builder, const char *folder, GError **error);
