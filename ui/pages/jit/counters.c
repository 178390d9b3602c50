/* The sidebar: each method's counters against the threshold, and what is in the code cache. */
#include "ui/pages/jit/areas.h"
#include "ui/words/names.h"

enum {
    METER_HEIGHT = 7,
    LINE_HEIGHT = 17,
    COUNTER_HEIGHT = CARD_HEADER + METER_HEIGHT + LINE_HEIGHT + 8,
};

static const char *tier_title(const MethodCounters *method)
{
    return method->tier == TIER_COMPILED  ? _("compiled")
           : method->tier == TIER_INLINED ? _("inlined")
           : method->tier == TIER_REFUSED ? _("not compilable")
                                          : NULL;
}

const char *short_method_title(Scene *scene, const View *view, const MethodRecord *method)
{
    FOR_EACH_ITEM(other, jit_reply(view)->methods)
        if (other->method_id != method->method_id && text_is(other->class, method->class) &&
            text_is(other->method, method->method))
            return scene_take(scene, method_title(method));
    return scene_format(scene, "%s.%s", class_title(method->class), method->method);
}

static const char *compilation_link(Scene *scene, gint64 id)
{
    return id ? scene_format(scene, LINK_COMPILATION "%d", (int)id) : NULL;
}

const char *method_link(Scene *scene, const MethodCounters *method)
{
    return compilation_link(scene, method->compilation)
               ?: scene_format(scene, LINK_CLASS "%s", method->class);
}

static void add_counter(Scene *scene, Rect rect, const View *view, const MethodCounters *method,
                        gint64 threshold, bool is_running)
{
    gint64 calls = method->invocations, rounds = method->back_edges;
    gint64 compilation = method->compilation;
    const char *id = scene_format(scene, "counter:%d", (int)method->method_id);
    Rect rest =
        add_card(scene, rect,
                 (Card){id, compilation ? HUE_ENGINE : HUE_THREAD,
                        short_method_title(scene, view, &method->counted), tier_title(method),
                        method_link(scene, method),
                        scene_take(scene, method_title(&method->counted)), .current = is_running});
    add_meter(scene, scene_format(scene, "%s/meter", id), cut_top(&rest, METER_HEIGHT, 2),
              compilation ? HUE_ENGINE : HUE_THREAD,
              MIN((double)(calls + rounds) / (double)threshold, 1), NULL);
    scene_text(scene, scene_format(scene, "%s/count", id), cut_top(&rest, LINE_HEIGHT, 0),
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
               scene_format(scene, _("calls %s + back edges %s"), scene_count(scene, calls),
                            scene_count(scene, rounds)));
}

void add_counters_area(Scene *scene, Rect rect, View *view)
{
    gint64 threshold = MAX(jit_reply(view)->threshold, 1);
    Rect rest = add_area(
        scene, rect,
        (Area){
            "jit/counters", HUE_ENGINE, _("Counters"),
            scene_format(scene, _("threshold %s"), scene_count(scene, threshold)),
            .help = _(
                "Each method counts its calls and its loops' back edges, and is compiled when the "
                "sum reaches the threshold. Its counters then stand still, as do those of the "
                "methods that it inlines.\n\n"
                "This is HotSpot's classic design: one threshold (10,000 in its server compiler), "
                "and a call counter that "
                "is halved as time passes (here, as steps pass). HotSpot 17, 21 and 25 compile in "
                "tiers, and their counters do not decay.")});
    if (jit_reply(view)->has_next_decay)
        scene_text(scene, "jit/decay", cut_bottom(&rest, LINE_HEIGHT, 2),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   scene_format(scene, _("Calls halve at step %s"),
                                scene_count(scene, jit_reply(view)->next_decay)));
    if (jit_reply(view)->methods.count == 0) {
        add_placeholder(scene, "jit/no-counters", rest, _("No method has run yet."));
        return;
    }

    const FrameRecord *frame = view_frame(view);
    gint64 running = frame ? frame->method_id : 0;
    scene_begin_viewport(scene, "jit/counter-list", rest);
    rest = rect_inset(rest, 2, 2);
    rest.width -= SCROLL_BAR;
    FOR_EACH_ITEM(method, jit_reply(view)->methods)
        add_counter(scene, cut_top(&rest, COUNTER_HEIGHT, 6), view, method, threshold,
                    method->method_id == running);
    gint64 omitted = jit_reply(view)->methods_omitted;
    if (omitted)
        scene_text(scene, "jit/more-counters", cut_top(&rest, LINE_HEIGHT, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), scene_more(scene, omitted));
    view_end_viewport(view, scene, scene_format(scene, "counter:%d", (int)running));
}

/* Why it was undone, or else its size. */
static const char *compilation_state(Scene *scene, const CompilationRecord *compilation)
{
    if (compilation->reason)
        return deopt_reason_title(compilation->reason);
    return compilation->has_bytes ? scene_size(scene, compilation->bytes) : _("no code");
}

static const char *compilation_tooltip(Scene *scene, const CompilationRecord *compilation)
{
    const char *text =
        scene_take(scene, compilation->reason ? deopt_sentence(compilation)
                                              : method_title(&compilation->compiled));
    if (!compilation->has_replaces)
        return text;
    return scene_format(scene, _("%s\nIt replaced compilation %d (%s)."), text,
                        (int)compilation->replaces, deopt_reason_title(compilation->cause ?: ""));
}

static void add_compilation(Scene *scene, Rect *rest, const CompilationRecord *compilation,
                            const View *view)
{
    const CompilationRecord *chosen = jit_reply(view)->chosen;
    gint64 id = compilation->id;
    bool is_gone = compilation->reason;
    add_row(scene, rest,
            (Row){compilation_link(scene, id),
                  scene_format(scene, "%d %s%s", (int)id, compilation->method,
                               compilation->osr ? " OSR" : ""),
                  compilation_state(scene, compilation), compilation_link(scene, id),
                  compilation_tooltip(scene, compilation),
                  .changed = (is_gone ? compilation->deopt_step : compilation->step) ==
                             view->overview->step + (view->overview->event != NULL),
                  .ghost = is_gone, .selected = id == (chosen ? chosen->id : 0)});
}

void add_code_cache_area(Scene *scene, Rect rect, View *view)
{
    gint64 used = jit_reply(view)->code_bytes, capacity = jit_reply(view)->code_capacity;
    Rect rest = add_area(
        scene, rect,
        (Area){"jit/cache", HUE_ENGINE, _("Code cache"), NULL,
               .help =
                   _("Machine code is kept outside the heap, in memory that is never writable and "
                     "executable at once. -XX:ReservedCodeCacheSize bounds it.\n\n"
                     "OSR marks code that was made for a running loop: on-stack replacement.")});
    add_meter(
        scene, "jit/cache-use", cut_top(&rest, 18, 4), HUE_ENGINE, (double)used / (double)capacity,
        scene_format(scene, _("%s of %s"), scene_size(scene, used), scene_size(scene, capacity)));
    gint64 omitted = jit_reply(view)->compilations_omitted;
    if (omitted)
        scene_text(
            scene, "jit/more-compilations", cut_bottom(&rest, LINE_HEIGHT, 2),
            STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
            scene_format(scene, _("Library and older ones: %s"), scene_count(scene, omitted)));
    scene_begin_viewport(scene, "jit/compilations", rest);
    rest = rect_inset(rest, 6, 1);
    rest.width -= SCROLL_BAR;
    FOR_EACH_ITEM(compilation, jit_reply(view)->compilations)
        add_compilation(scene, &rest, compilation, view);
    view_end_viewport(view, scene, NULL);
}
