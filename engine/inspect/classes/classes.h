/* The topics of the Loaders and Method Area pages. docs/class-loading.md gives their shapes. */
#pragma once

#include "engine/inspect/values.h"

GVariant *inspect_loaders(GVariant *params);
GVariant *inspect_classes(GVariant *params);

/* For the files of this folder. */

/* The class of the event that the machine is stopped at, if it is about loading or linking. */
Class *class_of_event(void);
/* The class that `params` name with "class" and perhaps "class_id", or NULL. */
Class *class_selected(GVariant *params);
/* The innermost frame of the program's own code in the running thread, or NULL. */
const Frame *own_frame(void);
/* What both pages say about a class. */
GVariant *class_summary(Class *class);

typedef void (*RowWriter)(Record *row, guint index, void *data);
/* {total, first, current, rows}, for the window of rows.h. */
GVariant *rows_record(GVariant *window, guint total, gint64 current, RowWriter write, void *data);

/* members.c */
GVariant *statics_rows(GVariant *window, Class *class);
GVariant *layout_rows(GVariant *window, Class *class);
GVariant *method_rows(GVariant *window, Class *class);
GVariant *vtable_rows(GVariant *window, Class *class);
/* The receiver's class in the virtual call that is about to be made or has just been, or NULL. */
Class *dispatch_receiver(void);

/* pools.c */
bool constant_is_symbolic(const Class *class, uint32_t index);
bool constant_is_resolved(const Class *class, uint32_t index);
GVariant *constant_rows(GVariant *window, Class *class);
GVariant *string_rows(GVariant *window, bool with_library, const char *search);
