#include "ui/words/log_terms.h"

#include "ui/words/names.h"

#include <glib/gi18n.h>

/* The first row whose `part` is in the subject is used. */
typedef struct {
    const char *part, *sentence;
} Meaning;

static const Meaning kinds[] = {
    {"Concurrent Start", N_("A young collection that also marks from the roots, to begin a "
                            "concurrent cycle.")},
    {"Prepare Mixed", N_("The last young collection before the mixed ones.")},
    {"Mixed", N_("A mixed collection: all young regions, and the old ones with the most garbage.")},
    {"Pause Young", N_("A minor collection: the program stops, and the young generation's live "
                       "objects are copied out.")},
    {"Pause Full", N_("A full collection: the program stops while the whole heap is collected.")},
    {"Initial Mark", N_("A short pause that marks what the roots refer to directly.")},
    {"Mark Start", N_("A short pause that marks what the roots refer to directly.")},
    {"Remark", N_("A pause that finishes marking, with what the program has changed meanwhile.")},
    {"Mark End", N_("A pause that finishes marking, with what the program has changed meanwhile.")},
    {"Cleanup", N_("A pause that ranks the old regions by their garbage, for mixed collections.")},
    {"Relocate Start", N_("A short pause that moves what the roots refer to directly.")},
    {"", N_("A concurrent cycle: most of its work is done while the program runs.")},
};

static const Meaning causes[] = {
    {"Concurrent Mode", N_("Why: the old generation filled up before the concurrent cycle ended.")},
    {"Promotion Failure", N_("Why: a minor collection found no room in the old generation.")},
    {"Evacuation Failure", N_("Why: a young collection found no free region to copy into.")},
    {"Allocation Failure",
     N_("Why: a new object did not fit. That is the usual cause, and no error.")},
    {"Allocation Stall", N_("Why: a new object did not fit, and its thread has to wait.")},
    {"Allocation Rate", N_("Why: at the rate that the program allocates, the heap would fill up.")},
    {"Warmup",
     N_("Why: the heap is filling, and the collector has yet to learn how long a cycle takes.")},
    {"System.gc()", N_("Why: the program called System.gc().")},
    {"Evacuation Pause", N_("Why: the regions allotted to Eden were full.")},
    {"Humongous", N_("Why: an object of half a region or more was to be allocated.")},
    {"Compaction Pause", N_("Why: young and mixed collections could not free enough.")},
    {"Metadata", N_("Why: classes have filled the Metaspace up to its threshold.")},
    {"Ergonomics", N_("Why: the old generation is too full for the next minor collection.")},
    {"", N_("Why it was begun.")},
};

static const Meaning failures[] = {
    {"promotion",
     N_("A survivor found no room in the old generation, so a full collection follows.")},
    {"mode failure", N_("The concurrent cycle was too late, so the program stops for a full "
                        "collection.")},
    {"to-space", N_("There was no free region for the survivors, so they stay where they are.")},
    {"stall", N_("This thread could not allocate until the cycle had freed memory.")},
    {"", N_("A full collection has made the concurrent cycle needless.")},
};

static const Meaning phases[] = {
    {"Mark", N_("Live objects are traced while the program runs.")},
    {"Sweep", N_("Dead objects become free holes while the program runs.")},
    {"Reset", N_("The collector's tables are cleared for the next cycle.")},
    {"Select", N_("The regions with the most garbage are chosen, while the program runs.")},
    {"Relocate", N_("Live objects are moved while the program runs.")},
    {"", N_("A phase that runs beside the program, which does not stop.")},
};

static const Meaning references[] = {
    {"Soft", N_("The soft references that were candidates for clearing.")},
    {"Weak", N_("The weak references that were found, and judged.")},
    {"Final", N_("The objects with a finalize() method that were found, and judged.")},
    {"", N_("The phantom references that were found, and judged.")},
};

static const char *const sentences[] = {
    [LOG_UPTIME] = N_("Seconds since the JVM started."),
    [LOG_DATE] = N_("The date and time."),
    [LOG_ID] = N_("The collection's number, counting from 0. All its lines carry it."),
    [LOG_PAUSE] = N_("How long the program was stopped."),
    [LOG_USER] =
        N_("User: processor time, summed over all workers, so it can exceed the real time."),
    [LOG_SYSTEM] =
        N_("Sys: processor time in the operating system, which jvmscope does not count."),
    [LOG_REAL] = N_("Real: the time by the clock, rounded to a hundredth of a second."),
    [LOG_WORKERS] = N_("The threads that shared the work."),
    [LOG_DESIRED] = N_("The bytes that a survivor space should hold at most: TargetSurvivorRatio "
                       "of its size."),
    [LOG_THRESHOLD] = N_("The age at which the next collection promotes: the first at which the "
                         "total passes the desired size."),
    [LOG_MAX_THRESHOLD] = N_("The most that this age can be: MaxTenuringThreshold."),
    [LOG_AGE] = N_("How many minor collections these objects have survived."),
    [LOG_AGE_BYTES] = N_("The bytes that objects of this age take."),
    [LOG_AGE_TOTAL] = N_("The bytes of this age and all younger ones together."),
    [LOG_REFERENCES_TIME] = N_("How long those references took."),
    [LOG_PHASE_WORK] = N_("The processor time that the collector's thread spent on it."),
    [LOG_PHASE_TIME] = N_("The time from its start to its end. This is no pause."),
    [LOG_RUNNING] = N_("How long the program had run since the pause before."),
    [LOG_REACHING] = N_("How long the last thread took to reach a safepoint poll."),
    [LOG_STOPPED] = N_("The time from asking the threads to stop until they went on."),
    [LOG_STALL] = N_("How long it waited. The other threads went on."),
};

/* Each follows a part of the heap and a colon, with commas between them. */
static const char *const size_phrases[] = {
    [LOG_BEFORE] = N_("%s in use before"),
    [LOG_AFTER] = N_("%s afterwards"),
    [LOG_USED] = N_("%s in use"),
    [LOG_CAPACITY] = N_("size %s"),
    [LOG_SHARE] = N_("%s full"),
    [LOG_REGIONS_BEFORE] = N_("%s regions before"),
    [LOG_REGIONS_AFTER] = N_("%s afterwards"),
};

static bool is_size(const LogTerm *term)
{
    return term->meaning < G_N_ELEMENTS(size_phrases) && size_phrases[term->meaning];
}

bool log_terms_belong_together(const LogTerm *first, const LogTerm *next)
{
    return is_size(first) && is_size(next) && g_strcmp0(first->subject, next->subject) == 0;
}

static const char *part_title(const char *name)
{
    if (g_str_equal(name, "young"))
        return _("Young generation (Eden and one survivor space)");
    if (g_str_equal(name, "old"))
        return _("Old generation");
    if (g_str_equal(name, "heap"))
        return _("The whole heap");
    return g_str_equal(name, "metaspace") ? _("Metaspace (classes, outside the heap)")
                                          : space_title(name);
}

static char *explain_sizes(const LogLine *line, const LogTerm *terms, gsize count)
{
    g_autoptr(GString) phrases = g_string_new(NULL);
    for (const LogTerm *term = terms; term < terms + count; term++) {
        g_autofree char *value = g_strndup(line->text + term->start, term->end - term->start);
        if (term > terms)
            g_string_append(phrases, C_("between sizes", ", "));
        g_string_append_printf(phrases, _(size_phrases[term->meaning]), value);
    }
    /* Translators: a part of the heap, and its sizes. */
    return g_strdup_printf(C_("sizes of a part", "%s: %s."), part_title(terms->subject ?: ""),
                           phrases->str);
}

static char *look_up(const Meaning *meanings, const char *subject)
{
    while (!strstr(subject ?: "", meanings->part))
        meanings++;
    return g_strdup(_(meanings->sentence));
}

char *explain_log_terms(const LogLine *line, const LogTerm *terms, gsize count)
{
    switch (terms->meaning) {
    case LOG_KIND:
        return look_up(kinds, terms->subject);
    case LOG_CAUSE:
        return look_up(causes, terms->subject);
    case LOG_FAILURE:
        return look_up(failures, terms->subject);
    case LOG_PHASE:
        return look_up(phases, terms->subject);
    case LOG_REFERENCES:
        return look_up(references, terms->subject);
    default:
        return is_size(terms) ? explain_sizes(line, terms, count)
                              : g_strdup(_(sentences[terms->meaning]));
    }
}
