/* The areas of the Threads page. Each draws a part of the reply to the topic "threads". */
#pragma once

#include "engine/protocol/schema/threads.h"
#include "ui/pages/page.h"
#include "ui/view/changes.h"

static inline const ThreadsReply *threads_reply(const View *view)
{
    return VIEW_ANSWER(ThreadsReply, view);
}

enum {
    BUTTON_HEIGHT = 22,
    CARD_GAP = 6,
    USUAL_PERIODS = 48, /* in the lane chart */
};

/* The columns from `first` up to `end` are on screen. */
void add_thread_strip(Scene *scene, Rect rest, const View *view, gint64 first, gint64 end);

void add_thread_column(Scene *scene, Rect rect, View *view, const ThreadColumn *thread, int place,
                       const Changes *changes);
/* Cuts Hold and Step off the right of `rest`. Their ids start with `prefix`. */
void add_scheduler_buttons(Scene *scene, Rect *rest, const char *prefix, int thread, bool can_run,
                           bool is_held);
void add_java_stack_of(Scene *scene, Rect rect, View *view, const ThreadColumn *thread, int place,
                       const Changes *changes);
/* It stands on the bottom of `rest`, takes `room` at most if it can, and cuts off what it takes. */
void add_native_stack_of(Scene *scene, Rect *rest, double room, const View *view,
                         const ThreadColumn *column);

void add_locks_area(Scene *scene, Rect rect, View *view);
/* What that area calls the object, if it is one of the locks. */
const char *awaited_title(Scene *scene, const View *view, Value object);

/* 0 if the program has no static fields. */
double shared_area_height(const View *view);
void add_shared_area(Scene *scene, Rect rect, View *view, const Changes *changes);

double native_area_height(const View *view);
void add_native_area(Scene *scene, Rect rect, const View *view);

Pane lanes_pane(const View *view, double page_height);
/* With room for all its lanes. */
double whole_lanes_height(const View *view);
void add_lanes_area(Scene *scene, Rect rect, View *view);

char *explain_thread_event(const EventRecord *event, const View *view);

/* By its number among all columns; NULL if the engine left it out. */
static inline const ThreadColumn *column_at(const View *view, gint64 number)
{
    return LIST_AT(threads_reply(view)->columns, number - threads_reply(view)->first_column);
}

/* Whether the page has one thread to show. */
static inline bool is_only_column(const View *view)
{
    const ThreadColumn *column = LIST_AT(threads_reply(view)->columns, 0);
    return threads_reply(view)->column_count == 1 && !(column && column->group);
}

/* The id of a shape in a thread's column. */
static inline const char *thread_part(Scene *scene, const ThreadColumn *thread, const char *name)
{
    return scene_format(scene, "thread#%d/%s", (int)thread->id, name);
}

/* A row with words on the left. */
static inline void add_fact(Scene *scene, Rect *rest, const char *id, const char *label,
                            const char *value)
{
    add_row(scene, rest,
            (Row){.id = id, .label = label, .value = value, .tooltip = value, .prose = true});
}

/* Cuts a button off the right of `rest`. */
static inline Shape *add_button(Scene *scene, Rect *rest, const char *id, const char *text,
                                bool active, const char *link)
{
    return add_pill(scene, id, cut_right(rest, pill_width(text), 4), HUE_THREAD, text, active,
                    link);
}
