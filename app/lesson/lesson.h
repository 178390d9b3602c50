/* A lesson is a short program, its options and a row of stops, in one key file.
 * docs/lessons.md defines the format. */
#pragma once

#include "engine/protocol/schema/actions.h"
#include <stdbool.h>

#define LESSON_SUFFIX ".jvmlesson"
#define LESSON_FORMAT 3 /* what is saved; older ones are migrated as they are read */

/* Either may be NULL. */
typedef struct {
    char *english;
    char *chinese;
} LessonText;

/* In the user's current language if it has that, otherwise in the other; never NULL. */
const char *lesson_text(const LessonText *text);

typedef struct {
    char *moment;        /* as on the command line: "Main.java:12#3", "gc.start" */
    char *page;          /* objects, overview, loaders, methods, heap, threads or jit */
    char *select;        /* NULL, "class:NAME", "local:NAME", "static:CLASS.FIELD", "thread:NAME" */
    LessonText text;     /* plain text, never markup */
    LessonText question; /* asks the student to predict; the next stop answers */
    char *predict;       /* the subject or claim (subject.h) that it asks for; or NULL */
    GStrv choices;       /* values to pick from; NULL if the answer is typed */
    GStrv checks;        /* what the text claims, in a form that a test can check; or NULL */
} LessonStop;

typedef struct {
    char *name; /* a relative path that stays inside the lesson */
    GBytes *contents;
} LessonFile;

typedef struct {
    char *path; /* where it was loaded from, or NULL */
    LessonText title;
    LessonText summary;
    LessonText topic; /* the gallery's heading */
    int cover;        /* the stop whose picture the gallery shows, from 0 */
    char *main_class; /* NULL if there is only one */
    int release;
    bool folds_jars;       /* the jars on its class path count as library */
    GPtrArray *vm_options; /* of strings */
    GPtrArray *arguments;  /* of strings */
    GPtrArray *libraries;  /* of strings: subfolders that are built apart from the program */
    GPtrArray *carried;    /* of strings: subfolders that its options name, used as they are */
    UserScript *script;    /* its input and actions (engine/session/navigation/script.h), or NULL */
    GPtrArray *files;      /* of LessonFile */
    GPtrArray *stops;      /* of LessonStop */
} Lesson;

Lesson *lesson_new(void);
void lesson_free(Lesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lesson, lesson_free)

/* The lesson owns the new stop, and frees its strings with g_free. */
LessonStop *lesson_add_stop(Lesson *lesson, const char *moment, const char *page);

/* The choices in a text that has semicolons between them; NULL if there are none. */
GStrv lesson_split_choices(const char *text);

/* Takes a reference to the list, unless it is NULL or empty. */
void lesson_set_script(Lesson *lesson, const UserScript *script);

/* Its options, ending with NULL. */
GStrv lesson_copy_options(const Lesson *lesson);

/* The name in the lesson for the value of --input or --dir, which may start with ${NAME}. */
char *lesson_inner_path(const char *value);

/* Whether a file's name starts with one of these subfolders: the libraries, or the carried ones. */
bool lesson_has_subfolder_of(GPtrArray *subfolders, const char *name);

/* Replaces a file of the same name. */
void lesson_add_file(Lesson *lesson, const char *name, const void *contents, gsize size);

Lesson *lesson_load(const char *path, GError **error);
Lesson *lesson_load_encoded(const char *path, const char *encoding, GError **error);

/* Writes one self-contained file, atomically. Refuses what lesson_load would refuse. */
bool lesson_save(const Lesson *lesson, const char *path, GError **error);

/* The text of a lesson's file, and back. These take a draft too, which breaks the rules. */
char *lesson_to_text(const Lesson *lesson);
Lesson *lesson_from_text(const char *text, GError **error);

/* The bundled lessons, in course order. */
GPtrArray *lesson_list_bundled(void);

/* A folder in the cache that holds the lesson's files and nothing else. */
char *lesson_unpack(const Lesson *lesson, GError **error);
