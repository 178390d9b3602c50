/* A memo in the cache spares a compilation. It holds the questions that javac asked: if they get
 * the same answers again, they would give the same classes, and no compiler has to start. */
#pragma once

#include "app/program/dialogue.h"

/* Where this request's memo is kept; NULL if processors run, since they may read anything. */
char *memo_path(const CompileRequest *request, const char *const *options, const char *language);

void memo_write(const char *path, Dialogue *dialogue, const Compilation *result);

/* Fills `result`, if the memo still holds. */
bool memo_reuse(const char *path, const CompileRequest *request, Compilation *result);
