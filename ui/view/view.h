/* A view is everything that a picture depends on: the engine's answers for the moment on screen,
 * and what the user has selected, scrolled and unfolded. All pages share one.
 *
 * A shape's `link` says what a click on it (or Enter) does. vocabulary.h lists the links. */
#pragma once

#include "engine/protocol/schema/code.h"
#include "engine/protocol/schema/tools.h"
#include "engine/session/session.h"
#include "ui/scene/scene.h"
#include "ui/scene/vocabulary.h"
#include "ui/view/items.h"

typedef struct View View;

/* What a view asks of whoever shows it. An exported picture has no listener. */
typedef struct {
    void (*changed)(gpointer data);
    void (*move)(gpointer data, Request *request); /* consumes it */
    void (*open_page)(gpointer data, const char *name);
} ViewListener;

/* Gives the text of a class's source file, to be freed; or NULL. */
typedef struct {
    char *(*read)(const char *class, const char *source, gpointer data);
    gpointer data;
} SourceReader;

struct View {
    /* Messages, as in docs/protocol.md. Only `overview` is sure to be there when a page is built.
     */
    Overview *overview;
    Message *answer;           /* the reply to the page's query */
    Overview *previous;        /* the overview that was on screen before this one */
    CodeReply *code;           /* of the frame that view_frame() gives */
    StatementReply *statement; /* what the last lines did; NULL unless it steps by line */
    ToolReply *tool;           /* the text of the Tools pane; NULL while that is closed */
    Timeline *timeline;        /* the part that the timeline shows, on its scale */

    char *selection;        /* a link, or NULL */
    GPtrArray *breakpoints; /* of Breakpoint messages, which only the view holds */

    SourceReader sources;
    bool steps_by_line; /* so sentences speak of lines, not of bytecodes */

    /* Private. */
    GHashTable *settings;
    GData *memory;
    const ViewListener *listener;
    gpointer listener_data;
};

enum {
    VIEW_TIMELINE_BINS = 400,
    /* A longer array, collection or string is shown a page at a time. */
    PAGE_OF_ELEMENTS = 1000,
    PAGE_OF_CHARACTERS = 1000,
};

View *view_new(const ViewListener *listener, gpointer data);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

/* Forgets everything about the run, but keeps the breakpoints, and the Tools pane open. */
void view_reset(View *view);

/* Settings last for one run. Their keys are in vocabulary.h. Setting one does not
 * redraw: call view_changed(), which also repeats the page's query. */
const char *view_get(const View *view, const char *key, const char *fallback);
gint64 view_get_int(const View *view, const char *key, gint64 fallback);
bool view_flag(const View *view, const char *key);
void view_set(View *view, const char *key, const char *value); /* NULL removes it */
void view_set_int(View *view, const char *key, gint64 value);
void view_copy_settings(View *view, const View *other);
void view_changed(View *view);

/* A page's private state, by its key. It starts zeroed, and is passed to `clear`, which may be
 * NULL, when the run is replaced. */
gpointer view_memory(View *view, const char *key, gsize size, GDestroyNotify clear);

/* Sends a request that moves the machine, or an action, and shows where it stops. Consumes it. */
void view_move(View *view, Request *request);

/* The moment on screen; step 0 if there is no run. */
Moment view_moment(const View *view);

/* view->answer as the page's own type; an empty one if the query failed. */
#define VIEW_ANSWER(Type, view) OR_EMPTY(Type, MESSAGE_AS(Type, (view)->answer))

/* Does what the link says. */
void view_activate(View *view, const char *link);

void view_select(View *view, const char *link);
/* Whether following the link only selects something. */
bool link_selects(const char *link);

/* True for "object:7" also when "object:7/next" is selected. */
bool view_is_selected(const View *view, const char *link);

/* What follows `prefix` ("class:") in the selection, up to any "/"; or NULL. Free it. */
char *view_selected(const View *view, const char *prefix);
gint64 view_selected_object(const View *view); /* or 0 */

/* The selected thread, otherwise the one that runs next; and its selected frame, otherwise the
 * innermost whose code the user is following. They point into the overview, or are NULL. */
const ThreadRecord *view_thread(const View *view);
const FrameRecord *view_frame(const View *view);

/* The same frame, for evaluating expressions in. */
FrameChoice view_frame_choice(const View *view);

/* The id and link of the thread's frame that is `index` from the innermost. Free it. */
char *frame_link(const ThreadRecord *thread, gsize index);

/* The frame's locals and its unnamed temporaries, in the order of their slots. */
GPtrArray *frame_slots(const FrameRecord *frame);

/* The parameters that the user's unfolding and paging call for. */
GraphParams view_graph_parameters(const View *view, gint64 most_objects, Arena *arena);
OverviewParams view_overview_parameters(const View *view, gint64 most_objects, Arena *arena);

/* Whether the moment on screen was reached by a step forwards from the picture before. */
bool view_has_stepped(const View *view);

/* The lines of a method's source file. They
 * end with NULL, and there are none if the source is unknown. view_source_line() counts from 1. */
const char *const *view_source(View *view, const MethodRecord *method);
const char *view_source_line(View *view, const MethodRecord *method, int line); /* or NULL */

void view_read_timeline(View *view, Session *session);

/* A breakpoint's hit count and condition are no part of its identity. */
bool view_has_breakpoint(const View *view, Breakpoint breakpoint);
void view_toggle_breakpoint(View *view, Breakpoint breakpoint);

/* Ends scene_begin_viewport() where the user has scrolled and zoomed it. Once for each moment, it
 * scrolls to the shape with the id `reveal`, which may be NULL. */
Viewport *view_end_viewport(View *view, Scene *scene, const char *reveal);
/* The same scrolling beforehand, for a page that needs to know what will be in view. */
void view_reveal(View *view, const char *viewport, Rect window, const char *id, Rect wanted);
Point view_scroll(const View *view, const char *viewport);
/* Keep its offset and zoom for the scenes to come, and give them back. */
void view_remember_viewport(View *view, const Viewport *viewport);
void view_restore_viewport(const View *view, Viewport *viewport);

/* The rest of `link` if it starts with `prefix`, otherwise NULL. */
const char *link_argument(const char *link, const char *prefix);
