#include "engine/inspect/topics.h"

#include "engine/inspect/reply.h"

StopContext stop_context;
Arena reply_arena;
