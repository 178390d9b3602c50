/* The Overview: the textbook diagram of a JVM, alive. */
#include "ui/pages/graph/controls.h"
#include "ui/pages/overview/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    LOW_HEIGHT = 640, /* below this, the heap gets what the other areas can spare */
    ROOMY_HEIGHT = 780,
    MOST_OBJECTS = 500,
    STRIP = AREA_HEADER + 2,
};

const char *link_to_page(Scene *scene, const char *name)
{
    return page_find(name) ? scene_format(scene, LINK_PAGE "%s", name) : NULL;
}

Rect add_strip(Scene *scene, Rect rect, Area area)
{
    if (rect.height > AREA_HEADER + GAP)
        return add_area(scene, rect, area);
    area.note = NULL;
    add_area(scene, rect, area);
    Rect rest = rect_inset(rect, AREA_PADDING, 8);
    cut_left(&rest, text_width(FONT_HEADING, area.title), 38);
    return rest;
}

static const char *execution_mode(const View *view)
{
    const FrameRecord *frame = view_frame(view);
    if (view->overview->ended)
        return _("stopped");
    return (frame && frame->compiled) ? _("running compiled code") : _("interpreting");
}

static void add_hotness(Scene *scene, Rect rest, const ExecutionRecord *execution)
{
    gint64 count = execution->count;
    gint64 threshold = MAX(execution->threshold, 1);
    gint64 bytes = execution->code_bytes;
    const char *cache = bytes ? scene_format(scene, _("code cache: %s"), scene_size(scene, bytes))
                              : _("code cache: empty");
    Style dim = {.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_RIGHT};
    if (rest.width > 440)
        scene_text(scene, "engine/cache", cut_right(&rest, 130, GAP), dim, cache);
    Rect meter = cut_right(&rest, rest.width * 0.3, GAP);
    add_meter(scene, "engine/heat", rect_inset(meter, 0, meter.height / 2 - 6), HUE_ENGINE,
              (double)count / (double)threshold, NULL);
    /* Translators: a method, how often it has been called or has looped, and the JIT's threshold.
     */
    scene_text(scene, "engine/method", rest, STYLE(.font = FONT_CODE),
               scene_format(scene, _("%s: %s of %s"), execution->method, scene_count(scene, count),
                            scene_count(scene, threshold)));
}

static void add_engine_area(Scene *scene, Rect rect, const View *view)
{
    const ExecutionRecord *execution = view->overview->execution;
    Rect rest = add_strip(
        scene, rect,
        (Area){"engine", HUE_ENGINE, _("Execution engine"), execution_mode(view),
               link_to_page(scene, "jit"),
               _("The specification says what each bytecode does, not how it is run.\n\n"
                 "HotSpot interprets first and compiles hot methods in tiers. Its classic design "
                 "had one threshold, of 10,000 calls and loop rounds.\n\n"
                 "jvmscope counts in that simpler way, and counts every bytecode as one step.")});
    if (execution)
        add_hotness(scene, rest, execution);
    else
        scene_text(
            scene, "engine/steps", rest, STYLE(.font = FONT_BODY),
            scene_format(scene, _("Bytecodes run: %s"), scene_count(scene, view->overview->step)));
}

static const char *libraries_text(Scene *scene, const View *view, double room)
{
    const char *text = _("no libraries");
    for (gsize most = view->overview->native_libraries.count; most > 0; most--) {
        g_autofree char *files = items_joined(view->overview->native_libraries, most);
        GString *names = g_string_new(files);
        g_string_replace(names, ".so", "", 0);
        text = scene_take(scene, g_string_free(names, FALSE));
        if (text_width(FONT_CODE, text) <= room)
            break;
    }
    return text;
}

static void add_native_area(Scene *scene, Rect rect, const View *view)
{
    Rect rest = add_strip(
        scene, rect,
        (Area){"native", HUE_NEUTRAL, _("Native interface"), NULL, link_to_page(scene, "threads"),
               _("The specification lets a method be written in another language.\n\n"
                 "HotSpot and jvmscope both call such methods through JNI, in the JDK's own "
                 "libraries and in yours. These are the libraries loaded so far.")});
    scene_text(scene, "native/libraries", rest, STYLE(.fill = COLOUR_DIM, .font = FONT_CODE),
               libraries_text(scene, view, rest.width));
}

static int most_statics(const View *view)
{
    gsize most = 0;
    FOR_EACH_ITEM(class, view->overview->classes)
        most = MAX(most, class->statics.count);
    return (int)most;
}

static void build(Scene *scene, Rect rest, View *view)
{
    bool roomy = rest.height >= ROOMY_HEIGHT, low = rest.height < LOW_HEIGHT;
    g_autoptr(Changes) changes = changes_new(view);
    Rect loaders = cut_top(&rest, roomy ? 86 : low ? STRIP + 4 : 72, GAP);
    Rect engine = cut_bottom(&rest, roomy ? 66 : STRIP, GAP);
    Rect native = cut_right(&engine, round(engine.width * 0.36), GAP);
    Rect thread = cut_left(&rest, round(CLAMP(rest.width * 0.32, 290, 440)), GAP);
    int class_rows = CLAMP(most_statics(view), low ? 1 : 2, MAX((int)(rest.height / 115), 2));
    Rect methods = cut_bottom(&rest, AREA_HEADER + card_height(class_rows) + AREA_PADDING, GAP);

    add_loader_area(scene, loaders, view);
    add_heap_area(scene, rest, view, changes, low);
    add_thread_area(scene, thread, view, changes);
    add_method_area(scene, methods, view, changes);
    add_engine_area(scene, engine, view);
    add_native_area(scene, native, view);
    add_flights(scene, view);
}

const Page overview_page = {
    .name = "overview",
    .title = N_("Overview"),
    .most_objects = MOST_OBJECTS,
    .build = build,
    .activate = graph_activate,
};
