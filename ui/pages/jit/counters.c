/* The sidebar: each method's counters against the threshold, and what is in the code cache. */
#include "ui/pages/jit/areas.h"
#include "ui/words/names.h"

enum {
    METER_HEIGHT = 7,
    LINE_HEIGHT = 17,
    COUNTER_HEIGHT = CARD_HEADER + METER_HEIGHT + LINE_HEIGHT + 8,
};

static const char *tier_title(GVariant *method)
{
    return record_is(method, "tier", "compiled")  ? _("compiled")
           : record_is(method, "tier", "inlined") ? _("inlined")
           : record_is(method, "tier", "refused") ? _("not compilable")
                                                  : NULL;
}

const char *short_method_title(Scene *scene, GVariant *method)
{
    return scene_format(scene, "%s.%s", simple_class_name(record_string(method, "class", "")),
                        record_string(method, "method", ""));
}

static const char *compilation_link(Scene *scene, gint64 id)
{
    return id ? scene_format(scene, "compilation:%d", (int)id) : NULL;
}

const char *method_link(Scene *scene, GVariant *method)
{
    return compilation_link(scene, record_int(method, "compilation", 0))
               ?: scene_format(scene, "class:%s", record_string(method, "class", ""));
}

static void add_counter(Scene *scene, Rect rect, GVariant *method, gint64 threshold,
                        bool is_running)
{
    gint64 calls = record_int(method, "invocations", 0),
           rounds = record_int(method, "back_edges", 0);
    gint64 compilation = record_int(method, "compilation", 0);
    const char *id = scene_format(scene, "counter:%d", (int)record_int(method, "method_id", 0));
    Rect rest = add_card(scene, rect,
                         (Card){id, compilation ? HUE_ENGINE : HUE_THREAD,
                                short_method_title(scene, method), tier_title(method),
                                method_link(scene, method), scene_take(scene, method_title(method)),
                                .current = is_running});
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
    gint64 threshold = MAX(record_int(view->answer, "threshold", 1), 1);
    Rect rest = add_area(
        scene, rect,
        (Area){
            "jit/counters", HUE_ENGINE, _("Counters"),
            scene_format(scene, _("threshold %s"), scene_count(scene, threshold)),
            .help = _(
                "Each method counts its calls and its loops' back edges, and is compiled when the "
                "sum reaches the threshold. Its counters then stand still, as do those of the "
                "methods that it inlines.\n\n"
                "This is HotSpot's classic design: a threshold of 10,000, and a call counter that "
                "is halved as time passes (here, as steps pass). HotSpot 17, 21 and 25 compile in "
                "tiers, with lower thresholds, and their counters do not decay.")});
    if (record_has(view->answer, "next_decay"))
        scene_text(scene, "jit/decay", cut_bottom(&rest, LINE_HEIGHT, 2),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   scene_format(scene, _("Calls halve at step %s"),
                                scene_count(scene, record_int(view->answer, "next_decay", 0))));
    if (item_count(view->answer, "methods") == 0) {
        add_placeholder(scene, "jit/no-counters", rest, _("No method has run yet."));
        return;
    }

    g_autoptr(GVariant) frame = view_frame(view);
    gint64 running = record_int(frame, "method_id", 0);
    scene_begin_viewport(scene, "jit/counter-list", rest);
    rest = rect_inset(rest, 2, 2);
    rest.width -= SCROLL_BAR;
    FOR_EACH_ITEM(method, view->answer, "methods")
        add_counter(scene, cut_top(&rest, COUNTER_HEIGHT, 6), method, threshold,
                    record_int(method, "method_id", 0) == running);
    gint64 omitted = record_int(view->answer, "methods_omitted", 0);
    if (omitted)
        scene_text(scene, "jit/more-counters", cut_top(&rest, LINE_HEIGHT, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   scene_format(scene, _("… and %s more"), scene_count(scene, omitted)));
    view_end_viewport(view, scene, scene_format(scene, "counter:%d", (int)running));
}

/* Why it was undone, or else its size. */
static const char *compilation_state(Scene *scene, GVariant *compilation)
{
    if (record_has(compilation, "reason"))
        return deopt_reason_title(record_string(compilation, "reason", ""));
    return record_has(compilation, "bytes") ? scene_size(scene, record_int(compilation, "bytes", 0))
                                            : _("no code");
}

static const char *compilation_tooltip(Scene *scene, GVariant *compilation)
{
    const char *text =
        scene_take(scene, record_has(compilation, "reason") ? deopt_sentence(compilation)
                                                            : method_title(compilation));
    if (!record_has(compilation, "replaces"))
        return text;
    return scene_format(scene, _("%s\nIt replaced compilation %d (%s)."), text,
                        (int)record_int(compilation, "replaces", 0),
                        deopt_reason_title(record_string(compilation, "cause", "")));
}

static void add_compilation(Scene *scene, Rect *rest, GVariant *compilation, const View *view)
{
    g_autoptr(GVariant) chosen = record_get(view->answer, "chosen");
    gint64 id = record_int(compilation, "id", 0);
    bool is_gone = record_has(compilation, "reason");
    add_row(scene, rest,
            (Row){compilation_link(scene, id),
                  scene_format(scene, "%d %s%s", (int)id, record_string(compilation, "method", ""),
                               record_bool(compilation, "osr") ? " OSR" : ""),
                  compilation_state(scene, compilation), compilation_link(scene, id),
                  compilation_tooltip(scene, compilation),
                  .changed =
                      record_int(compilation, is_gone ? "deopt_step" : "step", 0) ==
                      record_int(view->overview, "step", 0) + record_has(view->overview, "event"),
                  .ghost = is_gone, .selected = id == record_int(chosen, "id", 0)});
}

void add_code_cache_area(Scene *scene, Rect rect, View *view)
{
    gint64 used = record_int(view->answer, "code_bytes", 0),
           capacity = record_int(view->answer, "code_capacity", 1);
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
    gint64 omitted = record_int(view->answer, "compilations_omitted", 0);
    if (omitted)
        scene_text(
            scene, "jit/more-compilations", cut_bottom(&rest, LINE_HEIGHT, 2),
            STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
            scene_format(scene, _("Library and older ones: %s"), scene_count(scene, omitted)));
    scene_begin_viewport(scene, "jit/compilations", rest);
    rest = rect_inset(rest, 6, 1);
    rest.width -= SCROLL_BAR;
    FOR_EACH_ITEM(compilation, view->answer, "compilations")
        add_compilation(scene, &rest, compilation, view);
    view_end_viewport(view, scene, NULL);
}
