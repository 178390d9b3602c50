#include "ui/view/trace_table.h"

#include <glib/gi18n.h>

#define GONE "—"

static void table_clear(gpointer data)
{
    TraceTable *table = data;
    g_ptr_array_unref(table->subjects);
    g_array_unref(table->rows);
    g_string_chunk_free(table->texts);
}

static void start_afresh(TraceTable *table)
{
    static guint editions;
    g_array_set_size(table->rows, 0);
    g_string_chunk_clear(table->texts);
    table->span = (TraceSpan){table->from, table->from, false, false};
    table->taken = 0;
    table->is_stopped = table->has_answer = false;
    table->edition = g_atomic_int_add(&editions, 1);
}

TraceTable *view_trace_table(View *view)
{
    TraceTable *table = view_memory(view, "trace-table", sizeof(TraceTable), table_clear);
    if (!table->subjects) {
        table->subjects = g_ptr_array_new_with_free_func(message_unref);
        table->rows = g_array_new(FALSE, FALSE, sizeof(TraceRow));
        table->texts = g_string_chunk_new(4096);
        start_afresh(table);
    }
    return table;
}

void trace_table_add(TraceTable *table, const TraceSubject *subject)
{
    TraceSubject in_every_frame = *subject;
    in_every_frame.thread = in_every_frame.depth = 0;
    table->is_wanted = true;
    for (guint i = 0; i < table->subjects->len; i++)
        if (RECORDS_EQUAL(TraceSubject, table->subjects->pdata[i], &in_every_frame))
            return;
    if (table->subjects->len == MOST_TRACE_COLUMNS)
        g_ptr_array_remove_index(table->subjects, 0);
    g_ptr_array_add(table->subjects, MESSAGE_COPY(TraceSubject, &in_every_frame));
    start_afresh(table);
}

void trace_table_remove(TraceTable *table, guint column)
{
    if (column < table->subjects->len)
        g_ptr_array_remove_index(table->subjects, column);
    trace_table_start_at(table, table->subjects->len > 0 ? table->from : 0);
}

void trace_table_start_at(TraceTable *table, gint64 step)
{
    table->from = step;
    start_afresh(table);
}

Request *trace_table_next_query(const TraceTable *table, gint64 newest)
{
    bool is_complete =
        table->has_answer && !table->span.is_partial && table->span.reached >= newest;
    if (table->subjects->len == 0 || table->is_stopped || table->span.is_full || is_complete)
        return NULL;
    g_auto(Arena) scratch = {0};
    ValuesParams params = {.from = table->from, .first = table->taken};
    for (guint i = 0; i < table->subjects->len; i++)
        LIST_ADD(&scratch, params.subjects, *(const TraceSubject *)table->subjects->pdata[i]);
    return QUERY_VALUES(&params);
}

/* A call's parameters share a row. */
static TraceRow *row_for(TraceTable *table, const TracedValue *value)
{
    GArray *rows = table->rows;
    TraceRow *last = rows->len > 0 ? &g_array_index(rows, TraceRow, rows->len - 1) : NULL;
    if (last && last->step == value->step && last->line == value->line &&
        !last->cells[value->subject])
        return last;
    TraceRow row = {value->step, value->line,
                    .call = g_string_chunk_insert_const(table->texts, value->call)};
    g_array_append_val(rows, row);
    return &g_array_index(rows, TraceRow, rows->len - 1);
}

void trace_table_take(TraceTable *table, const ValuesReply *reply)
{
    /* History has lost its beginning meanwhile, so the values are numbered anew. */
    if (table->has_answer && reply->from != table->span.from) {
        start_afresh(table);
        return;
    }
    FOR_EACH_ITEM(value, reply->values)
        if ((guint64)value->subject < table->subjects->len)
            row_for(table, value)->cells[value->subject] =
                g_string_chunk_insert_const(table->texts, value->value ?: GONE);
    table->taken += (gint64)reply->values.count;
    table->span = reply->span;
    table->has_answer = true;
}

int trace_table_row_at(const TraceTable *table, gint64 step)
{
    int low = 0, high = (int)table->rows->len;
    while (low < high) {
        int middle = (low + high) / 2;
        if (g_array_index(table->rows, TraceRow, middle).step <= step)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

/* CSV */

static void append_cell(GString *csv, const char *text)
{
    g_autoptr(GString) cell = g_string_new(text);
    char *end = NULL;
    g_ascii_strtod(cell->str, &end);
    bool is_number = cell->len > 1 && g_ascii_isdigit(cell->str[1]) && !*end;
    if (cell->len > 0 && strchr("=+-@\t\r", cell->str[0]) && !is_number)
        g_string_prepend_c(cell, '\'');
    bool needs_quotes = strpbrk(cell->str, ",;\"\r\n") != NULL;
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(csv, needs_quotes ? ",\"%s\"" : ",%s", cell->str);
}

char *trace_table_csv(const TraceTable *table)
{
    GString *csv = g_string_new("\uFEFF");
    g_string_append(csv, C_("column", "step"));
    append_cell(csv, C_("column", "line"));
    append_cell(csv, C_("column", "call"));
    for (guint i = 0; i < table->subjects->len; i++)
        append_cell(csv, ((const TraceSubject *)table->subjects->pdata[i])->title);
    for (guint r = 0; r < table->rows->len; r++) {
        const TraceRow *row = &g_array_index(table->rows, TraceRow, r);
        g_string_append_printf(csv, "\r\n%" G_GINT64_FORMAT ",", row->step);
        if (row->line > 0)
            g_string_append_printf(csv, "%d", (int)row->line);
        append_cell(csv, row->call);
        for (guint i = 0; i < table->subjects->len; i++)
            append_cell(csv, row->cells[i]);
    }
    return g_string_free(g_string_append(csv, "\r\n"), FALSE);
}

/* The selection */

static TraceSubject *local_subject(const View *view, const char *member)
{
    const ThreadRecord *thread = view_thread(view);
    const FrameRecord *frame = view_frame(view);
    const char *slot = link_argument(member, LINK_LOCAL);
    if (!frame || !slot)
        return NULL;
    FOR_EACH_ITEM(local, frame->locals)
        if (local->slot == g_ascii_strtoll(slot, NULL, 10))
            return MESSAGE_NEW(TraceSubject, .kind = SUBJECT_LOCAL, .title = local->name,
                               .name = local->name, .method_id = frame->method_id,
                               .thread = thread->id,
                               .depth = thread->depth - 1 - (frame - thread->frames.items));
    return NULL;
}

/* The name of a variable that holds the object now, or else its label. */
static char *holder_name(const View *view, const ObjectRecord *object)
{
    FOR_EACH_ITEM(frame, OR_EMPTY(ThreadRecord, view_thread(view))->frames)
        FOR_EACH_ITEM(local, frame->locals)
            if (value_reference(local->value) == object->id)
                return g_strdup(local->name);
    FOR_EACH_ITEM(class, view->overview->classes)
        FOR_EACH_ITEM(field, class->statics)
            if (value_reference(field->value) == object->id)
                return g_strdup(field->name);
    return g_strdup_printf("%s #%" G_GINT64_FORMAT, object->hints.name ?: object->class,
                           object->id);
}

static TraceSubject *member_subject(const View *view, const ObjectRecord *object,
                                    const char *member)
{
    g_autofree char *holder = holder_name(view, object);
    TraceSubject subject = {.object = object->id, .index = g_ascii_strtoll(member, NULL, 10)};
    g_autofree char *title = NULL, *class = NULL;
    const MapEntry *entry = LIST_AT(object->entries, subject.index - object->first);
    const char *dot = strrchr(member, '.'); /* after the class of a hidden field */
    if (!g_ascii_isdigit(*member)) {
        subject.kind = SUBJECT_FIELD;
        subject.class = class = dot ? g_strndup(member, dot - member) : NULL;
        subject.name = dot ? dot + 1 : member;
        title = g_strconcat(holder, ".", member, NULL);
    } else if (entry) {
        g_autofree char *key = value_text(entry->key);
        subject.kind = SUBJECT_ITEM;
        subject.key = entry->key;
        title = g_strdup_printf("%s[%s]", holder, key);
    } else if (object->has_elements) {
        subject.kind = object->shape == OBJECT_SHAPE_ARRAY ? SUBJECT_ELEMENT : SUBJECT_ITEM;
        subject.class = object->class;
        title = g_strdup_printf("%s[%d]", holder, (int)subject.index);
    }
    subject.title = title;
    return title ? MESSAGE_COPY(TraceSubject, &subject) : NULL;
}

TraceSubject *view_selected_subject(const View *view)
{
    const char *slash = view->selection && view->overview ? strrchr(view->selection, '/') : NULL;
    if (!slash)
        return NULL;
    if (link_argument(view->selection, LINK_FRAME))
        return local_subject(view, slash + 1);
    g_autofree char *class = view_selected(view, LINK_CLASS);
    if (class)
        return MESSAGE_NEW(TraceSubject, .kind = SUBJECT_FIELD, .title = slash + 1,
                           .name = slash + 1, .class = class);
    const ObjectRecord *object =
        LIST_WITH_ID(view->overview->heap.objects, view_selected_object(view));
    return object ? member_subject(view, object, slash + 1) : NULL;
}
