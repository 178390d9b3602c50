#include "engine/inspect/topics.h"

StopContext stop_context;
