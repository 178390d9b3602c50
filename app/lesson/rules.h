/* What a lesson may contain. Lessons come from other people, so opening one must neither write
 * outside its folder nor run any of its code. */
#pragma once

#include "app/lesson/lesson.h"

enum {
    LESSON_MAX_FILES = 1000,
    LESSON_MAX_STOPS = 1000,
    LESSON_MAX_ACTIONS = 1000,
    LESSON_MAX_CHOICES = 6,
    LESSON_MAX_CHOICE_LENGTH = 200,
};

/* The keys of [Action N], ending with NULL. An action's record has them in lower case. */
typedef struct {
    const char *name;
    gsize offset; /* of its text in a ScriptEntry */
} ActionKey;
extern const ActionKey lesson_action_keys[];

bool lesson_check(const Lesson *lesson, GError **error);
bool lesson_check_file_name(const char *name, GError **error);
bool lesson_check_choices(char *const *choices, GError **error);

/* Sets a lesson error and returns false. */
bool lesson_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
