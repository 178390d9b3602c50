/* A subject names something in the machine, in words that hold in any run: "local.n", "operands",
 * "loader.Cart". A claim compares one with a value: "local.n=3", "output~done". A stop's question
 * asks for either, and its checks are claims. docs/lessons.md lists the subjects. */
#pragma once

#include "engine/session/session.h"

#define SUBJECT_MAX_BYTES 1000

typedef enum {
    TERM_NAME,    /* of a class, a method, a space, a state and so on; also null */
    TERM_BOOLEAN, /* true or false */
    TERM_NUMBER,  /* as Java writes it */
    TERM_CHAR,    /* escaped as in source, without quotes */
    TERM_STRING,  /* its characters */
} TermKind;

/* One value, as a person would give it: a box by its number, an enum constant by its name. */
typedef struct {
    TermKind kind;
    const char *text;
} Term;

DECLARE_LIST(TermList, Term);

/* What the machine holds for a subject at one moment. */
typedef struct {
    Moment at;
    enum {
        READING_FOUND,
        READING_ABSENT,    /* there is no such thing at this moment */
        READING_TOO_LARGE, /* to count, or to type */
    } outcome;
    const char *text; /* what a claim is compared with; NULL if it was too large to find */
    TermList terms;   /* one, unless it is a list */
    bool is_list;
    bool holds; /* for a claim */
    Arena arena;
} Reading;

/* Reads a subject, or judges a claim, where the session is now. It blocks, and any thread may call
 * it. It fails if another thread moves the machine meanwhile. */
Reading *subject_read(Session *session, const char *subject_or_claim, GError **error);
void reading_free(Reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)

bool subject_is_valid(const char *subject_or_claim);
bool subject_is_claim(const char *text);

/* A claim without its comparison. Free it. */
char *subject_of(const char *subject_or_claim);
