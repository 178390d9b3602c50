/* A lesson's Check lines say what its text claims about a stop: "local.n=3", "output~done",
 * "used.old>6000000". docs/lessons.md lists the subjects. */
#pragma once

#include "tests/support/named.h"

/* NULL if the claim holds at the session's present moment; otherwise what was found instead. */
char *claim_refute(Session *session, GVariant *overview, const char *claim);
