/* What the user reads for the names that the engine uses. Unknown names are returned as they are.
 */
#pragma once

#include "engine/protocol/schema/breakpoints.h"
#include "engine/protocol/schema/overview.h"

const char *loader_title(const char *name);    /* "app" is "Application" */
const char *space_title(const char *name);     /* "eden" */
const char *collector_title(const char *name); /* "mark-sweep" */
const char *class_state_title(ClassStage state);
const char *thread_state_title(JavaThreadState state);
const char *lock_state_title(LockState state);
const char *event_title(const char *kind); /* "gc.start", or the family "gc" */

/* As --gc takes them, ending with NULL. */
extern const char *const collector_names[];

/* The kinds of event to offer in menus, ending with NULL. */
extern const char *const notable_events[];

/* "java.util.List" without its package. The result points into the argument. */
const char *simple_class_name(const char *name);

/* The same without the classes that it is nested in, as its author writes it. */
const char *class_title(const char *name);

char *member_title(const char *name);                 /* "Node.next" for "a.Main$Node.next" */
char *object_class_title(const ObjectRecord *object); /* "Node", "int[5]" */
char *object_title(const ObjectRecord *object);       /* "Node #7", "int[5] #8" */
char *value_title(Value value);                       /* the same of a reference; 7, "text" */
char *method_title(const MethodRecord *frame);        /* "Chain.push(int)" */
char *method_name_title(const MethodRecord *frame);   /* "push", "new Node" */
char *breakpoint_title(const Breakpoint *breakpoint);

/* In quotes, with line ends and other invisible characters escaped as in Java source. */
char *quoted_text(const char *text);

/* The classes that a loader has defined, in a line. Free the result. */
char *loader_classes_text(const LoaderRecord *loader);
