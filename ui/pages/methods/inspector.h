/* The class-file inspector: the file's structure and disassembly beside its bytes. Choosing a row
 * marks its bytes, and choosing a byte marks its row. It needs no running machine. */
#pragma once

#include "ui/pages/methods/table.h"

/* `name` is for the message, should the bytes be no class file. */
void add_inspector(Scene *scene, Rect rect, View *view, GBytes *bytes, const char *name);
bool inspector_activate(View *view, const char *link);
