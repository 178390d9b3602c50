/* Class loaders as records, for the Overview and the Loaders page. */
#pragma once

#include "engine/inspect/values.h"
#include "engine/model/loader.h"

/* It lists the first `max_names` classes. */
void inspect_put_loader(LoaderRecord *record, const Loader *loader, int max_names);

/* Adds a loader to a list, after its ancestors, while there is room. It may be NULL. */
void inspect_add_after_parents(GPtrArray *loaders, const Loader *loader);
