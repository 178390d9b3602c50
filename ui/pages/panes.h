/* How a page shares its room. It lists its areas as panes, in rows and columns, and draws those
 * that arrange_panes() has given a place:
 *
 *     Pane list = {"classes", _("Classes"), HUE_METHOD, .least = {240, 120}, .wanted = 300};
 *     Pane class = {"class", _("Class"), HUE_METHOD, .least = {420, 200}, .importance = 1};
 *     arrange_panes(scene, bounds, view, "methods", PANE_ROW(0, &list, &class));
 *     if (list.is_shown)
 *         add_class_list(scene, list.rect, view);
 *
 * Words never shrink. Where the room is short, the least important panes fold into a row of buttons
 * at the foot of the page. The user may also have one pane fill the page, which then magnifies it
 * as far as it stays whole. */
#pragma once

#include "ui/view/view.h"

#define PANES_VIEWPORT "page" /* only a page that is magnified, or too small, has it */

#define PANES_WHOLE_PAGE "fill:" /* the id of the button that ends a filling */

typedef struct Pane Pane;

struct Pane {
    const char *id; /* that of its area. Lessons save it, so it may not change. */
    const char *title;
    Hue hue;
    Point least;    /* the smallest size at which it is of use */
    double wanted;  /* its length along its row or column; 0 for whatever the others leave */
    int importance; /* the highest is never folded */
    bool is_absent; /* there is no such area at this moment */
    bool is_empty;  /* it has nothing to show, and is folded even if there is room */
    bool magnifies_itself;

    /* A row or column has these, and `wanted`, instead. */
    Pane *const *members;
    bool is_column;

    /* Set by arrange_panes(). */
    bool is_shown, fills_page;
    Rect rect;
};

#define PANE_ROW(length, ...) \
    (&(Pane){.wanted = (length), .members = (Pane *const[]){__VA_ARGS__, NULL}})
#define PANE_COLUMN(length, ...) \
    (&(Pane){.wanted = (length), .members = (Pane *const[]){__VA_ARGS__, NULL}, .is_column = true})

/* `page` is the page's name. */
void arrange_panes(Scene *scene, Rect bounds, View *view, const char *page, Pane *root);

/* The most that `amount` has been in this run. Room that follows it does not jump to and fro. */
double most_so_far(View *view, const char *key, double amount);

/* The id of the pane that fills the page, or NULL. */
const char *filling_pane(const View *view, const char *page);
void fill_page_with(View *view, const char *page, const char *pane); /* NULL shows the whole page */

/* The id of the pane at this point, or NULL; and of the most important one. */
const char *scene_pane_at(const Scene *scene, Point point);
const char *scene_main_pane(const Scene *scene);
