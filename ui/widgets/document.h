/* One document of the editor: highlighted Java text, with marks for the lines that just ran and
 * run next, for breakpoints and for compile errors. Lines and columns count from 1. */
#pragma once

#include <gtksourceview/gtksource.h>
#include <stdbool.h>

typedef struct {
    GtkTextBuffer *buffer;
    bool editable;
    bool is_ahead_of_run; /* edited since it was compiled, so the run's line numbers are wrong */
} Document;

Document *document_new(const char *text, bool editable);
void document_free(Document *document);

/* Sets up how a source view draws the marks. */
void document_prepare_view(GtkSourceView *view);

char *document_get_text(const Document *document);
void document_replace_text(Document *document, const char *text); /* the user can undo it */
void document_begin_run(Document *document);

void document_set_position(Document *document, int next_line, int ran_line);
void document_pin_position(Document *document); /* the last `next_line`, wherever it is now */
int document_pinned_line(const Document *document);
void document_set_runnable_lines(Document *document, const GArray *lines);
void document_place_cursor(Document *document, int line, int column);

void document_add_problem(Document *document, int line, int column, const char *message);
void document_clear_problems(Document *document);

/* A breakpoint's mark moves with the text around it. These convert between the line that it was
 * set on and the line that it is on now; any other line is returned as it is. */
void document_set_breakpoints(Document *document, const GArray *lines);
int document_breakpoint_line(const Document *document, int origin);
int document_breakpoint_origin(const Document *document, int line);

/* Marks a breakpoint as conditional, until the breakpoints are set again. */
void document_add_condition(Document *document, int origin, const char *condition);
