/* How subjects are spelt. Loading a lesson needs only this, and so links no session. */
#pragma once

#include "app/lesson/subject.h"

#define SUBJECT_PATH "[^.[\\]\\s]+(\\.[^.[\\]\\s]+|\\[\\d+\\])*"

/* Columns: the name, a pattern for what follows it and its dot, and its reader in subject.c. */
#define SUBJECT_KINDS(X)                                                      \
    X("local", SUBJECT_PATH, read_variable)                                   \
    X("static", SUBJECT_PATH, read_variable)                                  \
    X("field", SUBJECT_PATH, read_variable)                                   \
    X("object", SUBJECT_PATH "\\.(space|age|size|class|length)", read_object) \
    X("header", SUBJECT_PATH "\\.(lock|hashed|owner|entries)", read_header)   \
    X("same", "[^.]+\\.[^.]+", read_same)                                     \
    X("operands", "", read_operands)                                          \
    X("output", "", read_output)                                              \
    X("printed", "", read_printed)                                            \
    X("method", "", read_method)                                              \
    X("next", "", read_next)                                                  \
    X("ran", "[\\w.]*", read_ran)                                             \
    X("thread", "", read_thread)                                              \
    X("depth", "", read_depth)                                                \
    X("ended", "", read_ended)                                                \
    X("state", ".+", read_state)                                              \
    X("class", "\\S+", read_class)                                            \
    X("loader", "\\S+", read_loader)                                          \
    X("used", "\\w*", read_used)                                              \
    X("pass", ".+", read_pass)                                                \
    X("count", "\\S+", read_count)                                            \
    X("garbage", "\\S+", read_garbage)                                        \
    X("gaps", "\\S+", read_gaps)

/* Its row in that table, or -1 for a subject that is a key of the frame or the overview. */
int subject_kind(const char *subject);
const char *subject_argument(const char *subject);
/* Empty unless the text is a claim. */
const char *subject_comparison(const char *text);

/* The field that a key of `jvmscope state` such as "event.loader" names, if it is a single value.
 * `*record`, which may be NULL, becomes its contents. */
const SchemaField *schema_follow_key(const Schema *type, const char *key, const void **record);
bool schema_has_key(const Schema *type, const char *key);
