/* The static fields that the threads share, so that a lost update is seen being lost. */
#include "ui/pages/graph/values.h"
#include "ui/pages/threads/areas.h"
#include "ui/words/names.h"

enum {
    MOST_FIELDS = 4
};

double shared_area_height(const View *view)
{
    gsize fields = 0;
    FOR_EACH_ITEM(class, view->overview->classes)
        fields += class->statics.count;
    return fields ? AREA_HEADER + (double)MIN(fields, MOST_FIELDS) * ROW_HEIGHT + CARD_GAP : 0;
}

static void add_fields(Scene *scene, Rect *rest, const View *view, const Changes *changes,
                       bool references)
{
    FOR_EACH_ITEM(class, view->overview->classes) {
        const char *name = class->name;
        FOR_EACH_ITEM(field, class->statics) {
            if (references != (value_reference(field->value) || field->value.kind == VALUE_NULL))
                continue;
            const char *link = scene_format(scene, LINK_CLASS "%s/%s", name, field->name);
            Row row = {.id = link,
                       .label = field->name,
                       .link = link,
                       .tooltip = scene_format(scene, "%s.%s", class_title(name), field->name),
                       .changed = has_changed(changes, link),
                       .selected = g_strcmp0(view->selection, link) == 0};
            if (!scene_find(scene, link))
                add_row(scene, rest, row_with_value(scene, row, field->value));
        }
    }
}

/* Numbers come first: they are what threads race on. */
void add_shared_area(Scene *scene, Rect rect, View *view, const Changes *changes)
{
    Rect rest = add_area(
        scene, rect, (Area){.id = "shared", .hue = HUE_METHOD, .title = _("Shared static fields")});
    rest.height = rect.height - AREA_HEADER - CARD_GAP;
    scene_begin_viewport(scene, "threads.shared", rect_inset(rest, -CARD_GAP, 0));
    add_fields(scene, &rest, view, changes, false);
    add_fields(scene, &rest, view, changes, true);
    view_end_viewport(view, scene, NULL);
}
