/*
 * A launch says what to run and on what machine. It travels to jvmscope-engine as a command line
 * that reads like java's, so the engine can also be started by hand:
 *
 *     jvmscope-engine --jdk DIR [--seed N] [--gc NAME] -Xmx16k -cp classes Main one two
 */
#pragma once

#include "engine/protocol/expression_compiler.h"
#include "engine/protocol/schema/actions.h"

#define LAUNCH_DEFAULT_HISTORY ((guint64)512 << 20)

typedef enum {
    LAUNCH_NOTHING, /* the command line named no program */
    LAUNCH_CLASS,   /* the first word that is no option; `app` turns files into classes */
    LAUNCH_JAR,     /* -jar FILE */
    LAUNCH_MODULE,  /* -m MODULE[/CLASS] */
} LaunchKind;

/* Strings are owned, and NULL when not given. */
typedef struct {
    char *jdk;
    char *class_path;   /* -cp */
    GPtrArray *options; /* java's other options, one string each: "--add-opens=a/b=c", "-Xmx1m" */
    LaunchKind kind;
    char *program;
    GPtrArray *arguments;
    char *method;        /* --method: one without arguments, to call in place of main */
    char *directory;     /* --dir: the working directory */
    char *input;         /* --input: a file for standard input */
    gboolean folds_jars; /* --fold-jars: the Application loader's jars count as library */
    char *own_jar;       /* --own-jar: but for this one */
    GStrv beginnings;    /* a session begins at whichever of these moments comes first; or NULL */
    char *collector;     /* --gc */
    char *ext_dir;       /* --ext-dir */
    gboolean seeded;
    guint64 seed;
    guint64 history;              /* bytes for rewinding; 0 records nothing */
    gboolean finds_races;         /* --find-races: from the start, for a trace of thread.race */
    UserScript *script;           /* for a session to repeat (script.h), or NULL */
    ExpressionCompiler *compiler; /* for a session's expressions and conditions, or NULL */
    gboolean serve;    /* --serve: started by a session, so the engine calls agent_serve() */
    gboolean captured; /* --captured: and sends the program's output to that session */
} Launch;

Launch *launch_new(void);
Launch *launch_copy(const Launch *launch);
void launch_free(Launch *launch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Launch, launch_free)

/*
 * Takes one option, with its value, from the front of `words`. Returns how many words it used, or
 * 0 with an error. A caller with options of its own tries those first.
 */
int launch_take_option(Launch *launch, const char *const *words, GError **error);

/* What follows a prefix such as "--memory=" in the last of `options` that has it, or NULL. */
const char *launch_option_value(const Launch *launch, const char *prefix);
/* Replaces all the options with that prefix. A NULL value only removes them. */
void launch_set_option(Launch *launch, const char *prefix, const char *value);

/* Reads options, then the program, then its arguments. `words` leaves out argv[0]. */
Launch *launch_parse(const char *const *words, GError **error);

/* The engine's whole command line, argv[0] included: `jvmscope run` passes it to execv(). */
GStrv launch_to_argv(const Launch *launch, const char *engine_path);

/* Makes absolute the paths that the machine reads code from, so that they still mean the same once
 * it has entered its working directory. */
void launch_resolve_paths(Launch *launch);

/* What follows the name in an option such as -Xbootclasspath/a: that lists paths to read code
 * from. NULL for any other option. */
const char *launch_option_paths(const char *option);

/* Reads a size as java writes it: 4096, 16k, 64M, 2g. */
gboolean launch_parse_size(const char *text, guint64 *bytes);
