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
    Rect span = listing->longest_span;
    /* A viewport goes to a shape only once, so the id differs with what there is to see. */
    const char *id = scene_format(scene, "%s/span:%.0f:%d", listing->id, span.y, listing->count);
    if (span.height > 0)
        scene_box(
            scene, id,
            (Rect){span.x, span.y - 1, 1, MIN(span.height + CONTEXT, listing->rest.y - span.y) + 1},
            (Style){0});
    view_end_viewport(listing->view, scene, id);
}

bool is_from_lit_line(const View *view, const CodeSource *origin)
{
    return origin->line > 0 && origin->line == view_get_int(view, SETTING_JIT_LINE, 0);
}

void link_to_line(Scene *scene, Shape *text, const View *view, const CodeSource *origin)
{
    int line = (int)origin->line;
    if (line <= 0)
        return;
    text->link = scene_format(scene, LINK_SET SETTING_JIT_LINE "=%d",
                              is_from_lit_line(view, origin) ? 0 : line);
    text->tooltip = origin->inlined ? scene_format(scene, _("%s\nLine %d, inlined from %s"),
                                                   text->text, line, origin->inlined)
                                    : scene_format(scene, _("%s\nLine %d"), text->text, line);
}

static void extend_span(Listing *listing, Rect row)
{
    if (listing->span.height > 0 && row.y - rect_bottom(listing->span) < LINE_HEIGHT)
        listing->span.height = rect_bottom(row) - listing->span.y;
    else
        listing->span = row;
    if (listing->span.height > listing->longest_span.height)
        listing->longest_span = listing->span;
}

void listing_add(Listing *listing, Line line)
{
    Scene *scene = listing->scene;
    const char *id = scene_format(scene, "%s/%d", listing->id, listing->count++);
    bool is_lit = is_from_lit_line(listing->view, &line.origin);
    Rect row = cut_top(&listing->rest, LINE_HEIGHT, 0);
    if (is_lit || line.marked) {
        scene_box(scene, scene_format(scene, "%s/lit", id), row,
                  STYLE(.fill = is_lit ? SOFT(HUE_ENGINE) : COLOUR_HIGHLIGHT));
        extend_span(listing, row);
    }
    scene_text(scene, scene_format(scene, "%s/gutter", id), cut_left(&row, GUTTER, 5),
               STYLE(.fill = COLOUR_DIM, .font = FONT_CODE_SMALL, .align = ALIGN_RIGHT),
               line.gutter ? line.gutter : "");
    Font font = text_width(FONT_CODE, line.text) > row.width ? FONT_CODE_SMALL
                : line.bold                                  ? FONT_CODE_BOLD
                                                             : FONT_CODE;
    link_to_line(scene,
                 scene_text(scene, id, row, STYLE(.fill = line.ink, .font = font), line.text),
                 listing->view, &line.origin);
}

static const char *source_line_text(Scene *scene, View *view, const CodeReply *code, gint64 line)
{
    const char *text = view_source_line(view, &code->listed, (int)line);
    return text ? scene_take(scene, g_strstrip(g_strdup(text)))
                : scene_format(scene, _("line %d"), (int)line);
}

static const char *operand_text(Scene *scene, const InstructionRecord *instruction)
{
    const char *comment = instruction->comment;
    return *comment && !strstr(instruction->opcode, "switch") ? brief_comment(scene, comment)
                                                              : instruction->operands;
}

void add_bytecode_listing(Scene *scene, Rect rect, View *view, const CodeReply *code)
{
    Listing listing =
        listing_begin(scene, view, rect, "jit/bytecode", _("Source and bytecode"), NULL);
    gint64 line = -1;
    FOR_EACH_ITEM(instruction, code->instructions) {
        if (instruction->line != line) {
            line = instruction->line;
            listing_add(&listing, (Line){.text = source_line_text(scene, view, code, line),
                                         .origin = {.line = instruction->line},
                                         .ink = INK(HUE_METHOD)});
        }
        listing_add(&listing, (Line){.gutter = scene_format(scene, "%d", (int)instruction->pc),
                                     .text = scene_format(scene, "%s %s", instruction->opcode,
                                                          operand_text(scene, instruction)),
                                     .origin = {.line = instruction->line}});
    }
    listing_end(&listing);
}

static const char *node_text(Scene *scene, const IrNode *node)
{
    const char *text = node->text, *place = node->place;
    return place ? scene_format(scene, "%s  → %s", text, place) : text;
}

static GHashTable *texts_of(Scene *scene, const IrGraph *graph)
{
    GHashTable *texts = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_ITEM(block, OR_EMPTY(IrGraph, graph)->blocks)
        FOR_EACH_ITEM(node, block->nodes)
            g_hash_table_add(texts, (char *)scene_format(scene, "%s", node_text(scene, node)));
    return texts;
}

void add_graph_listing(Listing listing, const IrGraph *graph, const IrGraph *other)
{
    Scene *scene = listing.scene;
    g_autoptr(GHashTable) common = texts_of(scene, other);
    FOR_EACH_ITEM(block, OR_EMPTY(IrGraph, graph)->blocks) {
        const char *name = scene_format(scene, "B%d", (int)block->id);
        FOR_EACH_ITEM(node, block->nodes) {
            const char *text = node_text(scene, node);
            bool differs = other && !g_hash_table_contains(common, text);
            listing_add(&listing, (Line){.gutter = node_index ? NULL : name,
                                         .text = text,
                                         .origin = node->origin,
                                         .ink = node->inlined ? INK(HUE_ENGINE) : COLOUR_TEXT,
                                         .bold = differs,
                                         .marked = differs});
        }
        cut_top(&listing.rest, 5, 0);
    }
    if (graph && graph->omitted)
        listing_add(&listing, (Line){.text = scene_more(scene, graph->omitted), .ink = COLOUR_DIM});
    listing_end(&listing);
}
