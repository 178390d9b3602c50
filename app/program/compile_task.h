/* Our side of one compilation. The helper asks for each package's classes and each file's text,
 * says which libraries it reads, and sends diagnostics and classes; CompileHelper.java lists the
 * words. A compilation may take several rounds, whose questions all count for the cache entry. */
#pragma once

#include "app/program/helper.h"
#include "app/program/source_index.h"

typedef struct {
    const CompileRequest *request;
    GPtrArray *files;    /* to compile in this round */
    GHashTable *dropped; /* optional sources that are left out */
    bool looks_far;
    GPtrArray *packages;  /* that the helper asked about */
    GHashTable *paths;    /* the helper's name for a file to its path */
    GHashTable *snippets; /* the helper's name for a file to its Snippet, if it is one */
    GHashTable *noted;    /* the questions that are in the next two */
    GVariantBuilder questions;
    GChecksum *answers;
    GTree *classes;
    GError *error; /* about the first needed file that could not be read */
} CompileTask;

void compile_task_begin(CompileTask *task, const CompileRequest *request);
void compile_task_clear(CompileTask *task);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CompileTask, compile_task_clear)

/* One round: names the files, and serves the helper until it says how it ended. Gives that word. */
char *compile_task_run_round(CompileTask *task, Helper *helper, Compilation *result,
                             const Cancellation *cancellation);

/* Notes a question and today's answer to it: "read" a source, "list" or "list-far" a package, or
 * "stamp" a library. */
void compile_task_note(CompileTask *task, const char *question, const char *subject);
