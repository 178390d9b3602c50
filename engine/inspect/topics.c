#include "engine/inspect/topics.h"

Standpoint standpoint;
