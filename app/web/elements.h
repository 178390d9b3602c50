/* Shapes as the elements of a web page: boxes, lines of text, paths, and viewports that hold them.
 * Each is written once, however many scenes have it. player/format.d.ts describes the result.
 *
 * All geometry is settled here. A line of text carries its width, and the browser fits whatever
 * font it has to that. */
#pragma once

#include "app/web/redaction.h"
#include "ui/scene/scene.h"

typedef struct ElementTable ElementTable;

ElementTable *element_table_new(Redaction *redaction);
void element_table_free(ElementTable *table);

/* These append the numbers of the elements, back to front, to an array of guint. */
void element_table_add_scene(ElementTable *table, const Scene *scene, GArray *elements);
void element_table_add_shape(ElementTable *table, const Shape *shape, GArray *elements);

/* Adds the members "strings" and "elements" to an object. */
void element_table_write(const ElementTable *table, GString *json);

/* The CSS classes that the elements name. */
const char *element_table_styles(const ElementTable *table);
