/* A page turns the machine's state into a scene: state -> scene -> cairo.
 *
 * After every move the window has the overview, asks the open page's query, and builds the page's
 * scene from the two answers. Building must depend on the view alone and touch no widget, since
 * exports and tests do it without a display.
 *
 * To add a page: make a folder here that defines a `const Page`, name the folder in
 * ui/meson.build, and add a row to page.c. ui/pages/overview is the example to follow. */
#pragma once

#include "ui/pages/panes.h"
#include "ui/scene/parts.h"
#include "ui/view/view.h"

#include <glib/gi18n.h>

/* What a window of 1280x720 leaves for the page in a lesson. Every page shows all its areas at this
 * size; in less, it folds some (panes.h). */
enum {
    PAGE_MIN_WIDTH = 840,
    PAGE_MIN_HEIGHT = 510,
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

    /* The window's queries are hurried, so a slow topic may send a partial answer, called a sketch.
     * The first of these recognises one. The second makes a new message, with the missing parts
     * taken from the last whole answer. */
    bool (*is_sketch)(const Message *answer);
    Message *(*fill_in)(const View *view, const Message *sketch, const Message *whole);

    /* Fills `bounds` with shapes. view->answer is NULL if the query failed. */
    void (*build)(Scene *scene, Rect bounds, View *view);

    /* The sentence for the event on screen, or NULL to leave it to the general ones. Every page is
     * asked, whichever is open, so use only `event` and view->overview. */
    char *(*explain)(const EventRecord *event, const View *view);

    /* A better sentence than the general one for what just ran, or NULL. Every page is asked, so
     * view->answer may be another's. */
    char *(*narrate)(const View *view);

    /* These return true if they dealt with it. `amount` is positive when scrolling down. Points are
     * in the coordinates that the page was built in. */
    bool (*activate)(View *view, const char *link);
    bool (*wheel)(View *view, const Scene *scene, Point point, double amount);
    bool (*drag)(View *view, const Scene *scene, Point start, Point point);
} Page;

/* In the switcher's order, ending with NULL. */
extern const Page *const pages[];

/* What a window opens with, and what stands in for a page that does not exist. */
extern const Page overview_page;

const Page *page_find(const char *name); /* or NULL */

/* Builds the page into a part of a scene. The window, exports and slides all do it this way. */
void page_add(Scene *scene, Rect bounds, const Page *page, View *view);

/* A finished scene with nothing but the page. */
Scene *page_scene(const Page *page, View *view, double width, double height);
