/* Keeps the author's folders out of a web page. The pictures name class paths and libraries in
 * full; in the page, "/home/ann/course/lib/a.jar" becomes "…/a.jar". */
#pragma once

#include "engine/protocol/launch.h"

typedef struct Redaction Redaction;

Redaction *redaction_new(const Launch *launch);
void redaction_free(Redaction *redaction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Redaction, redaction_free)

/* The text without those folders. It lives as long as `text` and the redaction both do. */
const char *redact(Redaction *redaction, const char *text);
