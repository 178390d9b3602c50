/* Looking up a subject's variables and objects in the machine. Private to subject.c. */
#pragma once

#include "app/lesson/subject.h"
#include "engine/protocol/moment.h"
#include "engine/protocol/schema/overview.h"

typedef struct {
    Session *session;
    const Overview *overview;
    const ThreadRecord *thread; /* the one that runs next; never NULL */
    const FrameRecord *frame;   /* its innermost of the program's own, or NULL */
    GPtrArray *replies;         /* all that was asked, kept until the scope is cleared */
    GError *error;              /* the first failure */
    Reading *reading;
} Scope;

enum {
    SCOPE_MOST_ELEMENTS = 64, /* of an array or a list that is read whole */
};

void scope_init(Scope *scope, Session *session, Reading *reading);
void scope_clear(Scope *scope);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scope, scope_clear)

/* Consumes the request. After a failure it asks nothing more, and gives NULL. */
const Message *scope_ask(Scope *scope, Request *request);

/* Whether the machine is still where it was when the scope began. */
bool scope_is_current(Scope *scope);

/* Whether `name` is the class's, with or without its package and outer classes. */
bool class_is_called(const char *class, const char *name);

/* These give NULL or an absent value if there is no such thing. */
const ClassRecord *scope_find_class(const Scope *scope, const char *name);
const ObjectRecord *scope_find_object(Scope *scope, Value reference);

/* A path is a local or CLASS.FIELD, and then any .FIELD and [INDEX]. */
Value scope_follow(Scope *scope, const char *path);
