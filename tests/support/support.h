/* What tests of every part share: the JDKs to test with, compiling Java, running jvmscope and
 * java, and comparing the two. A helper that cannot do its job fails the test. */
#pragma once

#include "app/program/jdk.h"

#include <stdbool.h>

/* A list of words that ends with NULL: WORDS("-cp", classes, "Main"). */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Calls g_test_init, and keeps the cache and the language apart from the user's. */
void test_init(int *argc, char ***argv);

/* Whether JVMSCOPE_TEST_FULL=1 asks for the thorough form of each test. */
bool test_is_full(void);

char *test_source_path(const char *relative);
char *test_build_path(const char *relative);

/* The contents of a file, or NULL if there is none. */
char *test_read(const char *folder, const char *name);

/* A new empty folder, removed when the test program exits. */
char *test_scratch_folder(void);

/* Writes a file, with its parent folders, and returns its path. */
char *test_write(const char *folder, const char *name, const char *text);

/* One JDK of each supported release that is installed, oldest first, ending with NULL. */
const Jdk *const *test_jdks(void);

/* The oldest of those: 17 on Debian 12. */
const Jdk *test_jdk(void);

/* Adds "PATH/jdk17" and so on. The test's argument is the Jdk. */
void test_add_for_each_jdk(const char *path, GTestDataFunc test);
/* Adds "PATH/generational" and so on. The test's argument is that name. */
void test_add_for_each_collector(const char *path, GTestDataFunc test);

/* These give a read-only folder of classes, compiled with -g by a warm javac and cached between
 * runs. `path` is a .java file or a folder of them, absolute or from the top of the sources.
 * `options` for javac may be NULL. */
char *test_compile(const Jdk *jdk, const char *path, const char *const *options);
char *test_compile_text(const Jdk *jdk, const char *file_name, const char *text);

/* Builds NAME.c, named from the top of the sources, as libNAME.so against the JDK's jni.h. Gives
 * the option that lets Java find it. */
char *test_compile_library(const Jdk *jdk, const char *path);

typedef struct {
    const char *input;  /* NULL is none */
    const char *folder; /* NULL is a new scratch folder */
} TestSetting;

typedef struct {
    char *out;
    char *err;
    int status; /* 128 + the signal if one ended it */
} CommandResult;

void command_result_free(CommandResult *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CommandResult, command_result_free)

/* `setting` may be NULL. */
CommandResult *test_run(const char *const *command, const TestSetting *setting);
CommandResult *test_run_java(const Jdk *jdk, const char *const *words, const TestSetting *setting);

/* `words` starts with the command, such as "run"; --jdk is added after it. */
CommandResult *test_run_jvmscope(const Jdk *jdk, const char *const *words,
                                 const TestSetting *setting);

/* Standard output and exit status are the same under `jvmscope run` and `java`. */
void test_assert_like_java(const Jdk *jdk, const char *const *words, const char *input);

/* Describes the first line that differs; NULL if none does. */
char *test_first_difference(const char *actual, const char *expected);
void test_assert_same_text(const char *actual, const char *expected);
void test_assert_contains(const char *text, const char *part);

/* Sorts the values. */
double test_percentile(double *values, size_t count, int percent);
