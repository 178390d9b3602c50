/* jmap, and jcmd's GC commands. */
#include "engine/heap/gc_log.h"
#include "engine/heap/hprof.h"
#include "engine/inspect/reachability.h"
#include "engine/inspect/tools/texts.h"
#include "engine/loader/loading.h"
#include "engine/model/loader.h"

#include <unistd.h>

typedef struct {
    uint32_t class_id;
    uint64_t count, bytes;
    int64_t newest;
} ClassTotal;

/* A full collection keeps what is softly reachable, unless memory is short. */
static bool is_live(const Object *object)
{
    Liveness liveness = reachability_liveness(reachability_now(), object);
    return liveness == LIVENESS_STRONG || liveness == LIVENESS_SOFT;
}

static void add_to_totals(ClassTotal *totals, const Object *object)
{
    ClassTotal *total = &totals[object->class_id];
    total->class_id = object->class_id;
    total->count++;
    total->bytes += object_size(object);
    total->newest = MAX(total->newest, object_id(object));
}

static int largest_first(const void *a, const void *b)
{
    const ClassTotal *x = a, *y = b;
    if (x->bytes != y->bytes)
        return x->bytes < y->bytes ? 1 : -1;
    return (int)x->class_id - (int)y->class_id;
}

/* Moves the classes that have objects to the front, the largest first, and says how many. */
static uint32_t sort_totals(ClassTotal *totals)
{
    uint32_t count = 0;
    for (uint32_t id = 0; id < class_table_length; id++)
        if (totals[id].count > 0 && class_table[id])
            totals[count++] = totals[id];
    qsort(totals, count, sizeof *totals, largest_first);
    return count;
}

static ToolLine about_instances(const ClassTotal *total)
{
    return (ToolLine){.subject = TOOL_SUBJECT_INSTANCES,
                      .name = reply_keep(inspect_class_name(class_table[total->class_id])),
                      .id = total->newest};
}

/* Of the program heap alone, so that its total is what jstat and the log count. */
void print_histogram(Printer *out, bool only_live)
{
    if (print_is_put_off(out))
        return;
    g_autofree ClassTotal *totals = g_new0(ClassTotal, class_table_length);
    FOR_EACH_SPACE(space)
        FOR_EACH_OBJECT(object, space)
            if (!only_live || is_live(object))
                add_to_totals(totals, object);

    print_heading(out, " num     #instances         #bytes  class name (module)");
    print_line(out, "-------------------------------------------------------");
    uint64_t objects = 0, bytes = 0;
    for (uint32_t i = 0, count = sort_totals(totals); i < count; i++) {
        const Class *class = class_table[totals[i].class_id];
        const char *module = printed_module(class);
        print_about(out, about_instances(&totals[i]), "%4u: %13" PRIu64 "  %13" PRIu64 "  %s%s%s%s",
                    i + 1, totals[i].count, totals[i].bytes, printed_class(class),
                    module ? " (" : "", module ? module : "", module ? ")" : "");
        objects += totals[i].count;
        bytes += totals[i].bytes;
    }
    print_heading(out, "Total %13" PRIu64 "  %13" PRIu64, objects, bytes);
}

void print_heap_dump(Printer *out, const char *path, bool only_live, bool overwrites)
{
    if (overwrites && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        unlink(path);
    print_text(out, reply_keep(hprof_dump_to(path, only_live ? is_live : NULL)));
}

void print_heap_info(Printer *out)
{
    g_autoptr(GString) text = g_string_new(NULL);
    gc_log_describe_heap(text);
    print_text(out, text->str);
}

/* The objects in Finalizer.queue, a list whose last link leads to itself. */
void print_finalizer_info(Printer *out)
{
    const Class *finalizer =
        class_find_loaded(bootstrap_loader(), SYMBOL("java/lang/ref/Finalizer"));
    const Object *queue =
        heap_peek(class_declared_field(finalizer, SYMBOL("queue"), NULL)->address);
    g_autofree ClassTotal *totals = g_new0(ClassTotal, class_table_length);
    Object *link = inspect_field(queue, "head");
    for (int64_t left = inspect_primitive_field(queue, "queueLength").j; link && left > 0; left--) {
        const Object *referent = heap_peek(REF_SLOT(link, "referent"));
        if (referent)
            add_to_totals(totals, referent);
        Object *next = heap_peek(REF_SLOT(link, "next"));
        link = next == link ? NULL : next;
    }
    uint32_t count = sort_totals(totals);
    if (count == 0) {
        print_line(out, "No instances waiting for finalization found");
        return;
    }
    print_heading(out, "Unreachable instances waiting for finalization");
    print_heading(out, "#instances  class name");
    print_line(out, "-----------------------");
    for (const ClassTotal *total = totals; total < totals + count; total++)
        print_about(out, about_instances(total), "%10" PRIu64 "  %s", total->count,
                    printed_class(class_table[total->class_id]));
}
