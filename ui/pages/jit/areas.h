/* The parts of the JIT page. */
#pragma once

#include "engine/protocol/schema/jit.h"
#include "ui/pages/page.h"

static inline const JitReply *jit_reply(const View *view)
{
    return VIEW_ANSWER(JitReply, view);
}

enum {
    LISTING_GAP = 6,
    SCROLL_BAR = 8,
};

/* The sidebar. */
void add_passes_area(Scene *scene, Rect rect, const View *view, const Explanation *explanation);
void add_counters_area(Scene *scene, Rect rect, View *view);
void add_code_cache_area(Scene *scene, Rect rect, View *view);

/* The tabs, a file for each. */
void add_tiers_tab(Scene *scene, Rect rest, View *view, const Explanation *explanation);
void add_code_tab(Scene *scene, Rect rest, View *view, const Explanation *explanation);
void add_passes_tab(Scene *scene, Rect rest, View *view, const Explanation *explanation);
void add_inlining_tab(Scene *scene, Rect rest, View *view, const Explanation *explanation);
void add_graph_tab(Scene *scene, Rect rest, View *view, const Explanation *explanation);
bool has_speed_chart(const View *view);
void add_speed_chart(Scene *scene, Rect rect, const View *view);

/* sentences.c */
char *explain_jit_event(const EventRecord *event, const View *view);
/* Of a compilation that was undone. */
char *deopt_sentence(const CompilationRecord *record);
/* A `reason` of jit.deopt, in a few words. */
const char *deopt_reason_title(const char *reason);
const char *pass_title(const char *name);
const char *pass_purpose(const char *name);
char *pass_result(const char *name, gint64 changes); /* or NULL */
const char *inlining_verdict(const char *verdict);

const char *chosen_pass(const View *view);
/* Opens its compilation if it has one; otherwise selects its class. */
const char *method_link(Scene *scene, const MethodCounters *method);
/* "Chain.push", with its parameters only if another on the page has that name. */
const char *short_method_title(Scene *scene, const View *view, const MethodRecord *method);
