/* Maven's description of a project or library, with what it inherits from its parents, its
 * properties filled in, and versions taken from its dependency management and imported BOMs. */
#pragma once

#include "app/project/repository.h"
#include "app/project/xml.h"

/* Only the group and the artifact are always there. */
typedef struct {
    char *group, *artifact, *version;
    char *scope, *type, *classifier;
    bool is_optional;
    GPtrArray *exclusions; /* of "group:artifact"; either may be a star */
} Dependency;

Dependency *dependency_new(const char *group, const char *artifact, const char *version);
void dependency_free(Dependency *dependency);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dependency, dependency_free)

/* "group:artifact" */
char *dependency_key(const Dependency *dependency);

typedef struct {
    Repository *repository;
    Xml *xml;
    GPtrArray *layers; /* of Xml: its default profiles and itself, then its parent's layers */
    GHashTable *properties;
    GHashTable *managed; /* see pom_managed */
} Pom;

/* The repository owns the result. NULL if it is absent or cannot be read. */
Pom *pom_read(Repository *repository, const char *path);
Pom *pom_find(Repository *repository, const char *group, const char *artifact, const char *version);

/* From a dependency's key to the Dependency that sets its version and scope. */
GHashTable *pom_managed(Pom *pom);

/* The Dependency that an element describes, completed from pom_managed. */
Dependency *pom_dependency(Pom *pom, const Xml *element);
GPtrArray *pom_dependencies(Pom *pom);
