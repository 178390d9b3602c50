/* Access control (JVMS 5.4.4). */
#pragma once

#include "engine/model/class.h"

bool class_can_access(const Class *from, const Class *target);
/* `named` is the class through which the member was named. May load nest hosts; never throws. */
bool class_can_access_member(Class *from, Class *named, Class *owner, uint16_t access);

/* A class whose claim to a nest does not hold is its own host. */
Class *class_nest_host(Class *class);

/* "Main is in unnamed module of loader 'app'", or the same for two classes, as errors say it.
 * `other` may be NULL. Free the result. */
char *class_describe_origin(const Class *class, const Class *other);
/* "'app'", or "Main$Loader @1b6d3586". Free the result. */
char *loader_describe(const Loader *loader);
