/* The first tab: which methods the interpreter runs and which run as machine code, and the same for
 * the frames on the stack. A method keeps its shape's id, and so slides from one side to the other.
 */
#include "ui/pages/jit/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    METHOD_HEIGHT = 26,
    PASSAGE_WIDTH = 124,
    FRAME_HEIGHT = 24,
};

/* Whether the event on screen is of this kind, and about this method if one is given. */
static bool is_at(const View *view, const char *kind, GVariant *method)
{
    g_autoptr(GVariant) event = record_get(view->overview, "event");
    return record_is(event, "kind", kind) &&
           (!method || (record_is(event, "class", record_string(method, "class", "")) &&
                        record_is(event, "method", record_string(method, "method", ""))));
}

static void add_method(Scene *scene, Rect rect, const View *view, GVariant *method, Hue hue)
{
    bool has_moved = is_at(view, "jit.compile", method) || is_at(view, "jit.deopt", method);
    Shape *box = scene_box(
        scene, scene_format(scene, "tier:%d", (int)record_int(method, "method_id", 0)), rect,
        STYLE(.fill = has_moved ? COLOUR_HIGHLIGHT : TINT(hue), .stroke = SOFT(hue), .radius = 5,
              .dashed = record_is(method, "tier", "inlined")));
    box->link = method_link(scene, method);
    box->tooltip = scene_take(scene, method_title(method));
    scene_text(scene, NULL, rect_inset(rect, 7, 0),
               STYLE(.font = has_moved ? FONT_CODE_BOLD : FONT_CODE),
               short_method_title(scene, method));
}

static void add_tier(Scene *scene, Rect rect, View *view, bool is_compiled)
{
    Hue hue = is_compiled ? HUE_ENGINE : HUE_THREAD;
    const char *id = is_compiled ? "jit/compiled" : "jit/interpreted", *reveal = NULL;
    const char *title = !is_compiled                                     ? _("Interpreter")
                        : record_bool(view->answer, "runs_machine_code") ? _("Machine code")
                                                                         : _("Counted as compiled");
    Rect rest = add_card(scene, rect, (Card){.id = id, .hue = hue, .title = title});
    rest.height -= 5;
    scene_begin_viewport(scene, id,
                         (Rect){rest.x, rest.y, rest.width + CARD_PADDING - 1, rest.height});
    FOR_EACH_ITEM(method, view->answer, "methods") {
        if (record_has(method, "compilation") != is_compiled)
            continue;
        add_method(scene, cut_top(&rest, METHOD_HEIGHT, 4), view, method, hue);
        if (is_at(view, "jit.compile", method) || is_at(view, "jit.deopt", method))
            reveal = scene_format(scene, "tier:%d", (int)record_int(method, "method_id", 0));
    }
    view_end_viewport(view, scene, reveal);
}

static void add_passage(Scene *scene, Rect rect, const View *view, const char *kind,
                        const char *text)
{
    bool is_taken = is_at(view, kind, NULL), leads_back = g_str_equal(kind, "jit.deopt");
    Colour ink = is_taken ? COLOUR_CHANGE : COLOUR_DIM;
    Point left = {rect.x + 4, rect_centre(rect).y + 8}, right = {rect_right(rect) - 4, left.y};
    scene_arrow(scene, kind, (Point[]){leads_back ? right : left, leads_back ? left : right}, 2,
                STYLE(.stroke = ink, .line_width = is_taken ? 3.5 : 1.5));
    scene_text(
        scene, NULL, (Rect){rect.x, left.y - 26, rect.width, ROW_HEIGHT},
        STYLE(.fill = ink, .font = is_taken ? FONT_LABEL : FONT_SMALL, .align = ALIGN_CENTRE),
        text);
}

static void add_tiers(Scene *scene, Rect rest, View *view)
{
    double width = floor((rest.width - PASSAGE_WIDTH) / 2);
    add_tier(scene, cut_left(&rest, width, 0), view, false);
    add_tier(scene, cut_right(&rest, width, 0), view, true);
    rest = rect_inset(rest, 0, rest.height / 6);
    add_passage(scene, cut_top(&rest, rest.height / 2, 0), view, "jit.compile", _("hot: compile"));
    add_passage(scene, rest, view, "jit.deopt", _("deoptimise"));
}

static void add_frame(Scene *scene, Rect row, const char *link, GVariant *frame)
{
    bool is_compiled = record_bool(frame, "compiled");
    const char *tier = is_compiled                    ? _("compiled")
                       : record_bool(frame, "native") ? _("native")
                                                      : _("interpreted");
    add_pill(scene, scene_format(scene, "%s/tier", link),
             cut_left(&row, pill_width(_("interpreted")) - 8, 8),
             is_compiled ? HUE_ENGINE : HUE_THREAD, tier, is_compiled, NULL);
    scene_text(scene, link, row, STYLE(.font = FONT_CODE), short_method_title(scene, frame))->link =
        link;
}

static void add_frames(Scene *scene, Rect rect, const View *view)
{
    g_autoptr(GVariant) thread = view_thread(view);
    Rect rest = add_card(scene, rect,
                         (Card){"jit/frames", HUE_THREAD, _("Frames, innermost first"),
                                .note = record_string(thread, "name", NULL)});
    FOR_EACH_ITEM(frame, thread, "frames")
        if (rest.height > FRAME_HEIGHT &&
            (view_flag(view, "library") || !record_bool(frame, "library")))
            add_frame(scene, cut_top(&rest, FRAME_HEIGHT - 2, 2),
                      scene_take(scene, frame_link(thread, frame_index)), frame);
}

void add_tiers_tab(Scene *scene, Rect rest, View *view, GVariant *explanation)
{
    add_tiers(scene, cut_top(&rest, floor(rest.height * 0.52), GAP), view);
    bool has_chart = has_speed_chart(view);
    add_frames(scene, has_chart ? cut_left(&rest, floor(rest.width * 0.44), GAP) : rest, view);
    if (has_chart)
        add_speed_chart(scene, rest, view);
}
