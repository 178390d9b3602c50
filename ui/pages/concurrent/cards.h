/* A card for each object of java.util.concurrent. A card is a few lines of chips, and a sentence
 * that says what the object will do next. Each cuts what it takes off the top of `rest`. */
#pragma once

#include "engine/protocol/schema/concurrent.h"
#include "ui/pages/page.h"

void add_pool_card(Scene *scene, Rect *rest, const View *view, const PoolRecord *pool);
void add_queue_card(Scene *scene, Rect *rest, const View *view, const BlockingQueueRecord *queue);
void add_synchronizer_card(Scene *scene, Rect *rest, const View *view,
                           const SynchronizerRecord *synchronizer);
void add_atomic_card(Scene *scene, Rect *rest, const View *view, const AtomicRecord *atomic);

/* The id of an object's card. */
const char *concurrent_card_id(Scene *scene, gint64 object);

/* For compare-and-sets, pools, and threads that park in the library; otherwise NULL. */
char *explain_concurrent_event(const EventRecord *event);
