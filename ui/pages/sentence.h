/* The sentence under the picture, which says what has just happened, with its real values. */
#pragma once

#include "ui/view/view.h"

char *explain_moment(const View *view);
