/* The rows of the stop dialog in which a lecturer says what is to be predicted. */
#pragma once

#include "app/lesson/lesson.h"
#include "ui/view/view.h"

#include <gtk/gtk.h>

/* Offers what the view shows. `stop` is the one being edited, or NULL. */
void prediction_rows_fill(GtkBuilder *form, const View *view, const LessonStop *stop);

/* Complains in the form if they cannot be kept. */
bool prediction_rows_check(GtkBuilder *form);

void prediction_rows_read(GtkBuilder *form, LessonStop *stop);
