#include "engine/model/event.h"

#include "engine/model/observer.h"

Events events;

const char *event_kind_name(EventKind kind)
{
    static const char *const names[] = {
#define X(id, name) name,
        EVENT_KINDS(X)
#undef X
    };
    return names[kind];
}

char *event_kind_family(EventKind kind)
{
    const char *name = event_kind_name(kind);
    return g_strndup(name, strcspn(name, "."));
}

void event_deliver(const Event *event)
{
    if (observer.event)
        observer.event(event);
}
