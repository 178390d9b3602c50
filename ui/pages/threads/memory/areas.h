/* The areas of the Memory tab. Each draws a part of the reply to the topic "memory". */
#pragma once

#include "engine/protocol/schema/memory.h"
#include "ui/pages/threads/areas.h"

enum {
    NARROWEST_WORKING_MEMORY = 275
};

static inline const MemoryReply *memory_reply(const View *view)
{
    return VIEW_ANSWER(MemoryReply, view);
}

/* The most telling access of the line that just ran, or NULL if it has made none. */
const LatestAccess *access_just_made(const View *view);

/* variables.c */
/* As short as tells it from the others on the tab: "x", "next #7", "#9[3]". */
const char *variable_label(Scene *scene, const View *view, gint64 index);
const char *variable_id(Scene *scene, const View *view, gint64 index);
double main_memory_height(const View *view, double width);
void add_main_memory(Scene *scene, Rect rect, View *view);

double working_memory_height(const View *view);
void add_working_memories(Scene *scene, Rect rect, View *view);

double happens_before_width(const View *view); /* at which no node is left out */
double happens_before_height(const View *view);
void add_happens_before(Scene *scene, Rect rect, const View *view);

double races_height(View *view);
void add_races(Scene *scene, Rect rect, View *view);

/* sentences.c */
char *explain_memory_access(const View *view);
/* "line 5", or the method if no line is known. */
const char *access_place(Scene *scene, const AccessRecord *access);

static inline const char *link_to_access(Scene *scene, const AccessRecord *access)
{
    return scene_format(scene, LINK_GO "%" G_GINT64_FORMAT, access->step);
}
