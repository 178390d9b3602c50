/* javac, kept warm in a helper process. The helper opens no source itself (compile_task.h), so it
 * sees unsaved edits, and a program is compiled once for as long as it stays the same
 * (compile_cache.h). */
#pragma once

#include "app/program/helper.h"

#include <stdbool.h>

typedef struct {
    bool is_error; /* otherwise a warning */
    char *path;    /* NULL if it concerns no file */
    int line;      /* from 1; 0 if unknown */
    int column;    /* in characters, from 1 */
    char *message;
} Diagnostic;

void diagnostic_free(Diagnostic *diagnostic);

typedef struct SourceIndex SourceIndex;

typedef struct {
    const Jdk *jdk;
    const char *const *files;   /* absolute paths */
    const char *const *options; /* further javac options, or NULL */
    const char *class_path;     /* or NULL */
    const char *encoding;       /* as for source_read */
    GHashTable *edits;          /* path to unsaved text, or NULL */
    SourceIndex *source_index;  /* other sources, compiled if the files use them; or NULL */
    GHashTable *compiled;       /* names of classes to take from the class path instead; or NULL */
    bool is_optional;           /* sources with errors are left out, with those that use them */

    /* Annotation processors and plug-ins found here run. With NULL, no library's code can. */
    const char *processor_path;
} CompileRequest;

typedef struct {
    char *classes;                /* a folder that never changes; NULL after an error */
    GHashTable *sources;          /* class name (dotted) to the path of its source */
    GPtrArray *read;              /* the sources that were needed, also after an error */
    GPtrArray *internal_packages; /* of the JDK, as "module/package", that Java 8 code uses */
    GPtrArray *diagnostics;       /* of Diagnostic */
} Compilation;

/* Fills `result` even when it fails. Any thread may call it. */
bool compiler_compile(const CompileRequest *request, Compilation *result,
                      const Cancellation *cancellation, GError **error);
/* An empty path stands for none. */
void compilation_add_diagnostic(Compilation *result, bool is_error, const char *path, int line,
                                int column, const char *message);
void compilation_clear(Compilation *compilation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compilation, compilation_clear)

/* Starts the helper and exercises it, on a thread of its own, so that the first edit is quick. */
void compiler_warm_up(const Jdk *jdk);

/* Takes the helper, starting it if need be, and begins a job: "compile" or "expression". Unlock it
 * afterwards, even if this gave NULL. */
Helper *compiler_lock_helper(const Jdk *jdk, const char *job, GError **error);
void compiler_unlock_helper(void);

/* Ends the helper now. Otherwise it ends when this process does. */
void compiler_stop(void);

/* "shop.Cart" gives "shop/Cart.class". */
char *class_file_name(const char *class_name);
