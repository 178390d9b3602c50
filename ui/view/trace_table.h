/* The trace table: every value of the variables that the user has chosen, one column for each, and
 * a row for each moment at which any was written. It is filled a piece at a time:
 *
 *     while ((query = trace_table_next_query(table, newest)))
 *         trace_table_take(table, the reply);
 */
#pragma once

#include "engine/protocol/schema/tracers.h"
#include "ui/view/view.h"

enum {
    MOST_TRACE_COLUMNS = 8
};

typedef struct {
    gint64 step, line;
    const char *call;
    const char *cells[MOST_TRACE_COLUMNS]; /* NULL where nothing was written */
} TraceRow;

typedef struct {
    GPtrArray *subjects; /* of TraceSubject messages */
    GArray *rows;
    gint64 from;    /* the step that the user wants it to start at */
    TraceSpan span; /* what it covers so far */
    bool is_stopped;
    bool is_wanted; /* a column has been asked for, so the table should come into view */
    guint edition;  /* changes whenever it starts afresh */

    /* Private. */
    GStringChunk *texts;
    gint64 taken; /* values */
    bool has_answer;
} TraceTable;

/* It lasts for one run. */
TraceTable *view_trace_table(View *view);

/* Adds a column, unless it is there. A full table drops its first. */
void trace_table_add(TraceTable *table, const TraceSubject *subject);
void trace_table_remove(TraceTable *table, guint column);
void trace_table_start_at(TraceTable *table, gint64 step);

/* NULL if it is complete up to the step `newest`, full or stopped. */
Request *trace_table_next_query(const TraceTable *table, gint64 newest);
void trace_table_take(TraceTable *table, const ValuesReply *reply);

/* The last row at or before a step, or -1. */
int trace_table_row_at(const TraceTable *table, gint64 step);

/* As RFC 4180 has it, with a byte-order mark for spreadsheets. No cell is taken for a formula. */
char *trace_table_csv(const TraceTable *table);

/* The selected local, field or element, or NULL. A local's is of its one frame. */
TraceSubject *view_selected_subject(const View *view);
