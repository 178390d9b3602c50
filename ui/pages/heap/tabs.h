/* The tabs of the Heap page's lower area. To give a collector a picture and words of its own,
 * define a HeapTab in a file here and list it in tabs.c. The query tells the engine which tab is
 * open (HeapParams.tab), so that it adds that tab's record to the reply only then. */
#pragma once

#include "ui/pages/page.h"

/* The first row whose kind, cause and collection all fit is used. NULL fits any. */
typedef struct {
    EventKind kind;
    const char *cause, *collection;
    const char *template; /* marked with N_(); a {gap} is a field of the event */
} Sentence;

typedef struct {
    const char *name, *title; /* the title is marked with N_() */
} NamedTitle;

typedef struct {
    const char *name;                  /* the value of SETTING_HEAP_TAB */
    const char *title;                 /* marked with N_() */
    const char *const *collectors;     /* those that have this tab; NULL for all */
    bool (*applies)(const View *view); /* or this decides, if it is not NULL */
    void (*add)(Scene *scene, Rect rect, View *view);
    Point least; /* the room that it needs when it fills the page, if more than usual */

    /* These may be NULL, and end with a row of zeros. Under the tab's collectors they come before
     * the general ones of sentences.c and phases.c, whichever tab is open. */
    const Sentence *sentences;
    const NamedTitle *phases;
    /* The kinds of collection that only these collectors have. */
    const NamedTitle *collections;
} HeapTab;

#define COLLECTORS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* In the order shown, ending with NULL. */
extern const HeapTab *const heap_tabs[];

/* Whether the run's collector has this tab. */
bool heap_tab_applies(const HeapTab *tab, const View *view);
const HeapTab *open_heap_tab(const View *view);
/* Cuts a button for each tab off the left of `line`. */
void add_heap_tab_buttons(Scene *scene, Rect *line, const View *view);
