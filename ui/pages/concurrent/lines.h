/* What the cards are made of. A line has a label, and chips: threads, tasks, elements. */
#pragma once

#include "ui/pages/concurrent/cards.h"

enum {
    CHIP_HEIGHT = 24,
    TALL_CHIP_HEIGHT = 42, /* with a second text */
    LINE_GAP = 5,
    LINE_HEIGHT = CHIP_HEIGHT + LINE_GAP,
    MOST_CHIPS = 13,
};

typedef struct {
    const char *id; /* if it should slide when it goes to another place */
    const char *text, *below;
    const char *link, *tooltip;
    Hue hue;
    bool is_empty; /* a place that nothing fills */
    bool is_lit;
} Chip;

typedef struct {
    const char *label;
    Chip chips[MOST_CHIPS];
    int count;
    gint64 total;   /* if there are more than `count` */
    bool is_linked; /* arrows join the chips */
    const char *remark;
} Line;

/* Does nothing once the line is full. */
void line_add(Line *line, Chip chip);
Chip thread_chip(Scene *scene, const char *card, const char *name);
Line threads_line(Scene *scene, const char *card, const char *label, const ThreadQueue *threads);
/* Its elements, and its free places. */
Line queue_line(Scene *scene, const BlockingQueueRecord *queue);

typedef struct {
    const NamedInstance *instance;
    const char *note, *sentence;
    const Line *lines;
    int line_count;
} LinesCard;

const char *instance_card_id(Scene *scene, const NamedInstance *instance);
void add_lines_card(Scene *scene, Rect *rest, const View *view, LinesCard card);
