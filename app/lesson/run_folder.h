/* The working directory of a lesson's run: a copy of its files that the program may change, made
 * afresh for each run. */
#pragma once

#include "app/lesson/lesson.h"

/* Copies the files in one of the lesson's folders; "." is all but the carried ones. The copy lasts
 * as long as this process, since a run may outlive its build. */
char *run_folder_new(const Lesson *lesson, const char *inner_folder, GError **error);
