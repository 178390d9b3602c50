#include "ui/words/outcomes.h"

#include "ui/scene/parts.h"
#include "ui/words/names.h"

#include <glib/gi18n.h>

enum {
    MAX_TITLE = 120,  /* characters */
    SHORT_TITLE = 24, /* bytes that are sure to fit in the pane */
    MAX_NAMED_THREADS = 3,
    EXCERPT_LINES = 20,
};

static char *place_text(const ThreadPlace *place)
{
    if (!place->source)
        return g_strdup(_("the library"));
    g_autofree char *file = g_path_get_basename(place->source);
    return place->line ? g_strdup_printf("%s:%d", file, (int)place->line) : g_steal_pointer(&file);
}

static bool is_told_by_output(const Outcome *outcome)
{
    return !outcome->exception &&
           (outcome->ending == ENDING_EXIT || outcome->ending == ENDING_IDLE);
}

static char *printed_by(const Outcome *outcome)
{
    return g_strchomp(g_strconcat(outcome->output, outcome->errors, NULL));
}

/* Narrows `*start` and `*tail` to the whole lines that both texts begin and end with. */
static void find_common_lines(const char *text, const char *other, gsize *start, gsize *tail)
{
    gsize length = strlen(text), other_length = strlen(other), same = 0;
    while (same < *start && text[same] == other[same])
        same++;
    while (same > 0 && text[same - 1] != '\n')
        same--;
    *start = same;
    for (same = 0; same < MIN(*tail, other_length); same++)
        if (text[length - 1 - same] != other[other_length - 1 - same])
            break;
    while (same > 0 && text[length - same] != '\n')
        same--;
    *tail = same;
}

/* A long text begins at the first line that tells it from every outcome listed before it. */
static char *differing_lines(const Outcome *outcome, OutcomeList all)
{
    g_autofree char *text = printed_by(outcome);
    gsize length = strlen(text), start = length, tail = length, own_start = 0;
    FOR_EACH_ITEM(other, all) {
        if (!is_told_by_output(other))
            continue;
        g_autofree char *other_text = printed_by(other);
        gsize common = length;
        find_common_lines(text, other_text, &common, &tail);
        start = MIN(start, common);
        own_start = other < outcome ? MAX(own_start, common) : own_start;
    }
    /* With nothing of its own, it goes by its last line. */
    gsize end = start + tail < length ? length - tail : length;
    bool skips = end - start > SHORT_TITLE && own_start > start && own_start < end;
    g_autofree char *lines =
        skips ? g_strndup(text + own_start, end - own_start) : g_strndup(text + start, end - start);
    return g_strconcat(skips ? "…" : "", lines, NULL);
}

static char *one_line(const char *text)
{
    GString *line = g_string_new(NULL);
    for (int i = 0; *text && i < MAX_TITLE; i++, text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        if (letter == '\n')
            g_string_append(line, " ↵ ");
        else
            g_string_append_unichar(line, g_unichar_iscntrl(letter) ? ' ' : letter);
    }
    return g_string_free(g_string_append(line, *text ? "…" : ""), false);
}

char *outcome_title(const Outcome *outcome, OutcomeList all)
{
    if (outcome->ending == ENDING_DEADLOCK)
        return g_strdup(_("Deadlock"));
    if (outcome->ending == ENDING_ENDLESS)
        return g_strdup(_("Does not end"));
    if (outcome->ending == ENDING_FAILURE)
        return g_strdup(_("The engine stopped"));
    if (outcome->exception)
        return g_strdup(class_title(outcome->exception->class));
    g_autofree char *lines = differing_lines(outcome, all);
    return *lines ? one_line(lines) : g_strdup(_("No output"));
}

/* Takes the part. */
static void add_part(GString *note, char *part)
{
    g_string_append_printf(note, "%s%s", note->len ? " · " : "", part);
    g_free(part);
}

static void add_remaining_threads(GString *note, const Outcome *outcome)
{
    int named = 0;
    FOR_EACH_ITEM(thread, outcome->remaining) {
        if (!thread->source || ++named > MAX_NAMED_THREADS)
            continue;
        g_autofree char *place = place_text(&thread->place);
        add_part(note, g_strdup_printf(g_str_equal(thread->state, "runnable") ? _("%s runs at %s")
                                                                              : _("%s waits at %s"),
                                       thread->thread, place));
    }
    if (named > MAX_NAMED_THREADS)
        add_part(note, g_strdup("…"));
}

char *outcome_note(const Outcome *outcome)
{
    const struct {
        bool applies;
        const char *text;
    } remarks[] = {
        {outcome->stale_reads, _("only with stale reads")},
        {outcome->spurious_wakeups, _("only if wait() returns spuriously")},
        {outcome->delays, _("only if a thread is held up")},
        {outcome->is_unrepeatable, _("does not repeat: it depends on more than the schedule")},
        {outcome->ending == ENDING_IDLE, _("then idle threads keep it from exiting")},
        {outcome->failure != NULL, outcome->failure},
    };
    GString *note = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(remarks); i++)
        if (remarks[i].applies)
            add_part(note, g_strdup(remarks[i].text));
    if (outcome->exception) {
        const UncaughtException *exception = outcome->exception;
        g_autofree char *place = place_text(&exception->place);
        add_part(note,
                 outcome->ending == ENDING_EXCEPTION
                     ? g_strdup_printf(_("in %s at %s"), exception->thread, place)
                     : g_strdup_printf(_("after %s at %s"), class_title(exception->class), place));
    } else if (outcome->exit_status) {
        add_part(note, g_strdup_printf(_("exit status %d"), (int)outcome->exit_status));
    }
    g_autofree char *steps = format_count(outcome->steps);
    if (outcome->ending == ENDING_ENDLESS)
        add_part(note, g_strdup_printf(_("still going after %s steps"), steps));
    add_remaining_threads(note, outcome);
    return g_string_free(note, false);
}

char *outcome_excerpt(const Outcome *outcome)
{
    g_autofree char *text = printed_by(outcome);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    guint count = g_strv_length(lines), first = count - MIN(count, EXCERPT_LINES);
    GString *excerpt = g_string_new(first > 0 ? "…\n" : "");
    for (guint i = first; i < count; i++) {
        g_autofree char *line = one_line(lines[i]);
        g_string_append_printf(excerpt, "%s%s", i > first ? "\n" : "", line);
    }
    return g_string_free(excerpt, false);
}

char *forced_switch_text(const ForcedSwitch *forced)
{
    g_autofree char *place = place_text(&forced->place);
    return g_strdup_printf(_("%s stops at %s, and %s runs"), forced->thread, place, forced->next);
}

char *explore_conclusion(const ExploreSummary *summary)
{
    if (summary->has_no_threads)
        return g_strdup(_("The program started no thread, so there was only one schedule to try."));
    g_autofree char *runs = format_count(summary->runs);
    g_autofree char *outcomes = format_count(summary->different);
    return g_strdup_printf(ngettext("%s runs had %s outcome. Others may differ.",
                                    "%s runs had %s outcomes. Others may differ.",
                                    summary->different),
                           runs, outcomes);
}
