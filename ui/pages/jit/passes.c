/* The compiler's passes in their order, and the intermediate form before and after one of them. */
#include "ui/pages/jit/areas.h"
#include "ui/pages/jit/listing.h"

#include <math.h>

enum {
    TALLEST_PASS = 28,
    SENTENCE_HEIGHT = 42,
};

const char *chosen_pass(const View *view)
{
    return view_get(view, SETTING_JIT_PASS, "parsing");
}

/* These two always work, and count something other than changes. */
static bool counts_changes(const PassRecord *pass)
{
    return !text_is(pass->name, "parsing") && !text_is(pass->name, "registers");
}

static void add_pass(Scene *scene, Rect rect, const View *view, const PassRecord *pass)
{
    const char *name = pass->name;
    gint64 changes = pass->changes;
    bool is_open = g_str_equal(name, chosen_pass(view)),
         is_idle = counts_changes(pass) && changes == 0;
    Style words = {.fill = is_open   ? COLOUR_CARD
                           : is_idle ? COLOUR_DIM
                                     : INK(HUE_ENGINE),
                   .font = is_idle && !is_open ? FONT_SMALL : FONT_LABEL};
    Shape *row = scene_box(scene, scene_format(scene, "jit/pass:%s", name), rect,
                           STYLE(.fill = is_open   ? INK(HUE_ENGINE)
                                         : is_idle ? COLOUR_NONE
                                                   : COLOUR_CARD,
                                 .radius = 6));
    row->link = scene_format(scene, LINK_SET SETTING_JIT_PASS "=%s", name);
    row->tooltip = scene_take(scene, pass_result(name, changes));
    rect = rect_inset(rect, CARD_PADDING, 0);
    scene_text(scene, NULL, rect, words, pass_title(name));
    words.align = ALIGN_RIGHT;
    if (counts_changes(pass))
        scene_text(scene, NULL, rect, words, scene_count(scene, changes));
}

void add_passes_area(Scene *scene, Rect rect, const View *view, const Explanation *explanation)
{
    Rect rest = add_area(
        scene, rect,
        (Area){.id = "jit/passes", .hue = HUE_ENGINE, .title = _("Passes"), .note = _("changes")});
    double height =
        MIN(floor((rest.height + 6) / (double)MAX(explanation->passes.count, 1)), TALLEST_PASS);
    FOR_EACH_ITEM(pass, explanation->passes)
        add_pass(scene, cut_top(&rest, height - 2, 2), view, pass);
}

void add_passes_tab(Scene *scene, Rect rest, View *view, const Explanation *explanation)
{
    const IrGraph *before = explanation->before;
    const IrGraph *after = explanation->after;
    const CodeReply *code = &explanation->code;
    scene_text(scene, "jit/pass-purpose", cut_top(&rest, SENTENCE_HEIGHT, 2),
               STYLE(.font = FONT_BODY, .wrap = true), pass_purpose(chosen_pass(view)));
    Rect left = cut_left(&rest, floor((rest.width - LISTING_GAP) / 2), LISTING_GAP);
    /* These change every row, or only the rows' order, so marks would say nothing. */
    static const char *const unmarked[] = {"inlining", "registers", "layout", NULL};
    bool compares = before && !g_strv_contains(unmarked, chosen_pass(view));
    if (before)
        add_graph_listing(listing_begin(scene, view, left, "jit/before", _("Before"),
                                        compares ? _("marked: what goes") : NULL),
                          before, compares ? after : NULL);
    else
        add_bytecode_listing(scene, left, view, code);
    add_graph_listing(listing_begin(scene, view, rest, "jit/after", _("After"),
                                    compares ? _("marked: what is new") : NULL),
                      after, compares ? before : NULL);
}
