/* The topics of the Loaders and Method Area pages. */
#pragma once

#include "engine/inspect/values.h"
#include "engine/protocol/rows.h"
#include "engine/protocol/schema/loaders.h"

LoadersReply inspect_loaders(const ClassChoice *params);
ClassesReply inspect_classes(const ClassesParams *params);

/* For the files of this folder. */

/* The class of the event that the machine is stopped at, if it is about loading or linking. */
Class *class_of_event(void);
/* The class that the user has selected, or NULL. */
Class *class_selected(const ClassChoice *params);
/* The innermost frame of the program's own code in the running thread, or NULL. */
const Frame *own_frame(void);
/* What both pages say about a class. */
ClassSummary class_summary(Class *class);

/* The rows of a long list that are sent for a window. FOR_EACH_ROW goes through their indices. */
RowRange rows_in_window(const RowWindow *window, guint total, gint64 current);
#define FOR_EACH_ROW(i, range) \
    for (gint64 i = (range)->first; i < (range)->first + (range)->count; i++)

/* members.c */
void put_static_rows(ClassesReply *reply, const RowWindow *window, Class *class);
void put_layout_rows(ClassesReply *reply, const RowWindow *window, Class *class);
void put_method_rows(ClassesReply *reply, const RowWindow *window, Class *class);
void put_vtable_rows(ClassesReply *reply, const RowWindow *window, Class *class);
/* The receiver's class in the virtual call that is about to be made or has just been, or NULL. */
Class *dispatch_receiver(void);

/* pools.c */
bool constant_is_symbolic(const Class *class, uint32_t index);
bool constant_is_resolved(const Class *class, uint32_t index);
void put_constant_rows(ClassesReply *reply, const RowWindow *window, Class *class);
void put_string_rows(ClassesReply *reply, const RowWindow *window, bool with_library,
                     const char *search);
