/* A view is everything that a picture depends on: the engine's answers for the moment on screen,
 * and what the user has selected, scrolled and unfolded. All pages share one.
 *
 * A shape's `link` says what a click on it (or Enter) does:
 *
 *   object:7   object:7/next   class:Node   class:Chain/head    selects it, on every page
 *   loader:app   thread:main   frame:THREAD-ID:DEPTH            (the outermost frame is 0)
 *   area:pc                   outlines the shape with that id, for a lesson to point at
 *   page:heap                 opens that page
 *   set:KEY=VALUE             view_set(), then asks the engine again and redraws
 *   toggle:KEY                flips view_flag(), likewise
 *   go:MOMENT                 travels; "go:1200.3", "go:gc.start#2"
 *   next:KINDS  previous:KINDS    travels to the nearest event of these kinds
 *   created:7                 travels to where the object was made
 *   written:7/next            travels to the last write; written:0/Chain.head for a static
 *   help:TEXT                 shows the text in a bubble
 *
 * A page's own activate() sees every link first, and may define others. */
#pragma once

#include "engine/session/session.h"
#include "ui/scene/scene.h"
#include "ui/view/items.h"

typedef struct View View;

/* What a view asks of whoever shows it. An exported picture has no listener. */
typedef struct {
    void (*changed)(gpointer data);
    void (*move)(gpointer data, GVariant *request);
    void (*open_page)(gpointer data, const char *name);
} ViewListener;

/* Gives the text of a class's source file, to be freed; or NULL. */
typedef struct {
    char *(*read)(const char *class, const char *source, gpointer data);
    gpointer data;
} SourceReader;

struct View {
    /* Records, as in docs/protocol.md. Only `overview` is sure to be there when a page is built. */
    GVariant *overview;
    GVariant *answer;   /* the reply to the page's query */
    GVariant *previous; /* the overview that was on screen before this one */
    GVariant *code;     /* of the frame that view_frame() gives */
    GVariant *timeline; /* the part that the timeline shows, on its scale */

    char *selection;        /* a link, or NULL */
    GPtrArray *breakpoints; /* of records */

    SourceReader sources;

    /* Private. */
    GHashTable *settings;
    GData *memory;
    const ViewListener *listener;
    gpointer listener_data;
};

enum {
    VIEW_TIMELINE_BINS = 400
};

View *view_new(const ViewListener *listener, gpointer data);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

/* Forgets everything about the run, but keeps the breakpoints. */
void view_reset(View *view);

/* Settings last for one run. Start keys with the page's name: "heap.zoom". Setting one does not
 * redraw: call view_changed(), which also repeats the page's query. */
const char *view_get(const View *view, const char *key, const char *fallback);
gint64 view_get_int(const View *view, const char *key, gint64 fallback);
bool view_flag(const View *view, const char *key);
void view_set(View *view, const char *key, const char *value); /* NULL removes it */
void view_set_int(View *view, const char *key, gint64 value);
void view_copy_settings(View *view, const View *other);
void view_changed(View *view);

/* A page's own structure, kept for one run: zeroed at first, given to `clear` (or NULL) at last. */
gpointer view_memory(View *view, const char *key, gsize size, GDestroyNotify clear);

/* Sends a floating request that moves the machine, or an action, and shows where it stops. */
void view_move(View *view, GVariant *request);

/* Does what the link says. */
void view_activate(View *view, const char *link);

void view_select(View *view, const char *link);

/* Sets the view up for a lesson's stop: "LINK?KEY=VALUE&KEY=VALUE", where every part is optional
 * and LINK may also be "local:NAME" or "static:CLASS.FIELD". The stop before's settings are undone.
 */
void view_stage(View *view, const char *selector);

/* The selection in a form that means the same in another run, or NULL if it has none. */
char *view_portable_selection(const View *view);

/* True for "object:7" also when "object:7/next" is selected. */
bool view_is_selected(const View *view, const char *link);

/* What follows `prefix` ("class:") in the selection, up to any "/"; or NULL. Free it. */
char *view_selected(const View *view, const char *prefix);
gint64 view_selected_object(const View *view); /* or 0 */

/* The selected thread, otherwise the one that runs next; and its selected frame, otherwise the
 * innermost whose code the user is following. New references, or NULL. */
GVariant *view_thread(const View *view);
GVariant *view_frame(const View *view);

/* The id and link of the thread's frame that is `index` from the innermost. Free it. */
char *frame_link(GVariant *thread, gsize index);

/* The frame's locals and its unnamed temporaries, in the order of their slots. */
GPtrArray *frame_slots(GVariant *frame);

/* The floating parameters for the overview that the user's unfolding calls for. */
GVariant *view_overview_parameters(const View *view);

/* The floating query for view->code, or NULL if no frame has code to show. */
GVariant *view_code_query(const View *view);

/* The lines of the source file of a frame or method record, which has "class" and "source". They
 * end with NULL, and there are none if the source is unknown. view_source_line() counts from 1. */
const char *const *view_source(View *view, GVariant *method);
const char *view_source_line(View *view, GVariant *method, int line); /* or NULL */

void view_read_timeline(View *view, Session *session);

/* A breakpoint's hit count is no part of its identity. These consume a floating record. */
bool view_has_breakpoint(const View *view, GVariant *breakpoint);
void view_toggle_breakpoint(View *view, GVariant *breakpoint);

/* Ends scene_begin_viewport() where the user has scrolled and zoomed it. Once for each moment, it
 * scrolls to the shape with the id `reveal`, which may be NULL. */
Viewport *view_end_viewport(View *view, Scene *scene, const char *reveal);
/* The same scrolling beforehand, for a page that needs to know what will be in view. */
void view_reveal(View *view, const char *viewport, Rect window, const char *id, Rect wanted);
Point view_scroll(const View *view, const char *viewport);
/* Keeps its offset and zoom for the scenes to come. */
void view_remember_viewport(View *view, const Viewport *viewport);

/* The rest of `link` if it starts with `prefix`, otherwise NULL. */
const char *link_argument(const char *link, const char *prefix);
