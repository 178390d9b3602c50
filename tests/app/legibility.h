/* What a picture must keep to, to be read from the back of a hall. */
#pragma once

#include "ui/scene/scene.h"

/* A line for each word that is too small, lies on another, or leaves the scene; empty if none does.
 */
char *find_illegible_words(const Scene *scene);
