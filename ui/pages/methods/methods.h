/* The Method Area page, as far as its toolbar needs it. */
#pragma once

#include "ui/view/view.h"

/* Lists only the classes and strings that hold this text. */
void methods_search(View *view, const char *text);
