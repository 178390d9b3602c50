/* Annotation processors and compiler plug-ins are a library's code that runs inside the compiler.
 * They run only if the user trusts the project; this finds out, without running them, whether a
 * program needs them. */
#pragma once

#include "app/program/outline.h"

typedef struct Processors Processors;

/* The jars and folders of that path are opened only when a question needs them. */
Processors *processors_new(const char *path);
void processors_free(Processors *processors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Processors, processors_free)

bool processors_exist(Processors *processors);

/* The library whose processor a source relies on, or NULL. A source that does not compile may also
 * rely on one through an import alone, as with lombok.val. */
const char *processors_needed_by(Processors *processors, const Outline *outline, bool has_errors);

/* The class names in a file of META-INF/services. */
GStrv service_providers(GBytes *contents);
