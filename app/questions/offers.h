/* What a lecturer may ask about at the moment on screen. */
#pragma once

#include "ui/view/view.h"

/* Subjects: those about the selection first, then the variables in view, then the rest. */
GPtrArray *offers_list(const View *view);

/* Choices that suit the subject, between semicolons; NULL if it is better typed. Free it. */
char *offers_suggest_choices(const View *view, const char *subject);
