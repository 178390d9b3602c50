/* The first tab: which methods the interpreter runs and which run as machine code, and the same for
 * the frames on the stack. A method keeps its shape's id, and so slides from one side to the other.
 */
#include "ui/pages/jit/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    METHOD_HEIGHT = 26,
    TRANSITION_WIDTH = 124,
    FRAME_HEIGHT = 24,
};

/* Whether the event on screen is of this kind, and about this method if one is given. */
static bool is_at(const View *view, EventKind kind, const MethodCounters *method)
{
    const EventRecord *event = view->overview->event;
    return event && event->kind == kind &&
           (!method ||
            (text_is(event->class, method->class) && text_is(event->method, method->method)));
}

static void add_method(Scene *scene, Rect rect, const View *view, const MethodCounters *method,
                       Hue hue)
{
    bool has_moved = is_at(view, EVENT_JIT_COMPILE, method) || is_at(view, EVENT_JIT_DEOPT, method);
    Shape *box =
        scene_box(scene, scene_format(scene, "tier:%d", (int)method->method_id), rect,
                  STYLE(.fill = has_moved ? COLOUR_HIGHLIGHT : TINT(hue), .stroke = SOFT(hue),
                        .radius = 5, .dashed = method->tier == TIER_INLINED));
    box->link = method_link(scene, method);
    box->tooltip = scene_take(scene, method_title(&method->counted));
    scene_text(scene, NULL, rect_inset(rect, 7, 0),
               STYLE(.font = has_moved ? FONT_CODE_BOLD : FONT_CODE),
               short_method_title(scene, view, &method->counted));
}

static void add_tier(Scene *scene, Rect rect, View *view, bool is_compiled)
{
    Hue hue = is_compiled ? HUE_ENGINE : HUE_THREAD;
    const char *id = is_compiled ? "jit/compiled" : "jit/interpreted", *reveal = NULL;
    const char *title = !is_compiled                         ? _("Interpreter")
                        : jit_reply(view)->runs_machine_code ? _("Machine code")
                                                             : _("Counted as compiled");
    Rect rest = add_card(scene, rect, (Card){.id = id, .hue = hue, .title = title});
    rest.height -= 5;
    scene_begin_viewport(scene, id,
                         (Rect){rest.x, rest.y, rest.width + CARD_PADDING - 1, rest.height});
    FOR_EACH_ITEM(method, jit_reply(view)->methods) {
        if (method->has_compilation != is_compiled)
            continue;
        add_method(scene, cut_top(&rest, METHOD_HEIGHT, 4), view, method, hue);
        if (is_at(view, EVENT_JIT_COMPILE, method) || is_at(view, EVENT_JIT_DEOPT, method))
            reveal = scene_format(scene, "tier:%d", (int)method->method_id);
    }
    view_end_viewport(view, scene, reveal);
}

static void add_transition(Scene *scene, Rect rect, const View *view, EventKind kind,
                           const char *text)
{
    bool is_taken = is_at(view, kind, NULL), leads_back = kind == EVENT_JIT_DEOPT;
    Colour ink = is_taken ? COLOUR_CHANGE : COLOUR_DIM;
    Point left = {rect.x + 4, rect_centre(rect).y + 8}, right = {rect_right(rect) - 4, left.y};
    scene_arrow(scene, event_kind_name(kind),
                (Point[]){leads_back ? right : left, leads_back ? left : right}, 2,
                STYLE(.stroke = ink, .line_width = is_taken ? 3.5 : 1.5));
    scene_text(
        scene, NULL, (Rect){rect.x, left.y - 26, rect.width, ROW_HEIGHT},
        STYLE(.fill = ink, .font = is_taken ? FONT_LABEL : FONT_SMALL, .align = ALIGN_CENTRE),
        text);
}

static void add_tiers(Scene *scene, Rect rest, View *view)
{
    double width = floor((rest.width - TRANSITION_WIDTH) / 2);
    add_tier(scene, cut_left(&rest, width, 0), view, false);
    add_tier(scene, cut_right(&rest, width, 0), view, true);
    rest = rect_inset(rest, 0, rest.height / 6);
    add_transition(scene, cut_top(&rest, rest.height / 2, 0), view, EVENT_JIT_COMPILE,
                   _("hot: compile"));
    add_transition(scene, rest, view, EVENT_JIT_DEOPT, _("deoptimise"));
}

static void add_frame(Scene *scene, Rect row, const View *view, const char *link,
                      const FrameRecord *frame)
{
    bool is_compiled = frame->compiled;
    const char *tier = is_compiled ? _("compiled") : frame->native ? _("native") : _("interpreted");
    add_pill(scene, scene_format(scene, "%s/tier", link),
             cut_left(&row, pill_width(_("interpreted")) - 8, 8),
             is_compiled ? HUE_ENGINE : HUE_THREAD, tier, is_compiled, NULL);
    scene_text(scene, link, row, STYLE(.font = FONT_CODE),
               short_method_title(scene, view, &frame->running))
        ->link = link;
}

static void add_frames(Scene *scene, Rect rect, const View *view)
{
    const ThreadRecord *thread = view_thread(view);
    Rect rest = add_card(scene, rect,
                         (Card){"jit/frames", HUE_THREAD, _("Frames, innermost first"),
                                .note = thread ? thread->name : NULL});
    FOR_EACH_ITEM(frame, OR_EMPTY(ThreadRecord, thread)->frames)
        if (rest.height > FRAME_HEIGHT && (view_flag(view, SETTING_LIBRARY) || !frame->library))
            add_frame(scene, cut_top(&rest, FRAME_HEIGHT - 2, 2), view,
                      scene_take(scene, frame_link(thread, frame_index)), frame);
}

void add_tiers_tab(Scene *scene, Rect rest, View *view, const Explanation *explanation)
{
    add_tiers(scene, cut_top(&rest, floor(rest.height * 0.52), GAP), view);
    bool has_chart = has_speed_chart(view);
    add_frames(scene, has_chart ? cut_left(&rest, floor(rest.width * 0.44), GAP) : rest, view);
    if (has_chart)
        add_speed_chart(scene, rest, view);
}
