/* A cache entry spares a compilation. It holds the questions that javac asked: if they get
 * the same answers again, they would give the same classes, and no compiler has to start. */
#pragma once

#include "app/program/compile_task.h"

/* Where this request's cache entry is kept; NULL if processors run, since they may read anything.
 */
char *compile_cache_path(const CompileRequest *request, const char *const *options,
                         const char *language);

void compile_cache_write(const char *path, CompileTask *task, const Compilation *result);

/* Fills `result`, if the cache entry still holds. */
bool compile_cache_reuse(const char *path, const CompileRequest *request, Compilation *result);
