/* Events as records, and which of them concern the program rather than the library. */
#pragma once

#include "engine/model/event.h"
#include "engine/protocol/moment.h"

EventRecord inspect_event(const Event *event, Moment moment);

/* What it is about: a class, with dots, or else a thread, a library or a cause. Free the result. */
char *inspect_event_subject(const Event *event);

bool inspect_event_is_own(const Event *event);

/* Whether a thread is running the program's code, or something that this code called. */
bool inspect_has_own_frame(const Thread *thread);

/* The thread that runs next, unless that is only the library at work and `library` is false. */
const Thread *inspect_shown_thread(bool library);
