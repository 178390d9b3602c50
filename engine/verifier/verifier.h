/* Verification (JVMS 4.10): before a class's code runs, prove that it never takes a value for what
 * it is not. The interpreter and the collector rely on that, and check nothing again. */
#pragma once

#include "engine/model/class.h"

/* Why code was refused. */
typedef struct {
    bool is_format_error; /* a ClassFormatError, where the rest are VerifyErrors */
    bool is_unreadable;   /* the StackMapTable cannot even be parsed */
    const MethodInfo *method;
    uint32_t pc;
    char *problem;          /* "Bad type on operand stack" */
    char *expected, *found; /* types, or NULL */
    char *message;          /* all of that and the frame, as `java` reports it */
} Rejection;

void rejection_clear(Rejection *rejection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rejection, rejection_clear)

typedef Class *(*ClassFinder)(const Class *verified, Symbol name);

/* It needs no running machine. Of each class it reads only the name, access,
 * file, superclass and package. If it fails because `find` did, `rejection` stays empty. */
bool verify_methods(const Class *class, ClassFinder find, Rejection *rejection);
