/* The parts that every page is made of, so that all pages look like one diagram: tinted areas
 * that hold white cards, which hold rows. Each part returns the room left inside it, to be cut
 * up with cut_top() and its kin. */
#pragma once

#include "ui/scene/scene.h"

enum {
    GAP = 10, /* between areas, and between cards */
    AREA_PADDING = 12,
    AREA_HEADER = 34, /* from an area's top to its contents */
    CARD_HEADER = 26,
    CARD_PADDING = 9,
    ROW_HEIGHT = 21,
    SHORTEST_NOTE = 64, /* a card leaves out a note that it would have to cut shorter */
};

typedef struct {
    const char *id;
    Hue hue;
    const char *title;
    const char *note; /* dim, at the right of the title */
    const char *link; /* of the title */
    const char *help; /* shown on the "?" beside the title: specification, HotSpot, jvmscope */
} Area;

Rect add_area(Scene *scene, Rect rect, Area area);

typedef struct {
    const char *id;
    Hue hue;
    const char *title;
    const char *note;
    const char *link;
    const char *tooltip;
    Colour band;   /* fills the header: COLOUR_WHITE, COLOUR_GREY or COLOUR_BLACK */
    bool current;  /* a heavy outline: the running frame, the loader being asked */
    bool changed;  /* a highlighted title: it has just appeared */
    bool selected; /* usually view_is_selected(view, link) */
    bool ghost;    /* dashed and grey: garbage, or not there yet */
} Card;

/* A card is an obstacle to arrows. */
Rect add_card(Scene *scene, Rect rect, Card card);
double card_height(int rows);

typedef struct {
    const char *id;
    const char *label; /* dim, on the left */
    const char *value; /* on the right */
    const char *link;
    const char *tooltip;
    const char *target;    /* the id of a shape: the value becomes a dot with an arrow to it */
    const char *refers_to; /* the id of a shape that hovering lights up */
    Colour arrow;          /* COLOUR_TEXT if none */
    bool changed;
    bool ghost;
    bool leftwards; /* the target lies to the left, so the dot goes before the label */
    bool selected;
    bool narrow_value; /* in the font of prose, which takes less room */
    bool value_below;  /* it takes two rows, and the value has the second to itself */
    bool prose;        /* the label is words, not code */
} Row;

/* Cuts a row off the top of `rest`. The value's shape has the id "ID/value". */
void add_row(Scene *scene, Rect *rest, Row row);

/* The dot of a reference, and its arrow. `name` is what a screen reader says. */
Shape *add_reference(Scene *scene, const char *id, Point centre, const char *target,
                     const char *name, Colour colour, bool changed);

/* A rounded label: a phase, a tab or, with a link, a button. */
Shape *add_pill(Scene *scene, const char *id, Rect rect, Hue hue, const char *text, bool active,
                const char *link);
double pill_width(const char *text);

/* A bar that is `fraction` full, with an optional label inside. */
Shape *add_meter(Scene *scene, const char *id, Rect rect, Hue hue, double fraction,
                 const char *label);

/* A dashed box that says why there is nothing here. */
void add_placeholder(Scene *scene, const char *id, Rect rect, const char *text);

/* "12,406", "16 KB" and "2.5 µs". The strings belong to the scene. */
const char *scene_count(Scene *scene, gint64 count);
const char *scene_size(Scene *scene, gint64 bytes);
const char *scene_duration(Scene *scene, gint64 nanos);
/* "… and 12 more" */
const char *scene_more(Scene *scene, gint64 count);
/* The id and link of an object's shape. */
const char *object_link(Scene *scene, gint64 id);

char *format_count(gint64 count);
char *format_size(gint64 bytes);
