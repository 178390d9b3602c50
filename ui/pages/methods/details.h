/* The tables that the Method Area page can show of one class, and the string pool. */
#pragma once

#include "ui/pages/methods/table.h"

static inline const ClassesReply *classes_reply(const View *view)
{
    return VIEW_ANSWER(ClassesReply, view);
}

#define DETAILS "methods.details"

/* The rows of the answer's tab. */
void add_details(Scene *scene, Rect rect, View *view);
