/* VM.classloaders, and VM.classloader_stats, which is also `jmap -clstats`. */
#include "engine/heap/heap.h"
#include "engine/inspect/tools/texts.h"
#include "engine/loader/delegation.h"
#include "engine/model/text.h"

enum {
    DEEPEST_TREE = 100,
    LONGEST_NAME = 200,
    INDENT = 6,
};

/* What hangs from a loader. The lists are in reverse. */
typedef struct {
    GSList *children, *classes;
    uint64_t class_count, bytes;
} LoaderFacts;

/* By loader id. */
static LoaderFacts *gather_facts(void)
{
    LoaderFacts *facts = g_new0(LoaderFacts, loader_table->len);
    for (guint id = loader_table->len; id-- > 1;) {
        Loader *loader = loader_table->pdata[id];
        const Loader *parent = loader ? loader_parent(loader) : NULL;
        if (parent)
            facts[parent->id].children = g_slist_prepend(facts[parent->id].children, loader);
    }
    for (uint32_t id = class_table_length; id-- > 1;) {
        Class *class = class_table[id];
        if (!class || class->primitive_kind)
            continue;
        LoaderFacts *own = &facts[class->loader->id];
        own->classes = g_slist_prepend(own->classes, class);
        own->class_count++;
        own->bytes += class->metadata_size;
    }
    return facts;
}

static void free_facts(LoaderFacts *facts)
{
    for (guint id = 0; id < loader_table->len; id++) {
        g_slist_free(facts[id].children);
        g_slist_free(facts[id].classes);
    }
    g_free(facts);
}

static Object *object_of(const Loader *loader)
{
    return loader ? heap_current(loader_object(loader)) : NULL;
}

static ToolLine about_loader(const Loader *loader)
{
    return (ToolLine){.subject = TOOL_SUBJECT_LOADER, .name = reply_keep(loader_label(loader))};
}

static void print_branch(Printer *out, const LoaderFacts *facts, const Loader *loader, int depth,
                         bool with_classes)
{
    const Object *object = object_of(loader);
    const Object *name = object ? heap_peek(REF_SLOT(object, "name")) : NULL;
    int indent = depth * INDENT;
    if (depth > 0)
        print_line(out, "%*s|", indent, "");
    print_about(out, about_loader(loader), "%*s+-- %s%s%s%s", indent, "", name ? "\"" : "",
                name ? reply_keep(string_to_utf8(name, LONGEST_NAME)) : "", name ? "\", " : "",
                object ? printed_class(object_class(object)) : "<bootstrap>");
    const GSList *classes = with_classes ? facts[loader->id].classes : NULL;
    for (const GSList *link = classes; link; link = link->next)
        print_about(out, about_loader(loader), "%*s%8s %s", indent + 2 * INDENT, "",
                    link == classes ? "Classes:" : "", printed_class(link->data));
    for (const GSList *link = facts[loader->id].children; link && depth < DEEPEST_TREE;
         link = link->next)
        print_branch(out, facts, link->data, depth + 1, with_classes);
}

void print_loader_tree(Printer *out, bool with_classes)
{
    LoaderFacts *facts = gather_facts();
    print_branch(out, facts, bootstrap_loader(), 0, with_classes);
    free_facts(facts);
}

/* The metaspace hands out blocks singly, so a loader's chunks are just its blocks. */
void print_loader_stats(Printer *out)
{
    LoaderFacts *facts = gather_facts();
    uint64_t loaders = 0, classes = 0, bytes = 0;
    print_heading(out, "%-19s %-19s %-18s %s", "ClassLoader", "Parent", "CLD*",
                  "Classes   ChunkSz   BlockSz  Type");
    for (guint id = 0; id < loader_table->len; id++) {
        const Loader *loader = loader_table->pdata[id];
        if (!loader)
            continue;
        const Object *object = object_of(loader);
        print_about(out, about_loader(loader),
                    ADDRESS "  " ADDRESS "  " ADDRESS "  %6" PRIu64 "  %8" PRIu64 "  %8" PRIu64
                            "  %s",
                    (uintptr_t)object, (uintptr_t)object_of(loader_parent(loader)), (uint64_t)id,
                    facts[id].class_count, facts[id].bytes, facts[id].bytes,
                    object ? printed_class(object_class(object)) : "<boot class loader>");
        loaders++;
        classes += facts[id].class_count;
        bytes += facts[id].bytes;
    }
    print_heading(out, "Total = %-50" PRIu64 "  %6" PRIu64 "  %8" PRIu64 "  %8" PRIu64, loaders,
                  classes, bytes, bytes);
    free_facts(facts);
}
