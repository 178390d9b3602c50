/* The sentence for each of the collector's events, with the reason for its decision. */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/tabs.h"
#include "ui/words/events.h"
#include "ui/words/names.h"
#include "ui/words/template.h"

static const Sentence sentences[] = {
    {EVENT_GC_PLACE, "pretenured", NULL,
     N_("The new {class} of {size} reaches PretenureSizeThreshold, so it goes straight to the old "
        "space.")},
    {EVENT_GC_PLACE, "too large", NULL,
     N_("The new {class} of {size} is larger than Eden, so it goes straight to the old space.")},
    {EVENT_GC_PLACE, "humongous", NULL,
     N_("The new {class} of {size} takes at least half a region, so it is humongous and gets "
        "regions of its own.")},
    {EVENT_GC_PLACE, NULL, NULL,
     N_("Eden has no room for the new {class} of {size} even after a collection, so it goes to the "
        "old space.")},

    {EVENT_GC_TLAB, "first", NULL,
     N_("{thread} has no TLAB, so it takes {capacity} of Eden for itself. There it allocates by "
        "bumping a pointer, with no lock.")},
    {EVENT_GC_TLAB, "wasteful", NULL,
     N_("The new {class} of {size} does not fit in the last {rest} of the TLAB. That is within the "
        "limit of {limit}, so {thread} wastes it and takes a new TLAB.")},
    {EVENT_GC_TLAB, "outside", NULL,
     N_("The new {class} of {size} does not fit, but {rest} are more than {thread} may waste "
        "({limit}). It keeps its TLAB, and the object goes outside.")},
    {EVENT_GC_TLAB, NULL, NULL,
     N_("The TLAB of {thread} is used up, so it takes a new one of {capacity}.")},
    {EVENT_GC_STEAL, "one", NULL,
     N_("Worker {worker} has nothing left to scan, so it steals {object} from the far end of "
        "worker {victim}'s queue.")},
    {EVENT_GC_STEAL, NULL, NULL,
     N_("Worker {worker} has nothing left to scan, so it steals the older half of worker "
        "{victim}'s queue: {count} objects.")},

    {EVENT_GC_START, "System.gc()", NULL,
     N_("{title} starts because the program called System.gc(). The program stops, with {used} in "
        "use.")},
    {EVENT_GC_START, "Promotion Failure", NULL,
     N_("{title} starts because the old space could not take all the survivors: a promotion "
        "failure.")},
    {EVENT_GC_START, "Evacuation Failure", NULL,
     N_("{title} starts because no free region was left for the survivors: an evacuation "
        "failure.")},
    {EVENT_GC_START, "G1 Humongous Allocation", NULL,
     N_("{title} starts because there is no row of free regions for a humongous object.")},
    {EVENT_GC_START, "G1 Evacuation Pause", NULL,
     N_("{title} starts because Eden has used up its share of the regions. The program stops, with "
        "{used} in use.")},
    {EVENT_GC_START, NULL, "remark",
     N_("Nothing grey is left, so the program stops briefly for marking to finish.")},
    {EVENT_GC_START, "Allocation Failure", "young",
     N_("{title} starts because Eden has no room for a new object. The program stops, with {used} "
        "in use.")},
    {EVENT_GC_START, "Allocation Failure", NULL,
     N_("{title} starts because the heap is short of room. The program stops, with {used} in "
        "use.")},
    {EVENT_GC_START, NULL, NULL,
     N_("{title} starts ({cause}). The program stops, with {used} in use.")},

    {EVENT_GC_PHASE, "choose", NULL, N_("The collection set is every Eden and survivor region.")},
    {EVENT_GC_PHASE, "roots", NULL,
     N_("{title}: tracing starts from the roots, such as local variables and static fields.")},
    {EVENT_GC_PHASE, "cards", NULL,
     N_("{title}: old objects may point into what is being collected, and only the dirty cards "
        "need to be read to find them.")},
    {EVENT_GC_PHASE, "copy", NULL,
     N_("{title}: each grey object is scanned, and what it refers to is copied in turn.")},
    {EVENT_GC_PHASE, "mark", NULL,
     N_("{title}: each grey object is scanned, until only black and white ones are left.")},
    {EVENT_GC_PHASE, "remark", NULL,
     N_("Whatever the snapshot barrier has logged since the last step of marking is marked now.")},
    {EVENT_GC_PHASE, "references", NULL,
     N_("{title}: all that is strongly reachable is known, so soft, weak, final and phantom "
        "references can be judged.")},
    {EVENT_GC_PHASE, "swap", NULL,
     N_("Eden and the From space are emptied at a stroke, and the survivor spaces swap roles. "
        "{tenuring}")},
    {EVENT_GC_PHASE, "release", NULL,
     N_("The evacuated regions are free again, without a look at their garbage. {tenuring}")},
    {EVENT_GC_PHASE, "flip", NULL,
     N_("All that lives has been copied, so the From half is emptied at a stroke and the halves "
        "swap roles.")},
    {EVENT_GC_PHASE, "sweep", NULL,
     N_("{title}: the sweep walks the heap by address, and turns each white object into a hole.")},
    {EVENT_GC_PHASE, "plan", NULL,
     N_("{title}: white objects are dropped, and each black one is given its new address.")},
    {EVENT_GC_PHASE, "slide", NULL,
     N_("{title}: the live objects slide together in order, and the references to them are "
        "rewritten.")},

    {EVENT_GC_MARK, "no room", NULL,
     N_("{object} is reachable from {referrer}, but there is no room for a copy, so it stays where "
        "it is.")},
    {EVENT_GC_MARK, NULL, NULL, N_("{object} is reachable from {referrer}, so it turns grey.")},
    {EVENT_GC_SCAN, NULL, NULL,
     N_("All the references in {object} have been followed, so it turns black.")},
    {EVENT_GC_BARRIER, NULL, NULL,
     N_("A reference to {object} was overwritten while it was white. The snapshot barrier logged "
        "it, so it turns grey and cannot be missed.")},
    {EVENT_GC_MOVE, "survived", NULL,
     N_("{object} is reachable from {referrer}, so it is copied from {from} to {to} and its age "
        "becomes {age}.")},
    {EVENT_GC_MOVE, "tenured", NULL,
     N_("{object} is reachable from {referrer}, and is promoted: its age {age} has reached the "
        "threshold.")},
    {EVENT_GC_MOVE, "overflowed", NULL,
     N_("{object} is reachable from {referrer}, and is promoted early: it does not fit in the "
        "survivor space.")},
    {EVENT_GC_MOVE, "evacuated", NULL,
     N_("{object} is reachable from {referrer}, so it is copied out of its old region, which is "
        "mostly garbage.")},
    {EVENT_GC_MOVE, "copied", NULL,
     N_("{object} is reachable from {referrer}, so it is copied to the To half and leaves a "
        "forwarding pointer.")},
    {EVENT_GC_MOVE, "slid", NULL,
     N_("{object} slides from {from} {old_address} to {to} {address}, and every reference to it "
        "follows.")},
    {EVENT_GC_FREE, NULL, NULL,
     N_("{object} is still white, so nothing reaches it, and its {size} are freed.")},

    {EVENT_GC_REFERENCE, "soft", NULL,
     N_("Memory is about to run out, so the soft reference to {object} is cleared.")},
    {EVENT_GC_REFERENCE, "weak", NULL,
     N_("{object} is not strongly reachable, so the weak reference to it is cleared.")},
    {EVENT_GC_REFERENCE, "final", NULL,
     N_("{object} is unreachable, but its finalize() has not run. It is kept once more, and queued "
        "for the Finalizer thread.")},
    {EVENT_GC_REFERENCE, "phantom", NULL,
     N_("{object} can never be reached again, so the phantom reference to it is cleared and "
        "queued.")},

    {EVENT_GC_END, NULL, NULL, N_("{title} has ended: use went from {before} to {used}.")},
    {EVENT_GC_EXHAUSTED, "Java heap space", NULL,
     N_("Even after a full collection there is no room for the new {class} of {size}: {used} of "
        "{capacity} are in use. An OutOfMemoryError is thrown.")},
    {0},
};

typedef struct {
    const EventRecord *event;
    const Overview *overview;
} Facts;

static char *label_of(const Facts *facts, gint64 id)
{
    const Label *label = LIST_WITH_ID(facts->overview->labels, id);
    return label ? value_title((Value){VALUE_REFERENCE, .integer = id, .text = label->text})
                 : g_strdup_printf("#%" G_GINT64_FORMAT, id);
}

static char *static_holding(const Facts *facts, gint64 id)
{
    FOR_EACH_ITEM(class, facts->overview->classes)
        FOR_EACH_ITEM(field, class->statics)
            if (value_reference(field->value) == id)
                return g_strdup_printf(_("the static field %s.%s"), class_title(class->name),
                                       field->name);
    return g_strdup(_("an object in the system space"));
}

static char *local_holding(const Facts *facts, gint64 id)
{
    FOR_EACH_ITEM(thread, facts->overview->threads) {
        FOR_EACH_ITEM(frame, thread->frames) {
            FOR_EACH_ITEM(local, frame->locals) {
                Value value = local->value;
                if (value.kind && value_reference(value) == id)
                    return g_strdup_printf(_("the local variable %s"), local->name);
            }
        }
    }
    return g_strdup(_("a root"));
}

static char *referrer_words(const Facts *facts)
{
    gint64 referrer = facts->event->referrer;
    gint64 object = facts->event->object;
    if (referrer > 0)
        return label_of(facts, referrer);
    return referrer < 0 ? static_holding(facts, object) : local_holding(facts, object);
}

static char *tenuring_words(const EventRecord *event)
{
    int threshold = (int)event->threshold;
    if (threshold < event->max_threshold)
        return g_strdup_printf(_("The survivors up to age %d exceed their target size, so that age "
                                 "is the new threshold."),
                               threshold);
    return g_strdup_printf(_("The tenuring threshold is %d."), threshold);
}

static char *fill_gap(const char *gap, gconstpointer data)
{
    static const char *const sizes[] = {"size", "used",  "before", "capacity",
                                        "rest", "limit", NULL};
    const Facts *facts = data;
    const EventRecord *event = facts->event;
    gint64 number = event_gap_number(event, gap) ? *event_gap_number(event, gap) : 0;
    const char *text = event_gap_text(event, gap);
    if (g_str_equal(gap, "title"))
        return numbered_collection_title(&(CollectionRecord){
            .log_id = facts->overview->heap.log_id, .collection = event->collection ?: ""});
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
    if (text && g_str_equal(gap, "thread"))
        return g_strdup(text);
    if (text && g_str_equal(gap, "class"))
        return g_strdup(class_title(text));
    return text ? g_strdup(space_title(text)) : format_count(number);
}

static bool fits(const char *text, const char *expected)
{
    return !expected || text_is(text, expected);
}

static const char *find_template(const Sentence *rows, const EventRecord *event)
{
    for (; rows && rows->template; rows++)
        if (event->kind == rows->kind && fits(event->cause, rows->cause) &&
            fits(event->collection, rows->collection))
            return rows->template;
    return NULL;
}

/* Only a collector that never moves objects can have room in all, but none for one object. */
static bool is_fragmented(const EventRecord *event, const View *view)
{
    const HeapRecord *heap = &view->overview->heap;
    return event->kind == EVENT_GC_EXHAUSTED && text_is(event->cause, "Java heap space") &&
           (text_is(heap->collector, "mark-sweep") || text_is(heap->collector, "cms")) &&
           event->size <= event->capacity - event->used;
}

char *explain_collector(const EventRecord *event, const View *view)
{
    if (is_fragmented(event, view))
        return fill_template(
            _("Only {used} of {capacity} are in use, but no hole is large enough for the "
              "new {class} of {size}: the heap is fragmented. An OutOfMemoryError is thrown."),
            fill_gap, &(Facts){event, view->overview});
    const char *template = NULL;
    for (const HeapTab *const *tab = heap_tabs; *tab && !template; tab++)
        if (heap_tab_applies(*tab, view))
            template = find_template((*tab)->sentences, event);
    template = template ?: find_template(sentences, event);
    return template ? fill_template(_(template), fill_gap, &(Facts){event, view->overview}) : NULL;
}
