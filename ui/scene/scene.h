/* A scene is a picture as data: positioned shapes, back to front. It knows no widgets, so the
 * window, the exports and the layout tests all use the same one.
 *
 * A shape's id says which thing it shows ("object:7"). When one scene follows another, a shape
 * with the same id slides and changes colour, a new one fades in, and a missing one fades out. A
 * shape added with a NULL id is named after the last one that had an id, and so moves with it.
 *
 * The scene copies the strings passed to its functions. Strings that you store in a Shape
 * yourself (link, tooltip) must be static or come from scene_format(). */
#pragma once

#include "ui/layout/router.h"
#include "ui/scene/palette.h"
#include "ui/scene/text.h"
#include "ui/scene/viewport.h"

enum {
    SCROLL_THUMB = 4 /* its thickness, and its distance from the viewport */
};

typedef enum {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT,
} Align;

/* Write a style as STYLE(.fill = COLOUR_CARD, .stroke = INK(HUE_HEAP), .radius = 6). */
typedef struct {
    Colour fill;       /* of a box or path; the colour of text (COLOUR_TEXT if none) */
    Colour stroke;     /* of an outline, line or arrow */
    double line_width; /* 1 if 0 */
    double radius;     /* of corners */
    double fade;       /* 0 is opaque, 1 invisible */
    bool dashed;
    bool obstacle; /* a box or text that scene_connect() steers around */
    Font font;
    Align align;
    bool wrap; /* text fills lines from the top; otherwise one centred line, shortened with "…" */
} Style;

#define STYLE(...) ((Style){__VA_ARGS__})

typedef enum {
    SHAPE_BOX,
    SHAPE_TEXT,
    SHAPE_PATH,
    SHAPE_ARROW, /* through its points, with rounded corners */
    SHAPE_CURVE, /* an arrow whose four points are a Bézier curve */
    SHAPE_CELLS,
} ShapeKind;

typedef struct {
    ShapeKind kind;
    const char *id;
    const Viewport *viewport; /* in whose coordinates `rect` and `points` are */
    Rect rect;
    Style style;
    const char *text;
    const char *link;      /* what a click does; see ui/view/view.h */
    const char *tooltip;   /* plain text */
    const char *origin;    /* a new shape slides in from where the shape with this id was */
    const char *refers_to; /* the id of a shape that lights up while the pointer is on this one */
    const char *arrow;     /* and of the arrow to it; without one, an arrow is drawn meanwhile */
    bool is_tagged; /* the variables that refer to it are written on it, and need no arrows */
    Heading leaves; /* which way a connection from this shape sets out */
    Point *points;
    int point_count;
    guint8 *cells; /* a Colour for each, row by row */
    int columns, rows;
} Shape;

typedef struct {
    const char *from, *to;
    Style style;
} Connection;

/* A value that flies between two shapes while this scene replaces the one before. */
typedef struct {
    const char *from, *to, *text;
} Flight;

typedef struct {
    double width, height;
    GPtrArray *shapes;
    GPtrArray *viewports; /* parents first, starting with the scene's own */
    GArray *flights;
    const char *summary; /* for screen readers, if the shapes' words do not tell all; or NULL */
    guint overlay_start; /* the shapes from here on depend on how the viewports are scrolled */

    /* For scene_hidden(): the room that a page would need for what it has left out, other than by
     * scrolling a viewport; and the viewports to disregard. */
    Point hidden;
    guint first_counted_viewport;

    /* Private. */
    GHashTable *by_id;
    GStringChunk *strings;
    GArray *connections;
    const char *last_id;
    int unnamed;
    Viewport *open_viewport;
    bool is_finished;
} Scene;

Scene *scene_new(double width, double height);
void scene_resize(Scene *scene, double width, double height);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* A string that lives as long as the scene. scene_take() frees its argument. */
const char *scene_format(Scene *scene, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *scene_take(Scene *scene, char *text);

Shape *scene_box(Scene *scene, const char *id, Rect rect, Style style);
Shape *scene_text(Scene *scene, const char *id, Rect rect, Style style, const char *text);

/* A line through the points, or a polygon if the style has a fill. */
Shape *scene_path(Scene *scene, const char *id, const Point *points, int count, Style style);

/* Arrows placed by hand. The head is at the last point. */
Shape *scene_arrow(Scene *scene, const char *id, const Point *points, int count, Style style);
Shape *scene_curve(Scene *scene, const char *id, const Point points[4], Style style);

/* An arrow as the router has laid it. It frees the route's points. */
Shape *scene_route(Scene *scene, const char *id, Route *route, Style style);

/* A grid drawn as one image, for thousands of cells. Fill in the returned shape's `cells`. */
Shape *scene_cells(Scene *scene, const char *id, Rect rect, int columns, int rows);

/* An arrow from the centre of one shape to the edge of another, routed around the obstacles when
 * the scene is finished. Either shape may be added later; if one never is, there is no arrow. */
void scene_connect(Scene *scene, const char *from, const char *to, Style style);

/* `from` is looked for in the earlier scene first, `to` in this one. */
void scene_fly(Scene *scene, const char *from, const char *to, const char *text);

/* Shapes added between these two calls belong to a new viewport. Lay them out from the top left
 * corner of `rect`, as far right and down as they need. Pages end one with view_end_viewport(),
 * which applies the user's scrolling. */
Viewport *scene_begin_viewport(Scene *scene, const char *id, Rect rect);
Viewport *scene_end_viewport(Scene *scene);

/* Adds the scroll bars and routes the connections. Call it after the last shape, and again after
 * scrolling or zooming a viewport. */
void scene_finish(Scene *scene);

Shape *scene_find(const Scene *scene, const char *id);
const Shape *scene_find_link(const Scene *scene, const char *link);

/* In scene coordinates: the whole shape, and the part that its viewport shows. */
Rect shape_scene_rect(const Shape *shape);
Rect shape_visible_rect(const Shape *shape);

/* The frontmost shape at `point` that has a link (or a tooltip), or NULL. */
const Shape *scene_link_at(const Scene *scene, Point point);
const Shape *scene_tooltip_at(const Scene *scene, Point point);

/* The innermost viewport that can scroll or zoom at `point`, its scroll bars included; or NULL. */
Viewport *scene_viewport_at(const Scene *scene, Point point);

/* How much wider and taller the scene's parts would have to be to show all that they hold. */
Point scene_hidden(const Scene *scene);
bool scene_is_cropped(const Scene *scene);
/* Whether it is a line of text that ends in "…" for lack of room. */
bool shape_is_shortened(const Shape *shape);

/* The viewport with this id, or NULL. */
Viewport *scene_find_viewport(const Scene *scene, const char *id);

/* The scene's words in the order added, a line for each row: what a screen reader says. */
char *scene_describe(const Scene *scene);
