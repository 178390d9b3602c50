/* Soft, weak, final and phantom references. Tracing does not follow a referent: it discovers the
 * Reference, which puts it on a list, and once everything strongly reachable is known, decides in
 * the order that java.lang.ref lays down. Soft references hold until the alternative is an
 * OutOfMemoryError. */
#pragma once

#include "engine/heap/cells.h"
#include "engine/model/roots.h"

typedef struct {
    /* What the tracer supplies. */
    Survivor survivor;
    CellVisitor trace;
    void (*drain)(void);

    bool clears_soft;
    bool is_closed; /* what only a finalizer can reach is traced as if it were all strong */
    ObjectStack found[REFERENCE_PHANTOM + 1];
} Discovery;

void references_begin(Discovery *discovery, bool clears_soft);
/* Puts a Reference on its list, or traces its referent if that is strong for now. */
void references_discover(Discovery *discovery, Object *reference);
/* Clears references and queues them for the Reference Handler; revives what awaits finalize(). */
void references_process(Discovery *discovery);
/* Wakes the Reference Handler if there is work for it. */
void references_announce(void);
