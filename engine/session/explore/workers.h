/* An engine that serves explored runs (engine/explore/server.h), seen from the front end. */
#pragma once

#include "engine/protocol/launch.h"
#include "engine/protocol/schema/explore.h"

#include <gio/gio.h>

typedef struct Workers Workers;

/* `input` is NULL unless setup->has_input. Returns at once. */
Workers *workers_start(const char *engine_path, const Launch *launch, const ExploreSetup *setup,
                       GBytes *input, GError **error);
/* Ends all their processes. */
void workers_free(Workers *workers);

/* Whether an order would be begun at once. */
bool workers_have_room(const Workers *workers);
gint64 workers_unanswered(const Workers *workers);
void workers_order(Workers *workers, const RunOrder *order);
/* Waits for the next report. They come in any order. */
RunReport *workers_receive(Workers *workers, GCancellable *cancellable, GError **error);
