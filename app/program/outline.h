/* What a Java source declares, found without compiling it. Only tokens and brackets are looked
 * at, so thousands of files take milliseconds, and a file with errors still has an outline. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    METHOD_MAIN,     /* public static void main(String[]) */
    METHOD_NEW_MAIN, /* the other forms of main, which Java 25 accepts */
    METHOD_STATIC,   /* any other static method without parameters */
    METHOD_INSTANCE, /* without parameters, in a class that `new C()` can make */
    METHOD_TEST,     /* JUnit's @Test and its kin */
} MethodKind;

typedef struct {
    char *class_name; /* binary: "shop.Cart$Item" */
    char *name;
    int line; /* of the name, from 1 */
    MethodKind kind;
} OutlineMethod;

typedef struct {
    char *name; /* binary */
    int line;
    bool is_nested;
    bool is_abstract;
} OutlineClass;

typedef struct {
    char *package;           /* empty for the unnamed one */
    GPtrArray *classes;      /* of OutlineClass, without local and anonymous ones */
    GPtrArray *methods;      /* of OutlineMethod: those that can start a run */
    GPtrArray *imports;      /* as written, such as "java.util.*" */
    GString *import_lines;   /* the same as whole declarations, one to a line */
    GPtrArray *annotations;  /* each name once, as written */
    GPtrArray *loaded_names; /* constants given to Class.forName and its kin */
    bool loads_any_name;     /* it may load a class whose name is known only at run time */
} Outline;

/* `path` names the class of a compact source file, which declares none. */
Outline *outline_parse(const char *text, const char *path);
void outline_free(Outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

/* Whether an import starts with `prefix`, such as "org.junit.". */
bool outline_imports(const Outline *outline, const char *prefix);

bool outline_declares(const Outline *outline, const char *class_name);
