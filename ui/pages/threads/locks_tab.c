/* The Locks tab: who holds what, and who waits for it. */
#include "ui/pages/threads/areas.h"
#include "ui/pages/threads/tab.h"

static void build(Scene *scene, Rect bounds, View *view)
{
    Pane locks = {"locks", _("Locks"), HUE_THREAD, {250, 110}, .importance = 1};
    arrange_panes(scene, bounds, view, "threads", &locks);
    add_locks_area(scene, locks.rect, view);
}

const ThreadsTab locks_tab = {
    .name = "locks",
    .title = N_("Locks"),
    .query = threads_query,
    .build = build,
};
