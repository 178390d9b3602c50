/* Opening files as a user would, for the tests of the builder. The launches run on the JDK's own
 * java, so a failure is never the engine's. */
#pragma once

#include "app/builder/build.h"
#include "app/program/options.h"
#include "tests/support/support.h"

#define MAIN(body) "public static void main(String[] args) throws Exception { " body " }"
#define PRINT(value) "System.out.print(" value ");"

/* `words` are those of a command line, after `run`. */
Program *program_of_words(const char *const *words);
Build *build_words(const char *const *words);
void assert_prints(const Build *build, const char *expected);

/* Writes a name, its text, a name... */
void write_files(const char *folder, const char *const *files);

/* What a class of tests/app/oracles prints about the Main of `classes`, until it has given this
 * many answers. */
char *ask_oracle(const char *oracle, const char *classes, const char *count);

/* To see that opening writes nothing. */
char *list_tree(const char *folder);
