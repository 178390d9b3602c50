/* The end of the collector's log, worded again from its entries. */
#include "engine/heap/gc_log_lines.h"
#include "engine/inspect/heap/parts.h"
#include "engine/inspect/reply.h"

/* What the run prints, and the most telling lines whether it does or not. */
static bool is_shown(const Line *line)
{
    return line->tags == XLOG_GC || line->tags == XLOG_GC_HEAP || line->tags == XLOG_GC_PHASES ||
           xlog_is_enabled(line->tags, line->level);
}

static void put_entry(LogRecord *log, const LogEntry *entry)
{
    g_autoptr(GArray) lines = lines_new();
    (log->is_java8 ? gc_log_format_java8 : gc_log_format_unified)(lines, entry);
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        if (!line->text->len || (!log->is_java8 && !is_shown(line)))
            continue;
        LogLine record = {
            .place = {(gint64)entry->number, i, log->is_java8, (gint64)entry->stats.number},
            .tags = log->is_java8 ? NULL : xlog_tag_names[line->tags],
            .text = reply_keep(g_strdup(line->text->str)),
        };
        for (guint j = 0; j < line->terms->len; j++)
            REPLY_ADD(record.terms, g_array_index(line->terms, LogTerm, j));
        if (entry->kind == ENTRY_PAUSE && pause_is_young(entry->stats.kind))
            SET_FIELD(&record, promoted, (gint64)entry->stats.promoted_bytes);
        REPLY_ADD(log->lines, record);
    }
}

void put_log(HeapReply *reply, const HeapParams *params)
{
    LogRecord log = {.has_java8 = gc_log_names()->style != STYLE_ZGC};
    log.is_java8 = log.has_java8 && (params->log_format ? g_str_equal(params->log_format, "java8")
                                                        : xlog_has_java8());
    size_t count = 0;
    while (gc_log_entry(count))
        count++;
    while (count > 0)
        put_entry(&log, gc_log_entry(--count));
    reply->log = REPLY_COPY(log);
}
