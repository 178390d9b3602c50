/* The sentence for each of the collector's events, with the reason for its decision. */
#include "ui/pages/heap/areas.h"
#include "ui/words/names.h"
#include "ui/words/template.h"

/* The first row whose kind, cause and collection all fit is used. NULL fits any. */
static const struct {
    const char *kind, *cause, *collection, *template;
} sentences[] = {
    {"gc.place", "pretenured", NULL,
     N_("The new {class} of {size} reaches PretenureSizeThreshold, so it goes straight to the old "
        "space.")},
    {"gc.place", "too large", NULL,
     N_("The new {class} of {size} is larger than Eden, so it goes straight to the old space.")},
    {"gc.place", "humongous", NULL,
     N_("The new {class} of {size} takes at least half a region, so it is humongous and gets "
        "regions of its own.")},
    {"gc.place", NULL, NULL,
     N_("Eden has no room for the new {class} of {size} even after a collection, so it goes to the "
        "old space.")},

    {"gc.start", "System.gc()", NULL,
     N_("{title} starts because the program called System.gc(). The program stops, with {used} in "
        "use.")},
    {"gc.start", "Promotion Failure", NULL,
     N_("{title} starts because the old space could not take all the survivors: a promotion "
        "failure.")},
    {"gc.start", "Evacuation Failure", NULL,
     N_("{title} starts because no free region was left for the survivors: an evacuation "
        "failure.")},
    {"gc.start", "G1 Humongous Allocation", NULL,
     N_("{title} starts because there is no row of free regions for a humongous object.")},
    {"gc.start", "G1 Evacuation Pause", NULL,
     N_("{title} starts because Eden has used up its share of the regions. The program stops, with "
        "{used} in use.")},
    {"gc.start", NULL, "initial-mark",
     N_("The old regions have passed the occupancy threshold, so marking starts with a short "
        "pause.")},
    {"gc.start", NULL, "remark",
     N_("Nothing grey is left, so the program stops briefly for marking to finish.")},
    {"gc.start", "Allocation Failure", "young",
     N_("{title} starts because Eden has no room for a new object. The program stops, with {used} "
        "in use.")},
    {"gc.start", "Allocation Failure", NULL,
     N_("{title} starts because the heap is short of room. The program stops, with {used} in "
        "use.")},
    {"gc.start", NULL, NULL,
     N_("{title} starts ({cause}). The program stops, with {used} in use.")},

    {"gc.phase", "choose", "mixed",
     N_("The collection set is every young region, and the old regions that hold the most "
        "garbage.")},
    {"gc.phase", "choose", NULL, N_("The collection set is every Eden and survivor region.")},
    {"gc.phase", "roots", NULL,
     N_("{title}: tracing starts from the roots, such as local variables and static fields.")},
    {"gc.phase", "cards", NULL,
     N_("{title}: old objects may point into what is being collected, and only the dirty cards "
        "need to be read to find them.")},
    {"gc.phase", "copy", NULL,
     N_("{title}: each grey object is scanned, and what it refers to is copied in turn.")},
    {"gc.phase", "mark", NULL,
     N_("{title}: each grey object is scanned, until only black and white ones are left.")},
    {"gc.phase", "remark", NULL,
     N_("Whatever the snapshot barrier has logged since the last step of marking is marked now.")},
    {"gc.phase", "references", NULL,
     N_("{title}: all that is strongly reachable is known, so soft, weak, final and phantom "
        "references can be judged.")},
    {"gc.phase", "swap", NULL,
     N_("Eden and the From space are emptied at a stroke, and the survivor spaces swap roles. "
        "{tenuring}")},
    {"gc.phase", "release", NULL,
     N_("The evacuated regions are free again, without a look at their garbage. {tenuring}")},
    {"gc.phase", "flip", NULL,
     N_("All that lives has been copied, so the From half is emptied at a stroke and the halves "
        "swap roles.")},
    {"gc.phase", "sweep", NULL,
     N_("{title}: the sweep walks the heap by address, and turns each white object into a hole.")},
    {"gc.phase", "cleanup", NULL,
     N_("White objects in old regions are freed, and the emptiest regions become candidates for "
        "mixed collections.")},
    {"gc.phase", "plan", NULL,
     N_("{title}: white objects are dropped, and each black one is given its new address.")},
    {"gc.phase", "slide", NULL,
     N_("{title}: the live objects slide together in order, and the references to them are "
        "rewritten.")},

    {"gc.mark", "no room", NULL,
     N_("{object} is reachable from {referrer}, but there is no room for a copy, so it stays where "
        "it is.")},
    {"gc.mark", NULL, NULL, N_("{object} is reachable from {referrer}, so it turns grey.")},
    {"gc.scan", NULL, NULL,
     N_("All the references in {object} have been followed, so it turns black.")},
    {"gc.barrier", NULL, NULL,
     N_("A reference to {object} was overwritten while it was white. The snapshot barrier logged "
        "it, so it turns grey and cannot be missed.")},
    {"gc.move", "survived", NULL,
     N_("{object} is reachable from {referrer}, so it is copied from {from} to {to} and its age "
        "becomes {age}.")},
    {"gc.move", "tenured", NULL,
     N_("{object} is reachable from {referrer}, and is promoted: its age {age} has reached the "
        "threshold.")},
    {"gc.move", "overflowed", NULL,
     N_("{object} is reachable from {referrer}, and is promoted early: it does not fit in the "
        "survivor space.")},
    {"gc.move", "evacuated", NULL,
     N_("{object} is reachable from {referrer}, so it is copied out of its old region, which is "
        "mostly garbage.")},
    {"gc.move", "copied", NULL,
     N_("{object} is reachable from {referrer}, so it is copied to the To half and leaves a "
        "forwarding pointer.")},
    {"gc.move", "slid", NULL,
     N_("{object} slides from {from} {old_address} to {to} {address}, and every reference to it "
        "follows.")},
    {"gc.free", NULL, NULL,
     N_("{object} is still white, so nothing reaches it, and its {size} are freed.")},

    {"gc.reference", "soft", NULL,
     N_("Memory is about to run out, so the soft reference to {object} is cleared.")},
    {"gc.reference", "weak", NULL,
     N_("{object} is not strongly reachable, so the weak reference to it is cleared.")},
    {"gc.reference", "final", NULL,
     N_("{object} is unreachable, but its finalize() has not run. It is kept once more, and queued "
        "for the Finalizer thread.")},
    {"gc.reference", "phantom", NULL,
     N_("{object} can never be reached again, so the phantom reference to it is cleared and "
        "queued.")},

    {"gc.end", NULL, "initial-mark",
     N_("The program goes on, and marking advances whenever it allocates. The snapshot barrier now "
        "logs each reference that is overwritten.")},
    {"gc.end", NULL, NULL, N_("{title} has ended: use went from {before} to {used}.")},
    {"gc.exhausted", "Java heap space", NULL,
     N_("Even after a full collection there is no room for the new {class} of {size}: {used} of "
        "{capacity} are in use. An OutOfMemoryError is thrown.")},
};

typedef struct {
    GVariant *event, *overview;
} Facts;

static char *label_of(const Facts *facts, gint64 id)
{
    g_autoptr(GVariant) labels = record_get(facts->overview, "labels");
    g_autofree char *key = g_strdup_printf("%" G_GINT64_FORMAT, id);
    const char *label = record_string(labels, key, NULL);
    return label ? g_strdup(label) : g_strconcat("#", key, NULL);
}

static char *static_holding(const Facts *facts, gint64 id)
{
    FOR_EACH_ITEM(class, facts->overview, "classes")
        FOR_EACH_ENTRY(name, value, class, "statics")
            if (value_reference(value) == id)
                return g_strdup_printf(_("the static field %s.%s"),
                                       simple_class_name(record_string(class, "name", "")), name);
    return g_strdup(_("an object in the system space"));
}

static char *local_holding(const Facts *facts, gint64 id)
{
    FOR_EACH_ITEM(thread, facts->overview, "threads") {
        FOR_EACH_ITEM(frame, thread, "frames") {
            FOR_EACH_ITEM(local, frame, "locals") {
                g_autoptr(GVariant) value = record_get(local, "value");
                if (value && value_reference(value) == id)
                    return g_strdup_printf(_("the local variable %s"),
                                           record_string(local, "name", ""));
            }
        }
    }
    return g_strdup(_("a root"));
}

static char *referrer_words(const Facts *facts)
{
    gint64 referrer = record_int(facts->event, "referrer", 0);
    gint64 object = record_int(facts->event, "object", 0);
    if (referrer > 0)
        return label_of(facts, referrer);
    return referrer < 0 ? static_holding(facts, object) : local_holding(facts, object);
}

static char *tenuring_words(GVariant *event)
{
    int threshold = (int)record_int(event, "threshold", 0);
    if (threshold < record_int(event, "max_threshold", 0))
        return g_strdup_printf(_("The survivors up to age %d exceed their target size, so that age "
                                 "is the new threshold."),
                               threshold);
    return g_strdup_printf(_("The tenuring threshold is %d."), threshold);
}

static char *fill_gap(const char *gap, gconstpointer data)
{
    static const char *const sizes[] = {"size", "used", "before", "capacity", NULL};
    const Facts *facts = data;
    GVariant *event = facts->event;
    gint64 number = record_int(event, gap, 0);
    const char *text = record_string(event, gap, NULL);
    if (g_str_equal(gap, "title"))
        return numbered_collection_title(event);
    if (g_str_equal(gap, "object"))
        return label_of(facts, number);
    if (g_str_equal(gap, "referrer"))
        return referrer_words(facts);
    if (g_str_equal(gap, "tenuring"))
        return tenuring_words(event);
    if (g_strv_contains(sizes, gap))
        return format_size(number);
    if (g_str_has_suffix(gap, "address"))
        return g_strdup_printf("0x%" G_GINT64_MODIFIER "x", number);
    if (text && g_str_equal(gap, "class"))
        return g_strdup(simple_class_name(text));
    return text ? g_strdup(space_title(text)) : format_count(number);
}

static bool fits(GVariant *event, const char *key, const char *expected)
{
    return !expected || record_is(event, key, expected);
}

/* Only a collector that never moves objects can have room in all, but none for one object. */
static bool is_fragmented(GVariant *event, const View *view)
{
    g_autoptr(GVariant) heap = record_get(view->overview, "heap");
    return record_is(event, "kind", "gc.exhausted") &&
           record_is(event, "cause", "Java heap space") &&
           record_is(heap, "collector", "mark-sweep") &&
           record_int(event, "size", 0) <=
               record_int(event, "capacity", 0) - record_int(event, "used", 0);
}

char *explain_collector(GVariant *event, const View *view)
{
    if (is_fragmented(event, view))
        return fill_template(
            _("Only {used} of {capacity} are in use, but no hole is large enough for the "
              "new {class} of {size}: the heap is fragmented. An OutOfMemoryError is thrown."),
            fill_gap, &(Facts){event, view->overview});
    for (size_t i = 0; i < G_N_ELEMENTS(sentences); i++)
        if (fits(event, "kind", sentences[i].kind) && fits(event, "cause", sentences[i].cause) &&
            fits(event, "collection", sentences[i].collection))
            return fill_template(_(sentences[i].template), fill_gap,
                                 &(Facts){event, view->overview});
    return NULL;
}
