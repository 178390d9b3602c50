/* The Overview: the textbook diagram of a JVM, alive. */
#include "ui/pages/flights.h"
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

/* Once the heap has held more than main's empty arguments, it keeps its room. */
static bool has_used_heap(View *view)
{
    bool has_objects = false;
    FOR_EACH_ITEM(object, view->overview->heap.objects)
        has_objects |= object->length > 0 || !text_is(object->class, "java.lang.String[]");
    return most_so_far(view, "overview.has-objects", has_objects) > 0;
}

static void build(Scene *scene, Rect bounds, View *view)
{
    bool roomy = bounds.height >= ROOMY_HEIGHT, low = bounds.height < LOW_HEIGHT;
    bool uses_heap = has_used_heap(view),
         shows_loader = link_argument(view->selection, LINK_LOADER);
    double thread_width =
        uses_heap ? CLAMP(bounds.width * 0.34, 290, 440) : MIN(bounds.width * 0.52, 620);
    int statics = (int)most_so_far(view, "overview.most-statics", most_statics(view));
    double class_frame = AREA_HEADER + AREA_PADDING;
    Point class_room = {bounds.width - thread_width - GAP,
                        bounds.height * (uses_heap ? 0.3 : 0.45)};
    Pane loaders = {"loaders",
                    _("Class loaders"),
                    HUE_LOADER,
                    {560, STRIP + 4},
                    .wanted = roomy ? 86
                              : low ? STRIP + 4
                                    : 72,
                    .importance = shows_loader ? 4 : 2};
    /* Above the Tools pane it has to do with what is left. */
    double thread_height = filling_pane(view, "overview") || shows_loader
                               ? 150
                               : CLAMP(bounds.height - STRIP, 150, 300);
    Pane thread = {
        "thread",       _("Thread"), HUE_THREAD, {270, thread_height}, .wanted = thread_width,
        .importance = 6};
    Pane heap = {"heap",     _("Heap"),       HUE_HEAP,
                 {300, 150}, .importance = 5, .magnifies_itself = true};
    Pane methods = {"methods",
                    _("Method area"),
                    HUE_METHOD,
                    {300, class_frame + card_height(1)},
                    .wanted = method_area_height(view, class_room, MAX(statics, low ? 1 : 2)),
                    .importance =
                        statics > 0 || link_argument(view->selection, LINK_CLASS) ? 3 : 1};
    Pane engine = {"engine", _("Execution engine"), HUE_ENGINE, .least = {460, STRIP}};
    Pane native = {
        "native", _("Native interface"), HUE_NEUTRAL, {250, STRIP}, .wanted = bounds.width * 0.34};
    arrange_panes(scene, bounds, view, "overview",
                  PANE_COLUMN(0, &loaders, PANE_ROW(0, &thread, PANE_COLUMN(0, &heap, &methods)),
                              PANE_ROW(roomy ? 66 : STRIP, &engine, &native)));

    g_autoptr(Changes) changes = changes_new(view);
    if (loaders.is_shown)
        add_loader_area(scene, loaders.rect, view);
    if (heap.is_shown)
        add_heap_area(scene, &heap, view, changes, low);
    if (thread.is_shown)
        add_thread_area(scene, thread.rect, view, changes);
    if (methods.is_shown)
        add_method_area(scene, methods.rect, view, changes);
    if (engine.is_shown)
        add_engine_area(scene, engine.rect, view);
    if (native.is_shown)
        add_native_area(scene, native.rect, view);
    add_flights(scene, view);
}

const Page overview_page = {
    .name = "overview",
    .title = N_("Overview"),
    .most_objects = MOST_OBJECTS,
    .build = build,
    .activate = graph_activate,
};
