/* Our side of one compilation. The helper asks for each package's files and each file's text, and
 * sends diagnostics and classes; CompileHelper.java lists the words. */
#pragma once

#include "app/program/helper.h"
#include "app/program/neighbours.h"

typedef struct {
    const CompileRequest *request;
    Neighbours *neighbours;
    GHashTable *paths; /* the helper's name for a file to its path */
    GVariantBuilder questions;
    GChecksum *answers;
    GTree *classes;
    GError *error; /* about the first file that could not be read */
} Dialogue;

void dialogue_begin(Dialogue *dialogue, const CompileRequest *request);
void dialogue_clear(Dialogue *dialogue);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dialogue, dialogue_clear)

/* Names the files, and serves the helper until it says how the compilation ended. Gives that word.
 */
char *dialogue_hold(Dialogue *dialogue, Helper *helper, Compilation *result,
                    GCancellable *cancellable);

/* Answers "list" with a package's paths, or "read" with a path's text, and notes both. */
GStrv dialogue_answer(Dialogue *dialogue, const char *question, const char *subject);

void checksum_add_words(GChecksum *sum, const char *const *words);
