/* Which project a file belongs to. The folders above it are searched, nearest first, for a tool's
 * settings that claim it, so a file gets the same module whatever was opened: the file, its
 * project, or a folder of many projects. */
#pragma once

#include "app/project/module.h"

/* The modules that have been read so far. */
typedef struct Workspace Workspace;

Workspace *workspace_new(void);
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

/* The module with that path among its sources, tests or output, or NULL. The workspace owns it. */
const Module *workspace_find_module(Workspace *workspace, const char *path);

/* For sources that no tool claims, whose packages start at `package_root`: the module that the
 * usual names suggest (src/main/java, src, test), or else that of the plain folder that was
 * `opened`. NULL if that is NULL too. */
const Module *workspace_guess_module(Workspace *workspace, const char *package_root,
                                     const char *opened);

/* These three may be called from any thread. The first two give NULL if no project says. */
char *project_declared_encoding(const char *path);
char *project_root_of(const char *path);

/* Declared encodings are remembered until this is called. */
void project_forget_encodings(void);
