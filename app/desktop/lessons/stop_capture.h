/* Runs a program apart from the window's own run, visits some stops of a lesson, and brings
 * back a view of each. It works on a thread, and reports in the main context. */
#pragma once

#include "app/builder/build.h"
#include "app/lesson/lesson.h"
#include "app/lesson/subject.h"
#include "ui/export.h"

typedef struct {
    /* The view is the callee's to draw, but not to keep; it is NULL if the run never reaches the
     * stop. `reading` is of what the stop before asks to predict, or NULL. */
    void (*arrived)(guint index, const Page *page, View *view, const Reading *reading,
                    gpointer data);
    /* Always called, last. `error` is NULL after the last stop, and G_IO_ERROR_CANCELLED if
     * cancelled. */
    void (*ended)(const GError *error, gpointer data);
} StopCaptureListener;

/* Takes the program, and copies what it needs of the stops. */
void stop_capture_start(Program *program, LessonStop *const *stops, guint count,
                        GCancellable *cancellable, const StopCaptureListener *listener,
                        gpointer data);
