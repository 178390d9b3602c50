#include "ui/pages/panes.h"

#include "ui/pages/magnification.h"
#include "ui/scene/parts.h"

#include <glib/gi18n.h>
#include <math.h>

#define PANE_SHAPE "pane:" /* an unseen box that tells where a pane is */

enum {
    BUTTON_HEIGHT = 22,
    BUTTON_GAP = 5,
    STACKED_TALLEST = 430,
    STRIP_HEIGHT = 60, /* a pane that needs less has no use for more */
    HALO = 4,          /* room for a selection's outline */
};

const char *filling_pane(const View *view, const char *page)
{
    g_autofree char *key = g_strconcat(page, SETTING_FILL, NULL);
    return view_get(view, key, NULL);
}

void fill_page_with(View *view, const char *page, const char *pane)
{
    g_autofree char *key = g_strconcat(page, SETTING_FILL, NULL);
    view_set(view, key, pane);
    view_changed(view);
}

double most_so_far(View *view, const char *key, double amount)
{
    double *most = view_memory(view, key, sizeof(double), NULL);
    return *most = MAX(*most, amount);
}

/* Sizes */

static double *along(Point *size, const Pane *group)
{
    return group->is_column ? &size->y : &size->x;
}

static double *across(Point *size, const Pane *group)
{
    return group->is_column ? &size->x : &size->y;
}

/* Works out a group's `least` and `is_shown` from those of its members. */
static void measure(Pane *group)
{
    if (!group->members)
        return;
    Point least = {0};
    group->is_shown = false;
    for (Pane *const *member = group->members; *member; member++) {
        measure(*member);
        if (!(*member)->is_shown)
            continue;
        *along(&least, group) += *along(&(*member)->least, group) + (group->is_shown ? GAP : 0);
        *across(&least, group) = MAX(*across(&least, group), *across(&(*member)->least, group));
        group->is_shown = true;
    }
    group->least = least;
}

static bool fits(Pane *root, Rect room)
{
    measure(root);
    return root->least.x <= room.width && root->least.y <= room.height;
}

static double wish_of(Pane *member, const Pane *group)
{
    return MAX(member->wanted - *along(&member->least, group), 0);
}

/* Each member gets its least, then what it wants. The rest goes to those that name no length. */
static void place(Pane *group, Rect rect)
{
    group->rect = rect;
    if (!group->members)
        return;
    double spare = (group->is_column ? rect.height : rect.width) - *along(&group->least, group);
    double wishes = 0;
    int shown = 0, open_ended = 0;
    for (Pane *const *member = group->members; *member; member++) {
        if (!(*member)->is_shown)
            continue;
        shown++;
        open_ended += (*member)->wanted == 0;
        wishes += wish_of(*member, group);
    }
    double granted = MIN(wishes, spare), share = (spare - granted) / (open_ended ?: shown);
    for (Pane *const *member = group->members; *member; member++) {
        if (!(*member)->is_shown)
            continue;
        double length = *along(&(*member)->least, group) +
                        wish_of(*member, group) * granted / MAX(wishes, 1) +
                        ((*member)->wanted == 0 || !open_ended ? share : 0);
        place(*member,
              --shown ? (group->is_column ? cut_top : cut_left)(&rect, round(length), GAP) : rect);
    }
}

/* Folding */

static void list_panes(Pane *pane, GPtrArray *panes)
{
    if (!pane->members && !pane->is_absent)
        g_ptr_array_add(panes, pane);
    for (Pane *const *member = pane->members; member && *member; member++)
        list_panes(*member, panes);
}

static int most_important_first(gconstpointer a, gconstpointer b)
{
    return (*(Pane *const *)b)->importance - (*(Pane *const *)a)->importance;
}

/* What a lesson points at comes before all else. */
static GPtrArray *rank_panes(GPtrArray *panes, const View *view)
{
    GPtrArray *ranked = g_ptr_array_copy(panes, NULL, NULL);
    g_ptr_array_sort(ranked, most_important_first);
    for (guint i = 1; i < ranked->len; i++)
        if (text_is(link_argument(view->selection, LINK_AREA), ((Pane *)ranked->pdata[i])->id))
            g_ptr_array_insert(ranked, 0, g_ptr_array_steal_index(ranked, i));
    return ranked;
}

static void show_only(GPtrArray *panes, const Pane *shown)
{
    for (guint i = 0; i < panes->len; i++)
        ((Pane *)panes->pdata[i])->is_shown = !shown || panes->pdata[i] == shown;
}

static void fold_to_fit(Pane *root, GPtrArray *ranked, Rect room)
{
    show_only(ranked, ranked->pdata[0]);
    for (guint i = 1; i < ranked->len; i++) {
        Pane *pane = ranked->pdata[i];
        pane->is_shown = !pane->is_empty;
        if (!fits(root, room))
            pane->is_shown = false;
    }
}

static void add_button(Scene *scene, Rect *line, double width, const char *page, const Pane *pane)
{
    const char *link = pane->id && !pane->fills_page
                           ? scene_format(scene, LINK_SET "%s" SETTING_FILL "=%s", page, pane->id)
                           : scene_format(scene, LINK_SET "%s" SETTING_FILL, page);
    add_pill(scene, scene_format(scene, PANES_WHOLE_PAGE "%s", pane->id ?: ""),
             cut_left(line, width, BUTTON_GAP), pane->hue, pane->title, pane->fills_page, link)
        ->tooltip =
        pane->id && !pane->fills_page
            ? _("Fill the page with this area, as a double click on any area does (F12)")
            : _("Show all the areas (F12)");
}

/* Those that are left out for lack of room can be reached from the whole page. */
static void add_filling_buttons(Scene *scene, Rect line, const char *page, GPtrArray *panes)
{
    Pane whole = {.title = _("Whole page"), .hue = HUE_NEUTRAL};
    add_button(scene, &line, pill_width(whole.title), page, &whole);
    for (guint i = 0; i < panes->len; i++) {
        const Pane *pane = panes->pdata[i];
        if (pill_width(pane->title) <= line.width)
            add_button(scene, &line, pill_width(pane->title), page, pane);
    }
}

static void add_folded_buttons(Scene *scene, Rect line, const char *page, GPtrArray *panes)
{
    double wanted = 0;
    for (guint i = 0; i < panes->len; i++) {
        const Pane *pane = panes->pdata[i];
        wanted += pane->is_shown ? 0 : pill_width(pane->title) + BUTTON_GAP;
    }
    double squeeze = MIN(line.width / MAX(wanted, 1), 1);
    for (guint i = 0; i < panes->len; i++) {
        const Pane *pane = panes->pdata[i];
        if (!pane->is_shown)
            add_button(scene, &line, floor(pill_width(pane->title) * squeeze), page, pane);
    }
}

/* Returns the room inside. What cannot be made to fit is scrolled; page_add() ends the viewport. */
static Rect begin_page_viewport(Scene *scene, Rect bounds, Point least, double magnification)
{
    if (magnification == 1 && least.x <= bounds.width && least.y <= bounds.height)
        return bounds;
    Rect window = rect_inset(bounds, -HALO, -HALO);
    Viewport *viewport = scene_begin_viewport(scene, PANES_VIEWPORT, window);
    viewport->least_zoom = viewport->most_zoom = magnification;
    viewport_update(viewport);
    return (Rect){window.x + HALO / magnification, window.y + HALO / magnification,
                  MAX(floor(bounds.width / magnification), least.x),
                  MAX(floor(bounds.height / magnification), least.y)};
}

/* One below another, the most important first and at its least width or more. The scene grows to
 * hold them, so nothing is folded. */
static void stack_panes(Scene *scene, Rect bounds, GPtrArray *ranked, const Pane *filling)
{
    Point margin = {scene->width - rect_right(bounds), scene->height - rect_bottom(bounds)};
    bounds.width = MAX(bounds.width, (filling ?: (Pane *)ranked->pdata[0])->least.x);
    for (guint i = 0; i < ranked->len; i++) {
        Pane *pane = ranked->pdata[i];
        pane->is_shown = filling ? pane == filling : !pane->is_empty;
        double least = pane->least.y;
        bool is_tall = filling || (i == 0 && pane->magnifies_itself);
        double height = is_tall                ? STACKED_TALLEST
                        : least < STRIP_HEIGHT ? least
                                               : MIN(1.8 * least, STACKED_TALLEST);
        if (pane->is_shown)
            pane->rect = cut_top(&bounds, MAX(round(height), least), GAP);
    }
    scene_resize(scene, rect_right(bounds) + margin.x, bounds.y - GAP + margin.y);
}

void arrange_panes(Scene *scene, Rect bounds, View *view, const char *page, Pane *root)
{
    g_autoptr(GPtrArray) panes = g_ptr_array_new();
    list_panes(root, panes);
    g_autoptr(GPtrArray) ranked = rank_panes(panes, view);
    Pane *filling = NULL;
    bool has_empty = false;
    for (guint i = 0; i < panes->len; i++) {
        Pane *pane = panes->pdata[i];
        has_empty |= pane->is_empty;
        filling = text_is(filling_pane(view, page), pane->id) ? pane : filling;
    }

    if (view_flag(view, SETTING_STACKED)) {
        magnification_forgo(view, page);
        stack_panes(scene, bounds, ranked, filling);
        return;
    }
    show_only(panes, filling);
    if (filling) {
        filling->fills_page = true;
        if (!view_flag(view, SETTING_RECORDED))
            add_filling_buttons(scene, cut_bottom(&bounds, BUTTON_HEIGHT, BUTTON_GAP), page, panes);
    } else if ((has_empty || !fits(root, bounds)) && panes->len > 1) {
        Rect line = cut_bottom(&bounds, BUTTON_HEIGHT, BUTTON_GAP);
        fold_to_fit(root, ranked, bounds);
        add_folded_buttons(scene, line, page, panes);
    }
    measure(root);
    if (filling && filling->magnifies_itself)
        magnification_forgo(view, page);
    place(root, begin_page_viewport(scene, bounds, root->least,
                                    filling ? magnification_of(view, page) : 1));
    for (guint i = 0; i < ranked->len; i++) {
        const Pane *pane = ranked->pdata[i];
        if (pane->is_shown)
            scene_box(scene, scene_format(scene, PANE_SHAPE "%s", pane->id), pane->rect,
                      (Style){0});
    }
}

/* With no point, the first. */
static const char *find_pane(const Scene *scene, const Point *point)
{
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        const char *id = link_argument(shape->id, PANE_SHAPE);
        if (id && !strchr(id, '+') && (!point || rect_contains(shape_visible_rect(shape), *point)))
            return id;
    }
    return NULL;
}

const char *scene_pane_at(const Scene *scene, Point point)
{
    return find_pane(scene, &point);
}

const char *scene_main_pane(const Scene *scene)
{
    return find_pane(scene, NULL);
}
