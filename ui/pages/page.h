/* A page turns the machine's state into a scene: state -> scene -> cairo.
 *
 * After every move the window has the overview, asks the open page's query, and builds the page's
 * scene from the two answers. Building must depend on the view alone and touch no widget, since
 * exports and tests do it without a display.
 *
 * To add a page: make a folder here that defines a `const Page`, name the folder in
 * ui/meson.build, and add a row to page.c. ui/pages/overview is the example to follow. */
#pragma once

#include "ui/scene/parts.h"
#include "ui/view/view.h"

#include <glib/gi18n.h>

/* A page is never built smaller than this: a smaller window shrinks the picture instead. */
enum {
    PAGE_MIN_WIDTH = 880,
    PAGE_MIN_HEIGHT = 520,
    PAGE_MARGIN = 10,
};

/* Only `name`, `title` and `build` are required. */
typedef struct {
    const char *name;  /* as in `jvmscope export --page` */
    const char *title; /* marked with N_() */
    int most_objects;  /* for the overview to list, if not the usual hundred */

    /* A query, or NULL. The reply becomes view->answer. Ask for what is visible only. It may be
     * called on any thread, so it must not measure text. */
    Request *(*query)(const View *view);

    /* For a topic that may answer a hurried query with a sketch: whether it has, and a new message
     * that adds what still holds from the last whole answer. */
    bool (*is_sketch)(const Message *answer);
    Message *(*fill_in)(const View *view, const Message *sketch, const Message *whole);

    /* Fills `bounds` with shapes. view->answer is NULL if the query failed. */
    void (*build)(Scene *scene, Rect bounds, View *view);

    /* The sentence for the event on screen, or NULL to leave it to the general ones. Every page is
     * asked, whichever is open, so use only `event` and view->overview. */
    char *(*explain)(const EventRecord *event, const View *view);

    /* These return true if they dealt with it. `amount` is positive when scrolling down. */
    bool (*activate)(View *view, const char *link);
    bool (*wheel)(View *view, const Scene *scene, Point point, double amount);
    bool (*drag)(View *view, const Scene *scene, Point start, Point point);
} Page;

/* In the switcher's order, ending with NULL. */
extern const Page *const pages[];

/* What a window opens with, and what stands in for a page that does not exist. */
extern const Page overview_page;

const Page *page_find(const char *name); /* or NULL */

/* The finished scene of a page. */
Scene *page_scene(const Page *page, View *view, double width, double height);
