#include "ui/pages/jit/listing.h"

#include "ui/pages/listing.h"

enum {
    LINE_HEIGHT = 18,
    GUTTER = 23,
    CONTEXT = 7 * LINE_HEIGHT, /* shown below what is scrolled to */
};

Listing listing_begin(Scene *scene, View *view, Rect rect, const char *id, const char *title,
                      const char *note)
{
    Rect rest =
        add_card(scene, rect, (Card){.id = id, .hue = HUE_ENGINE, .title = title, .note = note});
    rest = (Rect){rect.x + 2, rest.y, rect.width - 4, rect_bottom(rect) - rest.y - 4};
    scene_begin_viewport(scene, scene_format(scene, "%s/rows", id), rest);
    return (Listing){.scene = scene, .view = view, .id = id, .rest = rest};
}

void listing_end(Listing *listing)
{
    Scene *scene = listing->scene;
    Rect run = listing->longest_run;
    /* A viewport goes to a shape only once, so the id differs with what there is to see. */
    const char *id = scene_format(scene, "%s/run:%.0f:%d", listing->id, run.y, listing->count);
    if (run.height > 0)
        scene_box(
            scene, id,
            (Rect){run.x, run.y - 1, 1, MIN(run.height + CONTEXT, listing->rest.y - run.y) + 1},
            (Style){0});
    view_end_viewport(listing->view, scene, id);
}

bool is_from_lit_line(const View *view, GVariant *origin)
{
    return record_int(origin, "line", -1) == view_get_int(view, "jit.line", 0);
}

void link_to_line(Scene *scene, Shape *text, const View *view, GVariant *origin)
{
    int line = (int)record_int(origin, "line", -1);
    if (line <= 0)
        return;
    text->link = scene_format(scene, "set:jit.line=%d", is_from_lit_line(view, origin) ? 0 : line);
    text->tooltip = record_has(origin, "inlined")
                        ? scene_format(scene, _("%s\nLine %d, inlined from %s"), text->text, line,
                                       record_string(origin, "inlined", ""))
                        : scene_format(scene, _("%s\nLine %d"), text->text, line);
}

static void extend_run(Listing *listing, Rect row)
{
    if (listing->run.height > 0 && row.y - rect_bottom(listing->run) < LINE_HEIGHT)
        listing->run.height = rect_bottom(row) - listing->run.y;
    else
        listing->run = row;
    if (listing->run.height > listing->longest_run.height)
        listing->longest_run = listing->run;
}

void listing_add(Listing *listing, Line line)
{
    Scene *scene = listing->scene;
    const char *id = scene_format(scene, "%s/%d", listing->id, listing->count++);
    bool is_lit = is_from_lit_line(listing->view, line.origin);
    Rect row = cut_top(&listing->rest, LINE_HEIGHT, 0);
    if (is_lit || line.marked) {
        scene_box(scene, scene_format(scene, "%s/lit", id), row,
                  STYLE(.fill = is_lit ? SOFT(HUE_ENGINE) : COLOUR_HIGHLIGHT));
        extend_run(listing, row);
    }
    scene_text(scene, scene_format(scene, "%s/gutter", id), cut_left(&row, GUTTER, 5),
               STYLE(.fill = COLOUR_DIM, .font = FONT_CODE_SMALL, .align = ALIGN_RIGHT),
               line.gutter ? line.gutter : "");
    Font font = text_width(FONT_CODE, line.text) > row.width ? FONT_CODE_SMALL
                : line.bold                                  ? FONT_CODE_BOLD
                                                             : FONT_CODE;
    link_to_line(scene,
                 scene_text(scene, id, row, STYLE(.fill = line.ink, .font = font), line.text),
                 listing->view, line.origin);
}

static const char *source_line_text(Scene *scene, View *view, GVariant *code, gint64 line)
{
    const char *text = view_source_line(view, code, (int)line);
    return text ? scene_take(scene, g_strstrip(g_strdup(text)))
                : scene_format(scene, _("line %d"), (int)line);
}

static const char *operand_text(Scene *scene, GVariant *instruction)
{
    const char *comment = record_string(instruction, "comment", "");
    return *comment && !strstr(record_string(instruction, "opcode", ""), "switch")
               ? brief_comment(scene, comment)
               : record_string(instruction, "operands", "");
}

void add_bytecode_listing(Scene *scene, Rect rect, View *view, GVariant *code)
{
    Listing listing =
        listing_begin(scene, view, rect, "jit/bytecode", _("Source and bytecode"), NULL);
    gint64 line = -1;
    FOR_EACH_ITEM(instruction, code, "instructions") {
        if (record_int(instruction, "line", -1) != line) {
            line = record_int(instruction, "line", -1);
            listing_add(&listing, (Line){.text = source_line_text(scene, view, code, line),
                                         .origin = instruction,
                                         .ink = INK(HUE_METHOD)});
        }
        listing_add(
            &listing,
            (Line){.gutter = scene_format(scene, "%d", (int)record_int(instruction, "pc", 0)),
                   .text = scene_format(scene, "%s %s", record_string(instruction, "opcode", ""),
                                        operand_text(scene, instruction)),
                   .origin = instruction});
    }
    listing_end(&listing);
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

void add_graph_listing(Listing listing, GVariant *graph, GVariant *other)
{
    Scene *scene = listing.scene;
    g_autoptr(GHashTable) common = texts_of(scene, other);
    FOR_EACH_ITEM(block, graph, "blocks") {
        const char *name = scene_format(scene, "B%d", (int)record_int(block, "id", 0));
        FOR_EACH_ITEM(node, block, "nodes") {
            const char *text = node_text(scene, node);
            bool differs = other && !g_hash_table_contains(common, text);
            listing_add(&listing,
                        (Line){.gutter = node_index ? NULL : name,
                               .text = text,
                               .origin = node,
                               .ink = record_has(node, "inlined") ? INK(HUE_ENGINE) : COLOUR_TEXT,
                               .bold = differs,
                               .marked = differs});
        }
        cut_top(&listing.rest, 5, 0);
    }
    if (record_int(graph, "omitted", 0))
        listing_add(&listing, (Line){.text = scene_format(
                                         scene, _("… and %s more"),
                                         scene_count(scene, record_int(graph, "omitted", 0))),
                                     .ink = COLOUR_DIM});
    listing_end(&listing);
}
