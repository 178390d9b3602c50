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
     N_("The specification says nothing of layout. jvmscope puts inherited fields first and sorts "
        "the rest by size. HotSpot 17, 21 and 25 also fill the gaps among inherited fields, and "
        "usually compress a reference to 4 bytes; here it takes 8.")},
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
static const char *tab_to_show(const View *view)
{
    g_autoptr(GVariant) event = record_get(view->overview, "event");
    g_autoptr(GVariant) ran = record_get(view->overview, "ran");
    const char *usual = record_is(event, "kind", "class.resolve")   ? "constants"
                        : record_is(event, "kind", "string.intern") ? "strings"
                        : !event && record_has(ran, "entered") &&
                                (record_is(ran, "opcode", "invokevirtual") ||
                                 record_is(ran, "opcode", "invokeinterface"))
                            ? "vtable"
                            : "statics";
    const char *selected = link_argument(view->selection, "tab:");
    return selected ? selected : view_get(view, "methods.tab", usual);
}

static GVariant *query(const View *view)
{
    Record params = RECORD_INIT;
    record_put_string(&params, "tab", tab_to_show(view));
    record_put_string(&params, "class", link_argument(view->selection, "class:"));
    record_put_int(&params, "class_id", view_get_int(view, "methods.class", 0));
    record_put_string(&params, "search", view_get(view, "methods.search", NULL));
    record_put_bool(&params, "library", view_flag(view, "methods.library"));
    record_put(&params, "list", table_window(view, LIST));
    record_put(&params, "details", table_window(view, DETAILS));
    return request_query("classes", record_end(&params));
}

static void add_class_row(Scene *scene, Rect line, gint64 index, const Table *table)
{
    static const Column columns[] = {
        {NULL, 1, FONT_CODE, ALIGN_LEFT, false}, {NULL, 66, FONT_SMALL, ALIGN_RIGHT, true}, {0}};
    g_autoptr(GVariant) row = item_at(table->data, "rows", index - table->first);
    if (!row)
        return;
    if (record_has(row, "loader")) {
        line = rect_inset(line, 6, 0);
        scene_text(scene, NULL, cut_right(&line, 50, 6),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_RIGHT),
                   scene_count(scene, record_int(row, "count", 0)));
        scene_text(scene, NULL, line, STYLE(.fill = INK(HUE_LOADER), .font = FONT_LABEL),
                   loader_title(record_string(row, "loader", "")));
        return;
    }
    const char *name = record_string(row, "name", "");
    cut_left(&line, 8, 0);
    bool fits = text_width(FONT_CODE, name) < line.width - 90;
    add_cells(
        scene, line, columns,
        (Cells){{fits ? name : simple_class_name(name),
                 class_state_title(record_string(row, "state", ""))},
                .link = scene_format(scene, "pick:%d:%s", (int)record_int(row, "id", 0), name),
                .tooltip = name,
                .faint = record_bool(row, "library")});
}

static void add_class_list(Scene *scene, Rect rect, View *view)
{
    g_autoptr(GVariant) list = record_get(view->answer, "list");
    Rect rest = add_area(scene, rect,
                         (Area){.id = "classes",
                                .hue = HUE_METHOD,
                                .title = _("Classes"),
                                .note = _("by defining loader")});
    gint64 folded = record_int(view->answer, "folded", 0);
    if (folded > 0 || view_flag(view, "methods.library"))
        add_pill(scene, "classes/library", cut_bottom(&rest, PILL_HEIGHT, 6), HUE_METHOD,
                 folded
                     ? scene_format(scene, _("Show the library's %s"), scene_count(scene, folded))
                     : _("Fold the library"),
                 false, "toggle:methods.library");
    add_table(scene, rest, view,
              (Table){LIST, NULL, record_int(list, "total", 0), record_int(list, "first", 0),
                      record_int(list, "current", -1), add_class_row, list,
                      view_get(view, "methods.search", NULL) ? _("No class matches")
                                                             : _("None of the program's classes")});
}

static void add_metaspace(Scene *scene, Rect rect, const View *view)
{
    gint64 all = record_int(view->answer, "metaspace", 1);
    gint64 own = record_int(view->answer, "metaspace_program", 0);
    gint64 limit = record_int(view->answer, "metaspace_limit", 0);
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
    add_pill(scene, "tab:strings", rest, HUE_HEAP, _("String pool"),
             record_is(view->answer, "tab", "strings"), "tab:strings");
}

static void add_tabs(Scene *scene, Rect line, const char *chosen)
{
    double wanted = 0, gap = 4;
    for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++)
        wanted += pill_width(_(tabs[i].title)) + gap;
    size_t count = G_N_ELEMENTS(tabs);
    double squeeze = MAX(wanted - gap - line.width, 0) / (double)count;
    for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++) {
        const char *link = scene_format(scene, "tab:%s", tabs[i].name);
        add_pill(scene, link, cut_left(&line, floor(pill_width(_(tabs[i].title)) - squeeze), gap),
                 HUE_METHOD, _(tabs[i].title), g_str_equal(chosen, tabs[i].name), link);
    }
}

static const char *declaration_of(Scene *scene, GVariant *class)
{
    g_autoptr(GString) text = g_string_new(record_string(class, "access", ""));
    bool is_interface = strstr(text->str, "interface");
    if (!is_interface)
        g_string_append_printf(text, "%sclass", text->len ? " " : "");
    g_string_append_printf(text, " %s", simple_class_name(record_string(class, "name", "")));
    if (!is_interface && record_has(class, "super"))
        g_string_append_printf(text, " extends %s",
                               simple_class_name(record_string(class, "super", "")));
    FOR_EACH_ITEM(interface, class, "interfaces")
        g_string_append_printf(text, "%s %s",
                               interface_index ? ","
                               : is_interface  ? " extends"
                                               : " implements",
                               simple_class_name(g_variant_get_string(interface, NULL)));
    return scene_format(scene, "%s", text->str);
}

static void add_class(Scene *scene, Rect rect, View *view, GVariant *class)
{
    const char *tab = record_string(view->answer, "tab", ""), *help = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++)
        help = g_str_equal(tab, tabs[i].name) ? _(tabs[i].help) : help;
    const char *note = scene_format(scene, "%s%s · %s · %s",
                                    record_bool(class, "hidden") ? _("hidden class · ") : "",
                                    loader_title(record_string(class, "loader", "")),
                                    class_state_title(record_string(class, "state", "")),
                                    scene_size(scene, record_int(class, "metadata_size", 0)));
    Rect rest = add_area(scene, rect,
                         (Area){"class", HUE_METHOD, record_string(class, "name", _("Method area")),
                                class ? note : NULL, NULL, help});
    if (!class) {
        add_placeholder(scene, "class/none", rest, _("Choose a class on the left"));
        return;
    }
    Rect line = cut_top(&rest, 16, 8);
    const char *mirror = _("its Class object");
    Shape *link =
        scene_text(scene, "class/mirror", cut_right(&line, text_width(FONT_SMALL, mirror), GAP),
                   STYLE(.fill = INK(HUE_HEAP), .font = FONT_SMALL), mirror);
    link->link = scene_format(scene, "mirror:%" G_GINT64_FORMAT, record_int(class, "mirror", 0));
    scene_text(scene, "class/declaration", line, STYLE(.fill = COLOUR_DIM, .font = FONT_CODE_SMALL),
               declaration_of(scene, class));
    add_tabs(scene, cut_top(&rest, PILL_HEIGHT, 8), tab);

    g_autoptr(GVariant) bytes = record_get(view->answer, "bytes");
    g_autoptr(GBytes) file = bytes ? g_variant_get_data_as_bytes(bytes) : NULL;
    if (file)
        add_inspector(scene, rest, view, file, record_string(class, "name", ""));
    else
        add_details(scene, rest, view);
}

static void add_string_pool(Scene *scene, Rect rect, View *view)
{
    Rect rest = add_area(
        scene, rect,
        (Area){"strings", HUE_HEAP, _("String pool"),
               scene_format(scene, _("%s strings, with the library's"),
                            scene_count(scene, record_int(view->answer, "pooled_strings", 0))),
               NULL,
               _("The specification requires that equal literals be the same object.\n\n"
                 "Since Java 7, HotSpot's pool only points at strings in the heap, so intern() "
                 "adds the very string that it is given.\n\n"
                 "jvmscope does the same, and makes literals in its system space.")});
    add_details(scene, rest, view);
}

static void build(Scene *scene, Rect rest, View *view)
{
    g_autoptr(GVariant) class = record_get(view->answer, "class");
    Rect side = cut_left(&rest, round(CLAMP(rest.width * 0.28, 256, 380)), GAP);
    Rect metaspace = cut_bottom(&side, AREA_HEADER + 2 * PILL_HEIGHT + 6 + AREA_PADDING, GAP);
    add_class_list(scene, side, view);
    add_metaspace(scene, metaspace, view);
    if (record_is(view->answer, "tab", "strings"))
        add_string_pool(scene, rest, view);
    else
        add_class(scene, rest, view, class);
}

/* "pick:ID:NAME" tells apart the classes that have one name. */
static void pick_class(View *view, const char *argument)
{
    char *name = NULL;
    gint64 id = g_ascii_strtoll(argument, &name, 10);
    g_autofree char *link = g_strconcat("class", name, NULL);
    bool is_again =
        g_strcmp0(view->selection, link) == 0 && view_get_int(view, "methods.class", 0) == id;
    if (record_is(view->answer, "tab", "strings"))
        view_set(view, "methods.tab", "statics");
    view_set_int(view, "methods.class", id);
    view_select(view, is_again ? NULL : link);
}

static bool activate(View *view, const char *link)
{
    const char *tab = link_argument(link, "tab:"), *pick = link_argument(link, "pick:");
    if (link_argument(link, "mirror:")) {
        g_autofree char *object = g_strconcat("object:", link_argument(link, "mirror:"), NULL);
        view_select(view, object);
        view_activate(view, "page:heap");
        return true;
    }
    if (!tab && !pick)
        return table_activate(view, link) || inspector_activate(view, link);
    if (pick) {
        pick_class(view, pick);
    } else {
        view_set(view, "methods.tab", tab);
        if (link_argument(view->selection, "tab:"))
            view_select(view, NULL);
    }
    table_reset(view, DETAILS);
    view_changed(view);
    return true;
}

void methods_search(View *view, const char *text)
{
    view_set(view, "methods.search", *text ? text : NULL);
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
