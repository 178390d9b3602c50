#include "ui/pages/methods/details.h"

#include "ui/view/changes.h"
#include "ui/words/names.h"

typedef struct Context {
    Scene *scene;
    View *view;
    GVariant *details, *class;
    const Changes *changes;
    Cells (*cells_of)(const struct Context *context, GVariant *row, gint64 index);
} Context;

static const char *number(const Context *context, GVariant *row, const char *key)
{
    return record_has(row, key) ? scene_format(context->scene, "%d", (int)record_int(row, key, 0))
                                : NULL;
}

static const char *short_name(GVariant *row, const char *key)
{
    return simple_class_name(record_string(row, key, ""));
}

static const char *value_of(const Context *context, GVariant *row)
{
    g_autoptr(GVariant) value = record_get(row, "value");
    return value ? scene_take(context->scene, value_text(value, context->view->answer)) : NULL;
}

static Cells static_cells(const Context *context, GVariant *row, gint64 index)
{
    g_autoptr(GVariant) event = record_get(context->view->overview, "event");
    const char *name = record_string(row, "name", ""), *value = value_of(context, row);
    const char *link = scene_format(context->scene, "class:%s/%s",
                                    record_string(context->class, "name", ""), name);
    return (Cells){{short_name(row, "type"), name, value ? value : _("no room yet"),
                    record_bool(row, "constant") ? _("constant") : NULL},
                   .link = link,
                   .tooltip = record_bool(row, "constant")
                                  ? _("A compile-time constant gets its value from the class file, "
                                      "before any initialiser runs")
                                  : NULL,
                   .faint = !value,
                   .changed =
                       has_changed(context->changes, link) ||
                       (record_is(event, "kind", "class.prepare") &&
                        record_int(event, "class_id", 0) == record_int(context->class, "id", 0)),
                   .selected = g_strcmp0(context->view->selection, link) == 0};
}

static Cells layout_cells(const Context *context, GVariant *row, gint64 index)
{
    bool is_field = record_is(row, "part", "field");
    const char *what = is_field ? scene_format(context->scene, "%s %s", short_name(row, "type"),
                                               record_string(row, "name", ""))
                       : record_is(row, "part", "mark")  ? _("header: mark word")
                       : record_is(row, "part", "class") ? _("header: class")
                                                         : _("padding");
    return (Cells){{number(context, row, "offset"), number(context, row, "size"), what,
                    short_name(row, "owner")},
                   .faint = !is_field};
}

static const char *resolution_of(const Context *context, GVariant *row)
{
    Scene *scene = context->scene;
    if (!record_is(row, "state", "resolved"))
        return record_is(row, "state", "failed") ? _("✗ failed")
               : record_has(row, "state")        ? _("still a name")
                                                 : NULL;
    const char *target = record_has(row, "value")    ? value_of(context, row)
                         : record_has(row, "loader") ? _("the loaded class")
                         : record_has(row, "offset")
                             ? scene_format(scene, _("offset %s"), number(context, row, "offset"))
                         : record_has(row, "slot")
                             ? scene_format(scene, _("table slot %s"), number(context, row, "slot"))
                         : record_has(row, "target") ? short_name(row, "target")
                                                     : _("call site");
    return scene_format(scene, "→ %s", target);
}

static Cells constant_cells(const Context *context, GVariant *row, gint64 index)
{
    return (Cells){{scene_format(context->scene, "#%s", number(context, row, "index")),
                    record_string(row, "tag", ""), record_string(row, "text", ""),
                    resolution_of(context, row)},
                   .colour = record_is(row, "state", "resolved") ? INK(HUE_METHOD)
                             : record_is(row, "state", "failed") ? INK(HUE_ALERT)
                                                                 : COLOUR_DIM,
                   .tooltip = record_has(row, "loader")
                                  ? scene_format(context->scene, _("%s, defined by %s"),
                                                 record_string(row, "target", ""),
                                                 loader_title(record_string(row, "loader", "")))
                                  : NULL,
                   .faint = !record_has(row, "state")};
}

static Cells method_cells(const Context *context, GVariant *row, gint64 index)
{
    return (Cells){{record_string(row, "access", ""),
                    scene_format(context->scene, "%s %s", short_name(row, "result"),
                                 record_string(row, "signature", "")),
                    number(context, row, "code_length"), number(context, row, "max_locals"),
                    number(context, row, "max_stack")},
                   .tooltip = record_string(row, "descriptor", "")};
}

static Cells slot_cells(const Context *context, GVariant *row, gint64 index)
{
    const char *note =
        index == record_int(context->details, "current", -1) ? _("◀ this call")
        : record_bool(row, "abstract")                       ? _("abstract")
        : record_bool(row, "inherited")                      ? _("inherited")
        : record_has(row, "overrides")
            ? scene_format(context->scene, _("overrides %s"), short_name(row, "overrides"))
            : _("new here");
    return (Cells){{scene_count(context->scene, index), record_string(row, "signature", ""),
                    short_name(row, "class"), note},
                   .colour = record_bool(row, "inherited") ? COLOUR_DIM : INK(HUE_METHOD)};
}

static Cells string_cells(const Context *context, GVariant *row, gint64 index)
{
    Scene *scene = context->scene;
    gint64 object = record_int(row, "object", 0);
    const char *link = scene_format(scene, "object:%" G_GINT64_FORMAT, object);
    const char *origin = record_bool(row, "interned") ? "intern()"
                         : record_has(row, "literal_of")
                             ? scene_format(scene, _("ldc in %s"), short_name(row, "literal_of"))
                             : _("the library");
    return (Cells){{scene_take(scene, quoted_text(record_string(row, "text", ""))),
                    object > 0 ? scene_format(scene, "#%" G_GINT64_FORMAT, object) : NULL,
                    space_title(record_string(row, "space", "")), origin},
                   .link = link,
                   .selected = view_is_selected(context->view, link)};
}

static const struct {
    const char *tab;
    Cells (*cells_of)(const Context *context, GVariant *row, gint64 index);
    const char *when_empty;
    Column columns[MAX_COLUMNS + 1];
} tables[] = {
    {"statics",
     static_cells,
     N_("This class has no static fields"),
     {{N_("Type"), 0.24, FONT_CODE, ALIGN_LEFT, true},
      {N_("Static field"), 0.33, FONT_CODE, ALIGN_LEFT, false},
      {N_("Value"), 0.43, FONT_CODE, ALIGN_LEFT, false},
      {NULL, 60, FONT_SMALL, ALIGN_RIGHT, true}}},
    {"layout",
     layout_cells,
     N_("An interface has no instances of its own"),
     {{N_("Offset"), 50, FONT_CODE, ALIGN_RIGHT, false},
      {N_("Bytes"), 50, FONT_CODE, ALIGN_RIGHT, false},
      {N_("In each instance"), 0.65, FONT_CODE, ALIGN_LEFT, false},
      {N_("Declared in"), 0.35, FONT_SMALL, ALIGN_LEFT, true}}},
    {"constants",
     constant_cells,
     N_("The constant pool is empty"),
     {{N_("Entry"), 44, FONT_CODE_SMALL, ALIGN_RIGHT, false},
      {N_("Kind"), 92, FONT_SMALL, ALIGN_LEFT, true},
      {N_("Symbolic reference or literal"), 0.7, FONT_CODE_SMALL, ALIGN_LEFT, false},
      {N_("Resolved to"), 0.3, FONT_SMALL, ALIGN_LEFT, false}}},
    {"methods",
     method_cells,
     N_("This class declares no methods"),
     {{N_("Modifiers"), 0.28, FONT_SMALL, ALIGN_LEFT, true},
      {N_("Method"), 0.72, FONT_CODE, ALIGN_LEFT, false},
      {N_("Bytes"), 48, FONT_CODE, ALIGN_RIGHT, true},
      {N_("Locals"), 56, FONT_CODE, ALIGN_RIGHT, true},
      {N_("Stack"), 48, FONT_CODE, ALIGN_RIGHT, true}}},
    {"vtable",
     slot_cells,
     N_("An interface has no method table of its own"),
     {{N_("Slot"), 36, FONT_CODE, ALIGN_RIGHT, true},
      {N_("Method"), 0.44, FONT_CODE, ALIGN_LEFT, false},
      {N_("Runs the code of"), 0.28, FONT_CODE, ALIGN_LEFT, false},
      {NULL, 0.28, FONT_SMALL, ALIGN_RIGHT, false}}},
    {"strings",
     string_cells,
     N_("None of the program's strings is in the pool yet"),
     {{N_("String"), 0.66, FONT_CODE, ALIGN_LEFT, false},
      {N_("Object"), 74, FONT_CODE_SMALL, ALIGN_RIGHT, true},
      {N_("Lives in"), 88, FONT_SMALL, ALIGN_LEFT, true},
      {N_("Put there by"), 0.34, FONT_SMALL, ALIGN_LEFT, false}}},
};

static void add_detail_row(Scene *scene, Rect line, gint64 index, const Table *table)
{
    const Context *context = table->data;
    g_autoptr(GVariant) row = item_at(context->details, "rows", index - table->first);
    if (row)
        add_cells(scene, line, table->columns, context->cells_of(context, row, index));
}

void add_details(Scene *scene, Rect rect, View *view)
{
    g_autoptr(GVariant) details = record_get(view->answer, "details");
    g_autoptr(GVariant) class = record_get(view->answer, "class");
    g_autoptr(Changes) changes = changes_new(view);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        Context context = {scene, view, details, class, changes, tables[i].cells_of};
        if (record_is(view->answer, "tab", tables[i].tab))
            add_table(scene, rect, view,
                      (Table){DETAILS, tables[i].columns, record_int(details, "total", 0),
                              record_int(details, "first", 0), record_int(details, "current", -1),
                              add_detail_row, &context, _(tables[i].when_empty)});
    }
}
