#include "engine/model/event.h"

#include "engine/model/observer.h"

Events events;

void event_deliver(const Event *event)
{
    if (observer.event)
        observer.event(event);
}
