/* The sources that one opened file may use. They are found both where Java expects them, in
 * folders named after their packages, and where students put them: all in one folder. */
#pragma once

#include "app/program/compiler.h"

typedef struct Neighbours Neighbours;

Neighbours *neighbours_new(const CompileRequest *request);
void neighbours_free(Neighbours *neighbours);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Neighbours, neighbours_free)

GStrv neighbours_in_package(Neighbours *neighbours, const char *package);

/* The editor's text for that path if there is one, otherwise the file's. */
char *request_read(const CompileRequest *request, const char *path, GError **error);
