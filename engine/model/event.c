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

void event_deliver(const Event *event)
{
    if (observer.event)
        observer.event(event);
}
