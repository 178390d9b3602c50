/* A module is one set of sources with its libraries: what IntelliJ IDEA and Maven call a module,
 * and Eclipse, NetBeans, BlueJ and Gradle a project. Each tool has one reader (a Tool), which
 * reads the files that the tool saved and runs nothing. All paths are absolute. */
#pragma once

#include "app/project/files.h"

typedef struct Module Module;
typedef struct Repository Repository;

/* All that a program in a module may use, with the modules that it depends on. */
typedef struct {
    GPtrArray *sources;    /* folders in which packages start */
    GPtrArray *resources;  /* folders for the class path at run time */
    GPtrArray *libraries;  /* jars and folders of classes */
    GPtrArray *processors; /* jars that only the compiler needs */
    GPtrArray *missing;    /* the names of libraries that are not on this machine */
    GPtrArray *visited;    /* the modules' files, since they may depend on each other */
    Repository *repository;
} SearchPaths;

typedef struct {
    /* Adds the modules that the files in this folder describe. */
    void (*read_modules)(const char *folder, GPtrArray *modules);
    /* Apart from the above, since only the module that runs needs its libraries looked for. */
    void (*add_libraries)(const Module *module, bool with_tests, SearchPaths *paths);
    /* Adds to a table from a file or folder to its encoding. */
    void (*read_encodings)(const char *folder, GHashTable *encodings);
} Tool;

extern const Tool maven_tool, gradle_tool, eclipse_tool, intellij_tool, netbeans_tool, bluej_tool;

typedef enum {
    FOLDER_SOURCES,
    FOLDER_RESOURCES,
    FOLDER_TESTS,
    FOLDER_TEST_RESOURCES,
    FOLDER_OUTPUT,
    FOLDER_ROLES,
} FolderRole;

struct Module {
    const Tool *tool; /* NULL if it is known only by the names of its folders */
    char *file;       /* that describes it */
    char *root;       /* where its IDE runs it */
    GPtrArray *folders[FOLDER_ROLES];
    int release; /* of Java; 0 if it names none */
};

Module *module_new(const Tool *tool, const char *file, const char *root);
void module_free(Module *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Module, module_free)

/* `path` may be relative to the root, or NULL. A folder that does not exist is left out. */
void module_add_folder(Module *module, FolderRole role, const char *path);

/* Whether the path lies in a folder with that role. */
bool module_holds(const Module *module, FolderRole role, const char *path);

/* "1.8", "JavaSE-1.8", "JDK_1_8" and "8" all mean 8. NULL changes nothing. */
void module_set_release(Module *module, const char *text);

SearchPaths *search_paths_new(void);
void search_paths_free(SearchPaths *paths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SearchPaths, search_paths_free)

void search_paths_add_module(SearchPaths *paths, const Module *module, bool with_tests);

/* Adds the module that a tool finds in that folder; false if there is none. */
bool search_paths_add_module_at(SearchPaths *paths, const Tool *tool, const char *folder);

/* A jar or a folder of classes. One that was saved with another machine's path is looked for by
 * its name in the module, and else counts as missing. */
void search_paths_add_library(SearchPaths *paths, const Module *module, const char *path);

/* The jars in a folder and its subfolders, if it exists. */
void search_paths_add_jars(SearchPaths *paths, const char *root, const char *relative);
