/* A web page speaks every language that jvmscope does, so its words are made once in each. gettext
 * has one language for the whole process, which is why the window exports in another. */
#pragma once

enum {
    LANGUAGE_COUNT = 2
};

typedef struct {
    const char *locale; /* for gettext */
    const char *tag;    /* for HTML */
    const char *name;   /* in itself */
} Language;

extern const Language languages[LANGUAGE_COUNT];

/* Makes _() and lesson_text() speak this one. Call either once before any thread is started. */
void language_use(int index);
void language_restore(void);
