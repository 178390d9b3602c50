/* From the dependencies that a project names to jars, with the dependencies of those in turn. */
#pragma once

#include "app/project/module.h"
#include "app/project/pom.h"

typedef struct {
    GPtrArray *wanted;    /* of Dependency */
    GPtrArray *managers;  /* of Pom, whose managed versions hold at every depth; may be NULL */
    bool prefers_newest;  /* of two versions, as Gradle does; Maven takes the nearest */
    bool is_for_compiler; /* the jars are annotation processors */
} DependencyRequest;

/* Adds to the libraries or processors of `paths`, and to what is missing. */
void resolve_dependencies(const DependencyRequest *request, SearchPaths *paths);
