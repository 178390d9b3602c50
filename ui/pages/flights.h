/* Animates each value that the last bytecode moved, from where it was to where it is. */
#pragma once

#include "ui/view/view.h"

void add_flights(Scene *scene, const View *view);
