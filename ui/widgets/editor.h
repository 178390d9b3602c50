/* The source pane. It holds documents by name, which for a file is its path, and knows nothing of
 * disks: whoever owns the window reads and writes the text.
 *
 * Signals:
 *   "wanted"     (const char *name)  the user chose a listed file that is not loaded yet
 *   "changed"    ()                  a text was edited or saved, or another document is shown
 *   "breakpoint" (int line)          the user clicked the margin of the shown document
 *   "run"        (int line)          the user clicked a ▶ there */
#pragma once

#include "engine/protocol/schema/breakpoints.h"
#include "ui/widgets/search_bar.h"

#include <gtk/gtk.h>
#include <stdbool.h>

#define EDITOR_TYPE (editor_get_type())
G_DECLARE_FINAL_TYPE(Editor, editor, JVMSCOPE, EDITOR, GtkBox)

void editor_set_zoom(Editor *editor, double zoom);

/* Closes every document. */
void editor_clear(Editor *editor);

/* Offers a name in the list of files. */
void editor_list(Editor *editor, const char *name);

/* Adds a document, or replaces its text. It counts as unmodified. */
void editor_load(Editor *editor, const char *name, const char *text, bool editable);

/* Replaces a document's text as if the user had typed it. */
void editor_edit(Editor *editor, const char *name, const char *text);

bool editor_has(Editor *editor, const char *name);
void editor_show(Editor *editor, const char *name);
const char *editor_get_shown(Editor *editor); /* or NULL */
int editor_get_cursor_line(Editor *editor);
SearchBar *editor_get_search_bar(Editor *editor);
void editor_focus(Editor *editor, bool selects_all);
GtkTextView *editor_get_text_view(Editor *editor);
char *editor_get_text(Editor *editor, const char *name);

bool editor_is_modified(Editor *editor, const char *name);
GStrv editor_list_modified(Editor *editor);
void editor_mark_saved(Editor *editor, const char *name);

/* A run is about to use the texts as they are now. Breakpoints that edits have moved to other
 * lines are updated in `breakpoints`, a list of records. */
void editor_begin_run(Editor *editor, GPtrArray *breakpoints);
bool editor_is_ahead_of_run(Editor *editor);

/* Shows a document with the line that runs next and the one that just ran; lines count from 1,
 * and 0 is none. A NULL name only removes the marks. */
void editor_set_position(Editor *editor, const char *name, int next_line, int ran_line);
void editor_set_breakpoints(Editor *editor, const GPtrArray *breakpoints);

/* Remembers the line that was last shown to run next, and follows it through edits. The second
 * gives its document's name, or NULL. */
void editor_pin_position(Editor *editor);
const char *editor_get_pinned_position(Editor *editor, int *line);

/* The lines of the shown document that have a ▶. */
void editor_set_runnable_lines(Editor *editor, const GArray *lines);

/* A bar under the text, whose button activates win.take-options. NULL hides it. */
void editor_set_offer(Editor *editor, const char *text);

/* `name` may be NULL, and `line` 0. The first problem's place is shown. */
void editor_add_problem(Editor *editor, const char *name, int line, int column,
                        const char *message);
void editor_clear_problems(Editor *editor);

/* A breakpoint on a line of the named document. It points into `name`. */
Breakpoint line_breakpoint(const char *name, int line);
