/* Linking and initialisation (JVMS 5.4, 5.5). Failure is false with an exception pending. */
#pragma once

#include "engine/model/class.h"

/* Verifies and prepares the class, and its supertypes first. */
bool class_link(Class *class);

/* `cause` says what needs the class: an opcode's name, "subclass", "main", "reflection", "vm". True
 * also while this thread is itself running the initialiser. */
bool class_initialize(Class *class, const char *cause);

/* A cell that lives as long as the class and never moves, holding `object`. Write it with
 * heap_store(). NULL when the system space is full. */
HeapSlot *class_keep(Class *class, Object *object);
