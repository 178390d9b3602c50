/* What subjects and their values are called, for a student to read and to type. */
#pragma once

#include "app/lesson/subject.h"

typedef enum {
    VOCABULARY_PLAIN,
    VOCABULARY_BYTES,
    VOCABULARY_LOADER,
    VOCABULARY_SPACE,
    VOCABULARY_CLASS_STATE,
    VOCABULARY_THREAD_STATE,
    VOCABULARY_LOCK_STATE,
    VOCABULARY_YES_NO, /* of a claim */
} Vocabulary;

/* That of the subject's values, also if it is given in a claim. */
Vocabulary vocabulary_of(const char *subject);

/* "the loader of Cart", for the middle of a sentence. Free it. */
char *subject_title(const char *subject);

/* "Application" for "app", in the current language. */
const char *vocabulary_title(Vocabulary vocabulary, const char *name);

/* Its other names in both languages, between bars; or NULL. */
const char *vocabulary_synonyms(Vocabulary vocabulary, const char *name);

/* Words that may follow a value, such as its unit, between bars; or NULL. */
const char *vocabulary_suffixes(Vocabulary vocabulary);
