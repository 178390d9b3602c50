/* Where the last picture put its panels. Zooming and the collector's arrows go by them. */
#pragma once

#include "ui/pages/heap/panel.h"

enum {
    MOST_PANELS = 64
};

typedef struct {
    Panel panels[MOST_PANELS];
    int count;
} Map;

static inline Map *map_of(View *view)
{
    return view_memory(view, "heap.map", sizeof(Map), NULL);
}

static inline bool is_zoomed(const View *view)
{
    return view_get_int(view, SETTING_HEAP_LENGTH, 0) > 0;
}

void add_zoom_buttons(Scene *scene, Rect line, View *view);
void add_moves(Scene *scene, View *view);
