/* The JIT page: the counters and the code cache, and beside them the inside of one compilation. */
#include "ui/pages/jit/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    NARROWEST_SIDEBAR = 244,
    TAB_HEIGHT = 24,
};

typedef struct {
    const char *name, *title;
    void (*add)(Scene *scene, Rect rest, View *view, const Explanation *explanation);
} Tab;

/* All but the first are about one compilation. */
static const Tab tabs[] = {
    {"tiers", N_("Tiers"), add_tiers_tab},          {"code", N_("Machine code"), add_code_tab},
    {"passes", N_("Passes"), add_passes_tab},       {"graph", N_("Control flow"), add_graph_tab},
    {"inlining", N_("Inlining"), add_inlining_tab},
};

static const Tab *open_tab(const View *view)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++)
        if (g_str_equal(tabs[i].name, view_get(view, SETTING_JIT_TAB, "")))
            return &tabs[i];
    return tabs;
}

static Request *query(const View *view)
{
    const Tab *tab = open_tab(view);
    JitParams params = {0};
    params.library = view_flag(view, SETTING_LIBRARY);
    params.compilation = view_get_int(view, SETTING_JIT_COMPILATION, 0);
    params.entry = view_get_int(view, SETTING_JIT_ENTRY, 0);
    params.speeds = tab == tabs;
    params.explain = tab != tabs;
    if (tab->add == add_passes_tab)
        params.pass = chosen_pass(view);
    return QUERY_JIT(&params);
}

static void add_missing_code(Scene *scene, Rect rest, const View *view,
                             const CompilationRecord *chosen)
{
    if (!jit_reply(view)->runs_machine_code) {
        add_placeholder(
            scene, "jit/none", rest,
            _("No machine code runs: with -XX:-UseMachineCode the interpreter stands in for it."));
        return;
    }
    if (!chosen) {
        add_placeholder(scene, "jit/none", rest,
                        _("None of the program's methods has been compiled yet."));
        return;
    }
    const char *back = _("Go back to when it was compiled");
    const char *why = scene_take(scene, deopt_sentence(chosen));
    scene_text(scene, "jit/undone", cut_top(&rest, text_height(FONT_CAPTION, why, rest.width), GAP),
               STYLE(.font = FONT_CAPTION, .wrap = true), why);
    Rect button = cut_top(&rest, TAB_HEIGHT, 0);
    add_pill(scene, "jit/back", cut_left(&button, pill_width(back), 0), HUE_ENGINE, back, false,
             scene_format(scene, LINK_GO "%" G_GINT64_FORMAT, chosen->step));
}

static const char *code_title(Scene *scene, const CompilationRecord *chosen, const CodeEntry *entry)
{
    const char *method =
        scene_take(scene, method_title(entry ? &entry->entered : &chosen->compiled));
    if (entry && entry->loop)
        return scene_format(scene, _("%s, from the loop at line %d"), method, (int)entry->line);
    return method;
}

/* Each click shows the next one. */
static void add_entry_point_button(Scene *scene, Rect strip, const CodeEntry *entry)
{
    int index = (int)(entry ? entry->index : 0), count = (int)(entry ? entry->count : 0);
    const char *text = scene_format(scene, _("Entry %d/%d"), index + 1, count);
    if (count < 2 || pill_width(text) > strip.width)
        return;
    add_pill(scene, "jit/entry", cut_right(&strip, pill_width(text), 0), HUE_NEUTRAL, text,
             index > 0, scene_format(scene, LINK_SET SETTING_JIT_ENTRY "=%d", (index + 1) % count))
        ->tooltip = _(
        "The first entry point is the compilation's own. The others are for going on in a loop "
        "after a stop, and for calls that were not inlined. Their code is made when it is needed.");
}

static void add_compiler_area(Scene *scene, Rect rect, View *view)
{
    const CompilationRecord *chosen = jit_reply(view)->chosen;
    const Explanation *explanation = jit_reply(view)->explanation;
    const Tab *open = open_tab(view);
    const CodeEntry *entry = explanation ? &explanation->entry : NULL;
    const char *note = chosen && open != tabs ? code_title(scene, chosen, entry) : NULL;
    Rect rest = add_area(
        scene, rect,
        (Area){"jit/compiler", HUE_ENGINE, _("Just-in-time compiler"), note,
               .help = _("The specification does not ask for a compiler.\n\n"
                         "HotSpot has two, C1 and C2, which work in the background.\n\n"
                         "jvmscope has one, and the program waits for it. When you stop inside "
                         "compiled code, the interpreter finishes the last few steps for it.")});
    Rect strip = cut_top(&rest, TAB_HEIGHT, GAP);
    for (const Tab *tab = tabs; tab < tabs + G_N_ELEMENTS(tabs); tab++)
        add_pill(scene, scene_format(scene, "jit/tab:%s", tab->name),
                 cut_left(&strip, pill_width(_(tab->title)), 4), HUE_ENGINE, _(tab->title),
                 tab == open, scene_format(scene, LINK_SET SETTING_JIT_TAB "=%s", tab->name));
    add_entry_point_button(scene, strip, entry);
    if (open == tabs || explanation)
        open->add(scene, rest, view, explanation);
    else
        add_missing_code(scene, rest, view, chosen);
}

static void build(Scene *scene, Rect bounds, View *view)
{
    if (!jit_reply(view)->on) {
        add_placeholder(scene, "jit/none", bounds,
                        _("The JIT is off: either -Xint was given, or this processor is not an "
                          "x86-64 with AVX and BMI2."));
        return;
    }
    const Explanation *explanation = jit_reply(view)->explanation;
    bool lists_passes = explanation && open_tab(view)->add == add_passes_tab;
    Pane list = {lists_passes ? "jit/passes" : "jit/counters",
                 lists_passes ? _("Passes") : _("Counters"),
                 HUE_ENGINE,
                 {NARROWEST_SIDEBAR, 150},
                 .importance = 1};
    Pane cache = {"jit/cache",
                  _("Code cache"),
                  HUE_ENGINE,
                  {NARROWEST_SIDEBAR, 110},
                  .wanted = bounds.height * 0.32};
    Pane compiler = {
        "jit/compiler", _("Just-in-time compiler"), HUE_ENGINE, {540, 300}, .importance = 2};
    arrange_panes(scene, bounds, view, "jit",
                  PANE_ROW(0, PANE_COLUMN(bounds.width / 4.2, &list, &cache), &compiler));
    if (cache.is_shown)
        add_code_cache_area(scene, cache.rect, view);
    if (list.is_shown && lists_passes)
        add_passes_area(scene, list.rect, view, explanation);
    else if (list.is_shown)
        add_counters_area(scene, list.rect, view);
    if (compiler.is_shown)
        add_compiler_area(scene, compiler.rect, view);
}

static bool activate(View *view, const char *link)
{
    const char *id = link_argument(link, LINK_COMPILATION);
    if (!id)
        return false;
    view_set(view, SETTING_JIT_COMPILATION, id);
    view_set(view, SETTING_JIT_ENTRY, NULL);
    view_set(view, SETTING_JIT_LINE, NULL);
    if (open_tab(view) == tabs)
        view_set(view, SETTING_JIT_TAB, "code");
    view_changed(view);
    return true;
}

const Page jit_page = {
    .name = "jit",
    .title = N_("JIT"),
    .query = query,
    .build = build,
    .explain = explain_jit_event,
    .activate = activate,
};
