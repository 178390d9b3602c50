#include "ui/pages/magnification.h"

#include "ui/pages/panes.h"

static const double steps[] = {2, 1.7, 1.45, 1.2, 1};

typedef struct {
    char *pane;
    Point size;
    Moment moment;
    guint step;
    bool is_held;
} Magnification;

static void magnification_clear(gpointer magnification)
{
    g_free(((Magnification *)magnification)->pane);
}

static Magnification *remembered(View *view, const char *page)
{
    g_autofree char *key = g_strconcat(page, ".magnification", NULL);
    return view_memory(view, key, sizeof(Magnification), magnification_clear);
}

double magnification_of(View *view, const char *page)
{
    return steps[remembered(view, page)->step];
}

void magnification_prepare(View *view, const char *page, Rect bounds)
{
    Magnification *known = remembered(view, page);
    const char *pane = filling_pane(view, page);
    Moment now = view_moment(view);
    bool has_jumped =
        !RECORDS_EQUAL(Moment, &now, &known->moment) && view->overview->reason != REASON_STEP;
    bool is_resized = known->size.x != bounds.width || known->size.y != bounds.height;
    if (g_strcmp0(pane, known->pane) != 0) {
        g_free(known->pane);
        *known = (Magnification){.pane = g_strdup(pane)};
    } else if ((has_jumped || is_resized) && !known->is_held) {
        known->step = 0;
    }
    known->size = (Point){bounds.width, bounds.height};
    known->moment = now;
}

bool magnification_can_reduce(View *view, const char *page)
{
    const Magnification *known = remembered(view, page);
    return known->pane && !known->is_held && steps[known->step] > 1;
}

void magnification_reduce(View *view, const char *page)
{
    Magnification *known = remembered(view, page);
    known->step = MIN(known->step + 1, G_N_ELEMENTS(steps) - 1);
}

void magnification_forgo(View *view, const char *page)
{
    remembered(view, page)->step = G_N_ELEMENTS(steps) - 1;
}

void magnification_hold(View *view, const char *page, bool is_held)
{
    remembered(view, page)->is_held = is_held;
}

bool magnification_is_held(View *view, const char *page)
{
    return remembered(view, page)->is_held;
}
