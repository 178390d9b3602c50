/* Loading classes in the sandbox. The JDK's loaders read files through native libraries, which
 * cannot run there, so the two methods in which they do so are replaced by the engine's own. */
#pragma once

#include "engine/protocol/schema/expressions.h"

/* `entries` are the class path's. */
void sandbox_loading_init(TextList entries);
