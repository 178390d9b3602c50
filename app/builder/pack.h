/* Packing: from a program as it was built, and the stops made in its run, to a lesson that needs
 * nothing else. The sources, the options and every file that those name go inside. */
#pragma once

#include "app/builder/build.h"
#include "app/lesson/lesson.h"

/* What the author should know before handing the lesson out: a line for each. */
typedef struct {
    GString *folders;   /* and data files, which were copied in */
    GString *omissions; /* too large or unreadable */
} PackNotes;

/* Gives a new lesson, leaving `draft` alone. The program's edits take the place of its files. */
Lesson *lesson_pack(const Lesson *draft, const Program *program, const Build *build,
                    PackNotes notes, GError **error);
