/* The working directory of a lesson's run: a copy of its files that the program may change, made
 * afresh for each run. */
#pragma once

#include "app/lesson/lesson.h"

/* Copies the files in one of the lesson's folders; "." is all but the carried ones. The caller
 * removes the copy with cache_remove(). One that is left is removed once its process has gone. */
char *run_folder_new(const Lesson *lesson, const char *inner_folder, GError **error);
