/* The tabs that list code. Every row knows the source line that it came from, and a click on one
 * lights that line's rows in all the listings. */
#include "ui/pages/jit/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    LINE_HEIGHT = 16,
    GUTTER = 30,
    PASS_HEIGHT = 22,
    SENTENCE_HEIGHT = 40,
};

typedef struct {
    Scene *scene;
    View *view;
    const char *id;
    Rect rest;
    int count;
    const char *first_lit;
} Listing;

static Listing begin_listing(Scene *scene, View *view, Rect rect, const char *id, const char *title)
{
    Rect rest = add_card(scene, rect, (Card){.id = id, .hue = HUE_ENGINE, .title = title});
    rest = (Rect){rect.x + 2, rest.y, rect.width - 4, rect_bottom(rect) - rest.y - 4};
    scene_begin_viewport(scene, scene_format(scene, "%s/rows", id), rest);
    return (Listing){scene, view, id, rest, 0, NULL};
}

static void end_listing(Listing *listing)
{
    view_end_viewport(listing->view, listing->scene, listing->first_lit);
}

/* `origin` may be NULL. A row is `marked` if a pass has added or removed it. */
static void add_line(Listing *listing, const char *gutter, const char *text, GVariant *origin,
                     Colour ink, bool marked)
{
    Scene *scene = listing->scene;
    const char *id = scene_format(scene, "%s/%d", listing->id, listing->count++);
    gint64 line = record_int(origin, "line", -1);
    bool is_lit = line == view_get_int(listing->view, "jit.line", 0);
    Rect row = cut_top(&listing->rest, LINE_HEIGHT, 0);
    if (is_lit || marked)
        scene_box(scene, scene_format(scene, "%s/lit", id), row,
                  STYLE(.fill = is_lit ? SOFT(HUE_ENGINE) : COLOUR_HIGHLIGHT));
    if ((is_lit || marked) && !listing->first_lit)
        listing->first_lit = id;
    scene_text(scene, scene_format(scene, "%s/gutter", id), cut_left(&row, GUTTER, 5),
               STYLE(.fill = COLOUR_DIM, .font = FONT_CODE_SMALL, .align = ALIGN_RIGHT), gutter);
    Shape *shape = scene_text(scene, id, row, STYLE(.fill = ink, .font = FONT_CODE_SMALL), text);
    shape->link = line_link(scene, origin);
    if (record_has(origin, "inlined"))
        shape->tooltip = scene_format(scene, _("%s\nLine %d, inlined from %s"), text, (int)line,
                                      record_string(origin, "inlined", ""));
    else if (line > 0)
        shape->tooltip = scene_format(scene, _("%s\nLine %d"), text, (int)line);
}

static void add_note(Listing *listing, const char *text)
{
    add_line(listing, "", text, NULL, COLOUR_DIM, false);
}

static const char *line_heading(Scene *scene, View *view, GVariant *code, gint64 line)
{
    const char *text = view_source_line(view, code, (int)line);
    return text ? scene_take(scene, g_strstrip(g_strdup(text)))
                : scene_format(scene, _("line %d"), (int)line);
}

static void add_bytecode(Scene *scene, Rect rect, View *view, GVariant *code)
{
    Listing listing = begin_listing(scene, view, rect, "jit/bytecode", _("Source and bytecode"));
    gint64 line = -1;
    FOR_EACH_ITEM(instruction, code, "instructions") {
        if (record_int(instruction, "line", -1) != line) {
            line = record_int(instruction, "line", -1);
            add_line(&listing, "", line_heading(scene, view, code, line), instruction,
                     INK(HUE_METHOD), false);
        }
        const char *comment = record_string(instruction, "comment", "");
        add_line(&listing, scene_format(scene, "%d", (int)record_int(instruction, "pc", 0)),
                 scene_format(scene, "%s %s", record_string(instruction, "opcode", ""),
                              *comment ? comment : record_string(instruction, "operands", "")),
                 instruction, COLOUR_TEXT, false);
    }
    end_listing(&listing);
}

static const char *node_text(Scene *scene, GVariant *node)
{
    const char *text = record_string(node, "text", ""), *place = record_string(node, "place", NULL);
    return place ? scene_format(scene, "%s  → %s", text, place) : text;
}

static GHashTable *texts_of(Scene *scene, GVariant *graph)
{
    GHashTable *texts = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_ITEM(block, graph, "blocks")
        FOR_EACH_ITEM(node, block, "nodes")
            g_hash_table_add(texts, (char *)scene_format(scene, "%s", node_text(scene, node)));
    return texts;
}

/* Marks the nodes that `other` lacks, unless it is NULL. */
static void add_graph(Listing listing, GVariant *graph, GVariant *other)
{
    Scene *scene = listing.scene;
    g_autoptr(GHashTable) common = texts_of(scene, other);
    FOR_EACH_ITEM(block, graph, "blocks") {
        FOR_EACH_ITEM(node, block, "nodes") {
            const char *text = node_text(scene, node);
            add_line(&listing,
                     node_index ? "" : scene_format(scene, "B%d", (int)record_int(block, "id", 0)),
                     text, node, record_has(node, "inlined") ? INK(HUE_ENGINE) : COLOUR_TEXT,
                     other && !g_hash_table_contains(common, text));
        }
        cut_top(&listing.rest, 5, 0);
    }
    if (record_int(graph, "omitted", 0))
        add_note(&listing, scene_format(scene, _("… and %s more"),
                                        scene_count(scene, record_int(graph, "omitted", 0))));
    end_listing(&listing);
}

static void add_machine_code(Scene *scene, Rect rect, View *view, GVariant *explanation)
{
    Listing listing = begin_listing(scene, view, rect, "jit/machine-code", "x86-64");
    FOR_EACH_ITEM(instruction, explanation, "machine_code")
        add_line(&listing,
                 scene_format(scene, "%X", (unsigned)record_int(instruction, "offset", 0)),
                 record_string(instruction, "text", ""), instruction,
                 record_has(instruction, "inlined") ? INK(HUE_ENGINE) : COLOUR_TEXT, false);
    add_note(&listing,
             scene_format(scene, _("… and %s more"),
                          scene_size(scene, record_int(explanation, "bytes_omitted", 0))));
    end_listing(&listing);
}

void add_code_tab(Scene *scene, Rect rest, View *view, GVariant *explanation)
{
    g_autoptr(GVariant) code = record_get(explanation, "code");
    g_autoptr(GVariant) graph = record_get(explanation, "after");
    double width = floor((rest.width - 12) / 3);
    add_bytecode(scene, cut_left(&rest, width - 20, 6), view, code);
    add_graph(
        begin_listing(scene, view, cut_left(&rest, width, 6), "jit/graph", _("Intermediate form")),
        graph, NULL);
    add_machine_code(scene, rest, view, explanation);
}

/* Returns the chosen pass. */
static GVariant *add_pass_buttons(Scene *scene, Rect *rest, const View *view, GVariant *explanation)
{
    GVariant *chosen = NULL;
    Rect row = {0};
    FOR_EACH_ITEM(pass, explanation, "passes") {
        const char *name = record_string(pass, "name", ""), *title = pass_title(name);
        bool is_chosen = g_str_equal(name, view_get(view, "jit.pass", "parsing"));
        bool is_idle = pass_index > 0 && record_int(pass, "changes", 0) == 0 &&
                       !g_str_equal(name, "registers");
        if (row.width < pill_width(title))
            row = cut_top(rest, PASS_HEIGHT, 4);
        add_pill(scene, scene_format(scene, "jit/pass:%s", name),
                 cut_left(&row, pill_width(title), 4), is_idle ? HUE_NEUTRAL : HUE_ENGINE, title,
                 is_chosen, scene_format(scene, "set:jit.pass=%s", name));
        if (is_chosen)
            chosen = g_variant_ref(pass);
    }
    return chosen;
}

void add_passes_tab(Scene *scene, Rect rest, View *view, GVariant *explanation)
{
    g_autoptr(GVariant) pass = add_pass_buttons(scene, &rest, view, explanation);
    g_autoptr(GVariant) before = record_get(explanation, "before");
    g_autoptr(GVariant) after = record_get(explanation, "after");
    g_autoptr(GVariant) code = record_get(explanation, "code");
    scene_text(scene, "jit/pass-sentence", cut_top(&rest, SENTENCE_HEIGHT, 2),
               STYLE(.font = FONT_BODY, .wrap = true),
               scene_take(scene, pass_sentence(record_string(pass, "name", ""),
                                               record_int(pass, "changes", 0))));
    Rect left = cut_left(&rest, floor((rest.width - 6) / 2), 6);
    /* Parsing again with inlining numbers the values anew, so there is nothing to compare. */
    bool compares =
        before && !record_is(pass, "name", "inlining") && !record_is(pass, "name", "registers");
    if (before)
        add_graph(begin_listing(scene, view, left, "jit/before", _("Before")), before,
                  compares ? after : NULL);
    else
        add_bytecode(scene, left, view, code);
    add_graph(begin_listing(scene, view, rest, "jit/after", _("After")), after,
              compares ? before : NULL);
}

void add_inlining_tab(Scene *scene, Rect rest, View *view, GVariant *explanation)
{
    enum {
        INDENT = 16,
        VERDICT_WIDTH = 215,
        BYTES_WIDTH = 60
    };
    Listing listing =
        begin_listing(scene, view, rest, "jit/calls", _("Calls, and which were inlined"));
    FOR_EACH_ITEM(call, explanation, "calls") {
        Rect row = rect_inset(cut_top(&listing.rest, ROW_HEIGHT, 0), CARD_PADDING, 0);
        Colour ink = record_bool(call, "is_inlined") ? INK(HUE_ENGINE) : COLOUR_DIM;
        const char *title = scene_take(scene, method_title(call));
        double indent = (double)record_int(call, "depth", 0) * INDENT;
        const char *id = scene_format(scene, "jit/call:%d", (int)call_index);
        scene_text(scene, scene_format(scene, "%s/verdict", id),
                   cut_right(&row, VERDICT_WIDTH, GAP), STYLE(.fill = ink, .font = FONT_SMALL),
                   inlining_verdict(record_string(call, "verdict", "")));
        scene_text(scene, NULL, cut_right(&row, BYTES_WIDTH, GAP),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_RIGHT),
                   scene_size(scene, record_int(call, "size", 0)));
        cut_left(&row, indent, 0);
        double middle = rect_centre(row).y, stem = row.x - INDENT + 5;
        if (indent > 0)
            scene_path(scene, NULL, (Point[]){{stem, row.y}, {stem, middle}, {row.x - 3, middle}},
                       3, STYLE(.stroke = ink));
        scene_text(scene, id, row, STYLE(.fill = ink, .font = FONT_CODE), title)->tooltip = title;
    }
    end_listing(&listing);
}
