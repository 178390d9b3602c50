/* What the JDK's tools print, for the attach socket and the Tools pane alike. The texts have the
 * shape of HotSpot's, since books and analysers read those; the values are this machine's.
 *
 * Like every topic, these only read. A few requests also ask the VM to do something first, which
 * only a run that nobody records can allow (engine/attach). */
#pragma once

#include "engine/protocol/schema/tools.h"

/* The topics. "tool" refuses a request that has no meaning without its effect. */
ToolReply inspect_tool(const ToolParams *params);
CountersReply inspect_counters(const Nothing *params);

typedef struct {
    enum {
        EFFECT_NONE,
        EFFECT_COLLECT,
        EFFECT_FINALIZE,
        EFFECT_SET_FLAG,
        EFFECT_START_JMX,
    } kind;
    const char *cause;        /* of the collection */
    const char *flag, *value; /* these last until the next reply; the value may be NULL */
} ToolEffect;

/* What HotSpot would do before it answers, and the answer once that has been done. */
ToolEffect tool_effect(const ToolParams *params);
ToolReply tool_answer_after_effect(const ToolParams *params);
