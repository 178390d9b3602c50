/* The parts of the JIT page. Its settings:
 *
 *   jit.tab           tiers, code, passes, graph or inlining
 *   jit.compilation   the id of the one on show
 *   jit.pass          the name of the pass on show
 *   jit.line          the source line whose rows are lit in every listing */
#pragma once

#include "ui/pages/page.h"

/* counters.c */
void add_counters_area(Scene *scene, Rect rect, View *view);
void add_code_cache_area(Scene *scene, Rect rect, View *view);

/* The tabs. tiers.c, code.c and flow.c. */
void add_tiers_tab(Scene *scene, Rect rest, View *view, GVariant *explanation);
void add_code_tab(Scene *scene, Rect rest, View *view, GVariant *explanation);
void add_passes_tab(Scene *scene, Rect rest, View *view, GVariant *explanation);
void add_inlining_tab(Scene *scene, Rect rest, View *view, GVariant *explanation);
void add_graph_tab(Scene *scene, Rect rest, View *view, GVariant *explanation);

/* sentences.c */
char *explain_jit_event(GVariant *event, const View *view);
/* Of an event, or of a compilation that was undone. */
char *deopt_sentence(GVariant *record);
const char *pass_title(const char *name);
char *pass_sentence(const char *name, gint64 changes);
const char *inlining_verdict(const char *verdict);

/* The link that lights a record's source line, or NULL. */
const char *line_link(Scene *scene, GVariant *record);
