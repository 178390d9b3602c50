/* Slides are the same from the command and from the window. */
#pragma once

#include "app/lesson/lesson.h"
#include "ui/export.h"
#include "ui/slide.h"

/* The slide for a lesson's stop, from the view of that moment. */
Scene *slide_of_stop(const Lesson *lesson, guint index, const Page *page, View *view, Point size);
