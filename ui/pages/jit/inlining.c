/* The calls of one compilation, as boxes in boxes: what was inlined lies inside its caller, and a
 * dashed box is still a real call. The program's own methods show their source around them. */
#include "ui/pages/jit/areas.h"
#include "ui/words/names.h"

enum {
    INSET = 10,
    CALL_GAP = 6,
    LINE_HEIGHT = 19,
    MOST_LINES = 4, /* between two calls */
};

typedef struct {
    Scene *scene;
    View *view;
    const Explanation *explanation;
    gsize next; /* the calls are listed depth first */
} Tree;

/* The source line of the next call if `call` makes it, otherwise 0; -1 if the line is unknown. */
static gint64 next_line_in(const Tree *tree, const CallRecord *call)
{
    const CallRecord *next = LIST_AT(tree->explanation->calls, tree->next);
    if (!next || next->depth <= call->depth)
        return 0;
    return next->line ?: -1;
}

static int indent_of(const char *line)
{
    return line ? (int)strspn(line, " \t") : 0;
}

/* Adds the lines from `from` to `to`, or the last few of them. */
static void add_source(const Tree *tree, Rect *rest, const CallRecord *call, int from, int to)
{
    if (from > to)
        return;
    int margin = indent_of(view_source_line(tree->view, &call->callee, (int)call->first_line));
    for (int line = MAX(from, to - MOST_LINES + 1); line <= to; line++) {
        const char *text = view_source_line(tree->view, &call->callee, line);
        if (!text)
            return;
        bool follows_gap = line > from && line == to - MOST_LINES + 1;
        scene_text(tree->scene, NULL, cut_top(rest, LINE_HEIGHT, 0), STYLE(.font = FONT_CODE),
                   follows_gap ? "…" : text + MIN(margin, indent_of(text)));
    }
}

static void add_heading(Scene *scene, Rect *rest, const CallRecord *call, Colour ink)
{
    Rect line = cut_top(rest, CARD_HEADER, 0);
    gint64 size = call->size;
    const char *verdict = inlining_verdict(call->verdict ?: "");
    const char *note = call->depth == 0 ? scene_size(scene, size)
                       : size ? scene_format(scene, "%s · %s", verdict, scene_size(scene, size))
                              : verdict;
    scene_text(scene, NULL,
               cut_right(&line, MIN(text_width(FONT_SMALL, note) + 1, line.width / 2), GAP),
               STYLE(.fill = ink, .font = FONT_SMALL), note);
    scene_text(scene, NULL, line, STYLE(.fill = ink, .font = FONT_HEADING),
               scene_take(scene, method_title(&call->callee)))
        ->link = scene_format(scene, LINK_CLASS "%s", call->class);
    if (call->assumed)
        scene_text(scene, NULL, cut_top(rest, ROW_HEIGHT, 0),
                   STYLE(.fill = INK(HUE_ALERT), .font = FONT_LABEL),
                   _("Assumes that no class overrides it"));
}

/* Draws the next call and those that it makes, and cuts them off the top of `room`. */
static void add_call(Tree *tree, Rect *room)
{
    Scene *scene = tree->scene;
    const CallRecord *call = OR_EMPTY(CallRecord, LIST_AT(tree->explanation->calls, tree->next));
    bool is_inside = tree->next == 0 || call->is_inlined || text_is(call->verdict, "intrinsic");
    bool is_tinted = is_inside && call->depth % 2;
    Colour ink = is_inside ? INK(HUE_ENGINE) : COLOUR_DIM;
    cut_top(room, 0, tree->next ? CALL_GAP / 2.0 : 0);
    Shape *box =
        scene_box(scene, scene_format(scene, "jit/call:%zu", tree->next++), *room,
                  STYLE(.fill = is_tinted ? TINT(HUE_ENGINE) : COLOUR_CARD, .stroke = ink,
                        .radius = 7, .dashed = !is_inside, .line_width = is_inside ? 1.5 : 1));
    Rect rest = rect_inset(*room, INSET, 2);
    add_heading(scene, &rest, call, ink);
    int unseen = (int)(call->has_first_line ? call->first_line : INT_MAX);
    for (int line; (line = (int)next_line_in(tree, call)); unseen = MAX(unseen, line + 1)) {
        add_source(tree, &rest, call, unseen, line);
        add_call(tree, &rest);
    }
    add_source(tree, &rest, call, unseen, (int)call->last_line);
    box->rect = cut_top(room, rest.y - room->y + 4, CALL_GAP / 2.0);
}

void add_inlining_tab(Scene *scene, Rect rest, View *view, const Explanation *explanation)
{
    Tree tree = {scene, view, explanation, 0};
    scene_begin_viewport(scene, "jit/calls", rest);
    rest.width -= SCROLL_BAR;
    add_call(&tree, &rest);
    if (tree.next == 1)
        add_placeholder(scene, "jit/no-calls", cut_top(&rest, 3 * ROW_HEIGHT, 0),
                        _("This code calls nothing."));
    view_end_viewport(view, scene, NULL);
}
