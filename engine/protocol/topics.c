#include "engine/protocol/topics.h"

#define X(name, Params, Reply) extern const Topic name##_topic;
TOPICS(X)
#undef X

const Topic *topic_named(const char *name)
{
#define X(name, Params, Reply) &name##_topic,
    static const Topic *const topics[] = {TOPICS(X)};
#undef X
    for (gsize i = 0; i < G_N_ELEMENTS(topics); i++)
        if (g_str_equal(topics[i]->name, name))
            return topics[i];
    return NULL;
}
