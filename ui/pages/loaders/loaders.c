/* The Loaders page's query and layout, and its list of requests. */
#include "ui/pages/loaders/loaders.h"

#include "ui/words/names.h"

#include <math.h>

enum {
    INDENT = 12
};

static Request *query(const View *view)
{
    return QUERY_LOADERS(&(ClassChoice){.class = link_argument(view->selection, LINK_CLASS),
                                        .class_id = view_get_int(view, SETTING_METHODS_CLASS, 0)});
}

static void add_request_row(Scene *scene, Rect *rest, const LoadRequest *request, bool is_shown)
{
    const char *name = request->class;
    const char *outcome = request->open      ? "…"
                          : request->definer ? loader_title(request->definer)
                                             : _("not loaded");
    Rect line = cut_top(rest, ROW_HEIGHT, 0);
    Shape *back = scene_box(scene, scene_format(scene, "request:%d", (int)request->id), line,
                            STYLE(.fill = is_shown ? COLOUR_HIGHLIGHT : COLOUR_NONE, .radius = 4));
    back->link = scene_format(scene, LINK_GO "%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT,
                              request->step, request->substep);
    back->tooltip = scene_format(scene, "%s → %s", name, outcome);

    line = rect_inset(line, 6, 0);
    Style dim = {.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_RIGHT};
    Rect right = cut_right(&line, MIN(text_width(FONT_SMALL, outcome), line.width * 0.45), 8);
    gint64 depth = MIN(request->depth, 4);
    cut_left(&line, (double)depth * INDENT, 0);
    bool fits = text_width(FONT_CODE_SMALL, name) <= line.width;
    scene_text(scene, NULL, line, STYLE(.font = FONT_CODE_SMALL),
               fits ? name : simple_class_name(name));
    scene_text(scene, NULL, right, dim, outcome);
}

static void add_requests(Scene *scene, Rect rect, View *view, const RequestDetails *shown)
{
    Rect rest = add_area(
        scene, rect,
        (Area){"requests", HUE_NEUTRAL, _("Requests"), _("class → defined by"), NULL,
               _("The latest requests that the program has caused. Click one to go to its first "
                 "hop.\n\nAn indented request was made while the one above it was waiting, as a "
                 "class waits for its superclass.")});
    if (loaders_reply(view)->requests.count == 0) {
        add_placeholder(scene, "requests/empty", rest, _("No class has been asked for yet"));
        return;
    }
    scene_box(scene, "requests/card", rest, STYLE(.fill = COLOUR_CARD, .radius = 7));
    rest = rect_inset(rest, 3, 3);
    rest.height = floor(rest.height / ROW_HEIGHT) * ROW_HEIGHT;
    gint64 id = shown ? shown->id : 0;
    scene_begin_viewport(scene, "loaders.requests", rest);
    FOR_EACH_ITEM(request, loaders_reply(view)->requests)
        add_request_row(scene, &rest, request, request->id == id);
    view_end_viewport(view, scene, scene_format(scene, "request:%d", (int)id));
}

static void build(Scene *scene, Rect rest, View *view)
{
    const RequestDetails *request = loaders_reply(view)->request;
    const ClassSummary *class = loaders_reply(view)->class;
    Pane tree = {"loaders", _("Class loaders"), HUE_LOADER, {440, 290}, .importance = 2};
    Pane life = {"life",
                 _("Life of a class"),
                 HUE_METHOD,
                 {300, class_life_height()},
                 .wanted = class_life_height(),
                 .importance =
                     link_argument(view->selection, LINK_CLASS) && !(request && request->open) ? 3
                                                                                               : 1};
    Pane requests = {"requests", _("Requests"), HUE_NEUTRAL, .least = {300, 74}};
    arrange_panes(scene, rest, view, "loaders",
                  PANE_ROW(0, &tree, PANE_COLUMN(MIN(rest.width * 0.34, 420), &life, &requests)));
    if (tree.is_shown)
        add_loader_tree(scene, tree.rect, view, request);
    if (life.is_shown)
        add_class_life(scene, life.rect, view, request, class);
    if (requests.is_shown)
        add_requests(scene, requests.rect, view, request);
}

const Page loaders_page = {
    .name = "loaders",
    .title = N_("Loaders"),
    .query = query,
    .build = build,
    .explain = explain_loading,
};
