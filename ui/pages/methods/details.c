/* The tabs of the Method Area page. Each has a row in `tables`, and a function that gives the cells
 * of one line. */
#include "ui/pages/methods/details.h"

#include "ui/view/changes.h"
#include "ui/words/names.h"

typedef struct Context {
    Scene *scene;
    View *view;
    const ClassesReply *reply;
    const RowRange *details;
    const ClassSummary *class;
    const Changes *changes;
    Cells (*cells_of)(const struct Context *context, gint64 index);
} Context;

/* The row with this index in the whole table, from the list of those that were sent. */
#define ROW(Type, context, list, index) \
    OR_EMPTY(Type, LIST_AT((context)->reply->list, (index) - (context)->details->first))

static const char *number(const Context *context, gint64 value)
{
    return scene_format(context->scene, "%d", (int)value);
}

static const char *short_name(const char *class)
{
    return simple_class_name(class ?: "");
}

static const char *value_of(const Context *context, Value value)
{
    return value.kind ? scene_take(context->scene, value_text(value)) : NULL;
}

static Cells static_cells(const Context *context, gint64 index)
{
    const StaticRow *row = ROW(StaticRow, context, statics, index);
    const EventRecord *event = context->view->overview->event;
    const char *name = row->name, *value = value_of(context, row->value);
    const char *link = scene_format(context->scene, LINK_CLASS "%s/%s", context->class->name, name);
    return (Cells){{short_name(row->type), name, value ? value : _("no room yet"),
                    row->constant ? _("constant") : NULL},
                   .link = link,
                   .tooltip = row->constant
                                  ? _("A compile-time constant gets its value from the class file, "
                                      "before any initialiser runs")
                                  : NULL,
                   .faint = !value,
                   .changed = has_changed(context->changes, link) ||
                              (event && event->kind == EVENT_CLASS_PREPARE &&
                               event->class_id == context->class->id),
                   .selected = g_strcmp0(context->view->selection, link) == 0};
}

static Cells layout_cells(const Context *context, gint64 index)
{
    const LayoutRow *row = ROW(LayoutRow, context, layout, index);
    bool is_field = row->part == PART_FIELD;
    const char *what =
        is_field ? scene_format(context->scene, "%s %s", short_name(row->type), row->name ?: "")
        : row->part == PART_MARK  ? _("header: mark word")
        : row->part == PART_CLASS ? _("header: class")
                                  : _("padding");
    return (Cells){
        {number(context, row->offset), number(context, row->size), what, short_name(row->owner)},
        .faint = !is_field};
}

static const char *resolution_of(const Context *context, const ConstantRow *row)
{
    Scene *scene = context->scene;
    if (row->state != RESOLUTION_RESOLVED)
        return row->state == RESOLUTION_FAILED ? _("✗ failed")
               : row->state                    ? _("still a name")
                                               : NULL;
    const char *target =
        row->value.kind   ? value_of(context, row->value)
        : row->loader     ? _("the loaded class")
        : row->has_offset ? scene_format(scene, _("offset %s"), number(context, row->offset))
        : row->has_slot   ? scene_format(scene, _("table slot %s"), number(context, row->slot))
        : row->target     ? short_name(row->target)
                          : _("call site");
    return scene_format(scene, "→ %s", target);
}

static Cells constant_cells(const Context *context, gint64 index)
{
    const ConstantRow *row = ROW(ConstantRow, context, constants, index);
    return (Cells){{scene_format(context->scene, "#%s", number(context, row->index)), row->tag,
                    row->text, resolution_of(context, row)},
                   .colour = row->state == RESOLUTION_RESOLVED ? INK(HUE_METHOD)
                             : row->state == RESOLUTION_FAILED ? INK(HUE_ALERT)
                                                               : COLOUR_DIM,
                   .tooltip = row->loader
                                  ? scene_format(context->scene, _("%s, defined by %s"),
                                                 row->target ?: "", loader_title(row->loader))
                                  : NULL,
                   .faint = !row->state};
}

static Cells method_cells(const Context *context, gint64 index)
{
    const MethodRow *row = ROW(MethodRow, context, methods, index);
    return (Cells){{row->access,
                    scene_format(context->scene, "%s %s", short_name(row->result), row->signature),
                    row->has_code_length ? number(context, row->code_length) : NULL,
                    row->has_code_length ? number(context, row->max_locals) : NULL,
                    row->has_code_length ? number(context, row->max_stack) : NULL},
                   .tooltip = row->descriptor};
}

static Cells slot_cells(const Context *context, gint64 index)
{
    const VtableRow *row = ROW(VtableRow, context, vtable, index);
    const char *note = index == context->details->current ? _("◀ this call")
                       : row->abstract                    ? _("abstract")
                       : row->inherited                   ? _("inherited")
                       : row->overrides ? scene_format(context->scene, _("overrides %s"),
                                                       short_name(row->overrides))
                                        : _("new here");
    return (Cells){
        {scene_count(context->scene, index), row->signature, short_name(row->class), note},
        .colour = row->inherited ? COLOUR_DIM : INK(HUE_METHOD)};
}

static Cells string_cells(const Context *context, gint64 index)
{
    const StringRow *row = ROW(StringRow, context, strings, index);
    Scene *scene = context->scene;
    gint64 object = row->object;
    const char *link = object_link(scene, object);
    const char *origin = row->interned ? "intern()"
                         : row->literal_of
                             ? scene_format(scene, _("ldc in %s"), short_name(row->literal_of))
                             : _("the library");
    return (Cells){{scene_take(scene, quoted_text(row->text)),
                    object > 0 ? scene_format(scene, "#%" G_GINT64_FORMAT, object) : NULL,
                    space_title(row->space), origin},
                   .link = link,
                   .selected = view_is_selected(context->view, link)};
}

static const struct {
    ClassTab tab;
    Cells (*cells_of)(const Context *context, gint64 index);
    const char *when_empty;
    Column columns[MAX_COLUMNS + 1];
} tables[] = {
    {CLASS_TAB_STATICS,
     static_cells,
     N_("This class has no static fields"),
     {{N_("Type"), 0.24, FONT_CODE, ALIGN_LEFT, true},
      {N_("Static field"), 0.33, FONT_CODE, ALIGN_LEFT, false},
      {N_("Value"), 0.43, FONT_CODE, ALIGN_LEFT, false},
      {NULL, 60, FONT_SMALL, ALIGN_RIGHT, true}}},
    {CLASS_TAB_LAYOUT,
     layout_cells,
     N_("An interface has no instances of its own"),
     {{N_("Offset"), 50, FONT_CODE, ALIGN_RIGHT, false},
      {N_("Bytes"), 50, FONT_CODE, ALIGN_RIGHT, false},
      {N_("In each instance"), 0.65, FONT_CODE, ALIGN_LEFT, false},
      {N_("Declared in"), 0.35, FONT_SMALL, ALIGN_LEFT, true}}},
    {CLASS_TAB_CONSTANTS,
     constant_cells,
     N_("The constant pool is empty"),
     {{N_("Entry"), 44, FONT_CODE_SMALL, ALIGN_RIGHT, false},
      {N_("Kind"), 92, FONT_SMALL, ALIGN_LEFT, true},
      {N_("Symbolic reference or literal"), 0.7, FONT_CODE_SMALL, ALIGN_LEFT, false},
      {N_("Resolved to"), 0.3, FONT_SMALL, ALIGN_LEFT, false}}},
    {CLASS_TAB_METHODS,
     method_cells,
     N_("This class declares no methods"),
     {{N_("Modifiers"), 0.28, FONT_SMALL, ALIGN_LEFT, true},
      {N_("Method"), 0.72, FONT_CODE, ALIGN_LEFT, false},
      {N_("Bytes"), 48, FONT_CODE, ALIGN_RIGHT, true},
      {N_("Locals"), 56, FONT_CODE, ALIGN_RIGHT, true},
      {N_("Stack"), 48, FONT_CODE, ALIGN_RIGHT, true}}},
    {CLASS_TAB_VTABLE,
     slot_cells,
     N_("An interface has no method table of its own"),
     {{N_("Slot"), 36, FONT_CODE, ALIGN_RIGHT, true},
      {N_("Method"), 0.44, FONT_CODE, ALIGN_LEFT, false},
      {N_("Runs the code of"), 0.28, FONT_CODE, ALIGN_LEFT, false},
      {NULL, 0.28, FONT_SMALL, ALIGN_RIGHT, false}}},
    {CLASS_TAB_STRINGS,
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
    add_cells(scene, line, table->columns, context->cells_of(context, index));
}

void add_details(Scene *scene, Rect rect, View *view)
{
    const ClassesReply *reply = classes_reply(view);
    const RowRange *details = OR_EMPTY(RowRange, reply->details);
    g_autoptr(Changes) changes = changes_new(view);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        Context context = {scene,
                           view,
                           reply,
                           details,
                           OR_EMPTY(ClassSummary, reply->class),
                           changes,
                           tables[i].cells_of};
        if (reply->tab == tables[i].tab)
            add_table(scene, rect, view,
                      (Table){DETAILS, tables[i].columns, details->total, details->first,
                              details->current, add_detail_row, &context, _(tables[i].when_empty)});
    }
}
