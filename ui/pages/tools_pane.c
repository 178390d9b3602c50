#include "ui/pages/tools_pane.h"

#include "ui/scene/parts.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    LINE = 18,
    BAR_HEIGHT = 22,
    PADDING = 7,
    BUTTON_GAP = 4,
    MOST_LINES = 4000,
    LONGEST_LINE = 240, /* in characters; a longer one is wrapped, as a terminal would */
    SHORTEST_FOLD = 3,
    MOST_SHARE = 55, /* of the page's height, in per cent */
};

typedef struct {
    const char *name; /* Lessons save it, so it may not change. */
    const char *program, *words;
    const char *operation, *argument; /* what that sends */
    int lines;                        /* to make room for */
    const char *help;
} Tool;

static const Tool tools[] = {
    {FIRST_TOOL, "jstack", "", "threaddump", "", 12,
     N_("Every thread's stack and locks, and then any deadlock")},
    {"jstack-l", "jstack", "-l", "threaddump", "-l", 12,
     N_("The same, with the java.util.concurrent locks that each thread holds")},
    {"jstat-gcutil", "jstat", "-gcutil", "jstat", "-gcutil", 8,
     N_("How full the survivor spaces (S0, S1), Eden (E) and the old space (O) are, in per cent, "
        "and how many young (YGC) and full (FGC) collections there have been")},
    {"jstat-gc", "jstat", "-gc", "jstat", "-gc", 8,
     N_("The capacity (C) and use (U) of each space, in kilobytes")},
    {"jstat-class", "jstat", "-class", "jstat", "-class", 2,
     N_("How many classes have been loaded and unloaded, and their kilobytes")},
    {"jmap-histo", "jmap", "-histo", "inspectheap", "-all", 7,
     N_("The objects of each class, garbage too")},
    {"jmap-histo-live", "jmap", "-histo:live", "inspectheap", "-live", 7,
     N_("Only those that a full collection would keep. Here none is made.")},
    {"jmap-clstats", "jmap", "-clstats", "jcmd", "VM.classloader_stats", 7,
     N_("Each loader's classes, and the metaspace that they take")},
    {"jinfo-flags", "jinfo", "-flags", "jcmd", "VM.flags", 4,
     N_("The flags that were given, or chosen by the machine")},
    {"jinfo-sysprops", "jinfo", "-sysprops", "jcmd", "VM.system_properties", 10,
     N_("The system properties")},
    {"jcmd-heap", "jcmd", "GC.heap_info", "jcmd", "GC.heap_info", 8, N_("How full each space is")},
    {"jcmd-loaders", "jcmd", "VM.classloaders", "jcmd", "VM.classloaders", 9,
     N_("The tree of class loaders")},
};

#define FOR_EACH_TOOL(each) \
    for (const Tool *each = tools; each < tools + G_N_ELEMENTS(tools); each++)

static const Tool *open_tool(const View *view)
{
    FOR_EACH_TOOL(tool)
        if (text_is(view_get(view, SETTING_TOOL, NULL), tool->name))
            return tool;
    return NULL;
}

Request *tools_pane_query(const View *view)
{
    const Tool *tool = open_tool(view);
    if (!tool)
        return NULL;
    const char *argument = tool->argument;
    return QUERY_TOOL(&(ToolParams){tool->operation, {&argument, 1}, MOST_LINES});
}

double tools_pane_height(const View *view, double page_height)
{
    const Tool *tool = open_tool(view);
    if (!tool || view_flag(view, SETTING_TOOL_FILLS))
        return tool ? page_height : 0;
    double wanted = BAR_HEIGHT + 3 * PADDING + 2 * SCROLL_THUMB + tool->lines * LINE;
    return MIN(wanted, floor(page_height * MOST_SHARE / 100));
}

/* The bar */

static Shape *add_button(Scene *scene, const char *id, Rect rect, const char *text, bool is_on,
                         const char *link)
{
    return add_pill(scene, scene_format(scene, "tools/%s", id), rect, HUE_NEUTRAL, text, is_on,
                    link);
}

static void add_choice(Scene *scene, Rect *bar, const Tool *tool, const char *text, bool is_on)
{
    if (pill_width(text) > bar->width)
        return;
    add_button(scene, text, cut_left(bar, pill_width(text), BUTTON_GAP), text, is_on,
               scene_format(scene, LINK_SET SETTING_TOOL "=%s", tool->name))
        ->tooltip = _(tool->help);
}

static void add_end_button(Scene *scene, Rect *bar, const char *text, bool is_on, const char *link,
                           const char *tooltip)
{
    add_button(scene, link, cut_right(bar, pill_width(text), BUTTON_GAP), text, is_on, link)
        ->tooltip = tooltip;
}

static void add_bar(Scene *scene, Rect bar, const View *view, const Tool *open)
{
    /* An export has nothing to press. */
    if (!view->listener) {
        scene_text(scene, "tools/command", bar, STYLE(.font = FONT_CODE_BOLD),
                   g_str_equal(open->program, "jcmd")
                       ? scene_format(scene, "$ jcmd PID %s", open->words)
                       : scene_format(scene, "$ %s %s%sPID", open->program, open->words,
                                      *open->words ? " " : ""));
        return;
    }
    add_end_button(scene, &bar, "×", false, LINK_SET SETTING_TOOL, _("Close the Tools pane"));
    add_end_button(scene, &bar, "↕", view_flag(view, SETTING_TOOL_FILLS),
                   LINK_TOGGLE SETTING_TOOL_FILLS, _("Fill the page with this text"));
    add_end_button(scene, &bar, _("Copy"), false, LINK_COPY_TOOL, _("Copy the whole text"));
    FOR_EACH_TOOL(tool)
        if (tool == tools || !g_str_equal(tool->program, tool[-1].program))
            add_choice(scene, &bar, tool, tool->program, g_str_equal(tool->program, open->program));
    cut_left(&bar, GAP, 0);
    FOR_EACH_TOOL(tool)
        if (g_str_equal(tool->program, open->program) && *tool->words)
            add_choice(scene, &bar, tool, tool->words, tool == open);
}

/* The text */

/* A line on screen: a piece of one of the tool's, or several of the library's folded into one. */
typedef struct {
    const ToolLine *line; /* NULL for a remark of ours */
    const char *text;
    gsize folded;
} TextRow;

static void add_pieces(Scene *scene, GArray *rows, const ToolLine *line, glong columns)
{
    const char *rest =
        line->text[0] == '\t' ? scene_format(scene, "      %s", line->text + 1) : line->text;
    while (g_utf8_strlen(rest, -1) > columns) {
        const char *end = g_utf8_offset_to_pointer(rest, columns);
        const char *space = g_strrstr_len(rest, end - rest, " ");
        end = space ? space + 1 : end;
        TextRow piece = {line, .text = scene_format(scene, "%.*s", (int)(end - rest), rest)};
        g_array_append_val(rows, piece);
        rest = end;
    }
    g_array_append_vals(rows, &(TextRow){line, .text = rest}, 1);
}

static void add_remark(Scene *scene, GArray *rows, gsize folded, gsize omitted)
{
    const char *format =
        folded ? ngettext("%s line about the library", "%s lines about the library", folded)
               : ngettext("%s more line, which the tool itself prints",
                          "%s more lines, which the tool itself prints", omitted);
    const char *words =
        scene_format(scene, format, scene_count(scene, (gint64)(folded ?: omitted)));
    g_array_append_vals(rows, &(TextRow){NULL, scene_format(scene, "      ⋯ %s", words), folded},
                        1);
}

static GArray *list_rows(Scene *scene, const View *view, glong columns)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(TextRow));
    ToolLineList lines = view->tool->lines;
    for (gsize i = 0; i < lines.count;) {
        gsize run = 0;
        while (!view_flag(view, SETTING_TOOL_UNFOLDS) && i + run < lines.count &&
               lines.items[i + run].library)
            run++;
        run -= run > 0 && !*lines.items[i + run - 1].text; /* the gap after a thread stays */
        if (run >= SHORTEST_FOLD)
            add_remark(scene, rows, run, 0);
        else
            add_pieces(scene, rows, &lines.items[i], columns);
        i += run >= SHORTEST_FOLD ? run : 1;
    }
    if (view->tool->omitted > 0)
        add_remark(scene, rows, 0, view->tool->omitted);
    return rows;
}

/* What a line is about: what that selects, and the page that shows it. */
typedef struct {
    const char *selection, *page;
} Target;

static Target target_of(Scene *scene, const ToolLine *line)
{
    switch (line->subject) {
    case TOOL_SUBJECT_THREAD:
        return (Target){scene_format(scene, LINK_THREAD "%s", line->name ?: ""), "threads"};
    case TOOL_SUBJECT_FRAME:
        return (Target){scene_format(scene, LINK_FRAME "%" G_GINT64_FORMAT ":%" G_GINT64_FORMAT,
                                     line->id, line->depth),
                        "threads"};
    case TOOL_SUBJECT_OBJECT:
    case TOOL_SUBJECT_INSTANCES:
        return (Target){object_link(scene, line->id), "heap"};
    case TOOL_SUBJECT_LOADER:
        return (Target){scene_format(scene, LINK_LOADER "%s", line->name ?: ""), "loaders"};
    default:
        return (Target){0};
    }
}

static const char *link_of(Scene *scene, const ToolLine *line)
{
    Target target = target_of(scene, line);
    if (target.selection)
        return scene_format(scene, LINK_SHOW "%s:%s", target.page, target.selection);
    if (line->subject == TOOL_SUBJECT_BEFORE_COLLECTION)
        return scene_format(scene, LINK_GO "gc.start#%" G_GINT64_FORMAT, line->id);
    if (line->subject == TOOL_SUBJECT_AFTER_COLLECTION)
        return scene_format(scene, LINK_GO "gc.end#%" G_GINT64_FORMAT, line->id);
    return NULL;
}

/* When a row of jstat's was taken. */
static const char *margin_note(Scene *scene, const ToolLine *line)
{
    if (line->subject == TOOL_SUBJECT_BEFORE_COLLECTION)
        /* Translators: a collection, such as GC(3). Keep it short. */
        return scene_format(scene, _("before %s"), line->name ?: "");
    if (line->subject == TOOL_SUBJECT_AFTER_COLLECTION)
        return scene_format(scene, _("after %s"), line->name ?: "");
    return line->subject == TOOL_SUBJECT_NOW ? _("now") : NULL;
}

/* What a lesson's stop names, or else the report of the deadlock that the run has stopped at. */
static const char *sought_text(const View *view)
{
    const EventRecord *event = view->overview->event;
    bool is_at_deadlock = event && event->kind == EVENT_THREAD_DEADLOCK;
    return view_get(view, SETTING_TOOL_FIND, is_at_deadlock ? "Java-level deadlock" : "");
}

static bool is_sought(const View *view, const TextRow *row)
{
    return *sought_text(view) && strstr(row->text, sought_text(view));
}

typedef struct {
    const char *viewport;
    double margin; /* for notes */
} TextLayout;

static void add_text_row(Scene *scene, Rect rect, const View *view, const TextRow *row, int index,
                         TextLayout layout)
{
    const ToolLine *line = OR_EMPTY(ToolLine, row->line);
    const char *selection = target_of(scene, line).selection;
    bool is_lit = selection && view_is_selected(view, selection);
    Shape *back = scene_box(scene, scene_format(scene, "%s:%d", layout.viewport, index), rect,
                            STYLE(.fill = is_lit ? COLOUR_HIGHLIGHT : COLOUR_NONE, .radius = 3));
    back->link = row->folded ? LINK_TOGGLE SETTING_TOOL_UNFOLDS : link_of(scene, line);
    if (line->subject == TOOL_SUBJECT_INSTANCES)
        back->tooltip = _("Show the newest of these, and what keeps it alive");
    Rect margin = cut_left(&rect, layout.margin, 0);
    if (margin_note(scene, line))
        scene_text(scene, NULL, margin, STYLE(.fill = INK(HUE_HEAP), .font = FONT_SMALL),
                   margin_note(scene, line));
    Colour colour = is_sought(view, row)          ? INK(HUE_ALERT)
                    : line->library || !row->line ? COLOUR_DIM
                    : line->stressed              ? INK(HUE_THREAD)
                                                  : COLOUR_TEXT;
    rect.width = text_width(FONT_CODE_SMALL, row->text) + 2;
    if (*row->text)
        scene_text(scene, NULL, rect, STYLE(.fill = colour, .font = FONT_CODE_SMALL), row->text);
}

/* As on a terminal, a table that grows downwards loses its oldest rows; but not its header. */
static void keep_newest_rows(GArray *rows, Rect rect)
{
    guint fitting = MAX((guint)(rect.height / LINE), 2);
    if (rows->len > fitting)
        g_array_remove_range(rows, 1, rows->len - fitting);
}

static bool is_blank_at(const GArray *rows, gsize column)
{
    for (guint i = 0; i < rows->len; i++) {
        const char *text = g_array_index(rows, TextRow, i).text;
        if (column < strlen(text) && text[column] != ' ')
            return false;
    }
    return true;
}

/* jstat leaves room for gigabytes and hours. Where that does not fit, its columns close up. */
static void close_up_columns(Scene *scene, GArray *rows, gsize room, gsize widest_gap)
{
    gsize width = rows->len > 0 ? strlen(g_array_index(rows, TextRow, 0).text) : 0;
    if (width <= room)
        return;
    g_autofree bool *is_kept = g_new(bool, width);
    for (gsize column = 0, gap = 1; column < width; column++) {
        gap = is_blank_at(rows, column) ? gap + 1 : 0;
        is_kept[column] = gap <= widest_gap;
    }
    for (guint i = 0; i < rows->len; i++) {
        TextRow *row = &g_array_index(rows, TextRow, i);
        GString *text = g_string_new(NULL);
        for (gsize column = 0; row->text[column]; column++)
            if (column >= width || is_kept[column])
                g_string_append_c(text, row->text[column]);
        row->text = scene_take(scene, g_string_free(text, FALSE));
    }
}

/* Unless the first such line is in view from the top, the text begins there. */
static void scroll_to_sought(View *view, const GArray *rows, Rect rect, const char *viewport)
{
    for (guint i = 0; i < rows->len; i++) {
        if (is_sought(view, &g_array_index(rows, TextRow, i))) {
            Rect from_there = {rect.x, rect.y + (i * LINE < rect.height ? 0 : i * LINE), 1,
                               rect.height};
            view_reveal(view, viewport, rect, sought_text(view), from_there);
            return;
        }
    }
}

/* Only the rows in view are made. */
static void add_text(Scene *scene, Rect rect, View *view, const Tool *tool)
{
    bool is_table = g_str_equal(tool->program, "jstat");
    bool is_prose = g_str_equal(tool->program, "jinfo");
    double character = text_width(FONT_CODE_SMALL, "0");
    g_autoptr(GArray) rows = list_rows(
        scene, view, is_prose ? MAX((glong)(rect.width / character) - 1, 20) : LONGEST_LINE);
    if (is_table)
        keep_newest_rows(rows, rect);
    TextLayout layout = {.viewport = scene_format(scene, "text-of/%s", tool->name)};
    for (guint i = 0; is_table && i < rows->len; i++) {
        const ToolLine *line = OR_EMPTY(ToolLine, g_array_index(rows, TextRow, i).line);
        layout.margin =
            MAX(layout.margin, text_width(FONT_SMALL, margin_note(scene, line) ?: "") + 3);
    }
    for (gsize gap = 2; is_table && gap > 0; gap--)
        close_up_columns(scene, rows, (gsize)(MAX(rect.width - layout.margin, 0) / character), gap);
    scroll_to_sought(view, rows, rect, layout.viewport);

    int count = (int)rows->len, screenful = (int)(rect.height / LINE) + 2;
    int first = MIN((int)(view_scroll(view, layout.viewport).y / LINE), MAX(count - screenful, 0));
    scene_begin_viewport(scene, layout.viewport, rect);
    scene_box(scene, "tools/all", (Rect){rect.x, rect.y, 1, count * LINE}, (Style){0});
    for (int i = MAX(first - 2, 0); i < MIN(first + screenful + 2, count); i++)
        add_text_row(scene, (Rect){rect.x, rect.y + i * LINE, rect.width, LINE}, view,
                     &g_array_index(rows, TextRow, i), i, layout);
    Viewport *viewport = view_end_viewport(view, scene, NULL);
    if (count > screenful)
        viewport->built_for = viewport_visible_rect(viewport);
}

void tools_pane_add(Scene *scene, Rect bounds, View *view)
{
    const Tool *tool = open_tool(view);
    scene_box(scene, "tools", bounds,
              STYLE(.fill = COLOUR_CARD, .stroke = SOFT(HUE_NEUTRAL), .radius = 12));
    Rect rest = rect_inset(bounds, PADDING + 2, PADDING);
    /* Buttons go at the foot, which stays where it is when a tool needs another height. */
    add_bar(scene, (view->listener ? cut_bottom : cut_top)(&rest, BAR_HEIGHT, PADDING), view, tool);
    cut_right(&rest, SCROLL_THUMB, 0);
    cut_bottom(&rest, SCROLL_THUMB, 0);
    rest.height = MAX(floor(rest.height / LINE), 1) * LINE;
    if (view->tool && !view->tool->sketch)
        add_text(scene, rest, view, tool);
    else if (view->tool)
        add_placeholder(scene, "tools/none", rest,
                        _("The heap is large, so it is counted when you pause."));
}
