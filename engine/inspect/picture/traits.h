/* What all objects of one class have in common in a picture. It is worked out once for each reply,
 * since a name may depend on which other classes are loaded. */
#pragma once

#include "engine/inspect/picture/lambdas.h"
#include "engine/inspect/picture/value_texts.h"
#include "engine/protocol/schema/objects.h"

typedef struct {
    const Field *field;
    const char *name;
    bool is_link, is_minor, is_synthetic; /* see ObjectHints */
} ShownField;

DECLARE_LIST(ShownFieldList, ShownField);

typedef struct {
    const char *name, *family;
    ShownFieldList folded, unfolded;
    bool is_set;
    bool is_node; /* of a collection of the library */
    Lambda lambda;
    ValueWriter write_value;

    const Field *colour; /* of a red-black tree's node, or NULL */
    int32_t red;         /* what it holds in a red node, unless it is an enum */
} Traits;

const Traits *traits_of(const Class *class);
/* Call before each picture. */
void traits_forget(void);

NodeColour traits_colour(const Traits *traits, const Object *object);

/* Whether a class of this name, or an array of it, is a node inside a collection of the library. */
bool names_library_node(const char *name_or_descriptor);
