/* The Method Area page: the classes by loader, what the machine keeps of one, and the string pool.
 */
#include "ui/pages/methods/methods.h"
#include "ui/pages/methods/details.h"
#include "ui/pages/methods/inspector.h"
#include "ui/words/names.h"

#include <math.h>

#define LIST "methods.list"

enum {
    PILL_HEIGHT = 24
};

static const struct {
    const char *name, *title, *help;
} tabs[] = {
    {"statics", N_("Statics"),
     N_("Static fields belong to the class. Preparing gives them room and default values, and "
        "initialising gives them the program's.")},
    {"layout", N_("Layout"),
     N_("The specification says nothing of layout. jvmscope follows HotSpot 17: the largest "
        "primitives come first and references last, and each goes into a gap if one holds it. A "
        "reference is usually compressed to 4 bytes.")},
    {"constants", N_("Constant pool"),
     N_("The run-time constant pool starts as the class file's names. Each is resolved to a direct "
        "reference when a bytecode first uses it.")},
    {"methods", N_("Methods"),
     N_("The class file says how long each method's bytecode is, and how many local and operand "
        "slots its frame needs.")},
    {"vtable", N_("Method table"),
     N_("A subclass copies its superclass's table, and an overriding method takes over the slot. "
        "invokevirtual knows the slot, and uses the table of the object's actual class. "
        "invokeinterface has no fixed slot, and finds the method by its name.")},
    {"file", N_("Class file"),
     N_("The bytes that this class was made from. Click a row to see its bytes, or a byte to see "
        "what it means.")},
};

/* Until the user picks a tab, the one that shows what has just happened. */
static ClassTab tab_to_show(const View *view)
{
    const char *chosen =
        link_argument(view->selection, LINK_TAB) ?: view_get(view, SETTING_METHODS_TAB, NULL);
    if (chosen)
        return MAX(schema_find_constant(SCHEMA_OF(ClassTab), chosen), 0);
    const EventRecord *event = view->overview->event;
    const Executed *ran = view->overview->ran;
    if (event)
        return event->kind == EVENT_CLASS_RESOLVE   ? CLASS_TAB_CONSTANTS
               : event->kind == EVENT_STRING_INTERN ? CLASS_TAB_STRINGS
                                                    : CLASS_TAB_STATICS;
    bool has_dispatched =
        ran && ran->entered &&
        (text_is(ran->opcode, "invokevirtual") || text_is(ran->opcode, "invokeinterface"));
    return has_dispatched ? CLASS_TAB_VTABLE : CLASS_TAB_STATICS;
}

static Request *query(const View *view)
{
    ClassesParams params = {
        .choice = {link_argument(view->selection, LINK_CLASS),
                   view_get_int(view, SETTING_METHODS_CLASS, 0)},
        .tab = tab_to_show(view),
        .search = view_get(view, SETTING_METHODS_SEARCH, NULL),
        .library = view_flag(view, SETTING_METHODS_LIBRARY),
        .list = table_window(view, LIST),
        .details = table_window(view, DETAILS),
    };
    return QUERY_CLASSES(&params);
}

static void add_class_row(Scene *scene, Rect line, gint64 index, const Table *table)
{
    static const Column columns[] = {
        {NULL, 1, FONT_CODE, ALIGN_LEFT, false}, {NULL, 66, FONT_SMALL, ALIGN_RIGHT, true}, {0}};
    const ClassesReply *reply = table->data;
    const ClassRow *row = LIST_AT(reply->rows, index - table->first);
    if (!row)
        return;
    if (row->loader) {
        line = rect_inset(line, 6, 0);
        scene_text(scene, NULL, cut_right(&line, 50, 6),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_RIGHT),
                   scene_count(scene, row->count));
        scene_text(scene, NULL, line, STYLE(.fill = INK(HUE_LOADER), .font = FONT_LABEL),
                   loader_title(row->loader));
        return;
    }
    const char *name = row->name;
    cut_left(&line, 8, 0);
    bool fits = text_width(FONT_CODE, name) < line.width - 90;
    add_cells(scene, line, columns,
              (Cells){{fits ? name : simple_class_name(name), class_state_title(row->state)},
                      .link = scene_format(scene, LINK_PICK "%d:%s", (int)row->id, name),
                      .tooltip = name,
                      .faint = row->library});
}

static void add_class_list(Scene *scene, Rect rect, View *view)
{
    const RowRange *list = &classes_reply(view)->list;
    Rect rest = add_area(scene, rect,
                         (Area){.id = "classes",
                                .hue = HUE_METHOD,
                                .title = _("Classes"),
                                .note = _("by defining loader")});
    gint64 folded = classes_reply(view)->folded;
    if (folded > 0 || view_flag(view, SETTING_METHODS_LIBRARY))
        add_pill(scene, "classes/library", cut_bottom(&rest, PILL_HEIGHT, 6), HUE_METHOD,
                 folded
                     ? scene_format(scene, _("Show the library's %s"), scene_count(scene, folded))
                     : _("Fold the library"),
                 false, LINK_TOGGLE SETTING_METHODS_LIBRARY);
    add_table(scene, rest, view,
              (Table){LIST, NULL, list->total, list->first, list->current, add_class_row,
                      (gpointer)classes_reply(view),
                      view_get(view, SETTING_METHODS_SEARCH, NULL)
                          ? _("No class matches")
                          : _("None of the program's classes")});
}

static void add_metaspace(Scene *scene, Rect rect, const View *view)
{
    gint64 all = classes_reply(view)->metaspace;
    gint64 own = classes_reply(view)->metaspace_program;
    gint64 limit = classes_reply(view)->metaspace_limit;
    Rect rest =
        add_area(scene, rect,
                 (Area){"metaspace", HUE_METHOD, _("Metaspace"),
                        scene_format(scene, _("library: %s"), scene_size(scene, all - own)), NULL,
                        _("The specification only says that the method area may run out.\n\n"
                          "HotSpot keeps it outside the heap, in Metaspace, with no limit unless "
                          "-XX:MaxMetaspaceSize sets one.\n\n"
                          "jvmscope counts only the program's own classes against that limit.")});
    double share = limit ? (double)own / (double)limit : 0;
    add_meter(scene, "metaspace/meter", cut_top(&rest, PILL_HEIGHT, 6),
              share > 0.95 ? HUE_ALERT : HUE_METHOD, share,
              limit ? scene_format(scene, _("program: %s of %s"), scene_size(scene, own),
                                   scene_size(scene, limit))
                    : scene_format(scene, _("program: %s, no limit"), scene_size(scene, own)));
    add_pill(scene, LINK_TAB "strings", cut_top(&rest, PILL_HEIGHT, 0), HUE_HEAP, _("String pool"),
             classes_reply(view)->tab == CLASS_TAB_STRINGS, LINK_TAB "strings");
}

static void add_tabs(Scene *scene, Rect line, const char *chosen)
{
    double wanted = 0, gap = 4;
    for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++)
        wanted += pill_width(_(tabs[i].title)) + gap;
    size_t count = G_N_ELEMENTS(tabs);
    double squeeze = MAX(wanted - gap - line.width, 0) / (double)count;
    for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++) {
        const char *link = scene_format(scene, LINK_TAB "%s", tabs[i].name);
        add_pill(scene, link, cut_left(&line, floor(pill_width(_(tabs[i].title)) - squeeze), gap),
                 HUE_METHOD, _(tabs[i].title), g_str_equal(chosen, tabs[i].name), link);
    }
}

static const char *declaration_of(Scene *scene, const ClassSummary *class)
{
    g_autoptr(GString) text = g_string_new(class->access);
    bool is_interface = strstr(text->str, "interface");
    if (!is_interface)
        g_string_append_printf(text, "%sclass", text->len ? " " : "");
    g_string_append_printf(text, " %s", simple_class_name(class->name));
    if (!is_interface && class->super)
        g_string_append_printf(text, " extends %s", simple_class_name(class->super));
    FOR_EACH_ITEM(interface, class->interfaces)
        g_string_append_printf(text, "%s %s",
                               interface_index ? ","
                               : is_interface  ? " extends"
                                               : " implements",
                               simple_class_name(*interface));
    return scene_format(scene, "%s", text->str);
}

static void add_class(Scene *scene, Rect rect, View *view, const ClassSummary *class)
{
    const char *tab = class_tab_name(classes_reply(view)->tab), *help = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++)
        help = g_str_equal(tab, tabs[i].name) ? _(tabs[i].help) : help;
    const char *note =
        !class ? NULL
               : scene_format(scene, "%s%s · %s · %s", class->hidden ? _("hidden class · ") : "",
                              loader_title(class->loader), class_state_title(class->state),
                              scene_size(scene, class->metadata_size));
    Rect rest = add_area(
        scene, rect,
        (Area){"class", HUE_METHOD, class ? class->name : _("Method area"), note, NULL, help});
    if (!class) {
        add_placeholder(scene, "class/none", rest, _("Choose a class on the left"));
        return;
    }
    Rect line = cut_top(&rest, 16, 8);
    const char *mirror = _("its Class object");
    Shape *link =
        scene_text(scene, "class/mirror", cut_right(&line, text_width(FONT_SMALL, mirror), GAP),
                   STYLE(.fill = INK(HUE_HEAP), .font = FONT_SMALL), mirror);
    link->link = scene_format(scene, LINK_MIRROR "%" G_GINT64_FORMAT, class->mirror);
    scene_text(scene, "class/declaration", line, STYLE(.fill = COLOUR_DIM, .font = FONT_CODE_SMALL),
               declaration_of(scene, class));
    add_tabs(scene, cut_top(&rest, PILL_HEIGHT, 8), tab);

    /* The inspector may keep the bytes, and they keep the reply. */
    Bytes bytes = classes_reply(view)->bytes;
    g_autoptr(GBytes) file =
        bytes.count ? g_bytes_new_with_free_func(bytes.items, bytes.count, message_unref,
                                                 message_ref(view->answer))
                    : NULL;
    if (file)
        add_inspector(scene, rest, view, file, class->name);
    else
        add_details(scene, rest, view);
}

static void add_string_pool(Scene *scene, Rect rect, View *view)
{
    Rect rest = add_area(
        scene, rect,
        (Area){"strings", HUE_HEAP, _("String pool"),
               scene_format(scene, _("%s strings, with the library's"),
                            scene_count(scene, classes_reply(view)->pooled_strings)),
               NULL,
               _("The specification requires that equal literals be the same object.\n\n"
                 "Since Java 7, HotSpot's pool only points at strings in the heap, so intern() "
                 "adds the very string that it is given.\n\n"
                 "jvmscope does the same, and makes literals in its system space.")});
    add_details(scene, rest, view);
}

static void build(Scene *scene, Rect rest, View *view)
{
    const ClassSummary *class = classes_reply(view)->class;
    bool shows_strings = classes_reply(view)->tab == CLASS_TAB_STRINGS;
    double meter_height = AREA_HEADER + 2 * PILL_HEIGHT + 6 + AREA_PADDING;
    Pane list = {"classes", _("Classes"), HUE_METHOD, {250, 140}, .importance = 1};
    Pane metaspace = {
        "metaspace", _("Metaspace"), HUE_METHOD, {250, meter_height}, .wanted = meter_height};
    Pane details = {"class",
                    shows_strings ? _("String pool") : _("Method area"),
                    shows_strings ? HUE_HEAP : HUE_METHOD,
                    {540, 200},
                    .importance = 2};
    arrange_panes(
        scene, rest, view, "methods",
        PANE_ROW(0, PANE_COLUMN(MIN(rest.width * 0.28, 380), &list, &metaspace), &details));
    if (list.is_shown)
        add_class_list(scene, list.rect, view);
    if (metaspace.is_shown)
        add_metaspace(scene, metaspace.rect, view);
    if (details.is_shown && shows_strings)
        add_string_pool(scene, details.rect, view);
    else if (details.is_shown)
        add_class(scene, details.rect, view, class);
}

/* "pick:ID:NAME" tells apart the classes that have one name. */
static void pick_class(View *view, const char *argument)
{
    char *name = NULL;
    gint64 id = g_ascii_strtoll(argument, &name, 10);
    g_autofree char *link = g_strconcat("class", name, NULL);
    bool is_again =
        g_strcmp0(view->selection, link) == 0 && view_get_int(view, SETTING_METHODS_CLASS, 0) == id;
    if (classes_reply(view)->tab == CLASS_TAB_STRINGS)
        view_set(view, SETTING_METHODS_TAB, "statics");
    view_set_int(view, SETTING_METHODS_CLASS, id);
    view_select(view, is_again ? NULL : link);
}

static bool activate(View *view, const char *link)
{
    const char *tab = link_argument(link, LINK_TAB), *pick = link_argument(link, LINK_PICK);
    if (link_argument(link, LINK_MIRROR)) {
        g_autofree char *object = g_strconcat(LINK_OBJECT, link_argument(link, LINK_MIRROR), NULL);
        view_select(view, object);
        view_activate(view, LINK_PAGE "heap");
        return true;
    }
    if (!tab && !pick)
        return table_activate(view, link) || inspector_activate(view, link);
    if (pick) {
        pick_class(view, pick);
    } else {
        view_set(view, SETTING_METHODS_TAB, tab);
        if (link_argument(view->selection, LINK_TAB))
            view_select(view, NULL);
    }
    table_reset(view, DETAILS);
    view_changed(view);
    return true;
}

void methods_search(View *view, const char *text)
{
    view_set(view, SETTING_METHODS_SEARCH, *text ? text : NULL);
    table_reset(view, LIST);
    view_changed(view);
}

const Page methods_page = {
    .name = "methods",
    .title = N_("Method Area"),
    .query = query,
    .build = build,
    .activate = activate,
    .wheel = table_wheel,
    .drag = table_drag,
};
